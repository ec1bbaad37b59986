// Finds the bodies of a mesh, and checks that something holds each against all its rigid modes.
#include "physics/constraints.h"
#include "physics/rigid.h"
#include "physics/surface.h"

// Cells are counted through all shapes.
typedef struct {
  CeedInt firsts[NUM_SHAPES + 1];
  CeedInt count, *of_cell;
} Bodies;

typedef struct {
  int shape;
  CeedInt element;        // one of its cells
  const double *pivot;    // the first point that is held
  double products[6][6];  // of the modes, over what is held
} Support;

static CeedInt FindRoot(CeedInt *parents, CeedInt cell) {
  while (parents[cell] != cell) cell = parents[cell] = parents[parents[cell]];
  return cell;
}

// Cells are joined by a common side, or else by any common vertex.
static Bodies FindBodies(Pool *pool, const Mesh *mesh, bool by_sides) {
  Bodies bodies = {0};
  for (int s = 0; s < NUM_SHAPES; s++) bodies.firsts[s + 1] = bodies.firsts[s] + mesh->elements[s].count;
  CeedInt *parents = bodies.of_cell = Keep(pool, Allocate(bodies.firsts[NUM_SHAPES], sizeof *parents));
  CeedInt *visitors = Allocate(mesh->num_entities, sizeof *visitors);  // counted from 1
  for (int s = 0, cell = 0; s < NUM_SHAPES; s++) {
    for (CeedInt e = 0; e < mesh->elements[s].count; e++, cell++) {
      parents[cell] = cell;
      const CeedInt *entities = ElementEntities(mesh, s, e);
      for (int k = by_sides ? FirstFacet(&shapes[s]) : 0;
           k < (by_sides ? CellEntity(&shapes[s]) : shapes[s].num_vertices); k++) {
        if (!visitors[entities[k]]) visitors[entities[k]] = cell + 1;
        const CeedInt a = FindRoot(parents, cell), b = FindRoot(parents, visitors[entities[k]] - 1);
        parents[a > b ? a : b] = a > b ? b : a;
      }
    }
  }
  for (CeedInt cell = 0; cell < bodies.firsts[NUM_SHAPES]; cell++)  // a parent is earlier, and so has its body by now
    parents[cell] = parents[cell] == cell ? bodies.count++ : parents[parents[cell]];
  Release(visitors);
  return bodies;
}

static void MarkPoints(const Model *model, const Patch *patch, const double *strengths, unsigned components,
                       uint8_t *held) {
  const Space *space = &model->geometry->space;
  const int size = LatticeCount(&shapes[patch->shape], space->numbering.degree);
  CeedInt *points = PatchNodes(space, patch);
  for (CeedSize i = 0; i < (CeedSize)patch->members.count * size; i++)
    if (!strengths || strengths[i / size] > 0) held[points[i]] |= components;
  Release(points);
}

static void MarkConvection(const Model *model, const Term *term, uint8_t *held) {
  Pool *pool = PoolCreate();
  const Surface *surface = CreateSurface(pool, model, term->patch);
  const double *samples =
      Keep(pool, SampleCondition(*term->conditions, MeshOf(model->space)->dim, surface->count, surface->positions));
  double *sums = Keep(pool, Allocate(term->patch.members.count, sizeof *sums));
  for (CeedSize i = 0; i < surface->count; i++) sums[i / surface->table.num_points] += samples[2 * i];
  MarkPoints(model, &term->patch, sums, SHEAF_ALL, held);
  Release(pool);
}

// The components that are held at each point of the mesh.
static uint8_t *FindHeld(Pool *pool, const Model *model, Terms terms) {
  const Mesh *mesh = MeshOf(model->space);
  uint8_t *held = Keep(pool, Allocate(mesh->num_points, 1));
  for (const Condition *condition = model->conditions; condition; condition = condition->next)
    for (int s = 0; condition->kind == FIXED && s < NUM_SHAPES; s++)
      if (condition->group->members[s].count)
        MarkPoints(model, &(Patch){s, condition->group->members[s]}, NULL, condition->components, held);
  for (int t = 0; t < terms.count; t++) {
    if (terms.items[t].law == &convection_law) MarkConvection(model, &terms.items[t], held);
    if (terms.items[t].law->may_hold) MarkPoints(model, &terms.items[t].patch, NULL, SHEAF_ALL, held);
  }
  return held;
}

