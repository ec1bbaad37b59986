// Applying a basis alone, at its quadrature points and at arbitrary ones.
#include <math.h>

#include "spaces.h"

// Where item i of `count`, in slab `slab` (a component, or a value of one), lies for an element.
static CeedSize Place(bool is_element_major, CeedInt num_elem, CeedInt count, CeedInt slab, CeedInt elem, CeedInt i) {
  return is_element_major ? (slab * num_elem + elem) * count + i : (slab * count + i) * num_elem + elem;
}

typedef struct {
  CeedInt num_elem, num_comp, num_nodes, num_points, num_values;
  const CeedScalar *matrix;
} Product;

static Product ProductOf(CeedBasis basis, CeedInt num_elem, CeedEvalMode mode) {
  Product p = {.num_elem = num_elem};
  OK(CeedBasisGetNumComponents(basis, &p.num_comp));
  OK(CeedBasisGetNumNodes(basis, &p.num_nodes));
  OK(CeedBasisGetNumQuadraturePoints(basis, &p.num_points));
  OK(CeedBasisGetNumQuadratureComponents(basis, mode, &p.num_values));
  OK((mode == CEED_EVAL_INTERP ? CeedBasisGetInterp
      : mode == CEED_EVAL_GRAD ? CeedBasisGetGrad
      : mode == CEED_EVAL_DIV  ? CeedBasisGetDiv
                               : CeedBasisGetCurl)(basis, &p.matrix));
  return p;
}

static void AddProduct(Ceed ceed, const Product *p, CeedTransposeMode mode, CeedScalar *nodes, CeedScalar *points) {
  const bool is_gpu = IsGpu(ceed);
  for (CeedInt elem = 0; elem < p->num_elem; elem++)
    for (CeedInt slab = 0; slab < p->num_values * p->num_comp; slab++)
      for (CeedInt q = 0; q < p->num_points; q++)
        for (CeedInt n = 0; n < p->num_nodes; n++) {
          const CeedScalar entry = p->matrix[(slab / p->num_comp * p->num_points + q) * p->num_nodes + n];
          CeedScalar *node = nodes + Place(is_gpu, p->num_elem, p->num_nodes, slab % p->num_comp, elem, n);
          CeedScalar *point = points + Place(is_gpu, p->num_elem, p->num_points, slab, elem, q);
          if (mode == CEED_NOTRANSPOSE) *point += entry * *node;
          if (mode == CEED_TRANSPOSE) *node += entry * *point;
        }
}

// Excess length is kept going forward and when adding, and zeroed by the transpose.
static void CheckAgainstMatrix(Ceed ceed, CeedBasis basis, CeedInt num_elem, CeedEvalMode mode, CeedSize excess) {
  const Product p = ProductOf(basis, num_elem, mode);
  NoteOnFailure("%d elements, %d nodes, %d points, mode %d", num_elem, p.num_nodes, p.num_points, mode);
  const CeedSize u_size = num_elem * p.num_comp * p.num_nodes,
                 v_size = num_elem * p.num_comp * p.num_values * p.num_points;
  CeedVector u = RandomVector(ceed, u_size + excess), v = RandomVector(ceed, v_size + excess);
  CeedScalar *nodes = VectorValues(u), *points = VectorValues(v);
  OK(CeedBasisApplyAdd(basis, num_elem, CEED_TRANSPOSE, mode, v, u));
  AddProduct(ceed, &p, CEED_TRANSPOSE, nodes, points);
  CHECK_VECTOR(u, nodes, ROUNDING(100));

  OK(CeedBasisApply(basis, num_elem, CEED_TRANSPOSE, mode, v, u));
  memset(nodes, 0, (u_size + excess) * sizeof *nodes);
  AddProduct(ceed, &p, CEED_TRANSPOSE, nodes, points);
  CHECK_VECTOR(u, nodes, ROUNDING(100));

  OK(CeedBasisApply(basis, num_elem, CEED_NOTRANSPOSE, mode, u, v));
  memset(points, 0, v_size * sizeof *points);
  AddProduct(ceed, &p, CEED_NOTRANSPOSE, VectorValues(u), points);
  CHECK_VECTOR(v, points, ROUNDING(100));
  DestroyVectorPair(&u, &v);
}

