// Bases as objects: sizes, flop estimates, references, views and misuse.
#include "spaces.h"

static void CheckValueCounts(CeedBasis basis, CeedInt values, CeedEvalMode derivative, CeedInt derivatives) {
  const CeedEvalMode modes[] = {CEED_EVAL_NONE, CEED_EVAL_WEIGHT, CEED_EVAL_INTERP, derivative};
  const CeedInt expected[] = {1, 1, values, derivatives};
  for (int i = 0; i < COUNT_OF(modes); i++) {
    CeedInt count;
    OK(CeedBasisGetNumQuadratureComponents(basis, modes[i], &count));
    CHECK_EQUAL(count, expected[i]);
  }
  const CeedScalar *grad, *divergence, *curl;
  OK(CeedBasisGetGrad(basis, &grad));
  OK(CeedBasisGetDiv(basis, &divergence));
  OK(CeedBasisGetCurl(basis, &curl));
  CHECK(!grad == (derivative != CEED_EVAL_GRAD) && !divergence == (derivative != CEED_EVAL_DIV) &&
        !curl == (derivative != CEED_EVAL_CURL));
}

TEST(TensorBasisSizes) {
  const CeedElemTopology topologies[] = {CEED_TOPOLOGY_LINE, CEED_TOPOLOGY_QUAD, CEED_TOPOLOGY_HEX, CEED_TOPOLOGY_HEX};
  for (CeedInt dim = 1; dim <= 4; dim++) {
    CeedBasis basis = LagrangeBasis(ceed, dim, 5, 2, 3);
    CHECK_GETS(CeedBasisGetDimension, basis, CeedInt, dim);
    CHECK_GETS(CeedBasisGetTopology, basis, CeedElemTopology, topologies[dim - 1]);
    CHECK_GETS(CeedBasisGetTopologyDimension, topologies[dim - 1], CeedInt, CeedIntMin(dim, 3));
    CHECK_GETS(CeedBasisGetFESpace, basis, CeedFESpace, CEED_FE_SPACE_H1);
    CHECK_GETS(CeedBasisIsTensor, basis, bool, true);
    CHECK_GETS(CeedBasisGetNumComponents, basis, CeedInt, 5);
    CHECK_GETS(CeedBasisGetNumNodes, basis, CeedInt, 1 << dim);
    CHECK_GETS(CeedBasisGetNumNodes1D, basis, CeedInt, 2);
    CHECK_GETS(CeedBasisGetNumQuadraturePoints, basis, CeedInt, CeedIntPow(3, dim));
    CHECK_GETS(CeedBasisGetNumQuadraturePoints1D, basis, CeedInt, 3);
    CheckValueCounts(basis, 1, CEED_EVAL_GRAD, dim);
    OK(CeedBasisDestroy(&basis));
  }
}

static CeedSize Flops(CeedBasis basis, CeedTransposeMode t_mode, CeedEvalMode mode, CeedInt num_points) {
  CeedSize flops = -1;
  OK(CeedBasisGetFlopsEstimate(basis, t_mode, mode, num_points > 0, num_points, &flops));
  return flops;
}

TEST(SizesAndFlopsOfEverySpace) {
  const struct {
    CeedFESpace space;
    CeedElemTopology topology;
    CeedEvalMode derivative;
    CeedInt values, derivatives;
  } cases[] = {{CEED_FE_SPACE_H1, CEED_TOPOLOGY_PYRAMID, CEED_EVAL_GRAD, 1, 3},
               {CEED_FE_SPACE_HDIV, CEED_TOPOLOGY_TRIANGLE, CEED_EVAL_DIV, 2, 1},
               {CEED_FE_SPACE_HCURL, CEED_TOPOLOGY_QUAD, CEED_EVAL_CURL, 2, 1},
               {CEED_FE_SPACE_HCURL, CEED_TOPOLOGY_TET, CEED_EVAL_CURL, 3, 3}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    CeedBasis basis = ArbitraryBasis(ceed, cases[i].space, cases[i].topology, 5, 7);
    CHECK_GETS(CeedBasisGetFESpace, basis, CeedFESpace, cases[i].space);
    CHECK_GETS(CeedBasisIsCollocated, basis, bool, false);
    CheckValueCounts(basis, cases[i].values, cases[i].derivative, cases[i].derivatives);
    CHECK_EQUAL(Flops(basis, CEED_NOTRANSPOSE, CEED_EVAL_INTERP, 0), 5 * 7 * 2 * cases[i].values);
    CHECK_EQUAL(Flops(basis, CEED_TRANSPOSE, cases[i].derivative, 0), 5 * 7 * 2 * cases[i].derivatives);
    CHECK_EQUAL(Flops(basis, CEED_NOTRANSPOSE, CEED_EVAL_WEIGHT, 0), 0);
    OK(CeedBasisDestroy(&basis));
  }
}

