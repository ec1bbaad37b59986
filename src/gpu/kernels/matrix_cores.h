// Double-precision matrix instructions. A warp multiplies 8 rows by 4 columns by an operand of 4 by 8.
#pragma once

#include <sheaf/common.h>

namespace sheaf {

constexpr unsigned WHOLE_WARP = 0xffffffffu;
SHEAF_INLINE int Lane() { return threadIdx.x % 32; }
SHEAF_INLINE int Quarter() { return threadIdx.x % 4; }

// c += a b for 8 x 4 by 4 x 8 matrices: a thread has entry (lane / 4, quarter) of a, (quarter, lane / 4) of b, and
// entries (lane / 4, 2 quarter) and the next of c.
SHEAF_INLINE void MultiplyAdd(Scalar (&c)[2], Scalar a, Scalar b) {
#ifdef __CUDA_ARCH__
  asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
               : "+d"(c[0]), "+d"(c[1])
               : "d"(a), "d"(b));
#else
  for (int k = 0; k < 4; k++) {
    const Scalar left = __shfl_sync(WHOLE_WARP, a, Lane() / 4 * 4 + k);
    for (int i = 0; i < 2; i++) c[i] += left * __shfl_sync(WHOLE_WARP, b, (2 * Quarter() + i) * 4 + k);
  }
#endif
}

// The same for several sets of rows, two at a time where the device is faster so.
template <int Rows, class Left>
SHEAF_INLINE void MultiplyAddRows(Scalar (&c)[Rows][2], Left a, Scalar b) {
  int row = 0;
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  SHEAF_UNROLL
  for (; row + 1 < Rows; row += 2)
    asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
                 : "+d"(c[row][0]), "+d"(c[row][1]), "+d"(c[row + 1][0]), "+d"(c[row + 1][1])
                 : "d"(a(row)), "d"(a(row + 1)), "d"(b));
#endif
  SHEAF_UNROLL
  for (; row < Rows; row++) MultiplyAdd(c[row], a(row), b);
}

}  // namespace sheaf
