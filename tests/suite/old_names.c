// The names of earlier versions do what their successors do.
#include "harness.h"

#ifdef CEED_DEPRECATED_H
static CeedOperator CreateCopier(Ceed ceed) {
  CeedQFunction identity;
  CeedElemRestriction restriction;
  CeedOperator op;
  OK(CeedQFunctionCreateIdentity(ceed, 1, CEED_EVAL_NONE, CEED_EVAL_NONE, &identity));
  OK(CeedElemRestrictionCreate(ceed, 1, 2, 1, 1, 3, CEED_MEM_HOST, CEED_COPY_VALUES, (CeedInt[]){0, 2}, &restriction));
  OK(CeedOperatorCreate(ceed, identity, NULL, NULL, &op));
  OK(CeedOperatorSetField(op, "input", restriction, CEED_BASIS_COLLOCATED, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(op, "output", restriction, CEED_BASIS_COLLOCATED, CEED_VECTOR_ACTIVE));
  OK(CeedQFunctionDestroy(&identity));
  OK(CeedElemRestrictionDestroy(&restriction));
  return op;
}

TEST(Composites) {
  CeedOperator member = CreateCopier(ceed), composite, *members, found;
  CeedVector multiplicity = RandomVector(ceed, 3);
  CeedInt count;
  OK(CeedOperatorSetNumQuadraturePoints(member, 2));
  REFUSED(CeedOperatorSetNumQuadraturePoints(member, 3), CEED_ERROR_DIMENSION, "imply 2");
  OK(CeedOperatorSetName(member, "copier"));
  OK(CeedCompositeOperatorCreate(ceed, &composite));
  OK(CeedCompositeOperatorAddSub(composite, member));
  OK(CeedCompositeOperatorGetNumSub(composite, &count));
  OK(CeedCompositeOperatorGetSubList(composite, &members));
  OK(CeedCompositeOperatorGetSubByName(composite, "copier", &found));
  CHECK(count == 1 && members[0] == member && found == member);
  OK(CeedCompositeOperatorGetMultiplicity(composite, 0, NULL, multiplicity));
  OK(CeedVectorAddReference(multiplicity));
  OK(CeedVectorDestroy(&(CeedVector){multiplicity}));
  CHECK_VECTOR(multiplicity, ((CeedScalar[]){1, 0, 1}), 0);
  OK(CeedVectorDestroy(&multiplicity));
  OK(CeedOperatorDestroy(&member));
  OK(CeedOperatorDestroy(&composite));
}

TEST(ContextFields) {
  CeedOperator op = CreateCopier(ceed);
  CeedQFunctionContext context;
  CeedContextFieldLabel size, time;
  struct {
    int32_t size;
    double time;
  } data = {0};
  OK(CeedOperatorGetContext(op, &context));
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_USE_POINTER, sizeof data, &data));
  OK(CeedQFunctionContextRegisterDouble(context, "time", (char *)&data.time - (char *)&data, 1, ""));
  OK(CeedOperatorContextGetFieldLabel(op, "size", &size));
  OK(CeedOperatorContextGetFieldLabel(op, "time", &time));
  OK(CeedOperatorContextSetInt32(op, size, &(int32_t){1}));
  OK(CeedOperatorContextSetDouble(op, time, &(double){2.5}));
  CHECK(data.size == 1 && data.time == 2.5);
  OK(CeedQFunctionContextDestroy(&context));
  OK(CeedOperatorDestroy(&op));
}
#endif
