#ifndef CEED_QUERY_LIBRARY_H
#define CEED_QUERY_LIBRARY_H

#include <ceed/interface/library.h>

CEED_EXTERN void CeedDebugImpl256(const unsigned char color, const char *format, ...);
CEED_EXTERN bool CeedDebugFlag(const Ceed);
CEED_EXTERN bool CeedDebugFlagEnv(void);
CEED_EXTERN int CeedIsDebug(Ceed, bool *is_debug);
CEED_EXTERN int CeedGetParent(Ceed, Ceed *);
CEED_EXTERN int CeedReference(Ceed);
CEED_EXTERN int CeedGetWorkVector(Ceed, CeedSize len, CeedVector *vec);
CEED_EXTERN int CeedRestoreWorkVector(Ceed, CeedVector *vec);
CEED_EXTERN int CeedClearWorkVectors(Ceed, CeedSize min_len);
CEED_EXTERN int CeedGetWorkVectorMemoryUsage(Ceed, CeedScalar *usage_mb);
CEED_EXTERN int CeedGetJitSourceRoots(Ceed, CeedInt *num_source_roots, const char ***jit_source_roots);
CEED_EXTERN int CeedRestoreJitSourceRoots(Ceed, const char ***jit_source_roots);
CEED_EXTERN int CeedGetJitDefines(Ceed, CeedInt *num_defines, const char ***jit_defines);
CEED_EXTERN int CeedRestoreJitDefines(Ceed, const char ***jit_defines);

#endif
