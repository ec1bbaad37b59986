// The flop estimates of applying and assembling operators.
#include "operators/fixture.h"

static CeedSize FlopsOf(CeedOperator op) {
  CeedSize flops;
  OK(CeedQFunctionSetUserFlopsEstimate(QFunctionOf(op), 1));
  OK(CeedOperatorGetFlopsEstimate(op, &flops));
  return flops;
}

TEST(FlopEstimatesOfMassOperators) {
  Space quadrilaterals = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 6, 9, 16, 1);
  quadrilaterals.basis = Square(ceed).basis;
  const Space triangles = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 6, 6, 4, 1);
  const Space banded = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_CURL_ORIENTED, 6, 6, 4, 1);
  CeedOperator a = ValueOperator(ceed, &triangles, &triangles), b = ValueOperator(ceed, &banded, &banded);
  CeedSize flops;
  REFUSED(CeedOperatorGetFlopsEstimate(a, &flops), CEED_ERROR_INCOMPLETE, "no estimate");
  CHECK_EQUAL(FlopsOf(ValueOperator(ceed, &quadrilaterals, &quadrilaterals)), 2694);
  CHECK_EQUAL(FlopsOf(a), 348);
  CHECK_EQUAL(FlopsOf(b), 348 + 10 * 36);
  OK(CeedOperatorGetFlopsEstimate(SumOf(ceed, (CeedOperator[]){a, b, NULL}), &flops));
  CHECK_EQUAL(flops, 2 * 348 + 10 * 36);
  DestroyHeld();
}

TEST(FlopEstimateAtPoints) {
  const Space space = GridSpace(ceed, 2, 3, 3, 5, 1);
  const Coupling coupling = {
      .inputs = {Values(&space)}, .outputs = {Values(&space)}, .counts = (CeedInt[]){4, 4, 4, 4, 4, 4, 4, 4, 3}};
  CHECK_EQUAL(FlopsOf(CoupledOperator(ceed, &coupling)), 16317);
  DestroyHeld();
}

static void CheckAssemblyFlops(CeedOperator op, CeedSize full, CeedSize diagonal, CeedSize point_blocks) {
  CeedSize flops[3];
  OK(CeedOperatorLinearAssembleGetFlopsEstimate(op, &flops[0]));
  OK(CeedOperatorLinearAssembleDiagonalGetFlopsEstimate(op, &flops[1]));
  OK(CeedOperatorLinearAssemblePointBlockDiagonalGetFlopsEstimate(op, &flops[2]));
  CHECK_EQUAL(flops[0], full);
  CHECK_EQUAL(flops[1], diagonal);
  CHECK_EQUAL(flops[2], point_blocks);
}

TEST(AssemblyCountsTheQFunctionUnlessItIsReused) {
  Space quadrilaterals = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 6, 9, 16, 1);
  quadrilaterals.basis = Square(ceed).basis;
  Space triangles = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 6, 6, 4, 1);
  OK(CeedElemRestrictionCreate(ceed, 6, 6, 1, 1, quadrilaterals.length, CEED_MEM_HOST, CEED_COPY_VALUES,
                               triangles.offsets, &triangles.restriction));
  HoldRestriction(triangles.restriction);
  CeedOperator terms[] = {ValueOperator(ceed, &quadrilaterals, &quadrilaterals),
                          ValueOperator(ceed, &triangles, &triangles), NULL};
  CeedOperator sum = SumOf(ceed, terms);
  REFUSED(CeedOperatorLinearAssembleGetFlopsEstimate(sum, &(CeedSize){0}), CEED_ERROR_INCOMPLETE, "no estimate");
  OK(CeedOperatorSetEnableCudaGraph(sum, false));
  OK(CeedOperatorSetQFunctionAssemblyReuse(sum, true));
  OK(CeedOperatorLinearAssembleDiagonal(sum, EmptyVector(ceed, quadrilaterals.length), NOW));
  CheckAssemblyFlops(sum, 19296, 3114, 3114);
  OK(CeedOperatorSetQFunctionAssemblyDataUpdateNeeded(sum, true));
  for (int t = 0; t < 2; t++) OK(CeedQFunctionSetUserFlopsEstimate(QFunctionOf(terms[t]), 1));
  CheckAssemblyFlops(sum, 19416, 3234, 3234);
  DestroyHeld();
}

TEST(AssemblyAtPointsCountsPaddingOnADevice) {
  const Space space = GridSpace(ceed, 2, 3, 3, 5, 1);
  CeedOperator op = CoupledOperator(ceed, &(Coupling){.inputs = {Values(&space)},
                                                      .outputs = {Values(&space)},
                                                      .counts = (CeedInt[]){1, 7, 4, 4, 4, 4, 4, 4, 4}});
  OK(CeedQFunctionSetUserFlopsEstimate(QFunctionOf(op), 1));
  const CeedSize diagonal = IsGpu(ceed) ? 1845 : 1089;
  CheckAssemblyFlops(op, IsGpu(ceed) ? 11403 : 6516, diagonal, diagonal);
  DestroyHeld();
}

// E = 4, N = 64 and P = 9, with two components. The input has three modes in one space, and a passive field.
TEST(AssemblyCountsModesComponentsAndPassiveFields) {
  const Space space = GridSpace(ceed, 2, 2, 3, 4, 2);
  const Coupling coupling = {
      .inputs = {Values(&space), Passive(&space, NoisyVector(ceed, space.length)), Gradient(&space)},
      .outputs = {Gradient(&space)}};
  CeedOperator op = CoupledOperator(ceed, &coupling);
  OK(CeedQFunctionSetUserFlopsEstimate(QFunctionOf(op), 5));
  const CeedSize function = 64 * 6 * 5 + 4 * 2 * 2 * (9 * 4 + 3 * 16);
  CheckAssemblyFlops(op, function + 2 * 2 * 2 * 9 * 64 * 3 * (2 + 9), function + 2 * 9 * (3 * 64 * 3 * 2 + 4),
                     function + 2 * 2 * 9 * (3 * 64 * 3 * 2 + 4 * 2));
  DestroyHeld();
}
