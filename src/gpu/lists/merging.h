// Where the elements of a batch share many entries, its block sums them first: see Merged in kernels/scatter.h.
#pragma once

#include "gpu/lists/patterns.h"

typedef struct {
  unsigned short *places;
  SheafMerger *mergers;
  const SheafPattern *patterns;  // if set, those two lists are by pattern and not by batch
  CeedSize num_batches;
  unsigned num_mergers;  // of each
} Merging;

// The mergers of a batch of `slots` elements, by a sample; 0 if it cannot have any, or the mesh is small.
int ExpectMergers(const Device *device, const Restriction *restriction, int slots);
void MergingForesee(Device *device);
// After a failure, too, the merging must be cleared.
int MergingCreate(Device *device, const Restriction *restriction, int slots, const Patterns *patterns,
                  Merging *merging);
void MergingClear(Device *device, Merging *merging);
