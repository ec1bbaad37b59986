/// @file
/// The functions of each setting X in ceed-env-list.h. T is `bool` for a flag and `const char *` for a string.
///
/// - `CeedGetEnvX(T *value, bool *is_set)` reads the environment, or gives the default. `is_set` may be NULL.
/// - `CeedSetX(Ceed ceed, T value)` copies a string, which may be NULL.
/// - `CeedGetX(Ceed ceed, T *value)` gives the value last set, or else the environment's at the first such query. A
///   string is borrowed until the next is set.
/// - `CeedGetIsSetX(Ceed ceed, bool *is_set)` says whether the value came from a call or from a variable.
///
/// A setting that only the environment can change has the first alone. In a variable, `1`, `true` and `TRUE` turn a
/// flag on; `0`, `false`, `FALSE` and nothing turn it off; other text leaves the default.
#ifndef CEED_ENV_H
#define CEED_ENV_H

#include <ceed/interface/handles.h>

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define CEED_DECLARE_VARIABLE(X, T) CEED_EXTERN int CeedGetEnv##X(T *value, bool *is_set);
#define CEED_DECLARE_SETTING(X, T)                          \
  CEED_DECLARE_VARIABLE(X, T)                               \
  CEED_EXTERN int CeedGet##X(Ceed ceed, T *value);          \
  CEED_EXTERN int CeedGetIsSet##X(Ceed ceed, bool *is_set); \
  CEED_EXTERN int CeedSet##X(Ceed ceed, T value);
// NOLINTEND(bugprone-macro-parentheses)
#define CEED_ENV_FLAG(X, ...) CEED_DECLARE_SETTING(X, bool)
#define CEED_ENV_STRING(X, ...) CEED_DECLARE_SETTING(X, const char *)
#define CEED_ENV_ONLY_FLAG(X, ...) CEED_DECLARE_VARIABLE(X, bool)
#define CEED_ENV_ONLY_STRING(X, ...) CEED_DECLARE_VARIABLE(X, const char *)
#include <ceed/ceed-env-list.h>
#undef CEED_DECLARE_SETTING
#undef CEED_DECLARE_VARIABLE

/// The setting EnableDebug as it was when the Ceed was created.
CEED_EXTERN int CeedGetEnableDebug(Ceed ceed, bool *is_debug);
/// Other names for CeedSetCudaUseClang() and CeedGetCudaUseClang().
CEED_EXTERN int CeedSetIsClang(Ceed ceed, bool is_clang);
CEED_EXTERN int CeedGetIsClang(Ceed ceed, bool *is_clang);

/// Lends the name of the folder for compiled code, until CacheBaseDir next changes. There is none if its name needs a
/// variable that does not exist: then Get fails, and TryGet gives NULL.
CEED_EXTERN int CeedGetCacheDir(Ceed ceed, const char **folder);
CEED_EXTERN int CeedTryGetCacheDir(Ceed ceed, const char **folder);
/// Sets `*folder` to NULL.
CEED_EXTERN int CeedRestoreCacheDir(Ceed ceed, const char **folder);

#endif
