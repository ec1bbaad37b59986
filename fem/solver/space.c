// Restrictions and bases for a mesh.
#include "solver/space.h"

#include "base/runtime.h"

Geometry GeometryCreate(Ceed ceed, const Mesh *mesh, Box box) {
  Geometry geometry = {.ceed = ceed, .mesh = mesh, .box = box};
  const CeedSize count = mesh->num_points;
  CeedScalar *values;
  CeedVectorCreate(ceed, mesh->dim * count, &geometry.coordinates);
  CeedVectorGetArrayWrite(geometry.coordinates, CEED_MEM_HOST, &values);
  for (int a = 0; a < mesh->dim; a++)
    for (CeedSize i = 0; i < count; i++) values[a * count + i] = ToUnitBox(&box, a, mesh->points[i][a]);
  CeedVectorRestoreArray(geometry.coordinates, &values);
  for (int s = 0; s < NUM_SHAPES; s++) {
    const Elements *elements = &mesh->elements[s];
    if (!elements->count) continue;
    CeedElemRestrictionCreate(ceed, elements->count, elements->size, mesh->dim, mesh->num_points, mesh->dim * count,
                              CEED_MEM_HOST, CEED_USE_POINTER, elements->points, &geometry.restrictions[s]);
  }
  return geometry;
}

void GeometryClear(Geometry *geometry) {
  for (int s = 0; s < NUM_SHAPES; s++) CeedElemRestrictionDestroy(&geometry->restrictions[s]);
  CeedVectorDestroy(&geometry->coordinates);
}

Space SpaceCreate(const Geometry *geometry, int degree) {
  Space space = {.geometry = geometry, .numbering = NumberingCreate(geometry->mesh, degree)};
  space.length = PaddedLength(space.numbering.count);
  for (int s = 0; s < NUM_SHAPES; s++) {
    if (!geometry->restrictions[s]) continue;
    CeedElemRestrictionCreate(geometry->ceed, geometry->mesh->elements[s].count, LatticeCount(&shapes[s], degree), 1, 1,
                              space.length, CEED_MEM_HOST, CEED_USE_POINTER, space.numbering.nodes[s],
                              &space.restrictions[s]);
  }
  return space;
}

void SpaceClear(Space *space) {
  for (int s = 0; s < NUM_SHAPES; s++) CeedElemRestrictionDestroy(&space->restrictions[s]);
  NumberingClear(&space->numbering);
}

// On a simplex, gradients lose a degree along every axis, but collapsing a tetrahedron adds two along the first.
static int AxisCount(const Shape *shape, int rule, int axis) {
  return IsTensor(shape) || axis >= shape->simplex_dim || shape->simplex_dim - axis == 3 ? rule + 1 : rule;
}

int QuadratureCount(const Shape *shape, int rule) {
  int count = 1;
  for (int a = 0; a < shape->dim; a++) count *= AxisCount(shape, rule, a);
  return count;
}

// Fills three coordinates and a weight for each of the rule's `count` points.
static void CollapsedGauss(const Shape *shape, int rule, int count, double *points, CeedScalar *weights) {
  CeedScalar *line = Allocate(rule + 1, 2 * sizeof *line), *line_weights = line + rule + 1;
  for (int q = 0; q < count; q++) weights[q] = 1;
  for (int a = 0, stride = 1; a < shape->dim; a++) {
    const int size = AxisCount(shape, rule, a);
    CeedGaussQuadrature(size, line, line_weights);
    for (int q = 0; q < count; q++) {
      double room = 1;  // what the earlier coordinates leave of the simplex
      for (int b = 0; b < a && a < shape->simplex_dim; b++) room -= points[3 * q + b];
      points[3 * q + a] = room * (1.0 + line[q / stride % size]) / 2;
      weights[q] *= room * line_weights[q / stride % size] / 2;
    }
    stride *= size;
  }
  Release(line);
}

static CeedScalar *ToScalars(size_t count, const double *values) {
  CeedScalar *scalars = Allocate(count, sizeof *scalars);
  for (size_t i = 0; i < count; i++) scalars[i] = values[i];
  return scalars;
}

CeedBasis CreateBasis(Ceed ceed, const Shape *shape, int degree, int num_components, int rule) {
  CeedBasis basis;
  if (IsTensor(shape)) {
    CeedBasisCreateTensorH1Lagrange(ceed, shape->dim, num_components, degree + 1, rule + 1, CEED_GAUSS, &basis);
    return basis;
  }
  const int count = QuadratureCount(shape, rule);
  double *points = Allocate(count, sizeof(double[3]));
  CeedScalar *weights = Allocate(count, 4 * sizeof *weights), *places = weights + count;
  CollapsedGauss(shape, rule, count, points, weights);
  for (int i = 0; i < 3 * count; i++) places[i] = points[i % count * 3 + i / count];
  Tabulation table = Tabulate(shape, degree, count, points);
  const size_t size = (size_t)table.num_nodes * count;
  CeedScalar *values = ToScalars(size, table.values), *gradients = ToScalars(shape->dim * size, table.gradients);
  CeedBasisCreateH1(ceed, shape->topology, num_components, table.num_nodes, count, values, gradients, places, weights,
                    &basis);
  TabulationClear(&table);
  Release(values);
  Release(gradients);
  Release(weights);
  Release(points);
  return basis;
}

CeedScalar *CreateInterpolation(const Shape *shape, int coarse_degree, int fine_degree) {
  Lattice fine = LatticeCreate(shape, fine_degree);
  double *nodes = LagrangeNodes(&fine);
  Tabulation table = Tabulate(shape, coarse_degree, fine.count, nodes);
  CeedScalar *matrix = ToScalars((size_t)fine.count * table.num_nodes, table.values);
  TabulationClear(&table);
  Release(nodes);
  LatticeClear(&fine);
  return matrix;
}