// Destroys the basis.
static void CheckBothModes(Ceed ceed, CeedBasis basis, CeedEvalMode derivative) {
  CheckAgainstMatrix(ceed, basis, 11, CEED_EVAL_INTERP, 0);
  CheckAgainstMatrix(ceed, basis, 11, derivative, 3);
  OK(CeedBasisDestroy(&basis));
}

TEST(TensorBasesApplyTheirFullMatrices) {
  const CeedInt shapes[][4] = {{1, 1, 2, 1}, {2, 2, 3, 5}, {3, 2, 3, 4}, {4, 1, 2, 3}};
  for (int i = 0; i < COUNT_OF(shapes); i++)
    CheckBothModes(ceed, LagrangeBasis(ceed, shapes[i][0], shapes[i][1], shapes[i][2], shapes[i][3]), CEED_EVAL_GRAD);
}

TEST(CollocatedAndUnsymmetricBasesApplyTheirFullMatrices) {
  CeedBasis basis;
  OK(CeedBasisCreateTensorH1Lagrange(ceed, 2, 2, 4, 4, CEED_GAUSS_LOBATTO, &basis));
  CheckBothModes(ceed, basis, CEED_EVAL_GRAD);
  OK(CeedBasisCreateTensorH1(ceed, 2, 1, 3, 4, RandomArray(12), RandomArray(12), NULL, NULL, &basis));
  CheckBothModes(ceed, basis, CEED_EVAL_GRAD);
}

TEST(EverySpaceAppliesItsMatrices) {
  CheckBothModes(ceed, ArbitraryBasis(ceed, CEED_FE_SPACE_H1, CEED_TOPOLOGY_TRIANGLE, 6, 4), CEED_EVAL_GRAD);
  CheckBothModes(ceed, ArbitraryBasis(ceed, CEED_FE_SPACE_HDIV, CEED_TOPOLOGY_TET, 4, 5), CEED_EVAL_DIV);
  CheckBothModes(ceed, ArbitraryBasis(ceed, CEED_FE_SPACE_HCURL, CEED_TOPOLOGY_QUAD, 4, 9), CEED_EVAL_CURL);
  CheckBothModes(ceed, ArbitraryBasis(ceed, CEED_FE_SPACE_HCURL, CEED_TOPOLOGY_PRISM, 9, 6), CEED_EVAL_CURL);
}

TEST(LargeDenseBasis) {
  CeedBasis basis = ArbitraryBasis(ceed, CEED_FE_SPACE_H1, CEED_TOPOLOGY_TET, 56, 74);
  CheckAgainstMatrix(ceed, basis, 3, CEED_EVAL_GRAD, 0);
  OK(CeedBasisDestroy(&basis));
}

TEST(TheNumberOfElementsMayChange) {
  CeedBasis basis = LagrangeBasis(ceed, 2, 2, 3, 5);
  const CeedInt counts[] = {3, 3, 17, 0, 1, 3};
  for (int i = 0; i < COUNT_OF(counts); i++) CheckAgainstMatrix(ceed, basis, counts[i], CEED_EVAL_GRAD, i);
  OK(CeedBasisDestroy(&basis));
}

TEST(WeightsAreOneForEachPoint) {
  for (CeedInt dim = 1; dim <= 5; dim++) {
    const bool is_dense = dim == 5;
    CeedBasis basis = is_dense ? ArbitraryBasis(ceed, CEED_FE_SPACE_HDIV, CEED_TOPOLOGY_TET, 4, 3)
                               : LagrangeBasis(ceed, dim, 2, 2, 3);
    const CeedInt num_axes = is_dense ? 1 : dim, num_points = CeedIntPow(3, num_axes), num_elem = 5;
    const CeedScalar *weights;
    OK(CeedBasisGetQWeights(basis, &weights));
    CeedScalar *expected = SCRATCH(CeedScalar, num_elem * num_points);
    for (CeedInt i = 0; i < num_elem * num_points; i++) {
      double factors[4] = {1, 1, 1, 1};
      GridPoint(num_axes, 3, weights, IsGpu(ceed) ? i % num_points : i / num_elem, factors);
      expected[i] = factors[0] * factors[1] * factors[2] * factors[3];
    }
    CeedVector v = BlankVector(ceed, num_elem * num_points);
    OK(CeedBasisApply(basis, num_elem, CEED_NOTRANSPOSE, CEED_EVAL_WEIGHT, CEED_VECTOR_NONE, v));
    CHECK_VECTOR(v, expected, ROUNDING(5));
    OK(CeedVectorDestroy(&v));
    OK(CeedBasisDestroy(&basis));
  }
}

