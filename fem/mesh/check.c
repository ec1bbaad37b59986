// Refuses meshes on which a solve would give a wrong answer.
#include "mesh/check.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/runtime.h"
#include "mesh/group.h"
#include "mesh/jacobian.h"
#include "mesh/topology.h"

static const double tolerance = 1e-9;  // of lengths, relative to those nearby

static _Noreturn void FailElement(const char *source, uint64_t tag, const char *cause) {
  Fail("%s: element %" PRIu64 " %s", source, tag, cause);
}

static _Noreturn void FailPair(const char *source, uint64_t a, uint64_t b, const char *cause) {
  Fail("%s: elements %" PRIu64 " and %" PRIu64 " %s", source, a < b ? a : b, a < b ? b : a, cause);
}

void FindPlane(Mesh *mesh, const char *source) {
  const Box box = PointsBox(mesh);
  int normal = 2;
  for (int a = 1; a >= 0; a--)
    if (box.upper[a] - box.lower[a] < box.upper[normal] - box.lower[normal]) normal = a;
  for (const Elements *elements = mesh->elements; elements < mesh->elements + NUM_SHAPES; elements++)
    for (size_t i = 0; i < (size_t)elements->count * elements->size; i++)
      if (mesh->points[elements->points[i]][normal] - box.lower[normal] > tolerance * box.size)
        FailElement(source, elements->tags[i / elements->size],
                    "is off the plane: a mesh with no volume elements must have one x, one y or one z throughout (for "
                    "a solid, mesh with gmsh -3 and put the volume in a physical group)");
  mesh->axes[0] = normal == 0, mesh->axes[1] = normal == 2 ? 1 : 2, mesh->axes[2] = normal;
  for (CeedInt i = 0; i < mesh->num_points; i++) {
    double *point = mesh->points[i];
    point[0] = point[mesh->axes[0]], point[1] = point[mesh->axes[1]], point[2] = box.lower[normal];
  }
}

// Every shape is its own image when the first two axes change places.
static void Mirror(const Lattice *lattice, CeedInt *points) {
  for (int n = 0; n < lattice->count; n++) {
    const int *index = lattice->indices[n], image = LatticeFind(lattice, (int[]){index[1], index[0], index[2]});
    const CeedInt held = points[n];
    if (image < n) points[n] = points[image], points[image] = held;
  }
}

void OrientElements(Mesh *mesh, const char *source) {
  for (int s = 0; s < NUM_SHAPES; s++) {
    Elements *elements = &mesh->elements[s];
    if (!elements->count) continue;
    JacobianTest *test = JacobianTestCreate(mesh, s);
    Lattice lattice = LatticeCreate(&shapes[s], mesh->order);
    for (CeedInt e = 0; e < elements->count; e++) {
      const Sign sign = JacobianSign(test, e);
      if (sign == JACOBIAN_CHANGES_SIGN)
        FailElement(source, elements->tags[e],
                    mesh->order == 1 ? "is tangled: its Jacobian changes sign"
                                     : "is tangled: its Jacobian changes sign (gmsh -optimize_ho may mend that)");
      if (sign == JACOBIAN_VANISHES) FailElement(source, elements->tags[e], "is degenerate: its Jacobian vanishes");
      if (sign == JACOBIAN_NEGATIVE) Mirror(&lattice, &elements->points[(size_t)e * elements->size]);
    }
    LatticeClear(&lattice);
    JacobianTestDestroy(test);
  }
}

// One element on each side of a facet rules out folds, repeated elements and facets of three.
static void CheckOverlaps(const Mesh *mesh, const char *source) {
  const uint64_t *(*owners)[2] = Allocate(mesh->num_entities, sizeof *owners);
  for (int s = 0; s < NUM_SHAPES; s++) {
    const Elements *elements = &mesh->elements[s];
    for (CeedInt e = 0; e < elements->count; e++) {
      const CeedInt *entities = ElementEntities(mesh, s, e);
      for (int k = FirstFacet(&shapes[s]); k < CellEntity(&shapes[s]); k++) {
        const uint64_t **owner = &owners[entities[k]][SideOf(entities, shapes[s].entities[k]).orientation % 2];
        if (*owner)
          FailPair(source, **owner, elements->tags[e], "overlap: the mesh is tangled, or has an element twice");
        *owner = &elements->tags[e];
      }
    }
  }
  Release(owners);
}

