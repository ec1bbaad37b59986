// A scatter that gives the same bits every time: a plan's kernel writes each element's part to scratch, and a second
// kernel adds up the parts of each entry in a fixed order.
#pragma once

#include "gpu/device.h"

typedef struct {
  void *partial;                  // the scratch
  void *rows, *starts, *sources;  // see kernels/ordered_sum.h
  CeedSize num_rows;
  int width, block_rows;
  Kernel kernel;
} OrderedSum;

// The scratch as a restriction, which still applies the orientation. Points lie in the order that they are listed.
Restriction OrderedLayout(const Restriction *restriction);

// After a failure, too, the sum must be cleared.
int OrderedSumCreate(Device *device, const Restriction *restriction, OrderedSum *sum);
// The length of the leading part of the vector of which the sum writes every entry.
CeedSize OrderedSumCovers(const OrderedSum *sum);
int OrderedSumRun(Device *device, OrderedSum *sum, CeedScalar *vector, bool is_overwritten);
void OrderedSumClear(Device *device, OrderedSum *sum);
