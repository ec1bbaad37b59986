/// @file
/// Debugging output, work vectors and the lists that the device compiler uses.
#ifndef CEED_QUERY_LIBRARY_H
#define CEED_QUERY_LIBRARY_H

#include <ceed/interface/library.h>

/// Adds a reference.
CEED_EXTERN int CeedReference(Ceed ceed);
/// Gives a new reference to the same Ceed, since none has an inner one.
CEED_EXTERN int CeedGetParent(Ceed ceed, Ceed *parent);
/// Always fails: backend plug-ins are not supported.
CEED_EXTERN int CeedRegister(const char *prefix, int (*init)(const char *resource, Ceed ceed), unsigned int priority);

/// Codes in a terminal's palette of 256 colours.
typedef enum {
  CEED_DEBUG_COLOR_SUCCESS = 108,
  CEED_DEBUG_COLOR_WARNING = 208,
  CEED_DEBUG_COLOR_ERROR = 196,
  CEED_DEBUG_COLOR_NONE = 255
} CeedDebugColor;
/// Prints a line to stdout in a colour, and flushes it.
CEED_EXTERN void CeedDebugImpl256(const unsigned char color, const char *format, ...);
/// The flag of CeedGetEnvEnableDebug().
CEED_EXTERN bool CeedDebugFlagEnv(void);
/// The flag of CeedGetEnableDebug().
CEED_EXTERN bool CeedDebugFlag(Ceed ceed);
CEED_EXTERN int CeedIsDebug(Ceed ceed, bool *is_debug);

/// Lends a vector of at least `length` entries from the Ceed's pool. It may hold anything, or no data.
CEED_EXTERN int CeedGetWorkVector(Ceed ceed, CeedSize length, CeedVector *vector);
/// Returns a vector to the pool and sets the handle to NULL.
CEED_EXTERN int CeedRestoreWorkVector(Ceed ceed, CeedVector *vector);
/// Frees the idle work vectors that are shorter than `min_length`.
CEED_EXTERN int CeedClearWorkVectors(Ceed ceed, CeedSize min_length);
/// The size of all work vectors, idle or lent, in millions of bytes.
CEED_EXTERN int CeedGetWorkVectorMemoryUsage(Ceed ceed, CeedScalar *megabytes);

/// Lends the source roots, the first of which is the library's own include directory. None can be added meanwhile.
CEED_EXTERN int CeedGetJitSourceRoots(Ceed ceed, CeedInt *num_roots, const char ***roots);
CEED_EXTERN int CeedRestoreJitSourceRoots(Ceed ceed, const char ***roots);
/// The same for the defines.
CEED_EXTERN int CeedGetJitDefines(Ceed ceed, CeedInt *num_defines, const char ***defines);
CEED_EXTERN int CeedRestoreJitDefines(Ceed ceed, const char ***defines);

/// What CeedMalloc(), CeedCalloc() and CeedRealloc() call. `pointer` is the address of a pointer.
CEED_EXTERN int CeedMallocArray(size_t count, size_t size, void *pointer);
CEED_EXTERN int CeedCallocArray(size_t count, size_t size, void *pointer);
CEED_EXTERN int CeedReallocArray(size_t count, size_t size, void *pointer);
/// Frees such a block and sets the pointer to NULL.
CEED_EXTERN int CeedFree(void *pointer);

#endif
