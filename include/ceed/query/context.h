/// @file
/// The condition of a context, and access to its registered fields.
#ifndef CEED_QUERY_CONTEXT_H
#define CEED_QUERY_CONTEXT_H

#include <ceed/interface/context.h>

/// Adds a reference.
CEED_EXTERN int CeedQFunctionContextReference(CeedQFunctionContext context);
/// The context's Ceed: a new reference from Get, a borrowed one from Return.
CEED_EXTERN int CeedQFunctionContextGetCeed(CeedQFunctionContext context, Ceed *ceed);
CEED_EXTERN Ceed CeedQFunctionContextReturnCeed(CeedQFunctionContext context);
/// Whether the context has data on either side.
CEED_EXTERN int CeedQFunctionContextHasValidData(CeedQFunctionContext context, bool *has_valid_data);
/// Whether that side was set with CEED_USE_POINTER, so that it can be taken.
CEED_EXTERN int CeedQFunctionContextHasBorrowedDataOfType(CeedQFunctionContext context, CeedMemType mem_type,
                                                          bool *is_borrowed);
/// A counter that grows whenever the data may have changed, and is odd while the write lock is held.
CEED_EXTERN int CeedQFunctionContextGetState(CeedQFunctionContext context, uint64_t *state);
/// What CeedQFunctionContextSetDataDestroy() was given. Either output may be NULL.
CEED_EXTERN int CeedQFunctionContextGetDataDestroy(CeedQFunctionContext context, CeedMemType *mem_type,
                                                   CeedQFunctionContextDataDestroyUser *destroy);

/// Finds a field by name, giving NULL if there is none.
CEED_EXTERN int CeedQFunctionContextGetFieldLabel(CeedQFunctionContext context, const char *name,
                                                  CeedContextFieldLabel *label);

/// As the functions of context_fields.h, for a type that is given. The last two take the address of a pointer.
CEED_EXTERN int CeedQFunctionContextSetGeneric(CeedQFunctionContext context, CeedContextFieldLabel label,
                                               CeedContextFieldType type, void *values);
CEED_EXTERN int CeedQFunctionContextGetGenericRead(CeedQFunctionContext context, CeedContextFieldLabel label,
                                                   CeedContextFieldType type, size_t *num_values, void *values);
CEED_EXTERN int CeedQFunctionContextRestoreGenericRead(CeedQFunctionContext context, CeedContextFieldLabel label,
                                                       CeedContextFieldType type, void *values);

#endif
