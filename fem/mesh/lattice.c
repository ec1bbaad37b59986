// The nodes of an element as integer points.
#include "mesh/lattice.h"

#include <string.h>

#include "base/runtime.h"

// The number of integer points in a box with `side` of them on each axis.
static int BoxCount(int dim, int side) { return dim == 3 ? side * side * side : side * side; }

int LatticeCount(const Shape *shape, int degree) {
  int count = 1;
  for (int a = 0; a < shape->dim; a++)
    count = a < shape->simplex_dim ? count * (degree + a + 1) / (a + 1) : count * (degree + 1);
  return count;
}

// The barycentric coordinate of the simplex's first vertex, times the degree.
static int Remainder(const Lattice *lattice, const int index[3]) {
  int remainder = lattice->degree;
  for (int a = 0; a < lattice->shape->simplex_dim; a++) remainder -= index[a];
  return remainder;
}

Lattice LatticeCreate(const Shape *shape, int degree) {
  const int side = degree + 1, box = BoxCount(shape->dim, side);
  Lattice lattice = {shape, degree, 0, Allocate(box, sizeof(int[3])), Allocate(box, sizeof(int))};
  for (int i = 0; i < box; i++) {
    const int index[3] = {i % side, i / side % side, i / side / side};
    lattice.nodes[i] = Remainder(&lattice, index) < 0 ? -1 : lattice.count;
    if (lattice.nodes[i] >= 0) memcpy(lattice.indices[lattice.count++], index, sizeof index);
  }
  return lattice;
}

void LatticeClear(Lattice *lattice) {
  Release(lattice->indices);
  Release(lattice->nodes);
}

int LatticeFind(const Lattice *lattice, const int index[3]) {
  const int side = lattice->degree + 1;
  for (int a = 0; a < 3; a++)
    if (index[a] < 0 || index[a] >= side) return -1;
  return lattice->nodes[index[0] + side * (index[1] + side * index[2])];
}

int LatticeMiddle(const Lattice *lattice, int entity) {
  const char *digits = lattice->shape->entities[entity];
  int index[3] = {0}, size = 0;
  do {
    for (int a = 0; a < 3; a++) index[a] += lattice->shape->vertices[digits[size] - '0'][a];
  } while (digits[++size]);
  for (int a = 0; a < 3; a++) index[a] = index[a] * lattice->degree / size;
  return LatticeFind(lattice, index);
}

int LatticeWeights(const Lattice *lattice, int node, int weights[MAX_VERTICES]) {
  const Shape *shape = lattice->shape;
  const int *index = lattice->indices[node];
  int sum = 0;
  for (int v = 0; v < shape->num_vertices; v++) {
    weights[v] = Remainder(lattice, index);
    for (int a = 0; a < shape->simplex_dim; a++)
      if (shape->vertices[v][a]) weights[v] = index[a];
    for (int a = shape->simplex_dim; a < shape->dim; a++)
      weights[v] *= shape->vertices[v][a] ? index[a] : lattice->degree - index[a];
    sum += weights[v];
  }
  return sum;
}

double *LatticeEvenPoints(const Lattice *lattice) {
  double *points = Allocate(lattice->count, sizeof(double[3]));
  for (int n = 0; n < lattice->count; n++)
    for (int a = 0; a < 3; a++) points[3 * n + a] = (double)lattice->indices[n][a] / lattice->degree;
  return points;
}

// Freudenthal's subdivision: where each simplex coordinate is summed with those after it, a cell's vertices are a
// walk from `start` with one step along each axis, in the given order.
static int CellVertex(const Lattice *lattice, const int start[3], const int order[3], int vertex) {
  const Shape *shape = lattice->shape;
  int index[3] = {start[0], start[1], start[2]};
  for (int a = 0; a < 3; a++) {
    if (!shape->vertices[vertex][a]) continue;
    if (a >= shape->simplex_dim) {
      index[a]++;
    } else {
      for (int step = 0; step <= a; step++) index[order[step]]++;
    }
  }
  if (shape->simplex_dim > 1) index[0] -= index[1];
  if (shape->simplex_dim > 2) index[1] -= index[2];
  return LatticeFind(lattice, index);
}

int *LatticeCells(const Lattice *lattice, int *num_cells) {
  static const int orders[6][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {2, 0, 1}, {1, 2, 0}, {2, 1, 0}};
  const Shape *shape = lattice->shape;
  const int side = lattice->degree, num_orders = shape->simplex_dim == 3 ? 6 : shape->simplex_dim;
  *num_cells = BoxCount(shape->dim, side);
  int *cells = Allocate(*num_cells + 1, shape->num_vertices * sizeof *cells), *cell = cells;
  for (int i = 0; i < *num_cells; i++) {
    const int start[3] = {i % side, i / side % side, i / side / side};
    for (int o = 0; o < num_orders; o++) {
      bool is_inside = true;
      for (int v = 0; v < shape->num_vertices; v++) {
        cell[v] = CellVertex(lattice, start, orders[o], v);
        is_inside &= cell[v] >= 0;
      }
      if (is_inside) cell += shape->num_vertices;
    }
  }
  return cells;
}
