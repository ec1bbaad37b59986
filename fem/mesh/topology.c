// Finds what elements share, by hashing the vertices of their edges and faces.
#include "mesh/topology.h"

#include <string.h>

#include "base/runtime.h"

Frame EntityFrame(const Topology *topology, int shape, CeedInt element, int entity) {
  const char *digits = shapes[shape].entities[entity];
  const CeedInt *vertices = ElementEntities(topology, shape, element);
  CeedInt points[4];
  int size = 0, first = 0;
  do {
    points[size] = vertices[digits[size] - '0'];
    if (points[size] < points[first]) first = size;
  } while (digits[++size]);
  const int next = first + 1 < size ? first + 1 : 0, previous = first ? first - 1 : size - 1;
  const bool is_forward = points[next] < points[previous];
  const int order[4] = {first, is_forward ? next : previous, is_forward ? previous : next, first ^ 2};
  Frame frame = {.size = size};
  for (int i = 0; i < size; i++) frame.vertices[i] = digits[order[i]] - '0';
  return frame;
}

// An edge or a face, in the chain of its bucket. Links count from 1; 0 ends a chain.
typedef struct {
  CeedInt others[3];  // the points of its frame after the first, then -1
  CeedInt next;
} Side;

// A hash table in which each point has buckets of its own, one for each of its elements, for the sides whose frames
// start there. Neighbouring elements then reach neighbouring memory, and chains stay short at any valence.
typedef struct {
  CeedInt *starts, *buckets;
  Side *sides;
  size_t count, capacity;
} SideTable;

static SideTable SideTableCreate(const Topology *topology) {
  const Mesh *mesh = topology->mesh;
  CeedInt *starts = Allocate(mesh->num_points + 1, sizeof *starts);
  for (int s = 0; s < NUM_SHAPES; s++)
    for (CeedInt e = 0; e < mesh->elements[s].count; e++)
      for (int v = 0; v < shapes[s].num_vertices; v++) starts[ElementEntities(topology, s, e)[v] + 1]++;
  for (CeedInt i = 0; i < mesh->num_points; i++) starts[i + 1] += starts[i];
  SideTable table = {.starts = starts, .buckets = Allocate(starts[mesh->num_points], sizeof *table.buckets)};
  table.sides = Reserve(NULL, &table.capacity, 1, sizeof(Side));
  return table;
}

// Sides are numbered from 0 as they first arrive.
static CeedInt NumberSide(SideTable *table, const CeedInt *vertices, Frame frame) {
  CeedInt others[3] = {-1, -1, -1};
  uint32_t hash = 0;
  for (int i = 1; i < frame.size; i++) {
    others[i - 1] = vertices[frame.vertices[i]];
    hash = (hash + others[i - 1]) * 0x9e3779b1u;
  }
  const CeedInt *start = &table->starts[vertices[frame.vertices[0]]];
  CeedInt *bucket = &table->buckets[start[0] + ((uint64_t)hash * (start[1] - start[0]) >> 32)];
  for (CeedInt link = *bucket; link; link = table->sides[link - 1].next)
    if (memcmp(table->sides[link - 1].others, others, sizeof others) == 0) return link - 1;
  table->sides = Reserve(table->sides, &table->capacity, table->count + 1, sizeof(Side));
  table->sides[table->count++] = (Side){{others[0], others[1], others[2]}, *bucket};
  *bucket = (CeedInt)table->count;
  return *bucket - 1;
}

// Vertices take the numbers of their points, and cells follow.
static void NumberVerticesAndCells(Topology *topology, int s) {
  const Shape *shape = &shapes[s];
  const Elements *elements = &topology->mesh->elements[s];
  Lattice lattice = LatticeCreate(shape, topology->mesh->order);
  int corners[MAX_VERTICES] = {0};
  for (int v = 0; v < shape->num_vertices; v++) corners[v] = LatticeMiddle(&lattice, v);
  LatticeClear(&lattice);
  CeedInt *entities = topology->entities[s] = Allocate(elements->count, shape->num_entities * sizeof *entities);
  for (CeedInt e = 0; e < elements->count; e++, entities += shape->num_entities) {
    for (int v = 0; v < shape->num_vertices; v++) entities[v] = ElementPoints(elements, e)[corners[v]];
    entities[shape->num_entities - 1] = topology->count++;
  }
}

static void NumberSides(Topology *topology) {
  SideTable table = SideTableCreate(topology);
  for (int s = 0; s < NUM_SHAPES; s++) {
    const Shape *shape = &shapes[s];
    CeedInt *entities = topology->entities[s];
    for (CeedInt e = 0; e < topology->mesh->elements[s].count; e++, entities += shape->num_entities)
      for (int k = shape->num_vertices; k < shape->num_entities - 1; k++)
        entities[k] = topology->count + NumberSide(&table, entities, EntityFrame(topology, s, e, k));
  }
  topology->count += (CeedInt)table.count;
  Release(table.starts);
  Release(table.buckets);
  Release(table.sides);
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
  Topology topology = {.mesh = mesh, .count = mesh->num_points};
  for (int s = 0; s < NUM_SHAPES; s++) NumberVerticesAndCells(&topology, s);
  NumberSides(&topology);
  MarkBoundary(&topology);
  return topology;
}

void TopologyClear(Topology *topology) {
  for (int s = 0; s < NUM_SHAPES; s++) Release(topology->entities[s]);
  Release(topology->is_boundary);
}
