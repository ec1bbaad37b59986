// Gives each block its batch and its scratch. Included after the kernel's text has defined Parameters, Batch and Run.
#pragma once

namespace sheaf {

// With scratch in global memory, `GlobalScratch` scalars for each block, a few blocks take all the batches in turn.
template <class Function, Index GlobalScratch>
SHEAF_INLINE void RunBatches(const Parameters &p) {
  if constexpr (GlobalScratch == 0) {
    Run<Function>(p, blockIdx.x, sheaf_shared);
  } else {
    for (Index number = blockIdx.x; number * Batch::slots < p.launch.num_elem; number += gridDim.x) {
      Run<Function>(p, number, p.launch.scratch + blockIdx.x * GlobalScratch);
      __syncthreads();
    }
  }
}

}  // namespace sheaf