// Nodal values, as [component][element][node], of a different polynomial for each component of each element.
static CeedVector SamplePolynomials(Ceed ceed, CeedInt dim, CeedInt nodes_1d, CeedInt count) {
  const CeedInt num_nodes = CeedIntPow(nodes_1d, dim);
  CeedScalar *places = SCRATCH(CeedScalar, nodes_1d), *values = SCRATCH(CeedScalar, count * num_nodes);
  OK(CeedLobattoQuadrature(nodes_1d, places, NULL));
  for (CeedInt i = 0; i < count * num_nodes; i++) {
    double x[3];
    GridPoint(dim, nodes_1d, places, i % num_nodes, x);
    values[i] = ProductPolynomial(dim, nodes_1d - 1, i / num_nodes, x, -1);
  }
  return VectorFrom(ceed, count * num_nodes, values);
}

TEST(GradientsOfPolynomialsAreExact) {
  const CeedInt shapes[][3] = {{3, 4, 3}, {1, 17, 18}, {2, 6, 8}, {3, 2, 2}};
  for (int s = 0; s < COUNT_OF(shapes); s++) {
    const CeedInt dim = shapes[s][0], nodes = shapes[s][1], points = shapes[s][2], num_points = CeedIntPow(points, dim);
    CeedBasis basis = LagrangeBasis(ceed, dim, 1, nodes, points);
    const CeedScalar *places;
    OK(CeedBasisGetQRef(basis, &places));
    CeedScalar *expected = SCRATCH(CeedScalar, dim * num_points);
    for (CeedInt i = 0; i < dim * num_points; i++) {
      double x[3];
      GridPoint(dim, points, places, i % num_points, x);
      expected[i] = ProductPolynomial(dim, nodes - 1, 0, x, i / num_points);
    }
    CeedVector u = SamplePolynomials(ceed, dim, nodes, 1), v = BlankVector(ceed, dim * num_points);
    OK(CeedBasisApply(basis, 1, CEED_NOTRANSPOSE, CEED_EVAL_GRAD, u, v));
    CHECK_VECTOR(v, expected, ROUNDING(10 * nodes * nodes));
    DestroyVectorPair(&u, &v);
    OK(CeedBasisDestroy(&basis));
  }
}

typedef struct {
  CeedInt dim, nodes_1d, num_elem, most;
  const CeedInt *counts;
} Cloud;

// With two components: the values must be exact, and the transpose their adjoint, whatever the padding holds.
static void CheckAtPoints(Ceed ceed, CeedBasis basis, Cloud cloud, CeedEvalMode mode) {
  NoteOnFailure("dimension %d, %d nodes, %d elements, mode %d", cloud.dim, cloud.nodes_1d, cloud.num_elem, mode);
  const CeedInt slots = cloud.num_elem * cloud.most, size = (mode == CEED_EVAL_GRAD ? cloud.dim : 1) * 2 * slots;
  const CeedInt nodal_size = 2 * cloud.num_elem * CeedIntPow(cloud.nodes_1d, cloud.dim);
  CeedScalar *places = RandomArray(cloud.dim * slots), *loads = RandomArray(size);
  CeedVector x_ref = VectorFrom(ceed, cloud.dim * slots, places), v = BlankVector(ceed, size);
  CeedVector u = SamplePolynomials(ceed, cloud.dim, cloud.nodes_1d, 2 * cloud.num_elem),
             back = RandomVector(ceed, nodal_size);
  OK(CeedBasisApplyAtPoints(basis, cloud.num_elem, cloud.counts, CEED_NOTRANSPOSE, mode, x_ref, u, v));
  const CeedScalar *values = VectorValues(v);
  double work = 0;
  for (CeedInt i = 0; i < size; i++) {
    const CeedInt slot = i % slots, elem = slot / cloud.most, comp = i / slots % 2;
    if (slot % cloud.most >= cloud.counts[elem]) {
      loads[i] = NAN;
      continue;
    }
    double x[3];
    for (int d = 0; d < cloud.dim; d++) x[d] = places[d * slots + slot];
    const int axis = mode == CEED_EVAL_GRAD ? i / slots / 2 : -1;
    CHECK_NEAR(values[i], ProductPolynomial(cloud.dim, cloud.nodes_1d - 1, comp * cloud.num_elem + elem, x, axis),
               ROUNDING(1000));
    work += values[i] * loads[i];
  }

  OK(CeedVectorSetArray(v, CEED_MEM_HOST, CEED_COPY_VALUES, loads));
  OK(CeedBasisApplyAtPoints(basis, cloud.num_elem, cloud.counts, CEED_TRANSPOSE, mode, x_ref, v, back));
  CHECK_NEAR(Dot(nodal_size, VectorValues(u), VectorValues(back)), work, ROUNDING(2000));
  OK(CeedBasisApplyAddAtPoints(basis, cloud.num_elem, cloud.counts, CEED_TRANSPOSE, mode, x_ref, v, back));
  CHECK_NEAR(Dot(nodal_size, VectorValues(u), VectorValues(back)), 2 * work, ROUNDING(4000));
  DestroyVectorPair(&u, &v);
  DestroyVectorPair(&x_ref, &back);
}

