// The points of a refined mesh are the evenly spaced nodes of twice the geometric order on the original.
#include "mesh/refine.h"

#include <math.h>

#include "base/runtime.h"
#include "mesh/numbering.h"

enum { MAX_CHILD_POINTS = 8 * 27 };

// Lists the nodes of `fine` that make each child. A tetrahedron has three ways to be cut, one for each `turn` of its
// axes.
static void ListChildren(const Lattice *fine, int turn, int *nodes) {
  const Shape *shape = fine->shape;
  Lattice halves = LatticeCreate(shape, 2), child = LatticeCreate(shape, fine->degree / 2);
  int num_cells, *cells = LatticeCells(&halves, &num_cells);
  for (int c = 0; c < num_cells; c++) {
    const int *cell = &cells[c * shape->num_vertices], *origin = halves.indices[cell[0]];
    for (int n = 0; n < child.count; n++) {
      int index[3];
      for (int a = 0; a < 3; a++) {
        int sum = child.degree * origin[a];
        for (int b = 0; b < shape->dim; b++)
          sum += child.indices[n][b] * (halves.indices[cell[shape->axis_ends[b]]][a] - origin[a]);
        index[(a + turn) % 3] = sum;
      }
      *nodes++ = LatticeFind(fine, index);
    }
  }
  Release(cells);
  LatticeClear(&halves);
  LatticeClear(&child);
}

// The turn that cuts a tetrahedron's inner octahedron along its shortest diagonal, which keeps children well shaped.
static int BestTurn(const Lattice *fine, const CeedInt *nodes, double (*points)[3]) {
  const int half = fine->degree / 2;
  int best = 0;
  double shortest = INFINITY;
  for (int turn = 0; turn < 3; turn++) {
    int from[3] = {0}, to[3] = {half, half, half};
    from[(1 + turn) % 3] = half;
    to[(1 + turn) % 3] = 0;
    const double length = Distance(points[nodes[LatticeFind(fine, from)]], points[nodes[LatticeFind(fine, to)]]);
    if (length > shortest * (1 - 1e-6)) continue;  // rounding must not break ties
    shortest = length;
    best = turn;
  }
  return best;
}

static Elements SplitElements(const Numbering *numbering, int s, double (*points)[3]) {
  const Elements *parents = &numbering->mesh->elements[s];
  const int family_size = parents->size << shapes[s].dim;
  Lattice fine = LatticeCreate(&shapes[s], numbering->degree);
  int children[3][MAX_CHILD_POINTS] = {{0}};
  for (int turn = 0; turn < (s == TETRAHEDRON ? 3 : 1); turn++) ListChildren(&fine, turn, children[turn]);
  CeedInt *all = Allocate(parents->count, family_size * sizeof *all), *next = all;
  for (CeedInt e = 0; e < parents->count; e++) {
    const CeedInt *nodes = &numbering->nodes[s][(size_t)e * fine.count];
    const int *family = children[s == TETRAHEDRON ? BestTurn(&fine, nodes, points) : 0];
    for (int i = 0; i < family_size; i++) *next++ = nodes[family[i]];
  }
  LatticeClear(&fine);
  return (Elements){.count = parents->count << shapes[s].dim, .size = parents->size, .points = all};
}

Mesh *MeshRefine(const Mesh *mesh) {
  Numbering numbering = NumberingCreate(mesh, 2 * mesh->order);
  Mesh fine = {.dim = mesh->dim, .order = mesh->order, .num_points = numbering.count};
  fine.points = (double(*)[3])PlacedPositions(&numbering, 0, LatticeEvenPoints);
  for (int s = 0; s < NUM_SHAPES; s++)
    if (mesh->elements[s].count) fine.elements[s] = SplitElements(&numbering, s, fine.points);
  NumberingClear(&numbering);
  Mesh *result = Duplicate(&fine, 1, sizeof fine);
  result->topology = TopologyCreate(result);
  return result;
}
