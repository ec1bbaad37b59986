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

// 16 rows by 8 columns: a[half] has a thread's entries of the two sets of rows for columns 4 half to 4 half + 3.
SHEAF_INLINE void MultiplyAddTile(Scalar (&c)[2][2], const double2 (&a)[2], double2 b) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile(
      "mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+d"(c[0][0]), "+d"(c[0][1]), "+d"(c[1][0]), "+d"(c[1][1])
      : "d"(a[0].x), "d"(a[0].y), "d"(a[1].x), "d"(a[1].y), "d"(b.x), "d"(b.y));
#else
  MultiplyAdd(c[0], a[0].x, b.x), MultiplyAdd(c[1], a[0].y, b.x);
  MultiplyAdd(c[0], a[1].x, b.y), MultiplyAdd(c[1], a[1].y, b.y);
#endif
}

}  // namespace sheaf
