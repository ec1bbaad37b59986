// In the regular parts of a mesh, the offsets of many batches differ only by a constant. A block then reads two
// numbers, and finds the rest in the cache.
#pragma once

#include "gpu/lists/workshop.h"

typedef struct {
  SheafPattern *of_batches;
  CeedInt *table;   // a row for each pattern
  CeedSize length;  // of the table, whose last row is that of the last batch
} Patterns;

// By a sample of batches of `slots` elements.
bool HasPatterns(const Device *device, const Restriction *restriction, int slots);
void PatternsForesee(Device *device);
// After a failure, too, the patterns must be cleared.
int PatternsCreate(Device *device, const Restriction *restriction, int slots, Patterns *patterns);
void PatternsClear(Device *device, Patterns *patterns);
