// Values at points, means over sides, and the error.
#include "physics/surface.h"
#include "results/results.h"

void EvaluateAtPoints(const Space *space, const Locator *locator, CeedVector solution, CeedSize num_points,
                      const double *positions, double *values) {
  const int dim = MeshOf(space)->dim, n = space->num_components, degree = space->numbering.degree;
  Pool *pool = PoolCreate();
  const CeedScalar *u = ReadVector(pool, solution);
  Lagrange functions[NUM_SHAPES] = {0};
  double *row = Keep(pool, Allocate(4 * LatticeCount(&shapes[HEXAHEDRON], degree), sizeof *row));
  for (CeedSize i = 0; i < num_points; i++) {
    const Location place = Locate(locator, &positions[i * dim]);
    if (place.element < 0) Fail("the point %s is outside the mesh", DescribePosition(dim, &positions[i * dim]));
    Lagrange *lagrange = &functions[place.shape];
    if (!lagrange->lattice.count) *lagrange = LagrangeCreate(&shapes[place.shape], degree, LagrangeNodes);
    const CeedSize size = lagrange->lattice.count;
    const CeedInt *nodes = &space->numbering.nodes[place.shape][place.element * size];
    LagrangeEvaluate(lagrange, place.reference, row, row + size, size);
    for (int c = 0; c < n; c++) {
      values[i * n + c] = 0;
      for (int k = 0; k < size; k++) values[i * n + c] += row[k] * u[nodes[k] * n + c];
    }
  }
  for (int s = 0; s < NUM_SHAPES; s++) LagrangeClear(&functions[s]);
  Release(pool);
}

void FindMean(const Model *model, CeedVector solution, const Group *sides, double *mean) {
  const int n = model->space->num_components;
  Pool *pool = PoolCreate();
  const CeedScalar *u = ReadVector(pool, solution);
  double area = 0, integrals[3] = {0};
  for (int s = 0; s < NUM_SHAPES; s++) {
    if (!sides->members[s].count) continue;
    const Surface *surface = CreateSurface(pool, model, (Patch){s, sides->members[s]});
    for (CeedSize i = 0; i < surface->count; i++) {
      double normal[3], value[3];
      const double share = SurfaceNormal(surface, i, NULL, normal);
      SurfaceValue(surface, i, u, value);
      area += share;
      for (int c = 0; c < n; c++) integrals[c] += share * value[c];
    }
  }
  Release(pool);
  for (int c = 0; c < n; c++) mean[c] = integrals[c] / area;
}

// The error is unusually small at the points of low rules. The functions of the nodes sum to one, so the integrals
// against them sum to the plain integral.
double MeasureError(const Model *model, CeedVector solution, SheafValue exact) {
  const Space *space = model->space;
  const Condition condition = {.kind = CELL_LOAD,
                               .num_quantities = 1,
                               .size = space->num_components,
                               .quantities = {{"the exact solution", ANY_NUMBER, exact}}};
  CheckConstants(&condition);
  Pool *pool = PoolCreate();
  CeedVector integrals = CreateConstant(pool, space->ceed, space->length, 0);
  IntegrateCells(model, error_kernels, &condition, 2 * space->numbering.degree + 4, solution, integrals);
  const double squared = DotProduct(integrals, CreateConstant(pool, space->ceed, space->length, 1));
  Release(pool);
  return sqrt(fabs(squared));
}
