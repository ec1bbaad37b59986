// What the kernels that make lists share. They run once, so they are written to compile quickly.
#pragma once

#include <sheaf/common.h>
#include <sheaf/items.h>

#define SHEAF_LIST_KERNEL extern "C" __global__ void __launch_bounds__(SHEAF_LIST_THREADS)

namespace sheaf {

template <class Work>
SHEAF_INLINE void ForItems(Index count, Work work) {
  SHEAF_PRAGMA(unroll 1)
  for (Index i = Index(blockIdx.x) * SHEAF_LIST_THREADS + threadIdx.x; i < count;
       i += Index(gridDim.x) * SHEAF_LIST_THREADS)
    work(i);
}

// Negative for padding. There are fewer than 2^32 items.
SHEAF_INLINE Index EntryOf(const SheafItems &items, unsigned item) {
  const unsigned comp = item % unsigned(items.comps), node = item / unsigned(items.comps) % unsigned(items.size);
  Index elem = item / unsigned(items.comps) / unsigned(items.size);
  if (items.mergers) {
    const SheafPattern pattern = items.patterns ? items.patterns[elem] : SheafPattern{0, CeedInt(elem)};
    const SheafMerger merger = items.mergers[pattern.row * items.size + node];
    return merger.end ? (pattern.base + merger.offset) * items.node_stride + comp * items.comp_stride : -1;
  }
  if (items.elements) elem = items.elements[elem];
  const Index first = items.offsets ? items.offsets[elem * items.size + node] * items.node_stride
                                    : node * items.node_stride + elem * items.elem_stride;
  return first + comp * items.comp_stride;
}

// The sum of the values of the threads before this one. `total` gets that of all.
SHEAF_INLINE unsigned SumBefore(unsigned value, unsigned &total) {
  __shared__ unsigned sums[SHEAF_LIST_THREADS];
  unsigned sum = value;
  SHEAF_PRAGMA(unroll 1)
  for (unsigned gap = 1; gap <= SHEAF_LIST_THREADS; gap *= 2) {
    sums[threadIdx.x] = sum;
    __syncthreads();
    if (threadIdx.x >= gap) sum += sums[threadIdx.x - gap];
    total = sums[SHEAF_LIST_THREADS - 1];
    __syncthreads();
  }
  return sum - value;
}

}  // namespace sheaf
