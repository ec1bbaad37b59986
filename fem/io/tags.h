// Numbers the tags of a file's nodes 0, 1, ... as they first arrive. All zeros is an empty table.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint64_t *tags;
  int32_t *slots;  // a tag's number plus 1, or 0
  size_t count, capacity, num_slots;
} TagTable;

// The tag's number, or -1.
int32_t TagFind(const TagTable *table, uint64_t tag);
// The tag's number, which is the old `count` if the tag is new.
int32_t TagAdd(TagTable *table, uint64_t tag);
void TagTableClear(TagTable *table);