// Neighbours must give a shared edge or face the same curve.
static void CheckCurves(const Mesh *mesh, const char *source) {
  Numbering numbering = NumberingCreate(mesh, mesh->order);
  struct {
    const double *point;
    uint64_t tag;
  } *firsts = Allocate(numbering.count, sizeof *firsts);
  for (int s = 0; s < NUM_SHAPES; s++) {
    const Elements *elements = &mesh->elements[s];
    for (size_t i = 0; i < (size_t)elements->count * elements->size; i++) {
      const CeedInt e = (CeedInt)(i / elements->size), node = numbering.nodes[s][i];
      const double *point = mesh->points[elements->points[i]], *corner = mesh->points[ElementPoints(elements, e)[0]];
      if (firsts[node].point && Distance(point, firsts[node].point) > 1e-6 * Distance(point, corner))
        FailPair(source, firsts[node].tag, elements->tags[e], "do not conform: they curve a shared side differently");
      firsts[node].point = point;
      firsts[node].tag = elements->tags[e];
    }
  }
  Release(firsts);
  NumberingClear(&numbering);
}

// An edge or a diagonal of a boundary facet, seen from one end.
typedef struct {
  CeedInt from;
  bool is_diagonal;
  double direction[3], length;
  uint64_t tag;
} Ray;

typedef struct {
  Ray *items;
  size_t count, capacity;
} Rays;

static void AddRays(const Mesh *mesh, Member facet, Rays *rays) {
  const char *digits = shapes[facet.shape].entities[facet.entity];
  const CeedInt *vertices = ElementEntities(mesh, facet.shape, facet.element);
  const int size = (int)strlen(digits);
  rays->items = Reserve(rays->items, &rays->capacity, rays->count + 12, sizeof(Ray));
  for (int i = 0; i < size; i++) {
    for (int j = 0; j < size; j++) {
      if (i == j) continue;
      const CeedInt from = vertices[digits[i] - '0'];
      const double *start = mesh->points[from], *end = mesh->points[vertices[digits[j] - '0']];
      Ray ray = {from,
                 size == 4 && i % 2 == j % 2,
                 {0},
                 Distance(start, end),
                 mesh->elements[facet.shape].tags[facet.element]};
      for (int a = 0; a < 3 && ray.length > 0; a++) ray.direction[a] = (end[a] - start[a]) / ray.length;
      rays->items[rays->count++] = ray;
    }
  }
}

// Brings together the rays that leave one vertex in one direction.
static int CompareRays(const void *left, const void *right) {
  const Ray *a = left, *b = right;
  if (a->from != b->from) return a->from < b->from ? -1 : 1;
  const double x = a->direction[0] + 0.4342944819 * a->direction[1] + 0.2614972128 * a->direction[2];
  const double y = b->direction[0] + 0.4342944819 * b->direction[1] + 0.2614972128 * b->direction[2];
  return (x > y) - (x < y);
}

// Facets that touch without matching look like boundary, but have rays that lie along each other and differ.
static void CheckContacts(const Mesh *mesh, const char *source) {
  Rays rays = {0};
  Group boundary = BoundaryGroup(mesh);
  for (int s = 0; s < NUM_SHAPES; s++)
    for (CeedInt m = 0; m < boundary.members[s].count; m++) AddRays(mesh, boundary.members[s].items[m], &rays);
  GroupClear(&boundary);
  if (rays.count) qsort(rays.items, rays.count, sizeof(Ray), CompareRays);
  for (size_t i = 1; i < rays.count; i++) {
    const Ray *a = &rays.items[i - 1], *b = &rays.items[i];
    if (a->from != b->from || Distance(a->direction, b->direction) > tolerance) continue;
    if (a->is_diagonal != b->is_diagonal)
      FailPair(source, a->tag, b->tag,
               "do not conform: a quadrilateral face meets triangles (tetrahedra need a pyramid or a prism between "
               "them and a hexahedron)");
    if (fabs(a->length - b->length) > tolerance * a->length)
      FailPair(source, a->tag, b->tag, "do not conform: one has a hanging node on a side of the other");
  }
  Release(rays.items);
}

void CheckConformity(const Mesh *mesh, const char *source) {
  CheckOverlaps(mesh, source);
  if (mesh->order > 1) CheckCurves(mesh, source);
  CheckContacts(mesh, source);
}
