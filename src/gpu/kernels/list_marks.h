// Turns a flag for each item into marks, which give any item's rank among those flagged. A thread has a word of marks.
#pragma once

#include <sheaf/lists.h>

SHEAF_LIST_KERNEL SheafPackFlags(CeedSize count, const bool *flags, SheafMarks *marks, unsigned *totals) {
  const CeedSize word = CeedSize(blockIdx.x) * SHEAF_LIST_THREADS + threadIdx.x;
  unsigned mask = 0, total;
  SHEAF_PRAGMA(unroll 4)
  for (int bit = 0; bit < 32; bit++) mask |= unsigned(32 * word + bit < count && flags[32 * word + bit]) << bit;
  const unsigned before = sheaf::SumBefore(__popc(mask), total);
  if (word <= count / 32) marks[word] = {mask, before};
  if (!threadIdx.x) totals[blockIdx.x] = total;
}

SHEAF_LIST_KERNEL SheafCarryMarks(CeedSize count, SheafMarks *marks, const unsigned *totals) {
  const CeedSize word = CeedSize(blockIdx.x) * SHEAF_LIST_THREADS + threadIdx.x;
  unsigned part = 0, carry;
  SHEAF_PRAGMA(unroll 1)
  for (unsigned block = threadIdx.x; block < blockIdx.x; block += SHEAF_LIST_THREADS) part += totals[block];
  sheaf::SumBefore(part, carry);
  if (word <= count / 32) marks[word].before += carry;
}
