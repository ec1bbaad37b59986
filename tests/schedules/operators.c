// Builds and runs the operator that a row describes.
#include <stdio.h>

#include "operators/fixture.h"
#include "physics.h"
#include "products.h"
#include "table.h"

enum { ELEMENTS = 64, APPLIES = 3 };

static Space Tetrahedra(Ceed ceed, const Row *row, CeedInt num_elem) {
  const bool is_curl = row->elements == EDGE_TETRAHEDRA;
  const CeedInt size = 3 * row->nodes * row->points;
  Space space = ChainSpace(ceed, CEED_FE_SPACE_H1, is_curl ? CEED_RESTRICTION_CURL_ORIENTED : CEED_RESTRICTION_STANDARD,
                           num_elem, row->nodes, row->points, row->num_comp);
  OK((is_curl ? CeedBasisCreateHcurl : CeedBasisCreateH1)(
      ceed, CEED_TOPOLOGY_TET, row->num_comp, row->nodes, row->points, RandomArray(size), RandomArray(size),
      RandomArray(3 * row->points), RandomArray(row->points), &space.basis));
  HoldBasis(space.basis);
  return space;
}

static Space SpaceOf(Ceed ceed, const Row *row, CeedInt num_dense_elem) {
  if (row->elements == EDGE_HEXAHEDRA) {
    const ProductBasis basis = {CEED_FE_SPACE_HCURL, 3, row->nodes - 1,
                                .points = {row->points, row->points, row->points}};
    return ProductSpace(ceed, &basis, CEED_RESTRICTION_ORIENTED, num_dense_elem, row->num_comp);
  }
  if (row->elements >= TETRAHEDRA) return Tetrahedra(ceed, row, num_dense_elem);
  const bool is_flat = row->elements == QUADRILATERALS;
  Space space = GridSpace(ceed, is_flat ? 2 : 3, is_flat ? 8 : 4, row->nodes, row->points, row->num_comp);
  if (row->elements != LOBATTO_HEXAHEDRA) return space;
  OK(CeedBasisCreateTensorH1Lagrange(ceed, 3, row->num_comp, row->nodes, row->points, CEED_GAUSS_LOBATTO,
                                     &space.basis));
  HoldBasis(space.basis);
  return space;
}

static CeedQFunction FunctionOf(Ceed ceed, const Row *row) {
  CeedQFunction function;
  if (row->physics != MAXWELL) {
    const char *diffusion = row->elements == QUADRILATERALS ? "Poisson2D" : "Poisson3D";
    char name[32];
    snprintf(name, sizeof name, "%s%sApply", row->num_comp > 1 ? "Vector3" : "",
             row->physics == MASS ? "Mass" : diffusion);
    OK(CeedQFunctionCreateInteriorByName(ceed, name, &function));
    return HoldQFunction(function);
  }
  OK(CeedQFunctionCreateInterior(ceed, 1, Maxwell, Maxwell_loc, &function));
  OK(CeedQFunctionAddInput(function, "u", 3, CEED_EVAL_INTERP));
  OK(CeedQFunctionAddInput(function, "du", 3, CEED_EVAL_CURL));
  OK(CeedQFunctionAddInput(function, "qdata", 2, CEED_EVAL_NONE));
  OK(CeedQFunctionAddOutput(function, "v", 3, CEED_EVAL_INTERP));
  OK(CeedQFunctionAddOutput(function, "dv", 3, CEED_EVAL_CURL));
  return HoldQFunction(function);
}

static void SetPointData(Ceed ceed, const Row *row, const Space *space, CeedOperator op) {
  const int size = row->physics == MASS ? 1 : row->physics == MAXWELL ? 2 : row->elements == QUADRILATERALS ? 3 : 6;
  CeedInt counts[ELEMENTS];
  for (int e = 0; e < ELEMENTS; e++) counts[e] = RandomInt(1, 2 * space->num_points);
  const bool is_at_points = row->elements == MATERIAL_POINTS;
  const Space data = is_at_points ? ScatteredValues(ceed, ELEMENTS, counts, size)
                                  : PointValues(ceed, space->num_elem, space->num_points, size);
  OK(CeedOperatorSetField(op, "qdata", data.restriction, CEED_BASIS_NONE, NoisyVector(ceed, data.length)));
  if (!is_at_points) return;
  const Space places = ScatteredValues(ceed, ELEMENTS, counts, 3);
  OK(CeedOperatorAtPointsSetPoints(op, places.restriction, NoisyVector(ceed, places.length)));
}

CeedOperator RowOperator(Ceed ceed, const Row *row, CeedInt num_dense_elem, CeedSize *length) {
  static const char *const fields[] = {"u", "v", "du", "dv"};
  const Space space = SpaceOf(ceed, row, num_dense_elem);
  CeedOperator op;
  OK((row->elements == MATERIAL_POINTS ? CeedOperatorCreateAtPoints : CeedOperatorCreate)(ceed, FunctionOf(ceed, row),
                                                                                          NULL, NULL, &op));
  OK(CeedOperatorSetName(HoldOperator(op), row->name));
  for (int f = row->physics == DIFFUSION ? 2 : 0; f < (row->physics == MASS ? 2 : 4); f++)
    OK(CeedOperatorSetField(op, fields[f], space.restriction, space.basis, CEED_VECTOR_ACTIVE));
  SetPointData(ceed, row, &space, op);
  *length = space.length;
  return op;
}

void RunRow(Ceed ceed, const Row *row) {
  CeedSize length, num_entries;
  CeedOperator op = RowOperator(ceed, row, ELEMENTS, &length);
  OK(CeedOperatorLinearAssembleGetNumEntries(op, &num_entries));
  CeedVector x = NoisyVector(ceed, length), y = EmptyVector(ceed, row->work == MATRICES ? num_entries : length);
  for (int i = 0; row->work == APPLY && i < APPLIES; i++) OK(CeedOperatorApply(op, x, y, NOW));
  if (row->work == DIAGONAL) OK(CeedOperatorLinearAssembleDiagonal(op, y, NOW));
  if (row->work == MATRICES) OK(CeedOperatorLinearAssemble(op, y));
  DestroyHeld();
}
