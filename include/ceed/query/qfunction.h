#ifndef CEED_QUERY_QFUNCTION_H
#define CEED_QUERY_QFUNCTION_H

#include <ceed/interface/qfunction.h>

CEED_EXTERN int CeedQFunctionGetVectorLength(CeedQFunction, CeedInt *vec_length);
CEED_EXTERN int CeedQFunctionGetNumArgs(CeedQFunction, CeedInt *num_input_fields, CeedInt *num_output_fields);
CEED_EXTERN int CeedQFunctionGetKernelName(CeedQFunction, const char **kernel_name);
CEED_EXTERN int CeedQFunctionGetName(CeedQFunction, const char **name);
CEED_EXTERN int CeedQFunctionGetSourcePath(CeedQFunction, const char **source_path);
CEED_EXTERN int CeedQFunctionGetUserFunction(CeedQFunction, CeedQFunctionUser *);
CEED_EXTERN int CeedQFunctionGetContext(CeedQFunction, CeedQFunctionContext *);
CEED_EXTERN int CeedQFunctionGetContextData(CeedQFunction, CeedMemType, void *data);
CEED_EXTERN int CeedQFunctionRestoreContextData(CeedQFunction, void *data);
CEED_EXTERN int CeedQFunctionGetInnerContext(CeedQFunction, CeedQFunctionContext *);
CEED_EXTERN int CeedQFunctionGetInnerContextData(CeedQFunction, CeedMemType, void *data);
CEED_EXTERN int CeedQFunctionRestoreInnerContextData(CeedQFunction, void *data);
CEED_EXTERN int CeedQFunctionIsIdentity(CeedQFunction, bool *is_identity);
CEED_EXTERN int CeedQFunctionIsContextWritable(CeedQFunction, bool *is_writable);
CEED_EXTERN int CeedQFunctionIsImmutable(CeedQFunction, bool *is_immutable);
CEED_EXTERN int CeedQFunctionSetImmutable(CeedQFunction);
CEED_EXTERN int CeedQFunctionReference(CeedQFunction);
CEED_EXTERN int CeedQFunctionGetFlopsEstimate(CeedQFunction, CeedSize *flops);

#endif
