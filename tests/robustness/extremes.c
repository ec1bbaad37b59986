// Sizes at the far end: degree 16, for the small stack that this program runs on, and products that overflow.
#include <math.h>

#include "workflows.h"

// The function x has a gradient of length 1, and on the unit cube the integral of its square is 1/3.
TEST(DegreeSixteenIntegratesExactly) {
  const Space space = GridSpace(ceed, 3, 1, 17, 18, 1), low = GridSpace(ceed, 3, 1, 9, 18, 1);
  const CeedScalar *x = VectorValues(GridCoordinates(ceed, 3, 1, 17));
  CeedVector vector = HoldVector(VectorFrom(ceed, space.length, x));
  CeedOperator stiffness = GridOperator(ceed, "Poisson3DBuild", "Poisson3DApply", &space);
  CeedOperator mass = GridOperator(ceed, "Mass3DBuild", "MassApply", &space), coarse, up, inverse;
  CHECK_NEAR(Dot(space.length, x, Applied(stiffness, vector)), 1, ROUNDING(1e4));
  const CeedScalar *image = Applied(mass, vector);
  CHECK_NEAR(Dot(space.length, x, image), 1.0 / 3, TIGHT);

  CeedVector diagonal = EmptyVector(ceed, space.length), unit = FilledVector(ceed, space.length, 0);
  OK(CeedVectorSetValueStrided(unit, 2000, 2001, 1, 1));
  OK(CeedOperatorLinearAssembleDiagonal(mass, diagonal, NOW));
  CHECK_NEAR(VectorValues(diagonal)[2000] / Applied(mass, unit)[2000], 1, TIGHT);

  OK(CeedOperatorMultigridLevelCreate(mass, FilledVector(ceed, space.length, 1), low.restriction, low.basis, &coarse,
                                      &up, NULL));
  HoldOperator(coarse);
  CHECK_VECTOR(
      vector,
      Applied(HoldOperator(up), HoldVector(VectorFrom(ceed, low.length, VectorValues(GridCoordinates(ceed, 3, 1, 9))))),
      TIGHT);
  OK(CeedOperatorCreateFDMElementInverse(mass, &inverse, NOW));
  CHECK(isfinite(Applied(HoldOperator(inverse), vector)[2000]));
  DestroyHeld();
}

TEST(DegreeSixteenAtPoints) {
  const Space space = GridSpace(ceed, 3, 1, 17, 17, 1);
  const CeedScalar place[] = {0.5, -0.25, 0.75};
  CeedVector nodes = HoldVector(VectorFrom(ceed, space.length, VectorValues(GridCoordinates(ceed, 3, 1, 17))));
  CeedVector gradient = EmptyVector(ceed, 3);
  OK(CeedBasisApplyAtPoints(space.basis, 1, &(CeedInt){1}, CEED_NOTRANSPOSE, CEED_EVAL_GRAD,
                            HoldVector(VectorFrom(ceed, 3, place)), nodes, gradient));
  CHECK_VECTOR(gradient, ((CeedScalar[]){0.5, 0, 0}), TIGHT);
  DestroyHeld();
}

TEST(OverflowingSizesAreRefusedBeforeAllocating) {
  const CeedInt most = INT32_MAX, none[1] = {0};
  const Space space = Square(ceed);
  CeedVector x = FilledVector(ceed, 100, 1), y = FilledVector(ceed, 100, 1), vector;
  CeedElemRestriction restriction;
  CeedBasis basis;
  OK(CeedSetErrorHandler(ceed, CeedErrorStore));
  WatchAllocations(-1);
  REFUSED(CeedVectorCreate(ceed, PTRDIFF_MAX / 2, &vector), CEED_ERROR_MAJOR, "address space");
  REFUSED(CeedElemRestrictionCreate(ceed, most, most, most, 1, 1, CEED_MEM_HOST, CEED_COPY_VALUES, none, &restriction),
          CEED_ERROR_DIMENSION, "too large");
  REFUSED(CeedElemRestrictionCreateStrided(ceed, most, most, 1, PTRDIFF_MAX, CEED_STRIDES_BACKEND, &restriction),
          CEED_ERROR_DIMENSION, "too large");
  REFUSED(CeedBasisCreateTensorH1Lagrange(ceed, 3, most, 2, 2, CEED_GAUSS, &basis), CEED_ERROR_DIMENSION, "too large");
  REFUSED(CeedBasisCreateTensorH1Lagrange(ceed, most, 1, 2, 2, CEED_GAUSS, &basis), CEED_ERROR_DIMENSION, "too large");
  REFUSED(CeedBasisCreateTensorH1(ceed, 3, 1, most, most, NULL, NULL, NULL, NULL, &basis), CEED_ERROR_DIMENSION,
          "too large");
  REFUSED(CeedBasisCreateH1(ceed, CEED_TOPOLOGY_LINE, 1, most, most, NULL, NULL, NULL, NULL, &basis), CEED_ERROR_MAJOR,
          "memory");
  REFUSED(CeedBasisApply(space.basis, most, CEED_NOTRANSPOSE, CEED_EVAL_GRAD, x, y), CEED_ERROR_DIMENSION,
          "CeedBasisApply(): ");
  REFUSED(CeedBasisApplyAtPoints(space.basis, 2, ((CeedInt[]){most, most}), CEED_NOTRANSPOSE, CEED_EVAL_GRAD, x, x, y),
          CEED_ERROR_DIMENSION, "Too many points");
  CHECK(StopWatching().num_requests <= 1);
  DestroyHeld();
}

TEST(AllocationMacrosRefuseOverflowAndKeepTheBlock) {
  double *values, *aligned;
  OK(CeedCalloc(3, &values));
  OK(CeedMalloc(3, &aligned));
  values[1] = 5;
  CHECK(CeedRealloc(SIZE_MAX / 4, &values) == CEED_ERROR_MAJOR &&
        CeedMalloc(SIZE_MAX / 4, &aligned) == CEED_ERROR_MAJOR);
  OK(CeedRealloc(1000, &values));
  CHECK(values[0] == 0 && values[1] == 5 && (uintptr_t)aligned % CEED_ALIGN == 0);
  OK(CeedFree(&values) | CeedFree(&aligned));
  CHECK(!values && !aligned);
}
