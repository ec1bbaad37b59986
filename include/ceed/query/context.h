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

/// These write all the values of a field, on the host side. Writing the values that it has changes nothing.
CEED_EXTERN int CeedQFunctionContextSetGeneric(CeedQFunctionContext context, CeedContextFieldLabel label,
                                               CeedContextFieldType type, void *values);
CEED_EXTERN int CeedQFunctionContextSetDouble(CeedQFunctionContext context, CeedContextFieldLabel label,
                                              double *values);
CEED_EXTERN int CeedQFunctionContextSetInt32(CeedQFunctionContext context, CeedContextFieldLabel label,
                                             int32_t *values);
CEED_EXTERN int CeedQFunctionContextSetBoolean(CeedQFunctionContext context, CeedContextFieldLabel label, bool *values);

/// These point at the values of a field on the host side, under a read lock.
CEED_EXTERN int CeedQFunctionContextGetGenericRead(CeedQFunctionContext context, CeedContextFieldLabel label,
                                                   CeedContextFieldType type, size_t *num_values, void *values);
CEED_EXTERN int CeedQFunctionContextGetDoubleRead(CeedQFunctionContext context, CeedContextFieldLabel label,
                                                  size_t *num_values, const double **values);
CEED_EXTERN int CeedQFunctionContextGetInt32Read(CeedQFunctionContext context, CeedContextFieldLabel label,
                                                 size_t *num_values, const int32_t **values);
CEED_EXTERN int CeedQFunctionContextGetBooleanRead(CeedQFunctionContext context, CeedContextFieldLabel label,
                                                   size_t *num_values, const bool **values);

/// These release that lock and set the pointer to NULL.
CEED_EXTERN int CeedQFunctionContextRestoreGenericRead(CeedQFunctionContext context, CeedContextFieldLabel label,
                                                       CeedContextFieldType type, void *values);
CEED_EXTERN int CeedQFunctionContextRestoreDoubleRead(CeedQFunctionContext context, CeedContextFieldLabel label,
                                                      const double **values);
CEED_EXTERN int CeedQFunctionContextRestoreInt32Read(CeedQFunctionContext context, CeedContextFieldLabel label,
                                                     const int32_t **values);
CEED_EXTERN int CeedQFunctionContextRestoreBooleanRead(CeedQFunctionContext context, CeedContextFieldLabel label,
                                                       const bool **values);

#endif
