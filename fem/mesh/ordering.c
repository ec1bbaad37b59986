// Morton's order, on a grid of cubes.
#include "mesh/ordering.h"

#include <stdlib.h>
#include <string.h>

#include "base/runtime.h"

enum { BITS = 21 };

typedef struct {
  uint64_t code;
  CeedInt element;
} Key;

static int CompareKeys(const void *left, const void *right) {
  const Key *a = left, *b = right;
  return a->code != b->code ? (a->code > b->code) - (a->code < b->code) : a->element - b->element;
}

static uint64_t MortonCode(const Mesh *mesh, const Box *box, const Elements *elements, CeedInt e) {
  uint64_t code = 0;
  for (int a = 0; a < 3 && box->size > 0; a++) {
    double sum = 0;
    for (int n = 0; n < elements->size; n++) sum += mesh->points[ElementPoints(elements, e)[n]][a] - box->lower[a];
    const uint64_t index = (uint64_t)(sum / elements->size / box->size * ((1 << BITS) - 1));
    for (int bit = 0; bit < BITS; bit++) code |= (index >> bit & 1) << (3 * bit + a);
  }
  return code;
}

static CeedInt *SortElements(const Mesh *mesh, const Box *box, Elements *elements) {
  const size_t count = elements->count, bytes = elements->size * sizeof(CeedInt);
  Key *keys = Allocate(count, sizeof *keys);
  for (CeedInt e = 0; e < elements->count; e++) keys[e] = (Key){MortonCode(mesh, box, elements, e), e};
  qsort(keys, count, sizeof *keys, CompareKeys);
  CeedInt *ranks = Allocate(count, sizeof *ranks), *points = Allocate(count, bytes);
  uint64_t *tags = Allocate(count, sizeof *tags);
  for (size_t i = 0; i < count; i++) {
    ranks[keys[i].element] = (CeedInt)i;
    tags[i] = elements->tags[keys[i].element];
    memcpy(&points[i * elements->size], ElementPoints(elements, keys[i].element), bytes);
  }
  Release(keys);
  Release(elements->points);
  Release(elements->tags);
  elements->points = points;
  elements->tags = tags;
  return ranks;
}

// Numbers the points as the elements reach them.
static CeedInt *SortPoints(Mesh *mesh) {
  CeedInt *ranks = Allocate(mesh->num_points, sizeof *ranks), count = 0;
  double(*points)[3] = Allocate(mesh->num_points, sizeof *points);
  for (CeedInt i = 0; i < mesh->num_points; i++) ranks[i] = -1;
  for (Elements *elements = mesh->elements; elements < mesh->elements + NUM_SHAPES; elements++) {
    for (size_t i = 0; i < (size_t)elements->count * elements->size; i++) {
      const CeedInt old = elements->points[i];
      if (ranks[old] < 0) memcpy(points[ranks[old] = count++], mesh->points[old], sizeof *points);
      elements->points[i] = ranks[old];
    }
  }
  Release(mesh->points);
  mesh->points = points;
  mesh->num_points = count;
  return ranks;
}

CeedInt *SortMesh(Mesh *mesh, CeedInt *ranks[NUM_SHAPES]) {
  const CeedInt num_given = mesh->num_points;
  CeedInt *used = SortPoints(mesh);  // so that a stray point far away does not coarsen the grid
  const Box box = PointsBox(mesh);
  for (int s = 0; s < NUM_SHAPES; s++) ranks[s] = SortElements(mesh, &box, &mesh->elements[s]);
  CeedInt *sorted = SortPoints(mesh);
  for (CeedInt i = 0; i < num_given; i++) used[i] = used[i] < 0 ? -1 : sorted[used[i]];
  Release(sorted);
  return used;
}
