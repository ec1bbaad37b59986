// Gives each entity a run of nodes when an element first reaches it, so that neighbours lie close in memory.
#include "mesh/numbering.h"

#include "base/runtime.h"
#include "mesh/topology.h"

// The lattice nodes inside an entity, in the order of its run.
typedef struct {
  int entity, size;
  bool is_oriented;  // the order depends on the entity's Side
  int *nodes;        // [orientation][place in the run]
} Run;

static Run RunCreate(const Lattice *lattice, int entity) {
  const Shape *shape = lattice->shape;
  Lattice part = LatticeCreate(&shapes[EntityShape(shape, entity)], lattice->degree);
  Run run = {.entity = entity};
  for (int n = 0; n < part.count; n++) run.size += LatticeIsInside(&part, n);
  run.is_oriented = run.size > 1 && entity != CellEntity(shape);
  const int num_vertices = part.shape->num_vertices, num_orientations = run.is_oriented ? 2 * num_vertices : 1;
  int *all = Allocate(part.count, sizeof *all), corners[MAX_VERTICES] = {0};
  int *next = run.nodes = Allocate(num_orientations, run.size * sizeof *next);
  for (int o = 0; o < num_orientations; o++) {
    for (int v = 0; v < num_vertices; v++)
      corners[v] = lattice->vertices[shape->entities[entity][SideVertex(o, num_vertices, v)] - '0'];
    LatticeEmbed(lattice, &part, corners, all);
    for (int n = 0; n < part.count; n++)
      if (LatticeIsInside(&part, n)) *next++ = all[n];
  }
  Release(all);
  LatticeClear(&part);
  return run;
}

// `ends` has, for each entity, the node after its run, or 0 if it has none yet.
static void NumberShape(Numbering *numbering, int s, CeedInt *ends) {
  const Mesh *mesh = numbering->mesh;
  const Shape *shape = &shapes[s];
  Lattice lattice = LatticeCreate(shape, numbering->degree);
  Run runs[MAX_ENTITIES], *last = runs;
  for (int k = 0; k < shape->num_entities; k++) {
    *last = RunCreate(&lattice, k);
    if (last->size) {
      last++;
    } else {
      Release(last->nodes);
    }
  }
  CeedInt *nodes = numbering->nodes[s] = Allocate(mesh->elements[s].count, lattice.count * sizeof *nodes);
  CeedInt count = numbering->count;
  for (CeedInt e = 0; e < mesh->elements[s].count; e++, nodes += lattice.count) {
    const CeedInt *entities = ElementEntities(mesh, s, e);
    for (const Run *run = runs; run < last; run++) {
      const int size = run->size, *places = run->nodes;
      if (run->is_oriented) places += size * SideOf(entities, shape->entities[run->entity]).orientation;
      CeedInt end = ends[entities[run->entity]];
      if (!end) end = ends[entities[run->entity]] = count += size;
      for (int i = 0; i < size; i++) nodes[places[i]] = end - size + i;
    }
  }
  numbering->count = count;
  while (last > runs) Release((--last)->nodes);
  LatticeClear(&lattice);
}

Numbering NumberingCreate(const Mesh *mesh, int degree) {
  double total = 0;
  for (int s = 0; s < NUM_SHAPES; s++) total += (double)mesh->elements[s].count * LatticeCount(&shapes[s], degree);
  if (total > INT32_MAX) Fail("at degree %d the elements have %.0f nodes, but the limit is 2^31 - 1", degree, total);
  Numbering numbering = {.mesh = mesh, .degree = degree};
  CeedInt *ends = Allocate(mesh->num_entities, sizeof *ends);
  for (int s = 0; s < NUM_SHAPES; s++)
    if (mesh->elements[s].count) NumberShape(&numbering, s, ends);
  Release(ends);
  return numbering;
}

void NumberingClear(Numbering *numbering) {
  for (int s = 0; s < NUM_SHAPES; s++) Release(numbering->nodes[s]);
}

double *PlacedPositions(const Numbering *numbering, Placement *place) {
  return PlacePoints(numbering->mesh, LagrangeNodes, numbering->degree, place, numbering->count, numbering->nodes);
}
