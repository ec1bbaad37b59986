// A hash table with linear probing, at most half full.
#include "io/tags.h"

#include "base/runtime.h"

static uint64_t Mix(uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15u;
  bits = (bits ^ bits >> 29) * 0x9e3779b97f4a7c15u;
  return bits ^ bits >> 32;
}

// The slot that holds the tag, or the empty one where it belongs.
static int32_t *Slot(const TagTable *table, uint64_t tag) {
  for (size_t i = Mix(tag);; i++) {
    int32_t *slot = &table->slots[i & (table->num_slots - 1)];
    if (!*slot || table->tags[*slot - 1] == tag) return slot;
  }
}

static void Grow(TagTable *table) {
  Release(table->slots);
  table->num_slots = table->num_slots ? 2 * table->num_slots : 64;
  table->slots = Allocate(table->num_slots, sizeof *table->slots);
  table->tags = Reserve(table->tags, &table->capacity, table->num_slots / 2, sizeof *table->tags);
  for (size_t i = 0; i < table->count; i++) *Slot(table, table->tags[i]) = (int32_t)i + 1;
}

int32_t TagFind(const TagTable *table, uint64_t tag) { return table->count ? *Slot(table, tag) - 1 : -1; }

int32_t TagAdd(TagTable *table, uint64_t tag) {
  if (2 * table->count >= table->num_slots) Grow(table);
  int32_t *slot = Slot(table, tag);
  if (!*slot) {
    table->tags[table->count++] = tag;
    *slot = (int32_t)table->count;
  }
  return *slot - 1;
}

void TagTableClear(TagTable *table) {
  Release(table->tags);
  Release(table->slots);
}
