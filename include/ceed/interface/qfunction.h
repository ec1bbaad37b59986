#ifndef CEED_INTERFACE_QFUNCTION_H
#define CEED_INTERFACE_QFUNCTION_H

#include <ceed/interface/handles.h>

typedef int (*CeedQFunctionUser)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out);
CEED_EXTERN const CeedQFunction CEED_QFUNCTION_NONE;
CEED_EXTERN int CeedQFunctionCreateInterior(Ceed, CeedInt vec_length, CeedQFunctionUser, const char *source,
                                            CeedQFunction *);
CEED_EXTERN int CeedQFunctionCreateInteriorByName(Ceed, const char *name, CeedQFunction *);
CEED_EXTERN int CeedQFunctionCreateIdentity(Ceed, CeedInt size, CeedEvalMode in_mode, CeedEvalMode out_mode,
                                            CeedQFunction *);
CEED_EXTERN int CeedQFunctionReferenceCopy(CeedQFunction, CeedQFunction *);
CEED_EXTERN int CeedQFunctionAddInput(CeedQFunction, const char *field_name, CeedInt size, CeedEvalMode);
CEED_EXTERN int CeedQFunctionAddOutput(CeedQFunction, const char *field_name, CeedInt size, CeedEvalMode);
CEED_EXTERN int CeedQFunctionGetFields(CeedQFunction, CeedInt *num_input_fields, CeedQFunctionField **input_fields,
                                       CeedInt *num_output_fields, CeedQFunctionField **output_fields);
CEED_EXTERN int CeedQFunctionSetContext(CeedQFunction, CeedQFunctionContext);
CEED_EXTERN int CeedQFunctionSetContextWritable(CeedQFunction, bool is_writable);
CEED_EXTERN int CeedQFunctionSetUserFlopsEstimate(CeedQFunction, CeedSize flops);
CEED_EXTERN int CeedQFunctionSetNumViewTabs(CeedQFunction, CeedInt num_tabs);
CEED_EXTERN int CeedQFunctionGetNumViewTabs(CeedQFunction, CeedInt *num_tabs);
CEED_EXTERN int CeedQFunctionView(CeedQFunction, FILE *);
CEED_EXTERN int CeedQFunctionGetCeed(CeedQFunction, Ceed *);
CEED_EXTERN Ceed CeedQFunctionReturnCeed(CeedQFunction);
CEED_EXTERN int CeedQFunctionApply(CeedQFunction, CeedInt Q, CeedVector *u, CeedVector *v);
CEED_EXTERN int CeedQFunctionDestroy(CeedQFunction *);
CEED_EXTERN int CeedQFunctionFieldGetName(CeedQFunctionField, const char **field_name);
CEED_EXTERN int CeedQFunctionFieldGetSize(CeedQFunctionField, CeedInt *size);
CEED_EXTERN int CeedQFunctionFieldGetEvalMode(CeedQFunctionField, CeedEvalMode *);
CEED_EXTERN int CeedQFunctionFieldGetData(CeedQFunctionField, const char **field_name, CeedInt *size, CeedEvalMode *);
CEED_EXTERN int CeedQFunctionRegisterAll(void);

#endif
