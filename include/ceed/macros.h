/// @file
/// Macros for passing errors on, and OpenMP directives.
#ifndef CEED_MACROS_H
#define CEED_MACROS_H

#include <ceed/interface/library.h>

/// Returns a non-zero result from the enclosing function.
#define CeedCall(...)                    \
  do {                                   \
    const int ceed_status = __VA_ARGS__; \
    if (ceed_status) return ceed_status; \
  } while (0)
/// The same, but a positive result becomes CEED_ERROR_BACKEND.
#define CeedCallBackend(...)                                                         \
  do {                                                                               \
    const int ceed_status = __VA_ARGS__;                                             \
    if (ceed_status) return ceed_status > 0 ? (int)CEED_ERROR_BACKEND : ceed_status; \
  } while (0)
/// Unless the condition holds, raises an error with a printf-style message and returns `code`.
#define CeedCheck(condition, ceed, code, ...)                    \
  do {                                                           \
    if (!(condition)) return CeedError(ceed, code, __VA_ARGS__); \
  } while (0)

/// OpenMP directives, which vanish when OpenMP is off.
#ifndef CeedPragmaOMP
#ifdef _OPENMP
#define CEED_PRAGMA(text) _Pragma(#text)
#define CeedPragmaOMP(directive) CEED_PRAGMA(omp directive)
#else
#define CeedPragmaOMP(directive)
#endif
#endif
#ifndef CeedPragmaAtomic
#define CeedPragmaAtomic CeedPragmaOMP(atomic update)
#endif
#ifndef CeedPragmaCritical
#define CeedPragmaCritical(name) CeedPragmaOMP(critical(name))
#endif

#endif
