/// @file
/// The Ceed, errors, versions, and what all handles have in common.
///
/// Functions return 0 or a CeedErrorType. Objects are reference-counted and keep alive what they use, so they may be
/// destroyed in any order.
#ifndef CEED_INTERFACE_LIBRARY_H
#define CEED_INTERFACE_LIBRARY_H

#include <ceed/interface/handles.h>

/// The release of libCEED whose interface this is.
#define CEED_VERSION_MAJOR 1
#define CEED_VERSION_MINOR 1
#define CEED_VERSION_PATCH 2
#define CEED_VERSION_RELEASE true
#define CEED_VERSION_GE(major, minor, patch)                                        \
  (CEED_VERSION_MAJOR * 1000000 + CEED_VERSION_MINOR * 1000 + CEED_VERSION_PATCH >= \
   (major)*1000000 + (minor)*1000 + (patch))

/// The version macros as the library was built with them. Any output may be NULL.
CEED_EXTERN int CeedGetVersion(int *major, int *minor, int *patch, bool *release);
/// Static strings, of free form, that describe the build.
CEED_EXTERN int CeedGetGitVersion(const char **git_version);
CEED_EXTERN int CeedGetBuildConfiguration(const char **build_config);
/// The precision of CeedScalar in the library.
CEED_EXTERN int CeedGetScalarType(CeedScalarType *scalar_type);

/// Creates a Ceed on the best available resource whose name is, or lies below, `resource`: "/cpu/self" or
/// "/gpu/cuda:device_id=1", say.
CEED_EXTERN int CeedInit(const char *resource, Ceed *ceed);
/// Lists the available resources. Release both arrays, but not the strings, with free(). `priorities` may be NULL.
/// `names` is the address of a `char **` or of a `char *const *`.
CEED_EXTERN int CeedRegistryGetList(size_t *count, void *names, CeedInt **priorities);
/// Never needed: every resource is built in.
CEED_EXTERN int CeedRegisterAll(void);
/// Adds a reference, destroys `*copy` (which must be NULL or live), and stores the handle there.
CEED_EXTERN int CeedReferenceCopy(Ceed ceed, Ceed *copy);
/// Drops a reference, if the handle is not NULL, and sets it to NULL.
CEED_EXTERN int CeedDestroy(Ceed *ceed);

/// The full name of the resource in use, without options.
CEED_EXTERN int CeedGetResource(Ceed ceed, const char **resource);
/// Where the resource computes.
CEED_EXTERN int CeedGetPreferredMemType(Ceed ceed, CeedMemType *mem_type);
/// Whether results are promised to repeat bit for bit.
CEED_EXTERN int CeedIsDeterministic(Ceed ceed, bool *is_deterministic);
/// Takes a SYCL queue, and so always fails. For CUDA and HIP, see SheafSetStream().
CEED_EXTERN int CeedSetStream(Ceed ceed, void *handle);
/// Prints the resource, its memory type and the settings, indented by the Ceed's view tabs.
CEED_EXTERN int CeedView(Ceed ceed, FILE *stream);
CEED_EXTERN int CeedSetNumViewTabs(Ceed ceed, CeedInt num_tabs);
CEED_EXTERN int CeedGetNumViewTabs(Ceed ceed, CeedInt *num_tabs);

/// Adds a directory in which to look for QFunction source files and the headers that they include.
CEED_EXTERN int CeedAddJitSourceRoot(Ceed ceed, const char *root);
/// Defines "NAME" or "NAME=value" for QFunctions compiled from now on.
CEED_EXTERN int CeedAddJitDefine(Ceed ceed, const char *define);
/// On a CPU, only turns CudaUseClang on. On a GPU it fails: device QFunctions cannot be written in Rust.
CEED_EXTERN int CeedAddRustSourceRoot(Ceed ceed, const char *root);

/// Runs once for each failing call, which then returns `code` whatever the handler does. It runs last, on the calling
/// thread, so it may also throw or jump away.
typedef int (*CeedErrorHandler)(Ceed ceed, const char *file, int line, const char *function, int code,
                                const char *format, va_list *args);
