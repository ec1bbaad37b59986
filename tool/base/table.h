// A hash table that numbers its keys 0, 1, ... as they first arrive. All zeros is an empty table.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint64_t words[2];
} Key;

typedef struct {
  Key *keys;
  int32_t *slots;  // a key's number plus 1, or 0
  size_t count, capacity, num_slots;
} Table;

// The key's number, or -1.
int32_t TableFind(const Table *table, Key key);
// The key's number, which is the old `count` if the key is new.
int32_t TableAdd(Table *table, Key key);
void TableClear(Table *table);
