// Meshes from a program's arrays.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/runtime.h"
#include "io/builder.h"

// Where a block's elements went in the builder.
typedef struct {
  const ElementType *type;
  CeedInt first, count;
} Placed;

typedef struct {
  const SheafGroupEntry *entry;
  int dim;
  const char *name;  // empty for none
} EntryKey;

static void CheckArray(int64_t count, int64_t most, const void *array, const char *what) {
  if (count < 0 || count > most) Fail("there are %" PRId64 " %s, but there can be 0 to %" PRId64, count, what, most);
  if (count && !array) Fail("the array of %s is NULL", what);
}

static void AddPoints(Builder *builder, CeedInt num_points, CeedInt num_axes, const double *coordinates) {
  CheckArray(num_points, MAX_INPUT_POINTS, coordinates, "points");
  if (num_axes != 2 && num_axes != 3) Fail("points have 2 or 3 coordinates, not %d", num_axes);
  for (CeedInt i = 0; i < num_points; i++) {
    double point[3] = {0};
    for (int a = 0; a < num_axes; a++) {
      point[a] = *coordinates++;
      if (!(fabs(point[a]) <= MAX_COORDINATE))
        Fail("point %d has the coordinate %g, which must be a number of size at most %g", i, point[a], MAX_COORDINATE);
    }
    BuilderAddPoint(builder, point);
  }
}

static Placed AddBlock(Builder *builder, CeedInt num_points, CeedInt num_axes, const SheafElementBlock *block, int b,
                       CeedInt first_tag) {
  if ((unsigned)block->shape >= NUM_SHAPES)
    Fail("block %d has the shape %d, which is no SheafShape", b, (int)block->shape);
  const Shape *shape = &shapes[block->shape];
  Placed placed = {FindElementTypeOfSize(block->shape, block->element_size), 0, block->num_elements};
  if (!placed.type)
    Fail("block %d has %s of %d points, but those of orders 1 to 4 have %d, %d, %d and %d", b, shape->plural,
         block->element_size, LatticeCount(shape, 1), LatticeCount(shape, 2), LatticeCount(shape, 3),
         LatticeCount(shape, 4));
  if (shape->dim > num_axes) Fail("block %d has %s, but the points have 2 coordinates", b, shape->plural);
  CheckArray(block->num_elements, MAX_INPUT_ELEMENTS - first_tag, block->points, "elements in a block");
  for (CeedInt e = 0; e < block->num_elements; e++) {
    const CeedInt *points = &block->points[(size_t)e * block->element_size];
    for (int n = 0; n < block->element_size; n++)
      if (points[n] < 0 || points[n] >= num_points)
        Fail("element %d uses point %d, but there are %d, counted from 0", first_tag + e, points[n], num_points);
    placed.first = BuilderAddElement(builder, placed.type, first_tag + e, points) - e;
  }
  return placed;
}

// Brings together the entries of one dimension and name, with any that has a number first.
static int CompareEntries(const void *left, const void *right) {
  const EntryKey *a = left, *b = right;
  const int order = a->dim != b->dim ? a->dim - b->dim : strcmp(a->name, b->name);
  return order ? order : b->entry->number - a->entry->number;
}

static void AddEntry(Builder *builder, const EntryKey *key, int number, Placed block) {
  const SheafGroupEntry *entry = key->entry;
  BuilderNameGroup(builder, key->dim, number, key->name, strlen(key->name));
  if (!entry->elements) {
    BuilderAddMembers(builder, number, block.type, block.first, block.count);
    return;
  }
  CheckArray(entry->num_elements, MAX_MEMBERS, entry->elements, "elements in a group");
  for (CeedInt i = 0; i < entry->num_elements; i++) {
    if (entry->elements[i] < 0 || entry->elements[i] >= block.count)
      Fail("group '%s' (%d) has element %d of block %d, which has %d, counted from 0", key->name, number,
           entry->elements[i], entry->block, block.count);
    BuilderAddMembers(builder, number, block.type, block.first + entry->elements[i], 1);
  }
}

static void AddGroups(Builder *builder, CeedInt num_blocks, const Placed *blocks, CeedInt num_entries,
                      const SheafGroupEntry *entries) {
  CheckArray(num_entries, MAX_MEMBERS, entries, "group entries");
  EntryKey *keys = Allocate(num_entries, sizeof *keys);
  int highest = 0;
  for (CeedInt i = 0; i < num_entries; i++) {
    const SheafGroupEntry *entry = &entries[i];
    if (entry->block < 0 || entry->block >= num_blocks)
      Fail("group entry %d is for block %d, but there are %d, counted from 0", i, entry->block, num_blocks);
    keys[i] = (EntryKey){entry, shapes[blocks[entry->block].type->shape].dim, entry->name ? entry->name : ""};
    if (entry->number < 0 || (!entry->number && !*keys[i].name))
      Fail("group entry %d needs a name or a positive number", i);
    if (entry->number > highest) highest = entry->number;
  }
  qsort(keys, num_entries, sizeof *keys, CompareEntries);
  for (int i = 0, number = 0; i < num_entries; i++) {
    if (keys[i].entry->number) {
      number = keys[i].entry->number;
    } else if (!i || keys[i].dim != keys[i - 1].dim || strcmp(keys[i].name, keys[i - 1].name) != 0) {
      if (highest == INT32_MAX) Fail("no number is left for group '%s'", keys[i].name);
      number = ++highest;
    }
    AddEntry(builder, &keys[i], number, blocks[keys[i].entry->block]);
  }
  Release(keys);
}

int SheafMeshCreate(CeedInt num_points, CeedInt num_axes, const double *coordinates, CeedInt num_blocks,
                    const SheafElementBlock *blocks, CeedInt num_entries, const SheafGroupEntry *entries,
                    SheafMesh *mesh) {
  BEGIN_CALL();
  REQUIRE_ARGUMENT(mesh);
  Builder builder = {.source = "the arrays"};
  AddPoints(&builder, num_points, num_axes, coordinates);
  CheckArray(num_blocks, MAX_INPUT_ELEMENTS, blocks, "blocks");
  Placed *placed = Allocate(num_blocks, sizeof *placed);
  for (CeedInt b = 0, tag = 0; b < num_blocks; tag += blocks[b++].num_elements)
    placed[b] = AddBlock(&builder, num_points, num_axes, &blocks[b], b, tag);
  AddGroups(&builder, num_blocks, placed, num_entries, entries);
  Release(placed);
  *mesh = BuilderFinish(&builder);
  return EndCall();
}
