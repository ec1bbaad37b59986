/// @file
/// QFunctions: the physics at a point.
#ifndef CEED_INTERFACE_QFUNCTION_H
#define CEED_INTERFACE_QFUNCTION_H

#include <ceed/interface/handles.h>

/// Sets every output value at Q points, and returns 0 for success. Value s of field f at point i is in[f][s * Q + i].
typedef int (*CeedQFunctionUser)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out);

/// Stands for a derivative that is not given.
CEED_EXTERN const CeedQFunction CEED_QFUNCTION_NONE;

/// A CPU calls `function`, with Q a multiple of `vector_length`. A GPU compiles `source`, which is "path:name" as
/// CEED_QFUNCTION() defines it in `name_loc`, or empty.
CEED_EXTERN int CeedQFunctionCreateInterior(Ceed ceed, CeedInt vector_length, CeedQFunctionUser function,
                                            const char *source, CeedQFunction *qfunction);
/// Creates a QFunction from the gallery, such as "Mass3DBuild" or "Poisson2DApply".
CEED_EXTERN int CeedQFunctionCreateInteriorByName(Ceed ceed, const char *name, CeedQFunction *qfunction);
/// Creates a QFunction that copies its field "input" to its field "output".
CEED_EXTERN int CeedQFunctionCreateIdentity(Ceed ceed, CeedInt size, CeedEvalMode in_mode, CeedEvalMode out_mode,
                                            CeedQFunction *qfunction);
/// Never needed: the gallery is built in.
CEED_EXTERN int CeedQFunctionRegisterAll(void);
/// Adds a reference, destroys `*copy` (which must be NULL or live), and stores the handle there.
CEED_EXTERN int CeedQFunctionReferenceCopy(CeedQFunction qfunction, CeedQFunction *copy);
/// Drops a reference and sets the handle to NULL.
CEED_EXTERN int CeedQFunctionDestroy(CeedQFunction *qfunction);
/// The QFunction's Ceed: a new reference from Get, a borrowed one from Return.
CEED_EXTERN int CeedQFunctionGetCeed(CeedQFunction qfunction, Ceed *ceed);
CEED_EXTERN Ceed CeedQFunctionReturnCeed(CeedQFunction qfunction);

/// These append a field with `size` values at each point. Names are unique across inputs and outputs.
CEED_EXTERN int CeedQFunctionAddInput(CeedQFunction qfunction, const char *name, CeedInt size, CeedEvalMode eval_mode);
CEED_EXTERN int CeedQFunctionAddOutput(CeedQFunction qfunction, const char *name, CeedInt size, CeedEvalMode eval_mode);
/// Gives the fields, after which none can be added. Any output may be NULL.
CEED_EXTERN int CeedQFunctionGetFields(CeedQFunction qfunction, CeedInt *num_inputs, CeedQFunctionField **inputs,
                                       CeedInt *num_outputs, CeedQFunctionField **outputs);
/// What a field was added with. Any output may be NULL.
CEED_EXTERN int CeedQFunctionFieldGetData(CeedQFunctionField field, const char **name, CeedInt *size,
                                          CeedEvalMode *eval_mode);
CEED_EXTERN int CeedQFunctionFieldGetName(CeedQFunctionField field, const char **name);
CEED_EXTERN int CeedQFunctionFieldGetSize(CeedQFunctionField field, CeedInt *size);
CEED_EXTERN int CeedQFunctionFieldGetEvalMode(CeedQFunctionField field, CeedEvalMode *eval_mode);

/// Sets the context whose data the function receives; NULL removes it.
CEED_EXTERN int CeedQFunctionSetContext(CeedQFunction qfunction, CeedQFunctionContext context);
/// A function is assumed to write to its context. Saying that it does not allows threads and spares copies.
CEED_EXTERN int CeedQFunctionSetContextWritable(CeedQFunction qfunction, bool is_writable);
/// Records the floating-point operations at one point.
CEED_EXTERN int CeedQFunctionSetUserFlopsEstimate(CeedQFunction qfunction, CeedSize flops);

/// Evaluates the function on one vector for each input (`u`) and output (`v`), laid out as the function sees them.
CEED_EXTERN int CeedQFunctionApply(CeedQFunction qfunction, CeedInt num_points, CeedVector *u, CeedVector *v);

/// Prints the name and the fields, indented by the QFunction's view tabs.
CEED_EXTERN int CeedQFunctionView(CeedQFunction qfunction, FILE *stream);
CEED_EXTERN int CeedQFunctionSetNumViewTabs(CeedQFunction qfunction, CeedInt num_tabs);
CEED_EXTERN int CeedQFunctionGetNumViewTabs(CeedQFunction qfunction, CeedInt *num_tabs);

#endif
