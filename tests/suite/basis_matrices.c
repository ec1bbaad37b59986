// Quadrature rules, and the matrices of bases and of their projections.
#include <math.h>

#include "spaces.h"

static int Rule(CeedQuadMode mode, CeedInt count, CeedScalar *places, CeedScalar *weights) {
  return (mode == CEED_GAUSS ? CeedGaussQuadrature : CeedLobattoQuadrature)(count, places, weights);
}

static void CheckRule(CeedQuadMode mode, CeedInt count) {
  NoteOnFailure("mode %d, %d points", mode, count);
  CeedScalar *places = SCRATCH(CeedScalar, count), *weights = SCRATCH(CeedScalar, count);
  OK(Rule(mode, count, places, weights));
  CHECK((places[0] == -1) == (mode == CEED_GAUSS_LOBATTO));
  for (CeedInt i = 0; i < count; i++) {
    CHECK(places[i] == -places[count - 1 - i] && weights[i] == weights[count - 1 - i]);
    CHECK(!i || places[i - 1] < places[i]);
  }
  for (int degree = 0; degree < 2 * count - (mode == CEED_GAUSS ? 0 : 2); degree += 2) {
    long double integral = 0;
    for (CeedInt i = 0; i < count; i++) integral += weights[i] * powl(places[i], degree);
    CHECK_NEAR(integral, 2.0 / (degree + 1), ROUNDING(5));
  }
}

TEST(RulesAreSymmetricAndExact) {
  for (CeedInt count = 1; count < 130; count += count < 20 ? 1 : 27) {
    CheckRule(CEED_GAUSS, count);
    CheckRule(CEED_GAUSS_LOBATTO, count + 1);
  }
}

TEST(RulesNeedEnoughPoints) {
  CeedScalar place, weight;
  const int gauss = CeedGaussQuadrature(0, &place, &weight), lobatto = CeedLobattoQuadrature(1, &place, &weight);
  CHECK(gauss == CEED_ERROR_DIMENSION && lobatto == CEED_ERROR_DIMENSION);
}

// Row q of a points x nodes matrix, applied to x^degree at the nodes.
static double TimesPower(const CeedScalar *matrix, CeedInt q, CeedInt nodes, const CeedScalar *places, int degree) {
  long double sum = 0;
  for (CeedInt n = 0; n < nodes; n++) sum += matrix[q * nodes + n] * powl(places[n], degree);
  return sum;
}

static void CheckLagrange(Ceed ceed, CeedInt nodes, CeedInt points, CeedQuadMode mode) {
  NoteOnFailure("%d nodes, %d points, mode %d", nodes, points, mode);
  CeedBasis basis;
  const CeedScalar *interp, *grad, *places;
  CeedScalar *node_places = SCRATCH(CeedScalar, nodes);
  OK(CeedLobattoQuadrature(nodes, node_places, NULL));
  OK(CeedBasisCreateTensorH1Lagrange(ceed, 1, 1, nodes, points, mode, &basis));
  OK(CeedBasisGetInterp1D(basis, &interp));
  OK(CeedBasisGetGrad1D(basis, &grad));
  OK(CeedBasisGetQRef(basis, &places));
  const bool is_collocated = mode == CEED_GAUSS_LOBATTO && nodes == points;
  for (CeedInt i = 0, mirror = nodes * points - 1; mirror >= 0; i++, mirror--) {
    CHECK(interp[i] == interp[mirror] && grad[i] == -grad[mirror]);
    if (is_collocated) CHECK_EQUAL(interp[i], i % (nodes + 1) == 0);
  }
  for (CeedInt q = 0; q < points; q++)
    for (int k = 0; k < nodes; k++) {
      CHECK_NEAR(TimesPower(interp, q, nodes, node_places, k), pow(places[q], k), ROUNDING(2 * nodes));
      CHECK_NEAR(TimesPower(grad, q, nodes, node_places, k), k ? k * pow(places[q], k - 1) : 0,
                 ROUNDING(nodes * nodes * (k + 1)));
    }
  CHECK_GETS(CeedBasisIsCollocated, basis, bool, is_collocated);
  CHECK_GETS(CeedBasisHasCollocatedGrad, basis, bool, points >= nodes && !is_collocated);
  OK(CeedBasisDestroy(&basis));
}

TEST(LagrangeMatricesAreSymmetricAndExact) {
  for (CeedInt nodes = 2; nodes <= 17; nodes += nodes < 8 ? 1 : 9)
    for (CeedInt points = CeedIntMax(nodes - 1, 2); points <= nodes + 2; points++) {
      CheckLagrange(ceed, nodes, points, CEED_GAUSS);
      CheckLagrange(ceed, nodes, points, CEED_GAUSS_LOBATTO);
    }
}