// With 2 components, 3 nodes and 4 points, a Chebyshev series costs 7 for its values and 17 for its slopes.
TEST(TensorBasisFlops) {
  CeedBasis cube = LagrangeBasis(ceed, 3, 2, 3, 4), square = LagrangeBasis(ceed, 2, 2, 3, 4);
  const CeedSize forward = 4 * (27 * 4 + 9 * 16 + 3 * 64), back = 4 * 3 * 256;
  CHECK_EQUAL(Flops(cube, CEED_NOTRANSPOSE, CEED_EVAL_NONE, 0), 0);
  CHECK_EQUAL(Flops(cube, CEED_NOTRANSPOSE, CEED_EVAL_WEIGHT, 0), 3 * 64);
  CHECK_EQUAL(Flops(cube, CEED_NOTRANSPOSE, CEED_EVAL_INTERP, 0), forward);
  CHECK_EQUAL(Flops(cube, CEED_TRANSPOSE, CEED_EVAL_GRAD, 0), 2 * back);

  const bool is_gpu = IsGpu(ceed);
  CHECK_EQUAL(Flops(cube, CEED_NOTRANSPOSE, CEED_EVAL_WEIGHT, 10), 10);
  CHECK_EQUAL(Flops(cube, CEED_NOTRANSPOSE, CEED_EVAL_INTERP, 10),
              forward + 10 * (2 * 2 * (16 * 4 + 5 * 16 + 64) + (is_gpu ? 4 * (7 + 2 * (14 + 32 + 12)) : 3 * 7)));
  CHECK_EQUAL(Flops(cube, CEED_TRANSPOSE, CEED_EVAL_GRAD, 10),
              back + 10 * (2 * (2 * 3 * 64 + 64) + (is_gpu ? 4 * (24 + 2 * (96 + 24 + 28 + 34 + 1)) : 3 * (17 + 14))));
  CHECK_EQUAL(Flops(square, CEED_NOTRANSPOSE, CEED_EVAL_GRAD, 10),
              4 * (9 * 4 + 3 * 16) + 10 * (2 * 2 * (16 + 16) + (is_gpu ? 2 : 1) * 2 * (17 + 7)));
  REFUSED(CeedBasisGetFlopsEstimate(cube, CEED_NOTRANSPOSE, CEED_EVAL_DIV, false, 0, &(CeedSize){0}),
          CEED_ERROR_INCOMPATIBLE, "divergence");
  OK(CeedBasisDestroy(&cube));
  OK(CeedBasisDestroy(&square));
}

TEST(BasisReferences) {
  CeedBasis first = LagrangeBasis(ceed, 1, 1, 2, 3), second = LagrangeBasis(ceed, 2, 1, 2, 3);
  OK(CeedBasisReferenceCopy(first, &second));
  OK(CeedBasisReferenceCopy(second, &second));
  OK(CeedBasisDestroy(&first));
  CHECK(!first);
  first = second;
  OK(CeedBasisReference(first));
  OK(CeedObjectDestroy((CeedObject *)&first));
  CHECK_GETS(CeedBasisGetDimension, second, CeedInt, 1);

  Ceed owner;
  CeedTensorContract contract;
  OK(CeedBasisGetCeed(second, &owner));
  OK(CeedBasisGetTensorContract(second, &contract));
  CHECK(owner == ceed && CeedBasisReturnCeed(second) == ceed && CeedTensorContractReturnCeed(contract) == ceed);
  OK(CeedDestroy(&owner));
  OK(CeedBasisReferenceCopy(CEED_BASIS_NONE, &second));
  CHECK(second == CEED_BASIS_NONE);
  OK(CeedBasisDestroy(&second));
  CHECK(!second);
}

TEST(TensorBasisView) {
  CeedBasis basis;
  OK(CeedBasisCreateTensorH1Lagrange(ceed, 2, 3, 2, 3, CEED_GAUSS_LOBATTO, &basis));
  const char *third = sizeof(CeedScalar) == 8 ? "0.33333333" : "0.33333334",
             *middle = sizeof(CeedScalar) == 8 ? "1.33333333" : "1.33333337";
  char expected[1024];
  snprintf(
      expected, sizeof expected,
      "CeedBasis in a H^1 space on a quadrilateral element\n  P: 2\n  Q: 3\n  dimension: 2\n  field components: 3\n"
      "  qref1d:   \t -1.00000000\t  0.00000000\t  1.00000000\n"
      "  qweight1d:\t  %s\t  %s\t  %s\n"
      "  interp1d:\n"
      "    [0]\t  1.00000000\t  0.00000000\n    [1]\t  0.50000000\t  0.50000000\n    [2]\t  0.00000000\t  1.00000000\n"
      "  grad1d:\n"
      "    [0]\t -0.50000000\t  0.50000000\n    [1]\t -0.50000000\t  0.50000000\n    [2]\t -0.50000000\t  0.50000000\n",
      third, middle, third);
  CHECK_PRINTS(CeedBasisView(basis, stream), expected);
  OK(CeedBasisDestroy(&basis));
}

