// The vocabulary of plan kernels. A block of threads works on a batch of elements, one in each of its slots.
#pragma once

#include <sheaf/parameters.h>

#define SHEAF_INLINE __device__ __forceinline__
#define SHEAF_LAMBDA __attribute__((always_inline))
#define SHEAF_PRAGMA(text) _Pragma(#text)
#define SHEAF_UNROLL SHEAF_PRAGMA(unroll)
// Unrolls a loop of `count` steps if they are at most `limit`.
#define SHEAF_UNROLL_UP_TO(count, limit) SHEAF_PRAGMA(unroll((count) <= (limit) ? (count) : 1))

// HIP gives the second bound another meaning, so there the registers are left to the compiler.
#ifdef SHEAF_CUDA
#define SHEAF_BOUNDS(threads, min_blocks) __launch_bounds__(threads, min_blocks)
#else
#define SHEAF_BOUNDS(threads, min_blocks) __launch_bounds__(threads)
#endif

extern __shared__ __align__(16) CeedScalar sheaf_shared[];

namespace sheaf {

using Scalar = CeedScalar;
using Index = CeedSize;
using Binding = SheafBinding;

SHEAF_INLINE constexpr int Min(int a, int b) { return a < b ? a : b; }
SHEAF_INLINE constexpr int Max(int a, int b) { return a > b ? a : b; }
SHEAF_INLINE constexpr int DivideUp(int a, int b) { return (a + b - 1) / b; }

// For a number below `Bound`. The compiler would divide small ones in 16 bits, with many more instructions. Large ones
// are left to it, since this way spills in the kernels that have them.
template <unsigned Divisor, unsigned Bound>
SHEAF_INLINE unsigned Quotient(unsigned number) {
  constexpr unsigned long long one = 1 << 20, factor = (one + Divisor - 1) / Divisor;
  constexpr bool is_exact = Bound <= 4096 && Bound * (factor * Divisor - one) < one;
  return is_exact && (Divisor & (Divisor - 1)) ? number * unsigned(factor) >> 20 : number / Divisor;
}

template <bool Condition, class IfTrue, class IfFalse>
struct Choice {
  using Type = IfTrue;
};
template <class IfTrue, class IfFalse>
struct Choice<false, IfTrue, IfFalse> {
  using Type = IfFalse;
};
template <bool Condition, class IfTrue, class IfFalse>
using Either = typename Choice<Condition, IfTrue, IfFalse>::Type;
using Pair = Either<sizeof(CeedScalar) == sizeof(double), double2, float2>;

// A list of integers that can also be indexed at run time without leaving registers.
template <int... Values>
struct List {
  static constexpr int count = sizeof...(Values);
  static SHEAF_INLINE constexpr int At(int index) {
    int result = 0, position = 0;
    ((result = position++ == index ? Values : result), ...);
    return result;
  }
};

template <int N>
SHEAF_INLINE void Copy(const Scalar *from, Scalar *to) {
  SHEAF_UNROLL_UP_TO(N, 256)
  for (int i = 0; i < N; i++) to[i] = from[i];
}

// A kernel that is launched early starts once every block of the one before has admitted it or ended, and must wait
// before it touches what that one writes. In any other kernel these do nothing.
SHEAF_INLINE void AdmitLaterKernel() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}
SHEAF_INLINE void AwaitEarlierKernel() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// The value of the lane whose number differs from this one's in the given bits, of the lowest five.
SHEAF_INLINE Scalar FromLane(Scalar value, int bits) {
#ifdef __HIP__
  return __shfl_xor(value, bits);
#else
  return __shfl_xor_sync(~0u, value, bits);
#endif
}

struct Mark {
  unsigned rank;  // how many items before this one are marked
  bool is_set;
};
SHEAF_INLINE Mark MarkOf(const SheafMarks *marks, size_t item) {
  const int2 word = __ldg(reinterpret_cast<const int2 *>(marks) + item / 32);
  const unsigned bit = 1u << item % 32;
  return {unsigned(word.y) + __popc(word.x & (bit - 1)), (word.x & bit) != 0};
}

// One evaluation of the pointwise function.
struct Point {
  int slot, elem;
  int index;     // within the element
  int level;     // which of the points that this thread holds in registers
  int spot;      // among the points that the block has in hand
  bool is_real;  // false for padding, which repeats a real point and is not stored
  Scalar place[3];
};

// The steps of a channel, in the order that they are called. Open and Close bracket each run of points.
struct Steps {
  SHEAF_INLINE void Load() {}
  template <class Run>
  SHEAF_INLINE void Open(const Run &) {}
  template <class Run>
  SHEAF_INLINE void Close(const Run &) {}
  SHEAF_INLINE void Store() {}
};

}  // namespace sheaf
