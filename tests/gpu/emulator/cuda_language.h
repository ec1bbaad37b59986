// CUDA's built-in names, for a host compiler with no system headers. compiler.cpp deals with __shared__, __global__
// and __launch_bounds__.
#pragma once

#include "machine.h"

#define __device__
#define __host__
#define __constant__
#define __grid_constant__
#define __forceinline__ inline
#define __noinline__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define EMULATOR_EXPORT __attribute__((visibility("default")))

extern "C" {
EMULATOR_EXPORT Machine emulated_machine;
void *memcpy(void *, const void *, decltype(sizeof 0));
void *memset(void *, int, decltype(sizeof 0));
int printf(const char *, ...);
}

static const Index3 &threadIdx = emulated_machine.thread, &blockIdx = emulated_machine.block;
static const Index3 &blockDim = emulated_machine.block_size, &gridDim = emulated_machine.grid_size;
static const int &warpSize = emulated_machine.warp_size;

namespace emulated {

template <int... I>
struct Indices {};

template <int count, int... I>
constexpr auto CountTo() {
  if constexpr (count == 0)
    return Indices<I...>{};
  else
    return CountTo<count - 1, count - 1, I...>();
}

template <class... P, int... I>
void Call(void (*kernel)(P...), void **parameters, Indices<I...>) {
  kernel(*static_cast<P *>(parameters[I])...);
}

template <auto kernel, class... P>
constexpr KernelEntry Entry(void (*)(P...), int max_threads = 1024, int = 0) {
  return {[](void **parameters) { Call(kernel, parameters, CountTo<sizeof...(P)>()); }, max_threads,
          (0 + ... + (int)sizeof(P))};
}

struct Place {
  const char *file;
  int line;
};

// A full mask of 32 lanes also stands for a full wavefront.
inline const unsigned long long *Exchange(unsigned long long mask, unsigned long long value) {
  return emulated_machine.exchange(mask == 0xffffffff ? ~0ULL : mask, value);
}

inline int Lane() { return (int)threadIdx.x % warpSize; }

// `source` counts from the start of this lane's group of `width`; outside the group, a lane keeps its own value.
template <class T>
T Shuffle(unsigned long long mask, T value, int source, int width) {
  static_assert(sizeof value == 4 || sizeof value == 8, "a shuffle moves 32 or 64 bits");
  unsigned long long bits = 0;
  memcpy(&bits, &value, sizeof value);
  const unsigned long long *lanes = Exchange(mask, bits);
  if (source >= 0 && source < width) memcpy(&value, &lanes[Lane() / width * width + source], sizeof value);
  return value;
}

}  // namespace emulated

// Called by the checks of -fsanitize=bounds,alignment.
extern "C" void __ubsan_handle_out_of_bounds_abort(void *data, void *) {
  const auto *place = static_cast<emulated::Place *>(data);
  emulated_machine.fail("array index out of bounds", place->file, place->line);
}

extern "C" void __ubsan_handle_type_mismatch_v1_abort(void *data, void *) {
  const auto *place = static_cast<emulated::Place *>(data);
  emulated_machine.fail("misaligned address", place->file, place->line);
}

inline void __syncthreads(int line = __builtin_LINE()) { emulated_machine.sync_block(line); }
inline void __syncwarp(unsigned mask = ~0U) { emulated::Exchange(mask, 0); }
inline void __threadfence() {}
inline void __threadfence_block() {}

template <class T>
T __shfl_sync(unsigned mask, T value, int lane, int width = warpSize) {
  return emulated::Shuffle(mask, value, lane & (width - 1), width);
}

template <class T>
T __shfl_up_sync(unsigned mask, T value, int distance, int width = warpSize) {
  return emulated::Shuffle(mask, value, emulated::Lane() % width - distance, width);
}

template <class T>
T __shfl_down_sync(unsigned mask, T value, int distance, int width = warpSize) {
  return emulated::Shuffle(mask, value, emulated::Lane() % width + distance, width);
}

template <class T>
T __shfl_xor_sync(unsigned mask, T value, int bits, int width = warpSize) {
  return emulated::Shuffle(mask, value, (emulated::Lane() % width) ^ bits, width);
}

inline unsigned long long __ballot_sync(unsigned mask, int predicate) {
  const unsigned long long *lanes = emulated::Exchange(mask, predicate != 0);
  unsigned long long votes = 0;
  for (int l = 0; l < warpSize; l++) votes |= (unsigned long long)(lanes[l] == 1) << l;
  return votes;
}

inline int __any_sync(unsigned mask, int predicate) { return __ballot_sync(mask, predicate) != 0; }
inline int __all_sync(unsigned mask, int predicate) { return !__any_sync(mask, !predicate); }

// One thread runs at a time.
template <class T, class U>
T atomicAdd(T *target, U value) {
  const T old = *target;
  *target = old + (T)value;
  return old;
}

inline unsigned atomicMax(unsigned *target, unsigned value) {
  const unsigned old = *target;
  *target = old > value ? old : value;
  return old;
}

template <class T>
T __ldg(const T *address) {
  return *address;
}
#define __ldca __ldg
#define __ldcg __ldg
#define __ldcs __ldg

template <class T, class U>
void __stcs(T *address, U value) {
  *address = value;
}
#define __stcg __stcs

#define EMULATED_VECTORS(T)            \
  struct alignas(2 * sizeof(T)) T##2 { \
    T x, y;                            \
  };                                   \
  struct alignas(16) T##4 {            \
    T x, y, z, w;                      \
  };                                   \
  inline T##2 make_##T##2(T x, T y) { return {x, y}; }
EMULATED_VECTORS(int)
EMULATED_VECTORS(float)
EMULATED_VECTORS(double)

template <class T, class U>
auto min(T a, U b) -> decltype(a + b) {
  return b < a ? b : a;
}

template <class T, class U>
auto max(T a, U b) -> decltype(a + b) {
  return a < b ? b : a;
}

template <class T>
T abs(T x) {
  return x < 0 ? -x : x;
}

inline int __popc(unsigned x) { return x ? 1 + __popc(x & (x - 1)) : 0; }  // the built-in would need libgcc
inline unsigned __umulhi(unsigned a, unsigned b) { return (unsigned)((unsigned long long)a * b >> 32); }
inline double rsqrt(double x) { return 1 / __builtin_sqrt(x); }
inline bool isfinite(double x) { return __builtin_isfinite(x); }
inline bool isinf(double x) { return __builtin_isinf(x); }
inline bool isnan(double x) { return __builtin_isnan(x); }
inline bool signbit(double x) { return __builtin_signbit(x); }

// The C library's mathematics. A float is promoted, except by the forms that end in f.
extern "C" {
typedef double EmulatedUnary(double), EmulatedBinary(double, double);
EmulatedUnary fabs, ceil, floor, trunc, round, rint, nearbyint, exp, exp2, expm1, log, log2, log10, log1p, sqrt, cbrt;
EmulatedUnary sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, asinh, acosh, atanh, erf, erfc, lgamma, tgamma;
EmulatedBinary fmax, fmin, fdim, fmod, remainder, copysign, nextafter, pow, hypot, atan2;
double fma(double, double, double), frexp(double, int *), ldexp(double, int), modf(double, double *);
float fabsf(float), sqrtf(float), expf(float), logf(float), powf(float, float), fmaf(float, float, float);
long lround(double);
}