/// Sets the handler for the Ceed and all its objects. The first is chosen by the variable CEED_ERROR_HANDLER.
CEED_EXTERN int CeedSetErrorHandler(Ceed ceed, CeedErrorHandler handler);
/// The default handler: prints the message to stderr and aborts.
CEED_EXTERN int CeedErrorAbort(Ceed ceed, const char *file, int line, const char *function, int code,
                               const char *format, va_list *args);
/// Prints the message to stderr and exits with the code.
CEED_EXTERN int CeedErrorExit(Ceed ceed, const char *file, int line, const char *function, int code, const char *format,
                              va_list *args);
/// Keeps the message for CeedGetErrorMessage().
CEED_EXTERN int CeedErrorStore(Ceed ceed, const char *file, int line, const char *function, int code,
                               const char *format, va_list *args);
/// Does nothing.
CEED_EXTERN int CeedErrorReturn(Ceed ceed, const char *file, int line, const char *function, int code,
                                const char *format, va_list *args);
/// For handlers: keeps the bare message, as CeedErrorStore() keeps a longer one, and gives it.
CEED_EXTERN const char *CeedErrorFormat(Ceed ceed, const char *format, va_list *args);
/// The message that CeedErrorStore() kept last, or "No error message stored".
CEED_EXTERN int CeedGetErrorMessage(Ceed ceed, const char **message);
/// Forgets that message and sets `*message` to NULL.
CEED_EXTERN int CeedResetErrorMessage(Ceed ceed, const char **message);
/// Raises an error with a printf-style message, and evaluates to `code`. The Ceed may be NULL.
#define CeedError(ceed, code, ...) (CeedErrorImpl((ceed), __FILE__, __LINE__, __func__, (code), __VA_ARGS__), (code))
/// Calls the handler and returns its result.
CEED_EXTERN int CeedErrorImpl(Ceed ceed, const char *file, int line, const char *function, int code, const char *format,
                              ...);

/// A Ceed, vector, restriction, basis, QFunction, context, operator or tensor contraction may be cast to CeedObject.
/// These then act as the functions of its own type do.
CEED_EXTERN int CeedObjectView(CeedObject object, FILE *stream);
CEED_EXTERN int CeedObjectSetNumViewTabs(CeedObject object, CeedInt num_tabs);
CEED_EXTERN int CeedObjectGetNumViewTabs(CeedObject object, CeedInt *num_tabs);
CEED_EXTERN int CeedObjectGetCeed(CeedObject object, Ceed *ceed);
CEED_EXTERN Ceed CeedObjectReturnCeed(CeedObject object);
CEED_EXTERN int CeedObjectDestroy(CeedObject *object);

/// Either may be passed wherever a request is asked for. Work is always finished, or ordered on the device, on return.
CEED_EXTERN CeedRequest *const CEED_REQUEST_IMMEDIATE;
CEED_EXTERN CeedRequest *const CEED_REQUEST_ORDERED;
/// Succeeds at once on any request that the library has filled in.
CEED_EXTERN int CeedRequestWait(CeedRequest *request);

/// Names of the values of each enumeration, indexed by value, negative error codes included.
CEED_EXTERN const char *const *CeedErrorTypes;
CEED_EXTERN const char *const CeedMemTypes[];
CEED_EXTERN const char *const CeedCopyModes[];
CEED_EXTERN const char *const CeedTransposeModes[];
CEED_EXTERN const char *const CeedEvalModes[];
CEED_EXTERN const char *const CeedQuadModes[];
CEED_EXTERN const char *const CeedElemTopologies[];
CEED_EXTERN const char *const CeedContextFieldTypes[];

/// `base` to a power that is not negative.
static inline CeedInt CeedIntPow(CeedInt base, CeedInt power) {
  CeedInt result = 1;
  for (CeedInt i = 0; i < power; i++) result *= base;
  return result;
}
static inline CeedInt CeedIntMin(CeedInt a, CeedInt b) { return a < b ? a : b; }
static inline CeedInt CeedIntMax(CeedInt a, CeedInt b) { return a > b ? a : b; }

#endif
