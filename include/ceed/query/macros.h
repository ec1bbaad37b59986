/// @file
/// Limits, and macros for tracing, allocation and compiler directives.
#ifndef CEED_QUERY_MACROS_H
#define CEED_QUERY_MACROS_H

#include <ceed/query/library.h>
#include <limits.h>

/// As CEED_EXTERN, for a symbol that its shared library does not export.
#ifdef __cplusplus
#define CEED_INTERN extern "C" CEED_VISIBILITY(hidden)
#else
#define CEED_INTERN extern CEED_VISIBILITY(hidden)
#endif
#define CEED_UNUSED __attribute__((unused))

/// The size of a stored error message, with its final NUL.
#define CEED_MAX_RESOURCE_LEN 1024
#define CEED_MAX_BACKEND_PRIORITY UINT_MAX
/// The alignment of CeedMalloc(), in bytes.
#define CEED_ALIGN 64
/// Counts of sub-operators and of fields that every implementation accepts. Sheaf accepts more.
#define CEED_COMPOSITE_MAX 16
#define CEED_FIELD_MAX 16
/// Spaces in one view tab.
#define CEED_TAB_WIDTH 2

/// These print a line if the Ceed, or the environment, asks for debugging. CeedWarn() always prints.
#define CeedDebug256(ceed, color, ...)                             \
  {                                                                \
    if (CeedDebugFlag(ceed)) CeedDebugImpl256(color, __VA_ARGS__); \
  }
#define CeedDebug(ceed, ...) CeedDebug256(ceed, CEED_DEBUG_COLOR_NONE, __VA_ARGS__)
#define CeedDebugEnv256(color, ...)                               \
  {                                                               \
    if (CeedDebugFlagEnv()) CeedDebugImpl256(color, __VA_ARGS__); \
  }
#define CeedDebugEnv(...) CeedDebugEnv256(CEED_DEBUG_COLOR_NONE, __VA_ARGS__)
#define CeedWarn(...) \
  { CeedDebugImpl256(CEED_DEBUG_COLOR_WARNING, __VA_ARGS__); }

#define CeedScalarSwap(a, b)             \
  {                                      \
    const CeedScalar ceed_swapped = (a); \
    (a) = (b);                           \
    (b) = ceed_swapped;                  \
  }

/// These point `*pointer` at `count` items of its type: aligned, zero-filled, or resized. Each gives an error code.
#define CeedMalloc(count, pointer) CeedMallocArray((count), sizeof **(pointer), (pointer))
#define CeedCalloc(count, pointer) CeedCallocArray((count), sizeof **(pointer), (pointer))
#define CeedRealloc(count, pointer) CeedReallocArray((count), sizeof **(pointer), (pointer))

/// Always fails: backend plug-ins are not supported.
#define CeedSetBackendFunction(ceed, type, object, name, function)                                       \
  CeedError((ceed), CEED_ERROR_UNSUPPORTED, "Cannot set %s %s: Sheaf does not support backend plug-ins", \
            ((void)(object), (void)(function), (type)), (name))

/// The functions between these two are not optimised.
#ifndef CeedPragmaOptimizeOff
#if defined(__clang__)
#define CeedPragmaOptimizeOff _Pragma("clang optimize off")
#elif defined(__GNUC__)
#define CeedPragmaOptimizeOff _Pragma("GCC push_options") _Pragma("GCC optimize 0")
#else
#define CeedPragmaOptimizeOff
#endif
#endif
#ifndef CeedPragmaOptimizeOn
#if defined(__clang__)
#define CeedPragmaOptimizeOn _Pragma("clang optimize on")
#elif defined(__GNUC__)
#define CeedPragmaOptimizeOn _Pragma("GCC pop_options")
#else
#define CeedPragmaOptimizeOn
#endif
#endif

#endif
