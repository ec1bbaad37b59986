// Starts every translation unit. It holds what QFunction files take from the C and C++ libraries, whose headers do not
// exist on a device and are replaced by empty ones.
#pragma once

#include <ceed/types.h>

#define restrict __restrict__
#ifndef NULL
#define NULL nullptr
#endif
#ifndef offsetof
#define offsetof(type, member) ((size_t) & ((type *)0)->member)
#endif
#if !defined(assert) && !defined(__CUDACC_RTC__)
#define assert(condition) ((condition) ? (void)0 : __builtin_trap())
#endif

// <stddef.h> and <stdint.h>. Before ROCm 7, hiprtc declares some of these itself, and they must agree.
typedef decltype(sizeof 0) size_t;
typedef CeedSize ptrdiff_t;
typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned uint32_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;
typedef ptrdiff_t intptr_t;
typedef size_t uintptr_t;

#define INT32_MAX 2147483647
#define INT32_MIN (-INT32_MAX - 1)
#define UINT32_MAX 4294967295U
#define INT64_MAX 9223372036854775807LL
#define INT64_MIN (-INT64_MAX - 1)
#define UINT64_MAX 18446744073709551615ULL
#define SIZE_MAX ((size_t)-1)

// <limits.h> and <float.h>
#define CHAR_BIT 8
#define INT_MAX INT32_MAX
#define INT_MIN INT32_MIN
#define UINT_MAX UINT32_MAX
#define FLT_EPSILON 0x1p-23f
#define FLT_MIN 0x1p-126f
#define FLT_MAX 0x1.fffffep127f
#define FLT_MANT_DIG 24
#define FLT_DIG 6
#define DBL_EPSILON 0x1p-52
#define DBL_MIN 0x1p-1022
#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_MANT_DIG 53
#define DBL_DIG 15

// <math.h>; the compiler has the functions.
#define M_E 2.71828182845904523536
#define M_LOG2E 1.44269504088896340736
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#ifdef __CUDACC_RTC__
#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fc00000)
#else
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#endif
#define HUGE_VAL ((double)INFINITY)

// <cmath>, <cstddef>, <cstdint>, <cstring>, and a little of <algorithm>
namespace std {
using ::abs, ::fabs, ::fmax, ::fmin, ::fdim, ::fma, ::fmod, ::remainder, ::copysign, ::nextafter;
using ::ceil, ::floor, ::trunc, ::round, ::lround, ::rint, ::nearbyint, ::frexp, ::ldexp, ::modf;
using ::exp, ::exp2, ::expm1, ::log, ::log2, ::log10, ::log1p, ::pow, ::sqrt, ::cbrt, ::hypot;
using ::int8_t, ::int16_t, ::int32_t, ::int64_t, ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t;
using ::isfinite, ::isinf, ::isnan, ::signbit, ::erf, ::erfc, ::lgamma, ::tgamma;
using ::sin, ::cos, ::tan, ::asin, ::acos, ::atan, ::atan2, ::sinh, ::cosh, ::tanh, ::asinh, ::acosh, ::atanh;
using ::size_t, ::ptrdiff_t, ::intptr_t, ::uintptr_t, ::memcpy, ::memset;

template <class T>
__device__ constexpr const T &min(const T &a, const T &b) {
  return b < a ? b : a;
}

template <class T>
__device__ constexpr const T &max(const T &a, const T &b) {
  return a < b ? b : a;
}
}  // namespace std
