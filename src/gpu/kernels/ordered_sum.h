// The second half of a repeatable scatter: each entry adds up its elements' contributions in a fixed order.
// The host defines SHEAF_WIDTH, SHEAF_THREADS, SHEAF_ROWS, the rows of a block, and SHEAF_BLOCKS, which leaves the
// assembler enough registers to keep all loads in flight.
#pragma once

#include <sheaf/common.h>

// Row r has the contributions sources[starts[r]] to sources[starts[r + 1] - 1], and goes to rows[r], or to r if there
// is no such list. All these count in runs of SHEAF_WIDTH adjacent scalars. The block fetches its contributions
// together, so that the lists are read in order however long the rows are.
extern "C" __global__ void SHEAF_BOUNDS(SHEAF_THREADS, SHEAF_BLOCKS)
    SheafOrderedSum(CeedSize num_rows, const CeedSize *rows, const unsigned *starts, const unsigned *sources,
                    const CeedScalar *partial, CeedScalar *result, int is_overwritten) {
  constexpr unsigned width = SHEAF_WIDTH, threads = SHEAF_THREADS, loads = 8, capacity = loads * threads / width;
  constexpr unsigned jobs = (SHEAF_ROWS * width + threads - 1) / threads;
  __shared__ CeedScalar terms[loads * threads];
  const CeedSize first = CeedSize(gridDim.x - 1 - blockIdx.x) * SHEAF_ROWS;  // the last are still in the cache
  const unsigned count = num_rows - first < SHEAF_ROWS ? num_rows - first : SHEAF_ROWS;
  const unsigned block_end = __ldg(starts + first + count);

  unsigned next[jobs], end[jobs];
  CeedScalar sums[jobs] = {};
  SHEAF_UNROLL
  for (unsigned j = 0; j < jobs; j++) {
    const unsigned row = (threadIdx.x + j * threads) / width;
    next[j] = row < count ? __ldg(starts + first + row) : 0;
    end[j] = row < count ? __ldg(starts + first + row + 1) : 0;
  }

  for (unsigned base = __ldg(starts + first); base < block_end; base += capacity) {
    const unsigned limit = block_end - base < capacity ? block_end : base + capacity;
    // With no condition on them, the loads all go out together. Those past the limit repeat the last.
    unsigned from[loads];
    CeedScalar values[loads];
    SHEAF_UNROLL
    for (unsigned i = 0, at = threadIdx.x; i < loads; i++, at += threads)
      from[i] = __ldg(sources + min(base + at / width, limit - 1));
    sheaf::AwaitEarlierKernel();
    SHEAF_UNROLL
    for (unsigned i = 0, at = threadIdx.x; i < loads; i++, at += threads)
      values[i] = partial[CeedSize(from[i]) * width + at % width];
    SHEAF_UNROLL
    for (unsigned i = 0, at = threadIdx.x; i < loads; i++, at += threads) terms[at] = values[i];
    __syncthreads();
    SHEAF_UNROLL
    for (unsigned j = 0, at = threadIdx.x; j < jobs; j++, at += threads)
      for (; next[j] < end[j] && next[j] < limit; next[j]++) sums[j] += terms[(next[j] - base) * width + at % width];
    __syncthreads();
  }

  sheaf::AwaitEarlierKernel();
  SHEAF_UNROLL
  for (unsigned j = 0, at = threadIdx.x; j < jobs; j++, at += threads) {
    if (at / width >= count) break;
    CeedScalar *target = result + (rows ? rows[first + at / width] : first + at / width) * width + at % width;
    *target = is_overwritten ? sums[j] : *target + sums[j];
  }
}
