/// @file
/// Finding the source files of QFunctions.
#ifndef CEED_JIT_TOOLS_H
#define CEED_JIT_TOOLS_H

#include <ceed.h>

/// Whether `path`, less its last colon and what follows that, names a file that can be read.
CEED_EXTERN int CeedCheckFilePath(Ceed ceed, const char *path, bool *is_valid);
/// Points into `absolute_path`, at the first "ceed/jit-source".
CEED_EXTERN int CeedGetJitRelativePath(const char *absolute_path, const char **relative_path);
/// Joins `relative_path` to the first JIT source root that holds it, keeping any ":name". Release it with free().
CEED_EXTERN int CeedGetJitAbsolutePath(Ceed ceed, const char *relative_path, const char **absolute_path);

#endif
