// How a plan's kernel keeps in step with that of paced_zeroing.h.
#pragma once

#include <sheaf/common.h>

namespace sheaf {

SHEAF_INLINE unsigned PeekAtZeros(const SheafLaunch &launch) {
  return static_cast<volatile SheafPace *>(launch.pace)->copies[blockIdx.x % SHEAF_PACE_COPIES].next[threadIdx.x];
}

// Tells of a new epoch, and asks early whether its zeros are there.
SHEAF_INLINE unsigned KeepPace(const SheafLaunch &launch) {
  if (threadIdx.x >= SHEAF_PACE_BLOCKS || !launch.pace) return ~0u;
  const unsigned epoch = blockIdx.x >> launch.epoch_shift;
  if (!threadIdx.x && epoch << launch.epoch_shift == blockIdx.x) atomicMax(&launch.pace->reached, epoch);
  return PeekAtZeros(launch);
}

// The plan's blocks start only once all that zero have, so they cannot keep those from running. They need no fence,
// because their atomics add in the shared cache. The last sees the other kernel out, for the sake of the next.
SHEAF_INLINE void AwaitZeros(const SheafLaunch &launch, unsigned seen) {
  for (; seen <= blockIdx.x >> launch.epoch_shift; seen = PeekAtZeros(launch)) {
#ifdef __CUDA_ARCH__
    __nanosleep(200);
#endif
  }
  __syncthreads();
  if (!launch.pace || blockIdx.x + 1 == gridDim.x) AwaitEarlierKernel();
}

}  // namespace sheaf
