// Finds what elements share, by hashing the vertices of their edges and faces.
#include "mesh/topology.h"

#include "base/runtime.h"

// An edge or a face, in the chain of its bucket. Links count from 1; 0 ends a chain.
typedef struct {
  CeedInt others[3];  // the points of its Side after the first
  CeedInt next;
} Link;

// A hash table in which each point has buckets of its own, one for each of its elements, for the sides that start
// there. Neighbouring elements then reach neighbouring memory, and chains stay short at any valence.
typedef struct {
  CeedInt *starts, *buckets;
  Link *links;
  size_t count, capacity;
} SideTable;

static SideTable SideTableCreate(const Mesh *mesh) {
  CeedInt *starts = Allocate(mesh->num_points + 1, sizeof *starts);
  for (int s = 0; s < NUM_SHAPES; s++)
    for (CeedInt e = 0; e < mesh->elements[s].count; e++)
      for (int v = 0; v < shapes[s].num_vertices; v++) starts[ElementEntities(mesh, s, e)[v] + 1]++;
  for (CeedInt i = 0; i < mesh->num_points; i++) starts[i + 1] += starts[i];
  return (SideTable){.starts = starts, .buckets = Allocate(starts[mesh->num_points], sizeof(CeedInt))};
}

// Sides are numbered from 0 as they first arrive. There must be room for one more.
static CeedInt NumberSide(SideTable *table, Side side) {
  const CeedInt a = side.points[1], b = side.points[2], c = side.points[3], *start = &table->starts[side.points[0]];
  const uint32_t hash = a * 0x9e3779b1u + b * 0x85ebca6bu;
  CeedInt *bucket = &table->buckets[start[0] + ((uint64_t)hash * (start[1] - start[0]) >> 32)];
  for (CeedInt link = *bucket; link; link = table->links[link - 1].next) {
    const CeedInt *others = table->links[link - 1].others;
    if (others[0] == a && others[1] == b && others[2] == c) return link - 1;
  }
  table->links[table->count++] = (Link){{a, b, c}, *bucket};
  *bucket = (CeedInt)table->count;
  return *bucket - 1;
}

// Vertices take the numbers of their points, and cells follow.
static void NumberVerticesAndCells(Mesh *mesh, int s) {
  const Shape *shape = &shapes[s];
  Elements *elements = &mesh->elements[s];
  Lattice lattice = LatticeCreate(shape, mesh->order);
  CeedInt *entities = elements->entities = Allocate(elements->count, shape->num_entities * sizeof *entities);
  for (CeedInt e = 0; e < elements->count; e++, entities += shape->num_entities) {
    for (int v = 0; v < shape->num_vertices; v++) entities[v] = ElementPoints(elements, e)[lattice.vertices[v]];
    entities[CellEntity(shape)] = mesh->num_entities++;
  }
  LatticeClear(&lattice);
}

static void NumberSides(Mesh *mesh) {
  SideTable table = SideTableCreate(mesh);
  const CeedInt first = mesh->num_entities;
  for (int s = 0; s < NUM_SHAPES; s++) {
    const Shape *shape = &shapes[s];
    CeedInt *entities = mesh->elements[s].entities;
    for (CeedInt e = 0; e < mesh->elements[s].count; e++, entities += shape->num_entities) {
      if (first + table.count > INT32_MAX - MAX_ENTITIES) Fail("the mesh has over 2^31 points, edges, faces and cells");
      table.links = Reserve(table.links, &table.capacity, table.count + MAX_ENTITIES, sizeof(Link));
      for (int k = shape->num_vertices; k < CellEntity(shape); k++)
        entities[k] = first + NumberSide(&table, SideOf(entities, shape->entities[k]));
    }
  }
  mesh->num_entities += (CeedInt)table.count;
  Release(table.starts);
  Release(table.buckets);
  Release(table.links);
}

void FindTopology(Mesh *mesh) {
  mesh->num_entities = mesh->num_points;
  for (int s = 0; s < NUM_SHAPES; s++)
    if (mesh->elements[s].count) NumberVerticesAndCells(mesh, s);
  NumberSides(mesh);
  bool *is_boundary = mesh->is_boundary = Allocate(mesh->num_entities, sizeof(bool));
  for (int s = 0; s < NUM_SHAPES; s++)
    for (CeedInt e = 0; e < mesh->elements[s].count; e++)
      for (int k = FirstFacet(&shapes[s]); k < CellEntity(&shapes[s]); k++)
        is_boundary[ElementEntities(mesh, s, e)[k]] ^= 1;
}
