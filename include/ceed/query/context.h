#ifndef CEED_QUERY_CONTEXT_H
#define CEED_QUERY_CONTEXT_H

#include <ceed/interface/context.h>

CEED_EXTERN int CeedQFunctionContextGetCeed(CeedQFunctionContext, Ceed *);
CEED_EXTERN Ceed CeedQFunctionContextReturnCeed(CeedQFunctionContext);
CEED_EXTERN int CeedQFunctionContextHasValidData(CeedQFunctionContext, bool *has_valid_data);
CEED_EXTERN int CeedQFunctionContextHasBorrowedDataOfType(CeedQFunctionContext, CeedMemType,
                                                          bool *has_borrowed_data_of_type);
CEED_EXTERN int CeedQFunctionContextGetState(CeedQFunctionContext, uint64_t *state);
CEED_EXTERN int CeedQFunctionContextGetFieldLabel(CeedQFunctionContext, const char *field_name,
                                                  CeedContextFieldLabel *);
CEED_EXTERN int CeedQFunctionContextSetGeneric(CeedQFunctionContext, CeedContextFieldLabel, CeedContextFieldType,
                                               void *value);
CEED_EXTERN int CeedQFunctionContextGetGenericRead(CeedQFunctionContext, CeedContextFieldLabel, CeedContextFieldType,
                                                   size_t *num_values, void *value);
CEED_EXTERN int CeedQFunctionContextRestoreGenericRead(CeedQFunctionContext, CeedContextFieldLabel,
                                                       CeedContextFieldType, void *value);
CEED_EXTERN int CeedQFunctionContextSetDouble(CeedQFunctionContext, CeedContextFieldLabel, double *values);
CEED_EXTERN int CeedQFunctionContextGetDoubleRead(CeedQFunctionContext, CeedContextFieldLabel, size_t *num_values,
                                                  const double **values);
CEED_EXTERN int CeedQFunctionContextRestoreDoubleRead(CeedQFunctionContext, CeedContextFieldLabel,
                                                      const double **values);
CEED_EXTERN int CeedQFunctionContextSetInt32(CeedQFunctionContext, CeedContextFieldLabel, int32_t *values);
CEED_EXTERN int CeedQFunctionContextGetInt32Read(CeedQFunctionContext, CeedContextFieldLabel, size_t *num_values,
                                                 const int32_t **values);
CEED_EXTERN int CeedQFunctionContextRestoreInt32Read(CeedQFunctionContext, CeedContextFieldLabel,
                                                     const int32_t **values);
CEED_EXTERN int CeedQFunctionContextSetBoolean(CeedQFunctionContext, CeedContextFieldLabel, bool *values);
CEED_EXTERN int CeedQFunctionContextGetBooleanRead(CeedQFunctionContext, CeedContextFieldLabel, size_t *num_values,
                                                   const bool **values);
CEED_EXTERN int CeedQFunctionContextRestoreBooleanRead(CeedQFunctionContext, CeedContextFieldLabel,
                                                       const bool **values);
CEED_EXTERN int CeedQFunctionContextGetDataDestroy(CeedQFunctionContext, CeedMemType *,
                                                   CeedQFunctionContextDataDestroyUser *);
CEED_EXTERN int CeedQFunctionContextReference(CeedQFunctionContext);

#endif
