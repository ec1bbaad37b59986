// Sorts the nodes of a batch by their offsets, so that those which share one have adjacent places.
#pragma once

#include <sheaf/lists.h>

// A block has a batch of `length` items. With no `places`, it only raises `most` to its number of distinct offsets.
SHEAF_LIST_KERNEL SheafListMergers(SheafItems items, unsigned length, unsigned *most, unsigned short *places,
                                   SheafMerger *mergers) {
  constexpr CeedSize bias = 1LL << 31;                    // the offsets of a pattern may be negative
  __shared__ unsigned long long keys[SHEAF_MOST_MERGED];  // the offset, and below it the item
  const CeedSize first = CeedSize(blockIdx.x) * length;
  const unsigned count = items.count - first < length ? items.count - first : length;
  unsigned padded = SHEAF_LIST_THREADS;
  while (padded < count) padded *= 2;
  SHEAF_PRAGMA(unroll 1)
  for (unsigned i = threadIdx.x; i < padded; i += SHEAF_LIST_THREADS)
    keys[i] = i < count ? (sheaf::EntryOf(items, first + i) + bias) << 16 | i : ~0ULL;
  __syncthreads();

  for (unsigned span = 2; span <= padded; span *= 2)  // Batcher's bitonic sort
    for (unsigned gap = span / 2; gap; gap /= 2) {
      SHEAF_PRAGMA(unroll 1)
      for (unsigned pair = threadIdx.x; pair < padded / 2; pair += SHEAF_LIST_THREADS) {
        const unsigned low = 2 * pair - (pair & (gap - 1));
        const unsigned long long a = keys[low], b = keys[low + gap];
        if ((a > b) == !(low & span)) keys[low] = b, keys[low + gap] = a;
      }
      __syncthreads();
    }

  const auto offset = [&](unsigned place)
                          SHEAF_LAMBDA { return place < count ? CeedSize(keys[place] >> 16) - bias : bias; };
  const unsigned begin = threadIdx.x * (padded / SHEAF_LIST_THREADS),
                 end = min(begin + padded / SHEAF_LIST_THREADS, count);
  unsigned distinct = 0, total;
  SHEAF_PRAGMA(unroll 1)
  for (unsigned place = begin; place < end; place++) distinct += offset(place) != offset(place - 1);
  unsigned next = sheaf::SumBefore(distinct, total);
  if (!places) {
    if (!threadIdx.x) atomicMax(most, total);
    return;
  }

  mergers += CeedSize(blockIdx.x) * *most;
  SHEAF_PRAGMA(unroll 1)
  for (unsigned place = begin; place < end; place++) {
    places[first + keys[place] % 65536] = place;
    if (offset(place) != offset(place - 1)) mergers[next].offset = offset(place), mergers[next++].begin = place;
    if (offset(place) != offset(place + 1)) mergers[next - 1].end = place + 1;
  }
  SHEAF_PRAGMA(unroll 1)
  for (unsigned i = total + threadIdx.x; i < *most; i += SHEAF_LIST_THREADS) mergers[i] = {};
}
