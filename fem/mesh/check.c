// Refuses meshes on which a solve would give a wrong answer.
#include "mesh/check.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/dense.h"
#include "base/runtime.h"
#include "mesh/numbering.h"

static const double tolerance = 1e-9;  // of lengths, relative to those nearby

typedef struct {
  const char *path;
  const Mesh *mesh;
  const Topology *topology;
  bool *is_mirrored[NUM_SHAPES];
} Checker;

static _Noreturn void FailElement(const Checker *checker, int s, CeedInt e, const char *cause) {
  Fail("%s: element %" PRIu64 " %s", checker->path, checker->mesh->elements[s].tags[e], cause);
}

static _Noreturn void FailPair(const Checker *checker, uint64_t a, uint64_t b, const char *cause) {
  Fail("%s: elements %" PRIu64 " and %" PRIu64 " %s", checker->path, a < b ? a : b, a < b ? b : a, cause);
}

static void CheckPlanar(const Checker *checker, int s, double z, double size) {
  const Elements *elements = &checker->mesh->elements[s];
  for (CeedInt e = 0; e < elements->count; e++)
    for (int n = 0; n < elements->size; n++)
      if (fabs(checker->mesh->points[ElementPoints(elements, e)[n]][2] - z) > tolerance * size)
        FailElement(checker, s, e,
                    "is off the plane: a mesh with no volume elements must have one z throughout (for a solid, mesh "
                    "with gmsh -3 and put the volume in a physical group)");
}

static Tabulation TabulateSamples(const Shape *shape, int order, int samples_per_edge) {
  Lattice lattice = LatticeCreate(shape, samples_per_edge - 1);
  double *points = LatticeEvenPoints(&lattice);
  const Tabulation table = Tabulate(shape, order, lattice.count, points);
  Release(points);
  LatticeClear(&lattice);
  return table;
}

// Fails unless the Jacobian determinant keeps one sign at the samples. Returns its least size over its greatest, with
// that sign.
static double SampleJacobian(const Checker *checker, int s, CeedInt e, const Tabulation *samples) {
  const Mesh *mesh = checker->mesh;
  const double origin[3] = {0}, *corner = mesh->points[ElementPoints(&mesh->elements[s], e)[0]];
  double least = INFINITY, greatest = -INFINITY, noise = 0;
  for (int q = 0; q < samples->num_points; q++) {
    double tangents[3][3] = {{0}}, volume = 1, shortest = INFINITY, longest = 0;
    for (int a = 0; a < mesh->dim; a++) {
      MeshCombine(mesh, s, e, &samples->gradients[(a * samples->num_points + q) * samples->num_nodes], tangents[a]);
      const double length = Distance(tangents[a], origin);
      volume *= length;
      shortest = fmin(shortest, length);
      longest = fmax(longest, length);
    }
    const double determinant = Determinant(mesh->dim, tangents);
    least = fmin(least, determinant);
    greatest = fmax(greatest, determinant);
    // What rounding of the coordinates can do to the determinant.
    if (shortest > 0) noise = fmax(noise, 1e-14 * (longest + Distance(corner, origin)) * volume / shortest);
  }
  if (least < -noise && greatest > noise)
    FailElement(checker, s, e,
                mesh->order == 1 ? "is tangled: its Jacobian changes sign"
                                 : "is tangled: its Jacobian changes sign (gmsh -optimize_ho may mend that)");
  if (least <= noise && greatest >= -noise) FailElement(checker, s, e, "is degenerate: its Jacobian vanishes");
  return least > 0 ? least / greatest : -greatest / least;
}

static void CheckJacobians(Checker *checker, int s) {
  const int order = checker->mesh->order;
  Tabulation few = TabulateSamples(&shapes[s], order, 2 * order + 1), many = {0};
  checker->is_mirrored[s] = Allocate(checker->mesh->elements[s].count, sizeof(bool));
  for (CeedInt e = 0; e < checker->mesh->elements[s].count; e++) {
    const double ratio = SampleJacobian(checker, s, e, &few);
    checker->is_mirrored[s][e] = ratio < 0;
    if (fabs(ratio) > 0.1) continue;  // otherwise it may well vanish between the few samples
    if (!many.values) many = TabulateSamples(&shapes[s], order, 13);
    SampleJacobian(checker, s, e, &many);
  }
  TabulationClear(&few);
  TabulationClear(&many);
}

