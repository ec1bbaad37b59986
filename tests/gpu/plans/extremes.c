// Compiles the kernels of shapes that strain registers and shared memory, for an apply and each kind of assembly.
#include "harness.h"

enum { ELEMENTS = 2, MAX_MATRIX_SIDE = 1000 };

static CeedElemRestriction Restriction(Ceed ceed, int nodes, int num_comp) {
  CeedInt *offsets = SCRATCH(CeedInt, ELEMENTS * nodes);
  for (int i = 0; i < ELEMENTS * nodes; i++) offsets[i] = i - i / nodes;
  CeedElemRestriction restriction;
  OK(CeedElemRestrictionCreate(ceed, ELEMENTS, nodes, num_comp, ELEMENTS * nodes, ELEMENTS * nodes * num_comp,
                               CEED_MEM_HOST, CEED_COPY_VALUES, offsets, &restriction));
  return restriction;
}

static void SetPoints(Ceed ceed, CeedOperator op, int per_element) {
  const int total = ELEMENTS * per_element;
  CeedInt *offsets = SCRATCH(CeedInt, ELEMENTS + 1 + total);
  for (int e = 0; e <= ELEMENTS; e++) offsets[e] = ELEMENTS + 1 + e * per_element;
  for (int p = 0; p < total; p++) offsets[ELEMENTS + 1 + p] = p;
  CeedElemRestriction points;
  CeedVector places = RandomVector(ceed, 3 * total);
  OK(CeedElemRestrictionCreateAtPoints(ceed, ELEMENTS, total, 3, 3 * total, CEED_MEM_HOST, CEED_COPY_VALUES, offsets,
                                       &points));
  OK(CeedOperatorAtPointsSetPoints(op, points, places));
  OK(CeedElemRestrictionDestroy(&points));
  OK(CeedVectorDestroy(&places));
}

static void Assemble(Ceed ceed, CeedOperator op, int nodes, int num_comp, bool is_at_points) {
  const CeedSize side = nodes * num_comp;
  CeedVector diagonal = RandomVector(ceed, ELEMENTS * side), blocks = RandomVector(ceed, ELEMENTS * side * num_comp);
  CeedVector jacobian = NULL;
  CeedElemRestriction layout = NULL;
  OK(CeedOperatorLinearAssembleQFunction(op, &jacobian, &layout, CEED_REQUEST_IMMEDIATE));
  OK(CeedOperatorLinearAssembleDiagonal(op, diagonal, CEED_REQUEST_IMMEDIATE));
  if (num_comp > 1 && !is_at_points)
    OK(CeedOperatorLinearAssemblePointBlockDiagonal(op, blocks, CEED_REQUEST_IMMEDIATE));
  if (side <= MAX_MATRIX_SIDE) {
    CeedVector matrix;
    OK(CeedVectorCreate(ceed, ELEMENTS * side * side, &matrix));
    OK(CeedOperatorLinearAssemble(op, matrix));
    OK(CeedVectorDestroy(&matrix));
  }
  OK(CeedVectorDestroy(&diagonal));
  OK(CeedVectorDestroy(&blocks));
  OK(CeedVectorDestroy(&jacobian));
  OK(CeedElemRestrictionDestroy(&layout));
}

// Takes over the basis, which is three-dimensional. With `points_per_element` 0, its quadrature points are used.
static void Compile(Ceed ceed, CeedBasis basis, CeedEvalMode mode, int points_per_element) {
  CeedInt nodes, num_comp, directions;
  OK(CeedBasisGetNumNodes(basis, &nodes));
  OK(CeedBasisGetNumComponents(basis, &num_comp));
  OK(CeedBasisGetNumQuadratureComponents(basis, mode, &directions));
  CeedElemRestriction restriction = Restriction(ceed, nodes, num_comp);
  CeedQFunction identity;
  CeedOperator op;
  OK(CeedQFunctionCreateIdentity(ceed, num_comp * directions, mode, mode, &identity));
  OK((points_per_element ? CeedOperatorCreateAtPoints : CeedOperatorCreate)(ceed, identity, NULL, NULL, &op));
  if (points_per_element) SetPoints(ceed, op, points_per_element);
  OK(CeedOperatorSetField(op, "input", restriction, basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(op, "output", restriction, basis, CEED_VECTOR_ACTIVE));
  CeedVector x = RandomVector(ceed, ELEMENTS * nodes * num_comp), y = RandomVector(ceed, ELEMENTS * nodes * num_comp);
  OK(CeedOperatorApply(op, x, y, CEED_REQUEST_IMMEDIATE));
  Assemble(ceed, op, nodes, num_comp, points_per_element);
  OK(CeedVectorDestroy(&x));
  OK(CeedVectorDestroy(&y));
  OK(CeedOperatorDestroy(&op));
  OK(CeedQFunctionDestroy(&identity));
  OK(CeedElemRestrictionDestroy(&restriction));
  OK(CeedBasisDestroy(&basis));
}

static CeedBasis Hexahedron(Ceed ceed, int num_comp, int nodes_1d, int points_1d) {
  CeedBasis basis;
  OK(CeedBasisCreateTensorH1Lagrange(ceed, 3, num_comp, nodes_1d, points_1d, CEED_GAUSS, &basis));
  return basis;
}

static CeedBasis Tetrahedron(Ceed ceed, bool is_hcurl, int num_comp, int nodes, int points) {
  CeedBasis basis;
  OK((is_hcurl ? CeedBasisCreateHcurl : CeedBasisCreateH1)(
      ceed, CEED_TOPOLOGY_TET, num_comp, nodes, points, RandomArray(3 * nodes * points),
      RandomArray(3 * nodes * points), RandomArray(3 * points), RandomArray(points), &basis));
  return basis;
}

TEST(Degree8) { Compile(ceed, Hexahedron(ceed, 1, 9, 10), CEED_EVAL_GRAD, 0); }
TEST(Degree16) { Compile(ceed, Hexahedron(ceed, 1, 17, 18), CEED_EVAL_GRAD, 0); }
TEST(ThreeComponentsAtManyPoints) { Compile(ceed, Hexahedron(ceed, 3, 6, 11), CEED_EVAL_INTERP, 0); }
TEST(LargeDense) { Compile(ceed, Tetrahedron(ceed, false, 1, 165, 343), CEED_EVAL_GRAD, 0); }
TEST(LargeCurl) { Compile(ceed, Tetrahedron(ceed, true, 1, 140, 216), CEED_EVAL_CURL, 0); }
TEST(CrowdedCells) { Compile(ceed, Hexahedron(ceed, 3, 4, 5), CEED_EVAL_GRAD, 2000); }
