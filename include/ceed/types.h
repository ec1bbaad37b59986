/// @file
/// Types and macros that a QFunction source file needs. This header is also compiled for GPUs at run time.
#ifndef CEED_TYPES_H
#define CEED_TYPES_H

#ifdef CEED_RUNNING_JIT_PASS
typedef int CeedInt;
typedef decltype((char *)0 - (char *)0) CeedSize;
#else
#include <stddef.h>
#include <stdint.h>
/// Indices and counts.
typedef int32_t CeedInt;
/// Vector lengths and entry counts.
typedef ptrdiff_t CeedSize;
#endif
/// Entries of a curl orientation.
typedef signed char CeedInt8;

#define CeedInt_FMT "d"
#define CeedSize_FMT "td"
#define CeedInt8_FMT "d"

/// Asks that everything a QFunction calls be inlined into it.
#ifndef CEED_QFUNCTION_ATTR
#if defined(__GNUC__) && !defined(__NO_INLINE__) && !defined(CEED_RUNNING_JIT_PASS)
#define CEED_QFUNCTION_ATTR __attribute__((flatten))
#else
#define CEED_QFUNCTION_ATTR
#endif
#endif

#if defined(__GNUC__) && !defined(CEED_RUNNING_JIT_PASS)
#define CEED_QFUNCTION_HELPER_ATTR CEED_QFUNCTION_ATTR __attribute__((always_inline))
#else
#define CEED_QFUNCTION_HELPER_ATTR CEED_QFUNCTION_ATTR
#endif

/// Starts the definition of a QFunction. On the host it also defines `name_loc`, which locates the source.
#ifndef CEED_QFUNCTION
#if defined(CEED_RUNNING_JIT_PASS)
#define CEED_QFUNCTION(name) __device__ __forceinline__ int name
#elif defined(__GNUC__)
#define CEED_QFUNCTION(name)                                                   \
  __attribute__((unused)) static const char name##_loc[] = __FILE__ ":" #name; \
  __attribute__((unused)) CEED_QFUNCTION_ATTR static int name
#else
#define CEED_QFUNCTION(name)                           \
  static const char name##_loc[] = __FILE__ ":" #name; \
  CEED_QFUNCTION_ATTR static int name
#endif
#endif

/// Goes before the return type of a function that QFunctions call.
#ifndef CEED_QFUNCTION_HELPER
#ifdef CEED_RUNNING_JIT_PASS
#define CEED_QFUNCTION_HELPER __device__ __forceinline__
#else
#define CEED_QFUNCTION_HELPER CEED_QFUNCTION_HELPER_ATTR static inline
#endif
#endif

/// Defines a host QFunction that forwards to `name_rs`, which is compiled elsewhere.
#ifndef CEED_QFUNCTION_RUST
#ifdef __cplusplus
#define CEED_QFUNCTION_RUST_LINKAGE extern "C"
#else
#define CEED_QFUNCTION_RUST_LINKAGE extern
#endif
#define CEED_QFUNCTION_RUST(name)                                                                         \
  CEED_QFUNCTION_RUST_LINKAGE int name##_rs(void *ctx, const CeedInt Q, const CeedScalar *const *in,      \
                                            CeedScalar *const *out);                                      \
  CEED_QFUNCTION(name)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) { \
    return name##_rs(ctx, Q, in, out);                                                                    \
  }
#endif

/// The innermost extent when a field is cast to a multidimensional array.
#ifndef CEED_Q_VLA
#ifdef CEED_RUNNING_JIT_PASS
#define CEED_Q_VLA 1
#else
#define CEED_Q_VLA Q
#endif
#endif

/// Goes before a loop whose iterations are independent.
#ifndef CeedPragmaSIMD
#if defined(CEED_RUNNING_JIT_PASS)
#define CeedPragmaSIMD
#elif defined(__INTEL_COMPILER)
#define CeedPragmaSIMD _Pragma("vector")
#elif defined(__GNUC__) && !defined(__clang__)
#define CeedPragmaSIMD _Pragma("GCC ivdep")
#elif defined(_OPENMP) && _OPENMP >= 201307
#define CeedPragmaSIMD _Pragma("omp simd")
#elif defined(__clang__)
// A loop that stays scalar, such as one that calls sqrt(), would draw a warning.
#pragma clang diagnostic ignored "-Wpass-failed"
#define CeedPragmaSIMD _Pragma("clang loop vectorize(enable)")
#else
#define CeedPragmaSIMD
#endif
#endif

typedef enum { CEED_SCALAR_FP32, CEED_SCALAR_FP64 } CeedScalarType;

#include <ceed/precision.h>

/// Results of library calls. After a positive code the program can usually go on.
typedef enum {
  CEED_ERROR_SUCCESS = 0,
  CEED_ERROR_MINOR = 1,
  CEED_ERROR_DIMENSION = 2,
  CEED_ERROR_INCOMPLETE = 3,
  CEED_ERROR_INCOMPATIBLE = 4,
  CEED_ERROR_ACCESS = 5,
  CEED_ERROR_MAJOR = -1,
  CEED_ERROR_BACKEND = -2,
  CEED_ERROR_UNSUPPORTED = -3
} CeedErrorType;

typedef enum { CEED_MEM_HOST, CEED_MEM_DEVICE } CeedMemType;

/// What the library does with an array that it is given.
typedef enum {
  CEED_COPY_VALUES,  ///< copies it before returning
  CEED_USE_POINTER,  ///< works in it and never frees it
  CEED_OWN_POINTER   ///< works in it and frees it
} CeedCopyMode;

typedef enum { CEED_NORM_1, CEED_NORM_2, CEED_NORM_MAX } CeedNormType;

typedef enum { CEED_NOTRANSPOSE, CEED_TRANSPOSE } CeedTransposeMode;

/// What a basis evaluates at the points.
typedef enum {
  CEED_EVAL_NONE = 0,
  CEED_EVAL_INTERP = 1,
  CEED_EVAL_GRAD = 2,
  CEED_EVAL_DIV = 4,
  CEED_EVAL_CURL = 8,
  CEED_EVAL_WEIGHT = 16
} CeedEvalMode;

typedef enum { CEED_GAUSS, CEED_GAUSS_LOBATTO } CeedQuadMode;

/// Element shapes; the upper 16 bits hold the dimension.
typedef enum {
  CEED_TOPOLOGY_LINE = 1 << 16 | 0,
  CEED_TOPOLOGY_TRIANGLE = 2 << 16 | 1,
  CEED_TOPOLOGY_QUAD = 2 << 16 | 2,
  CEED_TOPOLOGY_TET = 3 << 16 | 3,
  CEED_TOPOLOGY_PYRAMID = 3 << 16 | 4,
  CEED_TOPOLOGY_PRISM = 3 << 16 | 5,
  CEED_TOPOLOGY_HEX = 3 << 16 | 6
} CeedElemTopology;

typedef enum {
  CEED_CONTEXT_FIELD_DOUBLE = 1,
  CEED_CONTEXT_FIELD_INT32 = 2,
  CEED_CONTEXT_FIELD_BOOL = 3,
  CEED_CONTEXT_FIELD_BYTE = 4,
  CEED_CONTEXT_FIELD_INT8 = 5,
  CEED_CONTEXT_FIELD_INT = 6,
  CEED_CONTEXT_FIELD_INT64 = 7,
  CEED_CONTEXT_FIELD_SIZE = 8,
  CEED_CONTEXT_FIELD_SCALAR = 9,
  CEED_CONTEXT_FIELD_FLOAT = 10
} CeedContextFieldType;

#endif
