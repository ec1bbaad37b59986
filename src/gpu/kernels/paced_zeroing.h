// Zeros that have left the cache cost a write and a read of memory. So a large output is zeroed at the plan's pace: a
// few blocks stay beside it, and zero the pieces that an epoch is the first to reach just before it does.
#pragma once

#include <sheaf/lists.h>

// For each piece of the vector, `left` starts as 0 and gets the number of epochs from the first that reaches it on.
SHEAF_LIST_KERNEL SheafFindEpochs(SheafItems items, unsigned epoch_items, unsigned num_epochs, unsigned *left) {
  sheaf::ForItems(items.count, [&](unsigned item) SHEAF_LAMBDA {
    unsigned *own = left + sheaf::EntryOf(items, item) / SHEAF_PIECE;
    const unsigned count = num_epochs - item / epoch_items;
    if (*own < count) atomicMax(own, count);
  });
}

namespace sheaf {

// Follows all that the block wrote before a barrier.
SHEAF_INLINE void Publish(unsigned short &word, unsigned short value) {
#ifdef __CUDA_ARCH__
  asm volatile("st.release.gpu.global.u16 [%0], %1;" ::"l"(&word), "h"(value) : "memory");
#else
  word = value;
#endif
}

}  // namespace sheaf

// Epoch e has pieces[pieces[e]] up to pieces[pieces[e + 1]]. Every step waits microseconds for a busy memory, so they
// overlap: one warp publishes, one watches the plan, and the rest look up and zero; and teams of blocks take the epochs
// in turn. Nothing promises that the plan runs meanwhile, so a block waits for it only so long.
extern "C" __global__ void __launch_bounds__(SHEAF_PACE_THREADS)
    SheafZeroAtPace(CeedScalar *data, CeedSize count, SheafPace *pace, const unsigned *pieces, unsigned num_epochs) {
  constexpr unsigned teams = 2, lead = 2, helpers = 2, block_warps = SHEAF_PACE_THREADS / 32 - helpers;
  constexpr unsigned warps = SHEAF_PACE_BLOCKS / teams * block_warps;
  const unsigned role = threadIdx.x / 32, lane = threadIdx.x % 32;
  const unsigned warp = (role - helpers) * (SHEAF_PACE_BLOCKS / teams) + blockIdx.x / teams;
  unsigned epoch = blockIdx.x % teams, reached = 0;
  sheaf::AwaitEarlierKernel();
  if (threadIdx.x < SHEAF_PACE_COPIES) pace->copies[threadIdx.x].next[blockIdx.x] = epoch;
  if (!threadIdx.x) pace->reached = 0;
  __threadfence();
  __syncthreads();
  sheaf::AdmitLaterKernel();
  for (int patience = 0; epoch < num_epochs; epoch += teams) {
    unsigned first = 0, end = 0, own = 0;
    if (role >= helpers) {
      first = __ldg(pieces + epoch) + warp, end = __ldg(pieces + epoch + 1);
      own = __ldg(pieces + min(first + lane * warps, end - 1));
    } else if (role && patience >= 0) {
      for (patience = 200; reached + lead < epoch && --patience >= 0;)
        reached = static_cast<volatile SheafPace *>(pace)->reached;
    }
    __syncthreads();
    SHEAF_PRAGMA(unroll 1)
    for (unsigned turn = 0; first < end; turn++, first += warps) {
      const CeedSize piece = turn < 32 ? __shfl_sync(~0u, own, turn) : __ldg(pieces + first);
      CeedScalar *start = data + piece * SHEAF_PIECE;
      const int length = count - piece * SHEAF_PIECE < SHEAF_PIECE ? count - piece * SHEAF_PIECE : SHEAF_PIECE;
      SHEAF_PRAGMA(unroll 4)
      for (int i = lane; i < length; i += 32) start[i] = 0;
    }
    __syncthreads();
    if (threadIdx.x < SHEAF_PACE_COPIES) sheaf::Publish(pace->copies[threadIdx.x].next[blockIdx.x], epoch + teams);
  }
}
