// The older names of the functions for composites do what their successors do.
#include "harness.h"

static CeedOperator CreateCopier(Ceed ceed) {
  CeedQFunction identity;
  CeedElemRestriction restriction;
  CeedOperator op;
  OK(CeedQFunctionCreateIdentity(ceed, 1, CEED_EVAL_NONE, CEED_EVAL_NONE, &identity));
  OK(CeedElemRestrictionCreate(ceed, 1, 2, 1, 1, 3, CEED_MEM_HOST, CEED_COPY_VALUES, (CeedInt[]){0, 2}, &restriction));
  OK(CeedOperatorCreate(ceed, identity, NULL, NULL, &op));
  OK(CeedOperatorSetField(op, "input", restriction, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(op, "output", restriction, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE));
  OK(CeedQFunctionDestroy(&identity));
  OK(CeedElemRestrictionDestroy(&restriction));
  return op;
}

TEST(Composites) {
  CeedOperator member = CreateCopier(ceed), composite, *members, found;
  CeedVector multiplicity = RandomVector(ceed, 3);
  CeedInt count;
  OK(CeedOperatorSetName(member, "copier"));
  OK(CeedCompositeOperatorCreate(ceed, &composite));
  OK(CeedCompositeOperatorAddSub(composite, member));
  OK(CeedCompositeOperatorGetNumSub(composite, &count));
  OK(CeedCompositeOperatorGetSubList(composite, &members));
  OK(CeedCompositeOperatorGetSubByName(composite, "copier", &found));
  CHECK(count == 1 && members[0] == member && found == member);
  OK(CeedCompositeOperatorGetMultiplicity(composite, 0, NULL, multiplicity));
  CHECK_VECTOR(multiplicity, ((CeedScalar[]){1, 0, 1}), 0);
  OK(CeedVectorDestroy(&multiplicity));
  OK(CeedOperatorDestroy(&member));
  OK(CeedOperatorDestroy(&composite));
}
