// A tree of boxes over the elements in the order that they have, and Newton's method within an element.
#include "mesh/locate.h"

#include <math.h>

#include "base/dense.h"
#include "base/runtime.h"

enum { MAX_STEPS = 30 };
static const double slack = 1e-3;      // how far outside an element a point may be, in reference coordinates
static const double rounding = 1e-10;  // and how far to end the search

typedef struct {
  double lower[3], upper[3];
} Bounds;

// The elements of one shape.
typedef struct {
  CeedInt count, *elements;
  Bounds *boxes;  // a range's box, then the tree of its first half, then that of the rest
  Lagrange map;
  double middle[3];
  Tabulation at_middle;
} Tree;

struct Locator {
  const Mesh *mesh;
  Tree trees[NUM_SHAPES];
};

// The map is the straight element's plus an interpolant of the bulge, whose Lebesgue constant is under twice the order.
static Bounds ElementBounds(const Mesh *mesh, int s, CeedInt e, const Tabulation *linear) {
  double vertices[MAX_VERTICES][3], bulge[3];
  ElementBulge(mesh, s, e, linear, vertices, bulge);
  Bounds bounds;
  for (int a = 0; a < 3; a++) {
    double lower = INFINITY, upper = -INFINITY;
    for (int v = 0; v < linear->num_nodes; v++)
      lower = Lesser(lower, vertices[v][a]), upper = Greater(upper, vertices[v][a]);
    const double margin = 2 * mesh->order * bulge[a] + 3 * slack * (upper - lower);
    bounds.lower[a] = lower - margin, bounds.upper[a] = upper + margin;
  }
  return bounds;
}

static void Grow(const Mesh *mesh, int s, const Tabulation *linear, const CeedInt *elements, CeedInt count,
                 Bounds *boxes) {
  if (count == 1) {
    *boxes = ElementBounds(mesh, s, *elements, linear);
    return;
  }
  const CeedInt half = count / 2;
  Bounds *first = boxes + 1, *second = boxes + 2 * half;
  Grow(mesh, s, linear, elements, half, first);
  Grow(mesh, s, linear, elements + half, count - half, second);
  for (int a = 0; a < 3; a++) {
    boxes->lower[a] = Lesser(first->lower[a], second->lower[a]);
    boxes->upper[a] = Greater(first->upper[a], second->upper[a]);
  }
}

Locator *LocatorCreate(const Mesh *mesh, const Group *cells) {
  Locator *locator = Allocate(1, sizeof *locator);
  locator->mesh = mesh;
  for (int s = 0; s < NUM_SHAPES; s++) {
    const Shape *shape = &shapes[s];
    Tree *tree = &locator->trees[s];
    tree->count = cells ? cells->members[s].count : mesh->elements[s].count;
    if (!tree->count) continue;
    tree->elements = Allocate(tree->count, sizeof(CeedInt));
    for (CeedInt i = 0; i < tree->count; i++) tree->elements[i] = cells ? cells->members[s].items[i].element : i;
    Tabulation linear = TabulateAtNodes(shape, 1, LagrangeNodes, mesh->order, LagrangeNodes);
    tree->boxes = Allocate(tree->count, 2 * sizeof(Bounds));
    Grow(mesh, s, &linear, tree->elements, tree->count, tree->boxes);
    TabulationClear(&linear);
    for (int v = 0; v < shape->num_vertices; v++)
      for (int a = 0; a < 3; a++) tree->middle[a] += (double)shape->vertices[v][a] / shape->num_vertices;
    tree->at_middle = Tabulate(shape, mesh->order, 1, tree->middle);
    tree->map = LagrangeCreate(shape, mesh->order, LagrangeNodes);
  }
  return locator;
}

void LocatorDestroy(Locator *locator) {
  if (!locator) return;
  for (Tree *tree = locator->trees; tree < locator->trees + NUM_SHAPES; tree++) {
    Release(tree->elements);
    Release(tree->boxes);
    LagrangeClear(&tree->map);
    TabulationClear(&tree->at_middle);
  }
  Release(locator);
}

