// Zeroes an output for the plan's kernel, which starts meanwhile and waits only when it comes to its scatter.
#pragma once

#include <sheaf/common.h>

// The start of the vector is wanted first, so it is zeroed last, and is then still in the cache.
extern "C" __global__ void __launch_bounds__(SHEAF_ZEROING_THREADS) SheafZero(CeedScalar *data, CeedSize count) {
  sheaf::AwaitEarlierKernel();
  sheaf::AdmitLaterKernel();
  SHEAF_PRAGMA(unroll 1)
  for (CeedSize i = ((count - 1) / SHEAF_ZEROING_THREADS - blockIdx.x) * SHEAF_ZEROING_THREADS + threadIdx.x; i >= 0;
       i -= gridDim.x * SHEAF_ZEROING_THREADS)
    if (i < count) data[i] = 0;
}
