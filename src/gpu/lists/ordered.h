// A scatter that gives the same bits every time. One addition to an entry has no order, and neither have two to a zero,
// so the plan's kernel makes that many with atomics. It stages the rest, and a second kernel adds them in a fixed
// order.
#pragma once

#include "gpu/lists/merging.h"

// See kernels/ordered_sum.h.
typedef struct {
  SheafMarks *staged;  // NULL if every item is
  unsigned *rows, *starts, *sources;
  unsigned num_rows, block_rows;
} SumLists;

typedef struct {
  CeedScalar *staging;
  SumLists lists[2];  // for an output that is added to, and for one that is zeroed; with all staged, only the first
  int width;
  CeedSize row_stride, comp_stride;
  CeedSize covered;  // the length of the leading part of the vector of which the sum writes every entry
  Kernel kernel;
} OrderedSum;

void OrderedSumForesee(Device *device, const Restriction *restriction);
// The items are the mergers, if there are any. `is_alone` if nothing else in the plan writes the same vector.
// After a failure, too, the sum must be cleared.
int OrderedSumCreate(Device *device, const Restriction *restriction, const Merging *merging, bool is_alone,
                     OrderedSum *sum);
// `is_fresh` if the vector holds nothing yet. It must then be zeroed beyond what is covered.
const SumLists *OrderedSumLists(const OrderedSum *sum, bool is_fresh);
int OrderedSumRun(Device *device, OrderedSum *sum, CeedScalar *vector, bool is_fresh);
void OrderedSumClear(Device *device, OrderedSum *sum);
