// Finds what elements share, by hashing the vertices of their edges and faces.
#include "mesh/topology.h"

#include "base/runtime.h"
#include "base/table.h"

Frame EntityFrame(const Topology *topology, int shape, CeedInt element, int entity) {
  const char *digits = shapes[shape].entities[entity];
  CeedInt points[4];
  int size = 0, first = 0;
  do {
    points[size] = ElementVertex(topology, shape, element, digits[size] - '0');
    if (points[size] < points[first]) first = size;
  } while (digits[++size]);
  const int next = first + 1 < size ? first + 1 : 0, previous = first ? first - 1 : size - 1;
  const bool is_forward = points[next] < points[previous];
  const int order[4] = {first, is_forward ? next : previous, is_forward ? previous : next, first ^ 2};
  Frame frame = {.size = size};
  for (int i = 0; i < size; i++) frame.vertices[i] = digits[order[i]] - '0';
  return frame;
}

static Key EntityKey(const Topology *topology, int shape, CeedInt element, int entity) {
  const Frame frame = EntityFrame(topology, shape, element, entity);
  Key key = {{0}};
  for (int i = 0; i < frame.size; i++)
    key.words[i / 2] |= (uint64_t)(ElementVertex(topology, shape, element, frame.vertices[i]) + 1) << i % 2 * 32;
  return key;
}

// Vertices take the numbers of their points; cells follow, and then edges and faces.
static void NumberEntities(Topology *topology) {
  const Mesh *mesh = topology->mesh;
  CeedInt next_cell = mesh->num_points, first_hashed = mesh->num_points;
  for (int s = 0; s < NUM_SHAPES; s++) first_hashed += mesh->elements[s].count;
  Table table = {0};
  for (int s = 0; s < NUM_SHAPES; s++) {
    const Shape *shape = &shapes[s];
    CeedInt *next = topology->entities[s] = Allocate(mesh->elements[s].count, shape->num_entities * sizeof *next);
    for (CeedInt e = 0; e < mesh->elements[s].count; e++) {
      for (int k = 0; k < shape->num_vertices; k++) *next++ = ElementVertex(topology, s, e, k);
      for (int k = shape->num_vertices; k < shape->num_entities - 1; k++)
        *next++ = first_hashed + TableAdd(&table, EntityKey(topology, s, e, k));
      *next++ = next_cell++;
    }
  }
  topology->count = first_hashed + (CeedInt)table.count;
  TableClear(&table);
}

static void MarkBoundary(Topology *topology) {
  const Mesh *mesh = topology->mesh;
  unsigned char *uses = Allocate(topology->count, 1);
  for (int s = 0; s < NUM_SHAPES; s++)
    for (size_t i = 0; i < (size_t)mesh->elements[s].count * shapes[s].num_entities; i++)
      uses[topology->entities[s][i]] += uses[topology->entities[s][i]] < 2;
  topology->is_boundary = Allocate(topology->count, sizeof(bool));
  for (int s = 0; s < NUM_SHAPES; s++) {
    const Shape *shape = &shapes[s];
    for (CeedInt e = 0; e < mesh->elements[s].count; e++) {
      const CeedInt *entities = ElementEntities(topology, s, e);
      for (int facet = 0; facet < shape->num_entities; facet++) {
        if (uses[entities[facet]] > 1 || !IsFacet(shape, facet)) continue;
        const unsigned outside = ~EntityMask(shape, facet);
        for (int k = 0; k <= facet; k++) topology->is_boundary[entities[k]] |= !(EntityMask(shape, k) & outside);
      }
    }
  }
  Release(uses);
}

Topology TopologyCreate(const Mesh *mesh) {
  Topology topology = {.mesh = mesh};
  for (int s = 0; s < NUM_SHAPES; s++) {
    Lattice lattice = LatticeCreate(&shapes[s], mesh->order);
    for (int v = 0; v < shapes[s].num_vertices; v++) topology.corners[s][v] = LatticeMiddle(&lattice, v);
    LatticeClear(&lattice);
  }
  NumberEntities(&topology);
  MarkBoundary(&topology);
  return topology;
}

void TopologyClear(Topology *topology) {
  for (int s = 0; s < NUM_SHAPES; s++) Release(topology->entities[s]);
  Release(topology->is_boundary);
}
