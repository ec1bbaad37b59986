// A call that takes several vectors says which of them is locked.
#include "workflows.h"

// The call is made while `vector` is lent out for writing.
#define REFUSED_UNDER_LOCK(vector, call, code, which)          \
  do {                                                         \
    CeedScalar *lent;                                          \
    OK(CeedVectorGetArray(vector, CEED_MEM_HOST, &lent));      \
    REFUSED(call, code, "lock is already in use (" which ")"); \
    OK(CeedVectorRestoreArray(vector, &lent));                 \
  } while (0)

TEST(OperatorsNameTheFieldAndTheMember) {
  const Space space = Square(ceed);
  CeedVector in = NoisyVector(ceed, 25), out = NoisyVector(ceed, 25), side = NoisyVector(ceed, 25);
  CeedOperator op = CoupledOperator(
      ceed, &(Coupling){.inputs = {Values(&space)}, .outputs = {Values(&space), Passive(&space, side)}});
  CeedOperator sum = SumOf(ceed, (CeedOperator[]){ValueOperator(ceed, &space, &space), op, NULL});
  CeedVector coefficient = FieldVector(op, "coefficient");
  OK(CeedOperatorSetName(op, "heat"));
  OK(CeedOperatorSetName(sum, "all"));
  const int code = CEED_ERROR_BACKEND;
  REFUSED_UNDER_LOCK(in, CeedOperatorApply(op, in, out, NOW), code, "Input 'u0' of operator 'heat'");
  REFUSED_UNDER_LOCK(out, CeedOperatorApply(sum, in, out, NOW), code, "Argument 'out' of operator 'all'");
  REFUSED_UNDER_LOCK(out, CeedOperatorApplyAdd(op, in, out, NOW), code, "Output 'v0' of operator 'heat'");
  REFUSED_UNDER_LOCK(side, CeedOperatorApply(sum, in, out, NOW), code, "Output 'v1' of operator 'heat'");
  REFUSED_UNDER_LOCK(coefficient, CeedOperatorApply(sum, in, out, NOW), code, "Input 'coefficient' of operator 'heat'");
  REFUSED_UNDER_LOCK(out, CeedOperatorLinearAssembleDiagonal(sum, out, NOW), CEED_ERROR_ACCESS,
                     "Argument 'assembled' of operator 'all'");
  DestroyHeld();
}

TEST(OtherCallsTellInputsFromOutputs) {
  const Space space = Square(ceed);
  CeedVector v[] = {NoisyVector(ceed, 40), NoisyVector(ceed, 40), NoisyVector(ceed, 40)};
  CeedQFunction mass = QFunctionOf(BareOperator(ceed, "MassApply"));
  const int code = CEED_ERROR_ACCESS;
  REFUSED_UNDER_LOCK(v[0], CeedElemRestrictionApply(space.restriction, CEED_NOTRANSPOSE, v[0], v[1], NOW), code,
                     "an input");
  REFUSED_UNDER_LOCK(v[1], CeedBasisApply(space.basis, 1, CEED_NOTRANSPOSE, CEED_EVAL_INTERP, v[0], v[1]), code,
                     "the output");
  REFUSED_UNDER_LOCK(v[1], CeedQFunctionApply(mass, 40, v, v + 2), code, "field \"qdata\"");
  REFUSED_UNDER_LOCK(v[0], CeedVectorCopy(v[0], v[1]), code, "the input");
  REFUSED_UNDER_LOCK(v[0], CeedVectorAXPY(v[0], 2, v[1]), code, "the output");
  REFUSED_UNDER_LOCK(v[2], CeedVectorPointwiseMult(v[0], v[1], v[2]), code, "the second input");
  DestroyHeld();
}