typedef struct {
  const Locator *locator;
  double position[3];
  bool is_thorough;  // otherwise only elements are tried that a first step suggests
  Location best;
  double distance;  // of the best from its element
} Query;

// Finds Newton's step from where the element's functions have these values, and returns its size.
static double FindStep(const Query *query, const Location *at, const double *values, const double *gradients,
                       double step[3]) {
  const Mesh *mesh = query->locator->mesh;
  const Elements *elements = &mesh->elements[at->shape];
  const CeedInt *points = ElementPoints(elements, at->element);
  double gap[3] = {0}, tangents[3][3] = {{0}}, size = 0;
  for (int n = 0; n < elements->size; n++) {
    for (int b = 0; b < mesh->dim; b++) {
      const double offset = query->position[b] - mesh->points[points[n]][b];  // keeps digits far from the origin
      gap[b] += values[n] * offset;
      for (int a = 0; a < mesh->dim; a++) tangents[a][b] -= gradients[a * elements->size + n] * offset;
    }
  }
  const double determinant = Determinant(mesh->dim, tangents);
  for (int a = 0; a < mesh->dim; a++) {  // Cramer's rule
    double replaced[3][3];
    for (int i = 0; i < 9; i++) replaced[i / 3][i % 3] = i / 3 == a ? gap[i % 3] : tangents[i / 3][i % 3];
    step[a] = Determinant(mesh->dim, replaced) / determinant;
    size += fabs(step[a]);
  }
  return size;
}

static void TryElement(Query *query, int s, CeedInt e) {
  const Tree *tree = &query->locator->trees[s];
  const Shape *shape = &shapes[s];
  double values[MAX_ELEMENT_POINTS], gradients[3 * MAX_ELEMENT_POINTS], step[3] = {0};
  Location at = {s, e, {tree->middle[0], tree->middle[1], tree->middle[2]}};
  double size = FindStep(query, &at, tree->at_middle.values, tree->at_middle.gradients, step);
  for (int steps = 0, num_cut = 0; steps < MAX_STEPS && num_cut < 6 && isfinite(size); steps++) {
    const double from[3] = {at.reference[0], at.reference[1], at.reference[2]};
    double distance = INFINITY;
    for (int cuts = 0; distance > 0.05; cuts++) {  // beyond the element its map may fold
      if (cuts && !query->is_thorough) return;
      num_cut += cuts == 1;
      for (int a = 0; a < 3; a++) at.reference[a] = from[a] + ldexp(step[a], -cuts);
      distance = DistanceOutside(shape, at.reference);
    }
    if (size < 1e-7) {
      if (distance < query->distance) query->best = at, query->distance = distance;
      return;
    }
    LagrangeEvaluate(&tree->map, at.reference, values, gradients, tree->map.lattice.count);
    size = FindStep(query, &at, values, gradients, step);
  }
}

static void Descend(Query *query, int s, const CeedInt *elements, CeedInt count, const Bounds *boxes) {
  if (query->distance <= rounding) return;
  for (int a = 0; a < query->locator->mesh->dim; a++)
    if (!(query->position[a] >= boxes->lower[a] && query->position[a] <= boxes->upper[a])) return;
  if (count == 1) {
    TryElement(query, s, *elements);
    return;
  }
  const CeedInt half = count / 2;
  Descend(query, s, elements, half, boxes + 1);
  Descend(query, s, elements + half, count - half, boxes + 2 * half);
}

Location Locate(const Locator *locator, const double *position) {
  Query query = {.locator = locator, .best = {.element = -1}, .distance = slack};
  for (int a = 0; a < locator->mesh->dim; a++) query.position[a] = position[a];
  for (int pass = 0; pass < 2; pass++) {
    query.is_thorough = pass;
    for (int s = 0; s < NUM_SHAPES; s++) {
      const Tree *tree = &locator->trees[s];
      if (tree->count) Descend(&query, s, tree->elements, tree->count, tree->boxes);
    }
  }
  return query.best;
}
