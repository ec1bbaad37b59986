/// @file
/// Contexts: blocks of bytes that QFunctions receive, with the sides and locks of a vector.
///
/// Wherever data is handed back, `void *data` is the address of a pointer.
#ifndef CEED_INTERFACE_CONTEXT_H
#define CEED_INTERFACE_CONTEXT_H

#include <ceed/interface/handles.h>

/// Creates a context with no data.
CEED_EXTERN int CeedQFunctionContextCreate(Ceed ceed, CeedQFunctionContext *context);
/// Adds a reference, destroys `*copy` (which must be NULL or live), and stores the handle there.
CEED_EXTERN int CeedQFunctionContextReferenceCopy(CeedQFunctionContext context, CeedQFunctionContext *copy);
/// Drops a reference and sets the handle to NULL. The last is refused under the write lock.
CEED_EXTERN int CeedQFunctionContextDestroy(CeedQFunctionContext *context);

/// Replaces the data by `size` bytes. Copying never writes into a block that was borrowed before.
CEED_EXTERN int CeedQFunctionContextSetData(CeedQFunctionContext context, CeedMemType mem_type, CeedCopyMode copy_mode,
                                            size_t size, void *data);
/// The size last set, in bytes.
CEED_EXTERN int CeedQFunctionContextGetContextSize(CeedQFunctionContext context, size_t *size);
/// Brings a block given with CEED_USE_POINTER up to date and stops using it. `data` may be NULL.
CEED_EXTERN int CeedQFunctionContextTakeData(CeedQFunctionContext context, CeedMemType mem_type, void *data);
/// Lends one side under the write lock, and releases it.
CEED_EXTERN int CeedQFunctionContextGetData(CeedQFunctionContext context, CeedMemType mem_type, void *data);
CEED_EXTERN int CeedQFunctionContextRestoreData(CeedQFunctionContext context, void *data);
/// Lends one side under a read lock, and releases it.
CEED_EXTERN int CeedQFunctionContextGetDataRead(CeedQFunctionContext context, CeedMemType mem_type, void *data);
CEED_EXTERN int CeedQFunctionContextRestoreDataRead(CeedQFunctionContext context, void *data);

/// Releases whatever the data points to, and returns 0 for success.
typedef int (*CeedQFunctionContextDataDestroyUser)(void *data);
/// Has `destroy` called on one side of the data whenever that is about to be replaced or freed.
CEED_EXTERN int CeedQFunctionContextSetDataDestroy(CeedQFunctionContext context, CeedMemType mem_type,
                                                   CeedQFunctionContextDataDestroyUser destroy);

/// The labels in order of registration. The array is valid until the next field is registered.
CEED_EXTERN int CeedQFunctionContextGetAllFieldLabels(CeedQFunctionContext context,
                                                      const CeedContextFieldLabel **labels, CeedInt *num_fields);
/// What a field was registered with. Any output may be NULL.
CEED_EXTERN int CeedContextFieldLabelGetDescription(CeedContextFieldLabel label, const char **name, size_t *offset,
                                                    size_t *num_values, const char **description,
                                                    CeedContextFieldType *type);

/// Prints the size and the fields, indented by the context's view tabs.
CEED_EXTERN int CeedQFunctionContextView(CeedQFunctionContext context, FILE *stream);
CEED_EXTERN int CeedQFunctionContextSetNumViewTabs(CeedQFunctionContext context, CeedInt num_tabs);
CEED_EXTERN int CeedQFunctionContextGetNumViewTabs(CeedQFunctionContext context, CeedInt *num_tabs);

#endif
