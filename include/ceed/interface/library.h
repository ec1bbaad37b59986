#ifndef CEED_INTERFACE_LIBRARY_H
#define CEED_INTERFACE_LIBRARY_H

#include <ceed/interface/handles.h>

typedef int (*CeedErrorHandler)(Ceed ceed, const char *file, int line, const char *func, int code, const char *format,
                                va_list *args);
#define CeedError(ceed, code, ...) (CeedErrorImpl((ceed), __FILE__, __LINE__, __func__, (code), __VA_ARGS__), (code))
CEED_EXTERN int CeedObjectView(CeedObject, FILE *);
CEED_EXTERN int CeedObjectSetNumViewTabs(CeedObject, CeedInt num_tabs);
CEED_EXTERN int CeedObjectGetNumViewTabs(CeedObject, CeedInt *num_tabs);
CEED_EXTERN int CeedObjectGetCeed(CeedObject, Ceed *);
CEED_EXTERN Ceed CeedObjectReturnCeed(CeedObject);
CEED_EXTERN int CeedObjectDestroy(CeedObject *);
CEED_EXTERN int CeedRegistryGetList(size_t *n, char ***const resources, CeedInt **priorities);
CEED_EXTERN int CeedInit(const char *resource, Ceed *);
CEED_EXTERN int CeedSetStream(Ceed, void *handle);
CEED_EXTERN int CeedReferenceCopy(Ceed, Ceed *);
CEED_EXTERN int CeedGetResource(Ceed, const char **resource);
CEED_EXTERN int CeedIsDeterministic(Ceed, bool *is_deterministic);
CEED_EXTERN int CeedAddJitSourceRoot(Ceed, const char *jit_source_root);
CEED_EXTERN int CeedAddRustSourceRoot(Ceed, const char *rust_source_root);
CEED_EXTERN int CeedAddJitDefine(Ceed, const char *jit_define);
CEED_EXTERN int CeedSetNumViewTabs(Ceed, CeedInt num_tabs);
CEED_EXTERN int CeedGetNumViewTabs(Ceed, CeedInt *num_tabs);
CEED_EXTERN int CeedView(Ceed, FILE *);
CEED_EXTERN int CeedDestroy(Ceed *);
CEED_EXTERN int CeedErrorImpl(Ceed, const char *filename, int lineno, const char *func, int ecode, const char *format,
                              ...);
CEED_EXTERN int CeedSetErrorHandler(Ceed, CeedErrorHandler);
CEED_EXTERN int CeedGetErrorMessage(Ceed, const char **err_msg);
CEED_EXTERN int CeedResetErrorMessage(Ceed, const char **err_msg);
CEED_EXTERN int CeedErrorReturn(Ceed, const char *filename, int line_no, const char *func, int err_code,
                                const char *format, va_list *);
CEED_EXTERN int CeedErrorStore(Ceed, const char *filename, int line_no, const char *func, int err_code,
                               const char *format, va_list *);
CEED_EXTERN int CeedErrorAbort(Ceed, const char *filename, int line_no, const char *func, int err_code,
                               const char *format, va_list *);
CEED_EXTERN int CeedErrorExit(Ceed, const char *filename, int line_no, const char *func, int err_code,
                              const char *format, va_list *);
CEED_EXTERN int CeedGetVersion(int *major, int *minor, int *patch, bool *release);
CEED_EXTERN int CeedGetGitVersion(const char **git_version);
CEED_EXTERN int CeedGetBuildConfiguration(const char **build_config);
CEED_EXTERN int CeedSetIsClang(Ceed, bool isClang);
CEED_EXTERN int CeedGetIsClang(Ceed, bool *isClang);
CEED_EXTERN int CeedGetScalarType(CeedScalarType *);
CEED_EXTERN const char *const *CeedErrorTypes;
CEED_EXTERN const char *const CeedMemTypes[];
CEED_EXTERN const char *const CeedCopyModes[];
CEED_EXTERN const char *const CeedTransposeModes[];
CEED_EXTERN const char *const CeedEvalModes[];
CEED_EXTERN const char *const CeedQuadModes[];
CEED_EXTERN const char *const CeedElemTopologies[];
CEED_EXTERN const char *const CeedContextFieldTypes[];
CEED_EXTERN int CeedGetPreferredMemType(Ceed, CeedMemType *);
CEED_EXTERN CeedRequest *const CEED_REQUEST_IMMEDIATE;
CEED_EXTERN CeedRequest *const CEED_REQUEST_ORDERED;
CEED_EXTERN int CeedRequestWait(CeedRequest *);
CEED_EXTERN int CeedRegisterAll(void);

#endif
