// Turns Gmsh's elements into complete ones in lattice order, and those into a mesh.
#include "io/builder.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/runtime.h"
#include "base/text.h"
#include "io/grouping.h"
#include "mesh/check.h"
#include "mesh/ordering.h"
#include "mesh/topology.h"

CeedInt BuilderAddPoint(Builder *builder, const double point[3]) {
  builder->points = Reserve(builder->points, &builder->points_capacity, builder->num_points + 1, sizeof(double[3]));
  memcpy(builder->points[builder->num_points], point, sizeof(double[3]));
  return builder->num_points++;
}

// The lattice index of one of Gmsh's nodes along an axis.
static int IndexOf(const ElementType *type, int node, int axis) {
  const int dim = shapes[type->shape].dim;
  return axis < dim ? type->indices[node * (dim + 1) + axis] - '0' : 0;
}

// Adds the point to which a serendipity element maps the middle of a quadrilateral or of a hexahedron. With those, the
// complete element has the same map. At this order, Gmsh's nodes are the middles of the entities in turn.
static CeedInt AddMiddle(Builder *builder, const ElementType *type, const CeedInt *points, int entity) {
  const Shape *shape = &shapes[type->shape];
  const unsigned outside = ~EntityMask(shape, entity);
  const double edge_weight = 2.0 / (double)strlen(shape->entities[entity]);
  double middle[3] = {0};
  for (int k = 0; k < type->size; k++) {
    if (EntityMask(shape, k) & outside) continue;
    for (int a = 0; a < 3; a++)
      middle[a] += (k < shape->num_vertices ? -0.25 : edge_weight) * builder->points[points[k]][a];
  }
  return BuilderAddPoint(builder, middle);
}

CeedInt BuilderAddElement(Builder *builder, const ElementType *type, uint64_t tag, const CeedInt *points) {
  Pile *pile = &builder->piles[type->shape][type->order - 1];
  Elements *elements = &pile->elements;
  if (!elements->count) {
    Lattice lattice = LatticeCreate(&shapes[type->shape], type->order);
    elements->size = lattice.count;
    for (int k = 0; k < lattice.count; k++)
      pile->places[k] = LatticeFind(&lattice, (int[]){IndexOf(type, k, 0), IndexOf(type, k, 1), IndexOf(type, k, 2)});
    LatticeClear(&lattice);
  }
  const size_t e = elements->count;
  elements->points = Reserve(elements->points, &pile->points_capacity, e + 1, elements->size * sizeof(CeedInt));
  elements->tags = Reserve(elements->tags, &pile->tags_capacity, e + 1, sizeof tag);
  elements->tags[e] = tag;
  for (int k = 0; k < elements->size; k++)
    elements->points[e * elements->size + pile->places[k]] =
        k < type->size ? points[k] : AddMiddle(builder, type, points, k);
  return elements->count++;
}

void BuilderAddMembers(Builder *builder, int64_t number, const ElementType *type, CeedInt first, CeedInt count) {
  if (!number || !count) return;
  if (number < -INT32_MAX || number > INT32_MAX)
    Fail("%s: a group has the number %" PRId64 ", but the limit is 2^31 - 1", builder->source, number);
  if ((builder->num_members += count) > MAX_MEMBERS)
    Fail("%s: the groups have over %d elements in all", builder->source, MAX_MEMBERS);
  const Span span = {{shapes[type->shape].dim, abs((int)number)}, type->shape, type->order, first, count, number < 0};
  Span *last = builder->num_spans ? &builder->spans[builder->num_spans - 1] : NULL;
  if (last && last->key.number == span.key.number && last->shape == span.shape && last->order == span.order &&
      last->is_reversed == span.is_reversed && last->first + last->count == first) {
    last->count += count;
    return;
  }
  builder->spans = Reserve(builder->spans, &builder->spans_capacity, builder->num_spans + 1, sizeof span);
  builder->spans[builder->num_spans++] = span;
}

void BuilderNameGroup(Builder *builder, int dim, int number, const char *text, size_t length) {
  if (!length) return;
  builder->names = Reserve(builder->names, &builder->names_capacity, builder->num_names + 1, sizeof(GroupName));
  builder->names[builder->num_names++] = (GroupName){{dim, number}, DecodeName(text, length)};
}

// A mesh that has the builder's points and its elements of the highest dimension.
static Mesh *TakeCells(Builder *builder) {
  Mesh *mesh = NULL;
  uint64_t first_tag = 0;
  for (int s = NUM_SHAPES - 1; s >= TRIANGLE && (!mesh || shapes[s].dim == mesh->dim); s--) {
    for (int order = 1; order <= MAX_ORDER; order++) {
      Elements *elements = &builder->piles[s][order - 1].elements;
      if (!elements->count) continue;
      if (!mesh) mesh = MeshAllocate(shapes[s].dim, order);
      if (mesh->order != order)
        Fail("%s: element %" PRIu64 " has order %d but element %" PRIu64 " has order %d; orders cannot be mixed",
             builder->source, first_tag, mesh->order, elements->tags[0], order);
      first_tag = elements->tags[0];
      mesh->elements[s] = *elements;
      *elements = (Elements){0};
    }
  }
  if (!mesh)
    Fail("%s: no surface or volume elements (if there are physical groups, Gmsh saves only what is in them)",
         builder->source);
  mesh->num_points = builder->num_points;
  mesh->points = builder->points;
  return mesh;
}

Mesh *BuilderFinish(Builder *builder) {
  Mesh *mesh = TakeCells(builder);
  CeedInt *ranks[NUM_SHAPES], *point_ranks = SortMesh(mesh, ranks);
  if (mesh->dim == 2) FindPlane(mesh, builder->source);
  mesh->box = PointsBox(mesh);
  OrientElements(mesh, builder->source);
  FindTopology(mesh);
  CheckConformity(mesh, builder->source);
  MakeGroups(builder, ranks, point_ranks, mesh);
  MeshRespace(mesh);
  for (int s = 0; s < NUM_SHAPES; s++) {
    Release(ranks[s]);
    for (int order = 0; order < MAX_ORDER; order++) {
      Release(builder->piles[s][order].elements.points);
      Release(builder->piles[s][order].elements.tags);
    }
  }
  for (size_t i = 0; i < builder->num_names; i++) Release(builder->names[i].text);
  Release(builder->names);
  Release(builder->spans);
  Release(point_ranks);
  return mesh;
}