TEST(CollocatedGradientAndChebyshevSeriesReproduceTheMatrices) {
  enum { NODES = 4, POINTS = 6 };
  CeedBasis basis = LagrangeBasis(ceed, 2, 1, NODES, POINTS);
  const CeedScalar *interp, *grad, *places;
  CeedScalar collocated[POINTS][POINTS], series[POINTS][NODES];
  OK(CeedBasisGetInterp1D(basis, &interp));
  OK(CeedBasisGetGrad1D(basis, &grad));
  OK(CeedBasisGetQRef(basis, &places));
  OK(CeedBasisGetCollocatedGrad(basis, *collocated));
  const CeedScalar *kept;
  OK(CeedBasisGetCollocatedGrad1D(basis, &kept));
  for (int i = 0; i < POINTS * POINTS; i++) CHECK_EQUAL(kept[i], collocated[i / POINTS][i % POINTS]);
  CHECK_GETS(CeedBasisHasCollocatedGrad, basis, bool, true);
  OK(CeedBasisGetChebyshevInterp1D(basis, *series));
  for (int i = 0; i < POINTS * NODES; i++) {
    double slope = 0, value = 0;
    for (int k = 0; k < POINTS; k++) {
      slope += (double)collocated[i / NODES][k] * interp[k * NODES + i % NODES];
      value += cos(k * acos(places[i / NODES])) * series[k][i % NODES];
    }
    CHECK_NEAR(slope, grad[i], ROUNDING(30));
    CHECK_NEAR(value, interp[i], ROUNDING(10));
  }
  OK(CeedBasisDestroy(&basis));
}

TEST(SingularMatricesHaveNoDerivedOnes) {
  CeedBasis wide = LagrangeBasis(ceed, 1, 1, 3, 2), zeros, projection;
  CeedScalar result[6];
  OK(CeedBasisCreateTensorH1(ceed, 1, 1, 2, 2, NULL, NULL, NULL, NULL, &zeros));
  REFUSED(CeedBasisGetCollocatedGrad(wide, result), CEED_ERROR_UNSUPPORTED, "3 columns but only 2 rows");
  REFUSED(CeedBasisGetCollocatedGrad(zeros, result), CEED_ERROR_UNSUPPORTED, "rank deficient");
  REFUSED(CeedBasisGetCollocatedGrad1D(zeros, &(const CeedScalar *){NULL}), CEED_ERROR_UNSUPPORTED, "rank deficient");
  CHECK_GETS(CeedBasisHasCollocatedGrad, zeros, bool, false);
  REFUSED(CeedBasisGetChebyshevInterp1D(zeros, result), CEED_ERROR_UNSUPPORTED, "coincide");
  REFUSED(CeedBasisCreateProjection(zeros, wide, &projection), CEED_ERROR_UNSUPPORTED, "rank deficient");
  OK(CeedBasisDestroy(&wide));
  OK(CeedBasisDestroy(&zeros));
}

// left (rows x inner) * right (inner x columns) must be `expected`.
static void CheckProduct(CeedInt rows, CeedInt inner, CeedInt columns, const CeedScalar *left, const CeedScalar *right,
                         const CeedScalar *expected) {
  for (CeedInt i = 0; i < rows * columns; i++) {
    double sum = 0;
    for (CeedInt k = 0; k < inner; k++) sum += (double)left[i / columns * inner + k] * right[k * columns + i % columns];
    CHECK_NEAR(sum, expected[i], ROUNDING(100));
  }
}

static CeedBasis AsDense(Ceed ceed, CeedBasis tensor, CeedInt nodes, CeedInt points) {
  const CeedScalar *interp, *grad;
  CeedBasis dense;
  OK(CeedBasisGetInterp(tensor, &interp));
  OK(CeedBasisGetGrad(tensor, &grad));
  OK(CeedBasisCreateH1(ceed, CEED_TOPOLOGY_TRIANGLE, 1, nodes, points, interp, grad, NULL, NULL, &dense));
  OK(CeedBasisDestroy(&tensor));
  return dense;
}

