/// @file
/// What a QFunction is made of.
#ifndef CEED_QUERY_QFUNCTION_H
#define CEED_QUERY_QFUNCTION_H

#include <ceed/interface/qfunction.h>

/// Adds a reference.
CEED_EXTERN int CeedQFunctionReference(CeedQFunction qfunction);
/// What the QFunction was created with.
CEED_EXTERN int CeedQFunctionGetVectorLength(CeedQFunction qfunction, CeedInt *vector_length);
CEED_EXTERN int CeedQFunctionGetUserFunction(CeedQFunction qfunction, CeedQFunctionUser *function);
/// The function's name in its source file; empty if there is no source.
CEED_EXTERN int CeedQFunctionGetKernelName(CeedQFunction qfunction, const char **kernel_name);
/// The name in the gallery, or else the kernel name.
CEED_EXTERN int CeedQFunctionGetName(CeedQFunction qfunction, const char **name);
/// The source file, as given if it can be read, or else as found under the JIT roots; NULL if there is no source.
CEED_EXTERN int CeedQFunctionGetSourcePath(CeedQFunction qfunction, const char **source_path);
/// The numbers of fields. Either output may be NULL.
CEED_EXTERN int CeedQFunctionGetNumArgs(CeedQFunction qfunction, CeedInt *num_inputs, CeedInt *num_outputs);
/// Whether it was made by CeedQFunctionCreateIdentity().
CEED_EXTERN int CeedQFunctionIsIdentity(CeedQFunction qfunction, bool *is_identity);
/// The floating-point operations at one point, or -1 if not known.
CEED_EXTERN int CeedQFunctionGetFlopsEstimate(CeedQFunction qfunction, CeedSize *flops);
/// An immutable QFunction takes no more fields. Using one makes it so.
CEED_EXTERN int CeedQFunctionSetImmutable(CeedQFunction qfunction);
CEED_EXTERN int CeedQFunctionIsImmutable(CeedQFunction qfunction, bool *is_immutable);

/// A new reference to the context, or NULL.
CEED_EXTERN int CeedQFunctionGetContext(CeedQFunction qfunction, CeedQFunctionContext *context);
/// The same context, borrowed.
CEED_EXTERN int CeedQFunctionGetInnerContext(CeedQFunction qfunction, CeedQFunctionContext *context);
/// Whether the function may write to its context.
CEED_EXTERN int CeedQFunctionIsContextWritable(CeedQFunction qfunction, bool *is_writable);
/// These lend the context's data (NULL if there is none), under the write lock if it is writable and otherwise under a
/// read lock, and release it. `data` is the address of a pointer. The Inner forms do the same.
CEED_EXTERN int CeedQFunctionGetContextData(CeedQFunction qfunction, CeedMemType mem_type, void *data);
CEED_EXTERN int CeedQFunctionRestoreContextData(CeedQFunction qfunction, void *data);
CEED_EXTERN int CeedQFunctionGetInnerContextData(CeedQFunction qfunction, CeedMemType mem_type, void *data);
CEED_EXTERN int CeedQFunctionRestoreInnerContextData(CeedQFunction qfunction, void *data);

#endif
