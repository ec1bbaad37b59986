// Geometry and loads at the quadrature points of sides.
#include "physics/surface.h"

static void ClearSurface(void *surface) { TabulationClear(&((Surface *)surface)->table); }

const Surface *CreateSurface(Pool *pool, const Model *model, Patch patch) {
  const Mesh *mesh = MeshOf(model->space);
  const Shape *shape = &shapes[patch.shape];
  const int degree = model->space->numbering.degree;
  Quadrature rule = QuadratureCreate(shape, MassRule(mesh, degree));
  const CeedSize count = (CeedSize)patch.members.count * rule.count;
  Surface *surface = Keep(pool, AllocateOwner(sizeof *surface, ClearSurface));
  *surface = (Surface){model,
                       patch,
                       count,
                       Tabulate(shape, degree, rule.count, rule.points),
                       Keep(pool, Duplicate(rule.weights, rule.count, sizeof(double))),
                       Keep(pool, PatchNodes(model->space, &patch)),
                       Keep(pool, Allocate(count, sizeof(double) * mesh->dim)),
                       Keep(pool, Allocate(count, sizeof *surface->tangents))};
  Tabulation map = Tabulate(shape, mesh->order, rule.count, rule.points);
  PatchPositions(mesh, &patch, &map, surface->positions);
  CeedInt *points = PatchNodes(&model->geometry->space, &patch);
  for (CeedSize i = 0; i < count; i++) {
    const CeedInt *own = &points[i / rule.count * map.num_nodes];
    for (int a = 0; a < shape->dim; a++) {
      const double *slopes = &map.gradients[(a * rule.count + i % rule.count) * map.num_nodes];
      for (int n = 1; n < map.num_nodes; n++)
        for (int c = 0; c < mesh->dim; c++)
          surface->tangents[i][a][c] += slopes[n] * (mesh->points[own[n]][c] - mesh->points[own[0]][c]);
    }
  }
  Release(points);
  TabulationClear(&map);
  QuadratureClear(&rule);
  return surface;
}

// Adds the nodes' values times a row of a table.
static void Combine(const Surface *surface, CeedSize point, const double *table, const CeedScalar *values,
                    double *sum) {
  const int size = surface->table.num_nodes, num_points = surface->table.num_points;
  const int n = surface->model->space->num_components;
  const CeedInt *nodes = &surface->nodes[point / num_points * size];
  const double *row = &table[point % num_points * size];
  for (int k = 0; k < size; k++)
    for (int c = 0; c < n; c++) sum[c] += row[k] * values[nodes[k] * n + c];
}

double SurfaceNormal(const Surface *surface, CeedSize point, const CeedScalar *displacement, double normal[3]) {
  const Tabulation *table = &surface->table;
  double t[2][3] = {{0}, {0, 0, 1}}, squared = 0;
  for (int a = 0; a < shapes[surface->patch.shape].dim; a++) {
    for (int c = 0; c < 3; c++) t[a][c] = surface->tangents[point][a][c];
    if (displacement)
      Combine(surface, point, &table->gradients[a * table->num_points * table->num_nodes], displacement, t[a]);
  }
  for (int c = 0; c < 3; c++) {
    const int j = (c + 1) % 3, k = (c + 2) % 3;
    normal[c] = surface->weights[point % table->num_points] * (t[0][j] * t[1][k] - t[0][k] * t[1][j]);
    squared += normal[c] * normal[c];
  }
  return sqrt(squared);
}

void SurfaceValue(const Surface *surface, CeedSize point, const CeedScalar *solution, double *value) {
  for (int c = 0; c < surface->model->space->num_components; c++) value[c] = 0;
  Combine(surface, point, surface->table.values, solution, value);
}

double *SampleSupply(const Surface *surface, const Condition *condition, const CeedScalar *solution) {
  const Space *space = surface->model->space;
  const int n = space->num_components;
  const bool follows = condition->kind == PRESSURE && surface->model->physics == SHEAF_NEO_HOOKEAN;
  double *supply = Allocate(surface->count, n * sizeof *supply);
  if (follows && !solution) return supply;
  double *samples = SampleCondition(condition, MeshOf(space)->dim, surface->count, surface->positions);
  for (CeedSize i = 0; i < surface->count; i++) {
    double normal[3], u[3] = {0};
    const double area = SurfaceNormal(surface, i, follows ? solution : NULL, normal);
    if (condition->kind == CONVECTION && solution) SurfaceValue(surface, i, solution, u);
    for (int c = 0; c < n && c < 3; c++)
      supply[i * n + c] = condition->kind == SIDE_LOAD  ? area * samples[i * n + c]
                          : condition->kind == PRESSURE ? -samples[i] * normal[c]
                                                        : area * samples[2 * i] * (samples[2 * i + 1] - u[0]);
  }
  Release(samples);
  return supply;
}

const double *IntegrateAtNodes(Pool *pool, const Surface *surface, const double *densities) {
  const int n = surface->model->space->num_components, size = surface->table.num_nodes;
  const int num_points = surface->table.num_points;
  double *moments = Keep(pool, Allocate(surface->patch.members.count, sizeof(double) * n * size));
  for (CeedSize i = 0; i < surface->count; i++)
    for (int c = 0; c < n; c++)
      for (int k = 0; k < size; k++)
        moments[(i / num_points * n + c) * size + k] +=
            densities[i * n + c] * surface->table.values[i % num_points * size + k];
  return moments;
}
