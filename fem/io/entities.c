// The sections of a Gmsh file that say what is in which physical group.
#include "io/entities.h"

#include "base/runtime.h"

void ReadPhysicalNames(Scanner *scanner, Builder *builder) {
  ScanBeginRecord(scanner);
  int64_t count = ScanBounded(scanner, 4, INT32_MAX, "the number of names");
  ScanEndRecord(scanner);
  while (count--) {
    ScanBeginRecord(scanner);
    const int64_t dim = ScanBounded(scanner, 4, 3, "the dimension of a group");
    const int64_t number = ScanInteger(scanner, 4, "the number of a group");
    Word name = ScanRestOfLine(scanner);
    if (name.length >= 2 && name.text[0] == '"' && name.text[name.length - 1] == '"') name.text++, name.length -= 2;
    if (number > 0 && number <= INT32_MAX) BuilderNameGroup(builder, (int)dim, (int)number, name.text, name.length);
  }
  ScanKeyword(scanner, "$EndPhysicalNames");
}

// As for Gmsh, lines do not matter in these sections.
static int64_t NextInteger(Scanner *scanner, const char *what) {
  ScanBeginRecord(scanner);
  return ScanInteger(scanner, 4, what);
}

static int64_t NextCount(Scanner *scanner, int width, const char *what) {
  ScanBeginRecord(scanner);
  return ScanBounded(scanner, width, INT32_MAX, what);
}

static void SkipList(Scanner *scanner, int width, const char *what) {
  for (int64_t count = NextCount(scanner, width, "the length of a list"); count; count--) NextInteger(scanner, what);
}

static uint64_t KeyOf(int64_t dim, int64_t tag) { return 4 * (uint64_t)tag + dim; }

static void ReadEntity(Scanner *scanner, int width, bool is_partitioned, int dim, ModelEntities *entities) {
  const size_t key = TagAdd(&entities->keys, KeyOf(dim, NextInteger(scanner, "an entity tag")));
  bool has_groups = true;
  if (is_partitioned) {  // a cut between partitions lists the groups of what it cuts
    has_groups = NextInteger(scanner, "the dimension of a parent") == dim;
    NextInteger(scanner, "the tag of a parent");
    SkipList(scanner, width, "a partition");
  }
  for (int i = 0; i < (dim ? 6 : 3); i++) {
    ScanBeginRecord(scanner);
    ScanReal(scanner, "a coordinate");
  }
  const size_t first = entities->num_groups;
  for (int64_t count = NextCount(scanner, width, "the number of groups"); count; count--) {
    entities->groups = Reserve(entities->groups, &entities->groups_capacity, entities->num_groups + 1, sizeof(int64_t));
    entities->groups[entities->num_groups] = NextInteger(scanner, "the number of a group");
    entities->num_groups += has_groups && entities->groups[entities->num_groups];
  }
  entities->ranges = Reserve(entities->ranges, &entities->ranges_capacity, key + 1, sizeof *entities->ranges);
  entities->ranges[key].first = first;
  entities->ranges[key].count = entities->num_groups - first;
  if (dim) SkipList(scanner, width, "a bounding entity");
}

void ReadEntities(Scanner *scanner, int width, bool is_partitioned, ModelEntities *entities) {
  ScanBeginData(scanner);
  if (is_partitioned) {
    NextCount(scanner, width, "the number of partitions");
    for (int64_t count = NextCount(scanner, width, "the number of ghost entities"); count; count--) {
      TagAdd(&entities->ghosts, NextInteger(scanner, "an entity tag"));
      NextInteger(scanner, "a partition");
    }
  }
  int64_t counts[4];
  for (int dim = 0; dim < 4; dim++) counts[dim] = NextCount(scanner, width, "the number of entities");
  for (int dim = 0; dim < 4; dim++)
    while (counts[dim]--) ReadEntity(scanner, width, is_partitioned, dim, entities);
  ScanKeyword(scanner, is_partitioned ? "$EndPartitionedEntities" : "$EndEntities");
}

void ModelEntitiesClear(ModelEntities *entities) {
  TagTableClear(&entities->keys);
  TagTableClear(&entities->ghosts);
  Release(entities->ranges);
  Release(entities->groups);
}

// A ghost's tag has no dimension, and may also be that of a true entity of a lower one.
bool IsGhost(const ModelEntities *entities, int64_t dim, int64_t tag) {
  return TagFind(&entities->ghosts, tag) >= 0 && TagFind(&entities->keys, KeyOf(dim, tag)) < 0;
}

void JoinEntityGroups(const ModelEntities *entities, int64_t dim, int64_t tag, Builder *builder,
                      const ElementType *type, CeedInt first, CeedInt count) {
  const int32_t key = TagFind(&entities->keys, KeyOf(dim, tag));
  for (size_t i = 0; key >= 0 && count && i < entities->ranges[key].count; i++)
    BuilderAddMembers(builder, entities->groups[entities->ranges[key].first + i], type, first, count);
}
