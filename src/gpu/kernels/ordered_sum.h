// The second half of a repeatable scatter: each entry adds up its staged contributions in a fixed order.
// The host defines SHEAF_WIDTH, SHEAF_THREADS, SHEAF_JOBS, the most sums of a thread, and SHEAF_BLOCKS, which leaves
// the assembler enough registers to keep all loads in flight.
#pragma once

#include <sheaf/common.h>

// Row r has the contributions sources[starts[r]] to sources[starts[r + 1] - 1], at least one, and goes to rows[r]. Each
// has SHEAF_WIDTH components. The block fetches its contributions together, so that the lists are read in order however
// long the rows are.
extern "C" __global__ void SHEAF_BOUNDS(SHEAF_THREADS, SHEAF_BLOCKS)
    SheafOrderedSum(unsigned num_rows, unsigned block_rows, const unsigned *rows, const unsigned *starts,
                    const unsigned *sources, const CeedScalar *staging, CeedScalar *result, CeedSize row_stride,
                    CeedSize comp_stride, int is_overwritten) {
  constexpr unsigned width = SHEAF_WIDTH, threads = SHEAF_THREADS, jobs = SHEAF_JOBS;
  constexpr unsigned loads = 2 * jobs, capacity = loads * threads / width;
  __shared__ CeedScalar terms[loads * threads];
  const unsigned first = (gridDim.x - 1 - blockIdx.x) * block_rows;  // the last are still in the cache
  const unsigned count = min(num_rows - first, block_rows);
  const unsigned block_start = __ldg(starts + first), block_end = __ldg(starts + first + count);

  unsigned next[jobs], end[jobs], targets[jobs];
  CeedScalar sums[jobs] = {};
  SHEAF_UNROLL
  for (unsigned j = 0; j < jobs; j++) {
    const unsigned row = (threadIdx.x + j * threads) / width;
    next[j] = row < count ? __ldg(starts + first + row) : 0;
    end[j] = row < count ? __ldg(starts + first + row + 1) : 0;
    targets[j] = row < count ? __ldg(rows + first + row) : 0;
  }
  const auto target = [&](unsigned j) SHEAF_LAMBDA {
    return result + targets[j] * row_stride + (threadIdx.x + j * threads) % width * comp_stride;
  };

  for (unsigned base = block_start; base < block_end; base += capacity) {
    const unsigned limit = min(block_end, base + capacity);
    // With no condition on them, the loads all go out together. Those past the limit repeat the last.
    unsigned from[loads];
    CeedScalar values[loads];
    SHEAF_UNROLL
    for (unsigned i = 0, at = threadIdx.x; i < loads; i++, at += threads)
      from[i] = __ldg(sources + min(base + at / width, limit - 1));
    sheaf::AwaitEarlierKernel();
    SHEAF_UNROLL
    for (unsigned i = 0, at = threadIdx.x; i < loads; i++, at += threads)
      values[i] = staging[CeedSize(from[i]) * width + at % width];
    SHEAF_UNROLL
    for (unsigned j = 0; j < jobs; j++)
      if (!is_overwritten && base == block_start && end[j]) sums[j] = *target(j);
    SHEAF_UNROLL
    for (unsigned i = 0, at = threadIdx.x; i < loads; i++, at += threads) terms[at] = values[i];
    __syncthreads();
    SHEAF_UNROLL
    for (unsigned j = 0, at = threadIdx.x; j < jobs; j++, at += threads)
      for (; next[j] < end[j] && next[j] < limit; next[j]++) sums[j] += terms[(next[j] - base) * width + at % width];
    __syncthreads();
  }

  SHEAF_UNROLL
  for (unsigned j = 0; j < jobs; j++)
    if (end[j]) *target(j) = sums[j];
}