TEST(DenseBasisView) {
  CeedBasis basis;
  const CeedScalar interp[] = {1, -1e-15, 0.25, -128}, curl[] = {2, -2}, places[] = {0.5, 0.75};
  OK(CeedBasisCreateHcurl(ceed, CEED_TOPOLOGY_TRIANGLE, 1, 2, 1, interp, curl, places, NULL, &basis));
  OK(CeedBasisSetNumViewTabs(basis, 1));
  CHECK_GETS(CeedBasisGetNumViewTabs, basis, CeedInt, 1);
  CHECK_PRINTS(CeedObjectView((CeedObject)basis, stream),
               "  CeedBasis in a H(curl) space on a triangle element\n"
               "    P: 2\n    Q: 1\n    dimension: 2\n    field components: 1\n"
               "    qref:     \t  0.50000000\t  0.75000000\n"
               "    qweight:  \t  0.00000000\n"
               "    interp:\n      [0]\t  1.00000000\t  0.00000000\n      [1]\t  0.25000000\t-128.00000000\n"
               "    curl:     \t  2.00000000\t -2.00000000\n");
  OK(CeedBasisDestroy(&basis));
}

TEST(BadSizesMakeNoBasis) {
  const struct {
    CeedInt dim, num_comp, nodes, points;
    const char *phrase;
  } cases[] = {{0, 1, 2, 2, "dimension 0"},       {1, 0, 2, 2, "0 components"},
               {1, 1, 0, 2, "0 nodes"},           {1, 1, 2, -1, "-1 points"},
               {1, 1, 1, 2, "at least 2 points"}, {1, 1, 2, 1, "at least 2 points"},
               {3, 1, 1000, 1000, "too large"},   {1, 1, 2000, 2, "limit is 1024"},
               {5, 1, 10, 10, "too large"},       {INT32_MAX, INT32_MAX, 2, 2, "too large"}};
  CeedBasis b = NULL;
  for (int i = 0; i < COUNT_OF(cases); i++)
    REFUSED(CeedBasisCreateTensorH1Lagrange(ceed, cases[i].dim, cases[i].num_comp, cases[i].nodes, cases[i].points,
                                            CEED_GAUSS_LOBATTO, &b),
            CEED_ERROR_DIMENSION, cases[i].phrase);
  REFUSED(CeedBasisCreateHdiv(ceed, CEED_TOPOLOGY_TET, 1, 0, 1, NULL, NULL, NULL, NULL, &b), CEED_ERROR_DIMENSION,
          "0 nodes");
  REFUSED(CeedBasisCreateH1(ceed, (CeedElemTopology)3, 1, 1, 1, NULL, NULL, NULL, NULL, &b), CEED_ERROR_DIMENSION,
          "topology 3");
  CHECK(!b);
}

TEST(TensorQueriesRefuseADenseBasis) {
  CeedBasis basis = ArbitraryBasis(ceed, CEED_FE_SPACE_H1, CEED_TOPOLOGY_LINE, 2, 2);
  const CeedScalar *matrix;
  CeedScalar result[4];
  CeedInt count;
  REFUSED(CeedBasisGetNumNodes1D(basis, &count), CEED_ERROR_MINOR, "tensor");
  REFUSED(CeedBasisGetNumQuadraturePoints1D(basis, &count), CEED_ERROR_MINOR, "tensor");
  REFUSED(CeedBasisGetInterp1D(basis, &matrix), CEED_ERROR_MINOR, "tensor");
  REFUSED(CeedBasisGetGrad1D(basis, &matrix), CEED_ERROR_MINOR, "tensor");
  REFUSED(CeedBasisGetCollocatedGrad(basis, result), CEED_ERROR_MINOR, "tensor");
  REFUSED(CeedBasisGetChebyshevInterp1D(basis, result), CEED_ERROR_MINOR, "tensor");
  REFUSED(CeedBasisGetFlopsEstimate(basis, CEED_NOTRANSPOSE, CEED_EVAL_INTERP, true, 1, &(CeedSize){0}),
          CEED_ERROR_INCOMPATIBLE, "tensor");
  OK(CeedBasisDestroy(&basis));
}