TEST(PolynomialsAreExactAtArbitraryPoints) {
  const CeedInt shapes[][3] = {{1, 3, 5}, {2, 4, 4}, {3, 3, 4}};
  for (int s = 0; s < COUNT_OF(shapes); s++) {
    const CeedInt dim = shapes[s][0], nodes = shapes[s][1];
    CeedBasis basis = LagrangeBasis(ceed, dim, 2, nodes, shapes[s][2]);
    const Cloud clouds[] = {{dim, nodes, 1, 5, (const CeedInt[]){5}},
                            {dim, nodes, 3, 9, (const CeedInt[]){2, 0, 9}},
                            {dim, nodes, 3, 9, (const CeedInt[]){9, 2, 0}},
                            {dim, nodes, 2, 0, (const CeedInt[]){0, 0}}};
    for (int c = 0; c < COUNT_OF(clouds); c++) {
      CheckAtPoints(ceed, basis, clouds[c], CEED_EVAL_INTERP);
      CheckAtPoints(ceed, basis, clouds[c], CEED_EVAL_GRAD);
    }
    OK(CeedBasisDestroy(&basis));
  }
}

// With fewer points than nodes, what is evaluated is the polynomial through the values at the points.
TEST(FewPointsCarryALowerDegree) {
  CeedBasis basis = LagrangeBasis(ceed, 1, 1, 3, 2);
  CeedVector square = VectorFrom(ceed, 3, (const CeedScalar[]){1, 0, 1}), x_ref = RandomVector(ceed, 2),
             v = BlankVector(ceed, 2);
  OK(CeedBasisApplyAtPoints(basis, 1, &(CeedInt){2}, CEED_NOTRANSPOSE, CEED_EVAL_INTERP, x_ref, square, v));
  CHECK_VECTOR(v, ((const CeedScalar[]){1.0 / 3, 1.0 / 3}), ROUNDING(10));
  OK(CeedBasisApplyAtPoints(basis, 1, &(CeedInt){1}, CEED_NOTRANSPOSE, CEED_EVAL_WEIGHT, CEED_VECTOR_NONE,
                            CEED_VECTOR_NONE, v));
  CHECK_VECTOR(v, ((const CeedScalar[]){1, 1}), 0);
  OK(CeedVectorDestroy(&square));
  DestroyVectorPair(&x_ref, &v);
  OK(CeedBasisDestroy(&basis));
}

static const char TOO_SHORT[] = "Input/output vectors too short for basis and evaluation mode";

