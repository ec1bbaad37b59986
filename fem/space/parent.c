// Each vertex of a refined mesh lies at a vertex of its parent, or in the middle of an edge, a face or a cell.
#include "space/parent.h"

#include "mesh/refine.h"

// The node of a space of degree 1 at each point that is a vertex, in a new array.
static CeedInt *NodesAtPoints(const Space *space) {
  const Mesh *mesh = MeshOf(space);
  CeedInt *nodes = Allocate(mesh->num_points, sizeof *nodes);
  for (int s = 0; s < NUM_SHAPES; s++) {
    Lattice lattice = LatticeCreate(&shapes[s], 1);
    for (CeedSize e = 0; e < mesh->elements[s].count; e++)
      for (int v = 0; v < lattice.count; v++)
        nodes[ElementEntities(mesh, s, e)[v]] = space->numbering.nodes[s][e * lattice.count + lattice.vertices[v]];
    LatticeClear(&lattice);
  }
  return nodes;
}

typedef struct {
  const CeedInt *nodes;  // of a parent element that has it
  const double *weights;
  int count;
} Source;

Sparse InterpolateFromParent(const Space *coarse, const Space *fine) {
  const Mesh *parent = MeshOf(coarse);
  const int n = fine->num_components;
  const CeedInt num_rows = fine->numbering.count;
  Pool *pool = PoolCreate();
  const CeedInt *rows = Keep(pool, NodesAtPoints(fine));
  Source *sources = Keep(pool, Allocate(num_rows, sizeof *sources));
  Tabulation tables[NUM_SHAPES] = {{0}};
  for (int s = 0; s < NUM_SHAPES; s++) {
    if (!parent->elements[s].count) continue;
    const Tabulation table = tables[s] = TabulateAtNodes(&shapes[s], 1, LagrangeNodes, 2, LatticeEvenPoints);
    const CeedInt *points = Keep(pool, ChildVertices(parent, s));
    for (CeedSize e = 0; e < parent->elements[s].count; e++)
      for (int k = 0; k < table.num_points; k++)
        sources[rows[*points++]] = (Source){&coarse->numbering.nodes[s][e * table.num_nodes],
                                            &table.values[k * table.num_nodes], table.num_nodes};
  }
  Sparse matrix = SparseCreate(num_rows, coarse->numbering.count, n, n, (int64_t)num_rows * MAX_VERTICES);
  for (int64_t r = 0, count = 0; r < num_rows; matrix.starts[++r] = count) {
    for (int v = 0; v < sources[r].count; v++) {
      if (sources[r].weights[v] < 0.01) continue;  // which is zero but for rounding
      for (int c = 0; c < n; c++) SparseBlock(&matrix, count)[c * n + c] = sources[r].weights[v];
      matrix.columns[count++] = sources[r].nodes[v];
    }
  }
  for (int s = 0; s < NUM_SHAPES; s++) TabulationClear(&tables[s]);
  Release(pool);
  return matrix;
}
