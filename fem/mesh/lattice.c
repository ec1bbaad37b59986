// The nodes of an element as integer points.
#include "mesh/lattice.h"

#include <string.h>

#include "base/runtime.h"

// The number of integer points in a box with `side` of them on each axis.
static int BoxCount(int dim, int side) { return dim ? side * BoxCount(dim - 1, side) : 1; }

int LatticeCount(const Shape *shape, int degree) {
  if (shape == &shapes[PYRAMID]) return (degree + 1) * (degree + 2) * (2 * degree + 3) / 6;
  int count = 1;
  for (int a = 0; a < shape->dim; a++)
    count = a < shape->simplex_dim ? count * (degree + a + 1) / (a + 1) : count * (degree + 1);
  return count;
}

Lattice LatticeCreate(const Shape *shape, int degree) {
  const int side = degree + 1, box = BoxCount(shape->dim, side);
  Lattice lattice = {shape, degree, 0, Allocate(box, sizeof(int[3])), Allocate(box, sizeof(int)), {0}};
  for (int i = 0; i < box; i++) {
    const int index[3] = {i % side, i / side % side, i / side / side};
    const double point[3] = {(double)index[0] / degree, (double)index[1] / degree, (double)index[2] / degree};
    lattice.nodes[i] = DistanceOutside(shape, point) > 0.5 / degree ? -1 : lattice.count;
    if (lattice.nodes[i] >= 0) memcpy(lattice.indices[lattice.count++], index, sizeof index);
  }
  for (int v = 0; v < shape->num_vertices; v++) {
    const int *vertex = shape->vertices[v];
    lattice.vertices[v] = LatticeFind(&lattice, (int[]){degree * vertex[0], degree * vertex[1], degree * vertex[2]});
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

bool LatticeIsInside(const Lattice *lattice, int node) {
  const int *index = lattice->indices[node];
  for (int a = 0; a < lattice->shape->dim; a++)
    if (!index[a] || LatticeFind(lattice, (int[]){index[0] + (a == 0), index[1] + (a == 1), index[2] + (a == 2)}) < 0)
      return false;
  return true;
}

void LatticeEmbed(const Lattice *lattice, const Lattice *part, const int *corners, int *nodes) {
  const int *origin = lattice->indices[corners[0]];
  for (int n = 0; n < part->count; n++) {
    int index[3] = {origin[0], origin[1], origin[2]};
    for (int b = 0; b < part->shape->dim; b++) {
      const int *end = lattice->indices[corners[part->shape->axis_ends[b]]];
      for (int a = 0; a < 3; a++) index[a] += part->indices[n][b] * (end[a] - origin[a]) / part->degree;
    }
    nodes[n] = LatticeFind(lattice, index);
  }
}

int *EntityNodes(const Shape *shape, int degree, int entity) {
  Lattice lattice = LatticeCreate(shape, degree), part = LatticeCreate(&shapes[EntityShape(shape, entity)], degree);
  int corners[MAX_VERTICES] = {0}, *nodes = Allocate(part.count, sizeof *nodes);
  for (int v = 0; v < part.shape->num_vertices; v++) corners[v] = lattice.vertices[shape->entities[entity][v] - '0'];
  LatticeEmbed(&lattice, &part, corners, nodes);
  LatticeClear(&lattice);
  LatticeClear(&part);
  return nodes;
}

double *LatticeEvenPoints(const Lattice *lattice) {
  double *points = Allocate(lattice->count, sizeof(double[3]));
  for (int n = 0; n < lattice->count; n++)
    for (int a = 0; a < 3; a++) points[3 * n + a] = (double)lattice->indices[n][a] / lattice->degree;
  return points;
}

Piece *LatticePieces(const Lattice *lattice, int *count) {
  // The pieces of a small cube of the lattice, of which those that lie in the shape count. A digit is a corner of the
  // cube, with a bit for each axis.
  static const char *const cuts[NUM_SHAPES][7] = {[TRIANGLE] = {"012", "132"},
                                                  [QUADRILATERAL] = {"0132"},
                                                  [TETRAHEDRON] = {"0124", "2513", "2536", "2564", "2541", "3657"},
                                                  [PYRAMID] = {"01324", "46753", "1345", "2436"},
                                                  [PRISM] = {"012456", "132576"},
                                                  [HEXAHEDRON] = {"01324576"}};
  const int s = (int)(lattice->shape - shapes);
  Piece *pieces = Allocate(lattice->count, 6 * sizeof *pieces);
  *count = 0;
  for (int n = 0; n < lattice->count; n++) {
    const int *start = lattice->indices[n];
    for (const char *const *cut = cuts[s]; *cut; cut++) {
      Piece piece = {.shape = (int)strlen(*cut) == shapes[s].num_vertices ? s : TETRAHEDRON};
      bool is_inside = true;
      for (int v = 0; (*cut)[v]; v++) {
        const int bits = (*cut)[v] - '0';
        piece.vertices[v] =
            LatticeFind(lattice, (int[]){start[0] + bits % 2, start[1] + bits / 2 % 2, start[2] + bits / 4});
        is_inside &= piece.vertices[v] >= 0;
      }
      if (is_inside) pieces[(*count)++] = piece;
    }
  }
  return pieces;
}