// On which side of a facet, as its frame orients it, the element lies.
static bool FacetSide(const Checker *checker, int s, CeedInt e, int facet) {
  const Shape *shape = &shapes[s];
  const Frame frame = EntityFrame(checker->topology, s, e, facet);
  int apex = 0;
  while (EntityMask(shape, facet) >> apex & 1) apex++;
  double axes[3][3] = {{0}};
  for (int i = 0; i < shape->dim; i++)
    for (int a = 0; a < shape->dim; a++)
      axes[i][a] = shape->vertices[i ? frame.vertices[i] : apex][a] - shape->vertices[frame.vertices[0]][a];
  return (Determinant(shape->dim, axes) > 0) != checker->is_mirrored[s][e];
}

// One element on each side of a facet rules out folds, repeated elements and facets of three.
static void CheckOverlaps(const Checker *checker) {
  const uint64_t *(*owners)[2] = Allocate(checker->topology->count, sizeof *owners);
  for (int s = 0; s < NUM_SHAPES; s++) {
    const Elements *elements = &checker->mesh->elements[s];
    for (CeedInt e = 0; e < elements->count; e++) {
      for (int k = 0; k < shapes[s].num_entities; k++) {
        if (!IsFacet(&shapes[s], k)) continue;
        const uint64_t **owner = &owners[ElementEntities(checker->topology, s, e)[k]][FacetSide(checker, s, e, k)];
        if (*owner)
          FailPair(checker, **owner, elements->tags[e], "overlap: the mesh is tangled, or has an element twice");
        *owner = &elements->tags[e];
      }
    }
  }
  Release(owners);
}

// Neighbours must give a shared edge or face the same curve.
static void CheckCurves(const Checker *checker) {
  const Mesh *mesh = checker->mesh;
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
        FailPair(checker, firsts[node].tag, elements->tags[e], "do not conform: they curve a shared side differently");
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

static void AddRays(const Checker *checker, int s, CeedInt e, int facet, Rays *rays) {
  const Frame frame = EntityFrame(checker->topology, s, e, facet);
  const CeedInt *vertices = ElementEntities(checker->topology, s, e);
  rays->items = Reserve(rays->items, &rays->capacity, rays->count + 12, sizeof(Ray));
  for (int i = 0; i < frame.size; i++) {
    for (int j = 0; j < frame.size; j++) {
      if (i == j) continue;
      const CeedInt from = vertices[frame.vertices[i]];
      const double *start = checker->mesh->points[from];
      const double *end = checker->mesh->points[vertices[frame.vertices[j]]];
      Ray ray = {from, frame.size == 4 && i + j == 3, {0}, Distance(start, end), checker->mesh->elements[s].tags[e]};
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
static void CheckContacts(const Checker *checker) {
  Rays rays = {0};
  for (int s = 0; s < NUM_SHAPES; s++)
    for (CeedInt e = 0; e < checker->mesh->elements[s].count; e++)
      for (int k = 0; k < shapes[s].num_entities; k++)
        if (checker->topology->is_boundary[ElementEntities(checker->topology, s, e)[k]] && IsFacet(&shapes[s], k))
          AddRays(checker, s, e, k, &rays);
  if (rays.count) qsort(rays.items, rays.count, sizeof(Ray), CompareRays);
  for (size_t i = 1; i < rays.count; i++) {
    const Ray *a = &rays.items[i - 1], *b = &rays.items[i];
    if (a->from != b->from || Distance(a->direction, b->direction) > tolerance) continue;
    if (a->is_diagonal != b->is_diagonal)
      FailPair(checker, a->tag, b->tag,
               "do not conform: a quadrilateral face meets triangles (tetrahedra can meet only tetrahedra and the "
               "ends of prisms)");
    if (fabs(a->length - b->length) > tolerance * a->length)
      FailPair(checker, a->tag, b->tag, "do not conform: one has a hanging node on a side of the other");
  }
  Release(rays.items);
}

void MeshCheck(const Topology *topology, const char *path) {
  const Mesh *mesh = topology->mesh;
  Checker checker = {.path = path, .mesh = mesh, .topology = topology};
  const Box box = MeshBox(mesh);
  for (int s = 0; s < NUM_SHAPES; s++)
    if (mesh->dim == 2) CheckPlanar(&checker, s, box.lower[2], box.size);
  for (int s = 0; s < NUM_SHAPES; s++)
    if (mesh->elements[s].count) CheckJacobians(&checker, s);
  CheckOverlaps(&checker);
  if (mesh->order > 1) CheckCurves(&checker);
  CheckContacts(&checker);
  for (int s = 0; s < NUM_SHAPES; s++) Release(checker.is_mirrored[s]);
}