// The finer basis holds the coarser one's functions and their gradients, so going through it changes neither.
TEST(ProjectionToAFinerBasisLosesNothing) {
  for (int dense_ones = 0; dense_ones < 4; dense_ones++) {
    CeedBasis from = LagrangeBasis(ceed, 2, 3, 3, 5), to = LagrangeBasis(ceed, 2, 1, 4, 5), projection;
    if (dense_ones & 1) from = AsDense(ceed, from, 9, 25);
    if (dense_ones & 2) to = AsDense(ceed, to, 16, 25);
    OK(CeedBasisCreateProjection(from, to, &projection));
    CHECK_GETS(CeedBasisIsTensor, projection, bool, !dense_ones);
    CHECK_GETS(CeedBasisGetTopology, projection, CeedElemTopology,
               dense_ones & 1 ? CEED_TOPOLOGY_TRIANGLE : CEED_TOPOLOGY_QUAD);
    CHECK_GETS(CeedBasisGetNumComponents, projection, CeedInt, dense_ones & 1 ? 1 : 3);
    CHECK_GETS(CeedBasisGetNumNodes, projection, CeedInt, 9);
    CHECK_GETS(CeedBasisGetNumQuadraturePoints, projection, CeedInt, 16);

    const CeedScalar *fine, *coarse, *step;
    OK(CeedBasisGetInterp(to, &fine));
    OK(CeedBasisGetInterp(from, &coarse));
    OK(CeedBasisGetInterp(projection, &step));
    CheckProduct(25, 16, 9, fine, step, coarse);
    CHECK_EQUAL(step[1], 0);  // the two share their first corner
    OK(CeedBasisGetGrad(from, &coarse));
    OK(CeedBasisGetGrad(projection, &step));
    for (int axis = 0; axis < 2; axis++) CheckProduct(25, 16, 9, fine, step + axis * 16 * 9, coarse + axis * 25 * 9);
    OK(CeedBasisDestroy(&from));
    OK(CeedBasisDestroy(&to));
    OK(CeedBasisDestroy(&projection));
  }
}

TEST(ProjectionBetweenHcurlBasesReproducesTheCoarseField) {
  enum { POINTS = 7, COARSE = 3, FINE = 8 };
  CeedBasis to = ArbitraryBasis(ceed, CEED_FE_SPACE_HCURL, CEED_TOPOLOGY_TRIANGLE, FINE, POINTS), from, projection;
  const CeedScalar *fine, *step, *mixture = RandomArray(FINE * COARSE);
  CeedScalar coarse[2 * POINTS * COARSE] = {0};
  OK(CeedBasisGetInterp(to, &fine));
  for (int i = 0; i < COUNT_OF(coarse); i++)
    for (int k = 0; k < FINE; k++) coarse[i] += fine[i / COARSE * FINE + k] * mixture[k * COARSE + i % COARSE];
  OK(CeedBasisCreateHcurl(ceed, CEED_TOPOLOGY_TRIANGLE, 1, COARSE, POINTS, coarse, RandomArray(POINTS * COARSE), NULL,
                          NULL, &from));
  OK(CeedBasisCreateProjection(from, to, &projection));
  CHECK_GETS(CeedBasisGetFESpace, projection, CeedFESpace, CEED_FE_SPACE_H1);
  CHECK_GETS(CeedBasisIsTensor, projection, bool, false);
  OK(CeedBasisGetInterp(projection, &step));
  CheckProduct(2 * POINTS, FINE, COARSE, fine, step, coarse);
  OK(CeedBasisGetGrad(projection, &step));
  for (int i = 0; i < 2 * FINE * COARSE; i++) CHECK_EQUAL(step[i], 0);
  OK(CeedBasisDestroy(&from));
  OK(CeedBasisDestroy(&to));
  OK(CeedBasisDestroy(&projection));
}

TEST(ProjectionNeedsMatchingBases) {
  CeedBasis bases[] = {LagrangeBasis(ceed, 2, 1, 2, 2), LagrangeBasis(ceed, 2, 1, 2, 3),
                       LagrangeBasis(ceed, 1, 1, 2, 4),
                       ArbitraryBasis(ceed, CEED_FE_SPACE_HDIV, CEED_TOPOLOGY_QUAD, 4, 4)};
  CeedBasis projection;
  REFUSED(CeedBasisCreateProjection(bases[0], bases[1], &projection), CEED_ERROR_DIMENSION, "4 and 9");
  REFUSED(CeedBasisCreateProjection(bases[0], bases[2], &projection), CEED_ERROR_DIMENSION, "dimension 2");
  REFUSED(CeedBasisCreateProjection(bases[0], bases[3], &projection), CEED_ERROR_MINOR, "H(div)");
  for (int i = 0; i < COUNT_OF(bases); i++) OK(CeedBasisDestroy(&bases[i]));
}
