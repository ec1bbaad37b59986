// A hash table with linear probing, at most half full.
#include "base/table.h"

#include "base/runtime.h"

static uint64_t Mix(uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15u;
  bits = (bits ^ bits >> 29) * 0x9e3779b97f4a7c15u;
  return bits ^ bits >> 32;
}

// The slot that holds the key, or the empty one where it belongs.
static int32_t *Slot(const Table *table, Key key) {
  for (size_t i = Mix(Mix(key.words[0]) + key.words[1]);; i++) {
    int32_t *slot = &table->slots[i & (table->num_slots - 1)];
    if (!*slot) return slot;
    const Key *held = &table->keys[*slot - 1];
    if (held->words[0] == key.words[0] && held->words[1] == key.words[1]) return slot;
  }
}

static void Grow(Table *table) {
  Release(table->slots);
  table->num_slots = table->num_slots ? 2 * table->num_slots : 64;
  table->slots = Allocate(table->num_slots, sizeof *table->slots);
  table->keys = Reserve(table->keys, &table->capacity, table->num_slots / 2, sizeof *table->keys);
  for (size_t i = 0; i < table->count; i++) *Slot(table, table->keys[i]) = (int32_t)i + 1;
}

int32_t TableFind(const Table *table, Key key) { return table->count ? *Slot(table, key) - 1 : -1; }

int32_t TableAdd(Table *table, Key key) {
  if (2 * table->count >= table->num_slots) Grow(table);
  int32_t *slot = Slot(table, key);
  if (!*slot) {
    table->keys[table->count++] = key;
    *slot = (int32_t)table->count;
  }
  return *slot - 1;
}

void TableClear(Table *table) {
  Release(table->keys);
  Release(table->slots);
  *table = (Table){0};
}
