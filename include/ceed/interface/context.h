#ifndef CEED_INTERFACE_CONTEXT_H
#define CEED_INTERFACE_CONTEXT_H

#include <ceed/interface/handles.h>

typedef int (*CeedQFunctionContextDataDestroyUser)(void *data);
CEED_EXTERN int CeedQFunctionContextCreate(Ceed, CeedQFunctionContext *);
CEED_EXTERN int CeedQFunctionContextReferenceCopy(CeedQFunctionContext, CeedQFunctionContext *);
CEED_EXTERN int CeedQFunctionContextSetData(CeedQFunctionContext, CeedMemType, CeedCopyMode, size_t size, void *data);
CEED_EXTERN int CeedQFunctionContextTakeData(CeedQFunctionContext, CeedMemType, void *data);
CEED_EXTERN int CeedQFunctionContextGetData(CeedQFunctionContext, CeedMemType, void *data);
CEED_EXTERN int CeedQFunctionContextGetDataRead(CeedQFunctionContext, CeedMemType, void *data);
CEED_EXTERN int CeedQFunctionContextRestoreData(CeedQFunctionContext, void *data);
CEED_EXTERN int CeedQFunctionContextRestoreDataRead(CeedQFunctionContext, void *data);
CEED_EXTERN int CeedQFunctionContextRegisterDouble(CeedQFunctionContext, const char *field_name, size_t field_offset,
                                                   size_t num_values, const char *field_description);
CEED_EXTERN int CeedQFunctionContextRegisterInt32(CeedQFunctionContext, const char *field_name, size_t field_offset,
                                                  size_t num_values, const char *field_description);
CEED_EXTERN int CeedQFunctionContextRegisterBoolean(CeedQFunctionContext, const char *field_name, size_t field_offset,
                                                    size_t num_values, const char *field_description);
CEED_EXTERN int CeedQFunctionContextGetAllFieldLabels(CeedQFunctionContext, const CeedContextFieldLabel **field_labels,
                                                      CeedInt *num_fields);
CEED_EXTERN int CeedContextFieldLabelGetDescription(CeedContextFieldLabel, const char **field_name,
                                                    size_t *field_offset, size_t *num_values,
                                                    const char **field_description, CeedContextFieldType *);
CEED_EXTERN int CeedQFunctionContextGetContextSize(CeedQFunctionContext, size_t *ctx_size);
CEED_EXTERN int CeedQFunctionContextSetNumViewTabs(CeedQFunctionContext, CeedInt num_tabs);
CEED_EXTERN int CeedQFunctionContextGetNumViewTabs(CeedQFunctionContext, CeedInt *num_tabs);
CEED_EXTERN int CeedQFunctionContextView(CeedQFunctionContext, FILE *);
CEED_EXTERN int CeedQFunctionContextSetDataDestroy(CeedQFunctionContext, CeedMemType,
                                                   CeedQFunctionContextDataDestroyUser);
CEED_EXTERN int CeedQFunctionContextDestroy(CeedQFunctionContext *);

#endif