// A point that two bodies share may hold either.
static void MarkHinges(const Mesh *mesh, const Bodies *bodies, uint8_t *held) {
  CeedInt *visitors = Allocate(mesh->num_points, sizeof *visitors);
  for (int s = 0; s < NUM_SHAPES; s++) {
    const Elements *elements = &mesh->elements[s];
    for (CeedSize i = 0; i < (CeedSize)elements->count * elements->size; i++) {
      const CeedInt point = elements->points[i], body = bodies->of_cell[bodies->firsts[s] + i / elements->size] + 1;
      if (visitors[point] && visitors[point] != body) held[point] = SHEAF_ALL;
      visitors[point] = body;
    }
  }
  Release(visitors);
}

static void AddSupport(Support *support, int n, const double *point, unsigned components) {
  if (!support->pivot) support->pivot = point;
  const double x[3] = {point[0] - support->pivot[0], point[1] - support->pivot[1], point[2] - support->pivot[2]};
  for (int c = 0; c < n; c++)
    for (int a = 0; components >> c & 1 && a < CountModes(n); a++)
      for (int b = 0; b <= a; b++) support->products[a][b] += RigidMode(n, a, c, x) * RigidMode(n, b, c, x);
}

// The first mode that, with some of those before it, leaves all that is held at rest; or -1.
static int FindFreeMode(Support *support, int n) {
  double(*products)[6] = support->products, turns = 0;
  for (int a = n; a < CountModes(n); a++) turns += products[a][a];
  for (int a = 0; a < CountModes(n); a++) {
    if (products[a][a] <= (a < n ? 0 : 1e-11 * turns)) return a;
    for (int i = a + 1; i < CountModes(n); i++)
      for (int j = a + 1; j <= i; j++) products[i][j] -= products[i][a] * products[j][a] / products[a][a];
  }
  return -1;
}

static _Noreturn void FailFree(const Mesh *mesh, const Support *support, int n, int mode) {
  const char *cell = DescribeCell(mesh, support->shape, support->element);
  const char *place =
      DescribePosition(mesh->dim, mesh->points[*ElementPoints(&mesh->elements[support->shape], support->element)]);
  if (n == 1)
    Fail("nothing holds the temperature of the body at %s, in %s: fix it on a surface, or give one convection", place,
         cell);
  if (!support->pivot) Fail("nothing holds the body at %s, in %s: fix a surface of it", place, cell);
  if (mode < n) Fail("nothing holds the body at %s, in %s, from moving along %c", place, cell, "xyz"[mesh->axes[mode]]);
  Fail("nothing holds the body at %s, in %s, from rotating", place, cell);
}

static void CheckBodies(const Mesh *mesh, int n, bool by_sides, uint8_t *held) {
  Pool *pool = PoolCreate();
  const Bodies bodies = FindBodies(pool, mesh, by_sides);
  if (by_sides && bodies.count > 1) MarkHinges(mesh, &bodies, held);
  Support *supports = Keep(pool, Allocate(bodies.count, sizeof *supports));
  for (int s = 0; s < NUM_SHAPES; s++) {
    for (CeedInt e = 0; e < mesh->elements[s].count; e++) {
      Support *support = &supports[bodies.of_cell[bodies.firsts[s] + e]];
      support->shape = s, support->element = e;
      const CeedInt *points = ElementPoints(&mesh->elements[s], e);
      for (int k = 0; k < mesh->elements[s].size; k++)
        if (held[points[k]]) AddSupport(support, n, mesh->points[points[k]], held[points[k]]);
    }
  }
  for (Support *support = supports; support < supports + bodies.count; support++) {
    const int mode = FindFreeMode(support, n);
    if (mode >= 0) FailFree(mesh, support, n, mode);
  }
  Release(pool);
}

void CheckHeld(const Model *model, Terms terms) {
  if (model->physics == SHEAF_KNOWN_POISSON) return;
  Pool *pool = PoolCreate();
  const int n = model->space->num_components;
  uint8_t *held = FindHeld(pool, model, terms);
  CheckBodies(MeshOf(model->space), n, false, held);
  if (n > 1) CheckBodies(MeshOf(model->space), n, true, held);
  Release(pool);
}
