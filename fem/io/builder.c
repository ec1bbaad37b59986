// Turns Gmsh's elements into complete ones in lattice order.
#include "io/builder.h"

#include <inttypes.h>
#include <string.h>

#include "base/runtime.h"

const ElementType *FindElementType(int64_t number) {
  static const ElementType types[] = {
      {15, NO_SHAPE, 1, 1},   {1, NO_SHAPE, 1, 2},      {8, NO_SHAPE, 2, 3},       {2, TRIANGLE, 1, 3},
      {9, TRIANGLE, 2, 6},    {3, QUADRILATERAL, 1, 4}, {16, QUADRILATERAL, 2, 8}, {10, QUADRILATERAL, 2, 9},
      {4, TETRAHEDRON, 1, 4}, {11, TETRAHEDRON, 2, 10}, {6, PRISM, 1, 6},          {18, PRISM, 2, 15},
      {13, PRISM, 2, 18},     {5, HEXAHEDRON, 1, 8},    {17, HEXAHEDRON, 2, 20},   {12, HEXAHEDRON, 2, 27}};
  for (size_t i = 0; i < sizeof types / sizeof *types; i++)
    if (types[i].number == number) return &types[i];
  return NULL;
}

CeedInt BuilderAddPoint(Builder *builder, const double point[3]) {
  builder->points = Reserve(builder->points, &builder->capacity, builder->num_points + 1, sizeof(double[3]));
  memcpy(builder->points[builder->num_points], point, sizeof(double[3]));
  return builder->num_points++;
}

// Adds the point to which a serendipity element maps the middle of a quadrilateral or of a hexahedron. With those, the
// complete element has the same map.
static CeedInt AddMiddle(Builder *builder, const ElementType *type, const CeedInt *points, int entity) {
  const Shape *shape = &shapes[type->shape];
  const unsigned outside = ~EntityMask(shape, entity);
  const double edge_weight = 2.0 / (double)strlen(shape->entities[entity]);
  double middle[3] = {0};
  for (int k = 0; k < type->num_nodes; k++) {
    if (EntityMask(shape, k) & outside) continue;
    for (int a = 0; a < 3; a++)
      middle[a] += (k < shape->num_vertices ? -0.25 : edge_weight) * builder->points[points[k]][a];
  }
  return BuilderAddPoint(builder, middle);
}

void BuilderAddElement(Builder *builder, const ElementType *type, uint64_t tag, const CeedInt *points) {
  if (type->shape == NO_SHAPE) return;
  Pile *pile = &builder->piles[type->order - 1][type->shape];
  Elements *elements = &pile->elements;
  if (!elements->count) {
    Lattice lattice = LatticeCreate(&shapes[type->shape], type->order);
    elements->size = lattice.count;
    for (int k = 0; k < lattice.count; k++) pile->places[k] = LatticeMiddle(&lattice, k);
    LatticeClear(&lattice);
  }
  const size_t e = elements->count++;
  elements->points = Reserve(elements->points, &pile->points_capacity, e + 1, elements->size * sizeof(CeedInt));
  elements->tags = Reserve(elements->tags, &pile->tags_capacity, e + 1, sizeof tag);
  elements->tags[e] = tag;
  for (int k = 0; k < elements->size; k++)
    elements->points[e * elements->size + pile->places[k]] =
        k < type->num_nodes ? points[k] : AddMiddle(builder, type, points, k);
}

Mesh BuilderFinish(Builder *builder, const char *path) {
  Mesh mesh = {.num_points = builder->num_points, .points = builder->points};
  uint64_t first_tag = 0;
  for (int s = NUM_SHAPES - 1; s >= 0; s--) {
    for (int order = 1; order <= 2; order++) {
      Elements *elements = &builder->piles[order - 1][s].elements;
      if (!elements->count || shapes[s].dim < mesh.dim) {
        Release(elements->points);
        Release(elements->tags);
        continue;
      }
      if (mesh.order && mesh.order != order)
        Fail("%s: element %" PRIu64 " has order %d but element %" PRIu64 " has order %d; orders cannot be mixed", path,
             first_tag, mesh.order, elements->tags[0], order);
      mesh.dim = shapes[s].dim;
      mesh.order = order;
      mesh.elements[s] = *elements;
      first_tag = elements->tags[0];
    }
  }
  if (!mesh.dim)
    Fail("%s: no surface or volume elements (if there are physical groups, Gmsh saves only what is in them)", path);
  return mesh;
}
