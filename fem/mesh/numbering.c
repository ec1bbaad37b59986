// Gives each entity a run of nodes, in the order in which elements reach them, so that neighbours lie close in memory.
#include "mesh/numbering.h"

#include "base/runtime.h"

// Where a lattice node lies.
typedef struct {
  int entity, rank;              // rank counts the lattice's nodes inside that entity
  double weights[MAX_VERTICES];  // of the vertices, which sum to the degree
} Site;

typedef struct {
  int count, entity_sizes[MAX_ENTITIES];
  Site *sites;
} Layout;

static Layout LayoutCreate(const Shape *shape, int degree) {
  Lattice lattice = LatticeCreate(shape, degree);
  Layout layout = {.count = lattice.count, .sites = Allocate(lattice.count, sizeof(Site))};
  for (int n = 0; n < lattice.count; n++) {
    Site *site = &layout.sites[n];
    int weights[MAX_VERTICES];
    const int total = LatticeWeights(&lattice, n, weights);
    unsigned mask = 0;
    for (int v = 0; v < shape->num_vertices; v++) {
      site->weights[v] = (double)weights[v] * degree / total;
      mask |= (unsigned)(weights[v] > 0) << v;
    }
    while (EntityMask(shape, site->entity) != mask) site->entity++;
    site->rank = layout.entity_sizes[site->entity]++;
  }
  LatticeClear(&lattice);
  return layout;
}

// A node's place in the run of its edge or face, from its indices along the frame's axes.
static int SharedRank(const Site *site, const Frame *frame, int degree) {
  const double opposite = frame->size == 4 ? site->weights[frame->vertices[3]] : 0;
  const int i = (int)(site->weights[frame->vertices[1]] + opposite - 0.5);  // a whole number, less 1
  if (frame->size == 2) return i;
  const int j = (int)(site->weights[frame->vertices[2]] + opposite - 0.5);
  return i + j * (degree - 1) - (frame->size == 3 ? j * (j + 1) / 2 : 0);
}

// Sets each entity's first node plus 1, counting interior and boundary nodes apart.
static void PlaceRuns(const Topology *topology, int s, const Layout *layout, CeedInt *firsts, CeedInt counts[2]) {
  for (CeedInt e = 0; e < topology->mesh->elements[s].count; e++) {
    const CeedInt *entities = ElementEntities(topology, s, e);
    for (int k = 0; k < shapes[s].num_entities; k++) {
      if (firsts[entities[k]]) continue;
      CeedInt *count = &counts[topology->is_boundary[entities[k]]];
      firsts[entities[k]] = *count + 1;
      *count += layout->entity_sizes[k];
    }
  }
}

static CeedInt *ListNodes(const Topology *topology, int s, const Layout *layout, const CeedInt *firsts,
                          const Numbering *numbering) {
  const CeedInt num_elements = topology->mesh->elements[s].count;
  CeedInt *nodes = Allocate(num_elements, layout->count * sizeof *nodes), *next = nodes;
  CeedInt runs[MAX_ENTITIES] = {0};    // the first node of each entity
  Frame frames[MAX_ENTITIES] = {{0}};  // of the shared entities with several nodes
  for (CeedInt e = 0; e < num_elements; e++) {
    const CeedInt *entities = ElementEntities(topology, s, e);
    for (int k = 0; k < shapes[s].num_entities; k++) {
      if (!layout->entity_sizes[k]) continue;
      runs[k] = (topology->is_boundary[entities[k]] ? numbering->num_interior : 0) + firsts[entities[k]] - 1;
      if (layout->entity_sizes[k] > 1 && k < shapes[s].num_entities - 1) frames[k] = EntityFrame(topology, s, e, k);
    }
    for (const Site *site = layout->sites; site < layout->sites + layout->count; site++) {
      const Frame *frame = &frames[site->entity];
      *next++ = runs[site->entity] + (frame->size ? SharedRank(site, frame, numbering->degree) : site->rank);
    }
  }
  return nodes;
}

Numbering NumberingCreate(const Mesh *mesh, int degree) {
  const Topology *topology = &mesh->topology;
  Layout layouts[NUM_SHAPES];
  CeedInt *firsts = Allocate(topology->count, sizeof *firsts), counts[2] = {0};
  for (int s = 0; s < NUM_SHAPES; s++) {
    layouts[s] = LayoutCreate(&shapes[s], degree);
    PlaceRuns(topology, s, &layouts[s], firsts, counts);
  }
  Numbering numbering = {topology->mesh, degree, counts[0] + counts[1], counts[0], {NULL}};
  for (int s = 0; s < NUM_SHAPES; s++) {
    numbering.nodes[s] = ListNodes(topology, s, &layouts[s], firsts, &numbering);
    Release(layouts[s].sites);
  }
  Release(firsts);
  return numbering;
}

void NumberingClear(Numbering *numbering) {
  for (int s = 0; s < NUM_SHAPES; s++) Release(numbering->nodes[s]);
}

double *NodePositions(const Numbering *numbering, CeedInt first) {
  return PlacedPositions(numbering, first, LagrangeNodes);
}

double *PlacedPositions(const Numbering *numbering, CeedInt first, double *(*place)(const Lattice *)) {
  const Mesh *mesh = numbering->mesh;
  double *positions = Allocate(numbering->count - first, sizeof(double[3]));
  bool *is_done = Allocate(numbering->count - first, sizeof *is_done);
  for (int s = 0; s < NUM_SHAPES; s++) {
    if (!mesh->elements[s].count) continue;
    Lattice lattice = LatticeCreate(&shapes[s], numbering->degree);
    double *points = place(&lattice);
    Tabulation table = Tabulate(&shapes[s], mesh->order, lattice.count, points);
    const CeedInt *nodes = numbering->nodes[s];
    for (CeedInt e = 0; e < mesh->elements[s].count; e++) {
      for (int n = 0; n < lattice.count; n++) {
        const ptrdiff_t i = *nodes++ - first;
        if (i < 0 || is_done[i]) continue;
        is_done[i] = true;
        MeshCombine(mesh, s, e, &table.values[n * table.num_nodes], &positions[3 * i]);
      }
    }
    TabulationClear(&table);
    Release(points);
    LatticeClear(&lattice);
  }
  Release(is_done);
  return positions;
}