TEST(MisusedBasisChangesNothing) {
  CeedBasis b = LagrangeBasis(ceed, 2, 1, 2, 3);
  const CeedScalar *values = RandomArray(9);
  CeedVector u = BlankVector(ceed, 4), v = VectorFrom(ceed, 9, values);
  const CeedTransposeMode forward = CEED_NOTRANSPOSE, back = CEED_TRANSPOSE;
  REFUSED(CeedBasisApply(b, 1, forward, CEED_EVAL_GRAD, u, v), CEED_ERROR_DIMENSION, TOO_SHORT);
  REFUSED(CeedBasisApply(b, 1, back, CEED_EVAL_INTERP, u, v), CEED_ERROR_DIMENSION, TOO_SHORT);
  REFUSED(CeedBasisApply(b, 2, forward, CEED_EVAL_WEIGHT, CEED_VECTOR_NONE, v), CEED_ERROR_DIMENSION, TOO_SHORT);
  REFUSED(CeedBasisApply(b, -1, forward, CEED_EVAL_INTERP, u, v), CEED_ERROR_DIMENSION, "-1 elements");
  REFUSED(CeedBasisApply(b, 1, forward, CEED_EVAL_INTERP, u, v), CEED_ERROR_BACKEND, "");
  REFUSED(CeedBasisApply(b, 1, forward, CEED_EVAL_INTERP, CEED_VECTOR_NONE, v), CEED_ERROR_BACKEND, "input vector");
  REFUSED(CeedBasisApply(b, 1, forward, CEED_EVAL_NONE, u, v), CEED_ERROR_BACKEND, "mode 'none'");
  REFUSED(CeedBasisApply(b, 1, forward, CEED_EVAL_CURL, u, v), CEED_ERROR_BACKEND, "mode 'curl'");
  REFUSED(CeedBasisApply(b, 1, back, CEED_EVAL_WEIGHT, v, u), CEED_ERROR_BACKEND, "no transpose");
  REFUSED(CeedBasisApply(b, 1, forward, CEED_EVAL_INTERP, v, v), CEED_ERROR_ACCESS, "");
  REFUSED(CeedBasisApplyAdd(b, 1, forward, CEED_EVAL_INTERP, u, v), CEED_ERROR_UNSUPPORTED, "CEED_TRANSPOSE");
  REFUSED(CeedBasisApplyAdd(b, 1, back, CEED_EVAL_INTERP, v, u), CEED_ERROR_BACKEND, "");
  CHECK_VECTOR(v, values, 0);
  DestroyVectorPair(&u, &v);
  OK(CeedBasisDestroy(&b));
}

TEST(MisusedBasisAtPointsChangesNothing) {
  CeedBasis b = LagrangeBasis(ceed, 2, 1, 2, 3),
            dense = ArbitraryBasis(ceed, CEED_FE_SPACE_H1, CEED_TOPOLOGY_QUAD, 2, 2), placeless;
  OK(CeedBasisCreateTensorH1(ceed, 2, 1, 2, 3, RandomArray(6), NULL, NULL, NULL, &placeless));
  const CeedScalar *values = RandomArray(4);
  CeedVector x = RandomVector(ceed, 6), u = RandomVector(ceed, 4), v = VectorFrom(ceed, 4, values);
  const CeedInt three = 3, four = 4, negative = -2;
  const CeedTransposeMode forward = CEED_NOTRANSPOSE;
  const CeedEvalMode interp = CEED_EVAL_INTERP;
  REFUSED(CeedBasisApplyAtPoints(dense, 1, &three, forward, interp, x, u, v), CEED_ERROR_MINOR, "tensor");
  REFUSED(CeedBasisApplyAtPoints(placeless, 1, &three, forward, interp, x, u, v), CEED_ERROR_UNSUPPORTED, "distinct");
  REFUSED(CeedBasisApplyAtPoints(b, 1, &three, forward, CEED_EVAL_GRAD, x, u, v), CEED_ERROR_DIMENSION, TOO_SHORT);
  REFUSED(CeedBasisApplyAtPoints(b, 1, &four, forward, interp, x, u, v), CEED_ERROR_DIMENSION, "have length 6");
  REFUSED(CeedBasisApplyAtPoints(b, 1, &negative, forward, interp, x, u, v), CEED_ERROR_DIMENSION, "-2 points");
  REFUSED(CeedBasisApplyAtPoints(b, 1, &three, forward, CEED_EVAL_NONE, x, u, v), CEED_ERROR_UNSUPPORTED, "mode");
  REFUSED(CeedBasisApplyAtPoints(b, 1, &three, forward, CEED_EVAL_DIV, x, u, v), CEED_ERROR_UNSUPPORTED, "mode");
  REFUSED(CeedBasisApplyAtPoints(b, 1, &three, CEED_TRANSPOSE, CEED_EVAL_WEIGHT, x, u, v), CEED_ERROR_UNSUPPORTED,
          "no transpose");
  REFUSED(CeedBasisApplyAddAtPoints(b, 1, &three, forward, interp, x, u, v), CEED_ERROR_UNSUPPORTED, "CEED_TRANSPOSE");
  CHECK_VECTOR(v, values, 0);
  OK(CeedVectorDestroy(&x));
  DestroyVectorPair(&u, &v);
  OK(CeedBasisDestroy(&b));
  OK(CeedBasisDestroy(&dense));
  OK(CeedBasisDestroy(&placeless));
}
