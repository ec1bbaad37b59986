/// @file
/// Names from earlier versions of the interface. They are exported too, so that old binaries load.
#ifndef CEED_DEPRECATED_H
#define CEED_DEPRECATED_H

#include <ceed/interface/handles.h>

/// Now CeedOperatorCreateComposite().
CEED_EXTERN int CeedCompositeOperatorCreate(Ceed ceed, CeedOperator *op);
/// Now CeedOperatorCompositeAddSub(), and so on.
CEED_EXTERN int CeedCompositeOperatorAddSub(CeedOperator op, CeedOperator sub_op);
CEED_EXTERN int CeedCompositeOperatorGetNumSub(CeedOperator op, CeedInt *num_sub_ops);
CEED_EXTERN int CeedCompositeOperatorGetSubList(CeedOperator op, CeedOperator **sub_ops);
CEED_EXTERN int CeedCompositeOperatorGetSubByName(CeedOperator op, const char *name, CeedOperator *sub_op);
CEED_EXTERN int CeedCompositeOperatorGetMultiplicity(CeedOperator op, CeedInt num_skip_indices, CeedInt *skip_indices,
                                                     CeedVector mult);

/// Now CeedOperatorGetContextFieldLabel(), CeedOperatorSetContextDouble() and CeedOperatorSetContextInt32().
CEED_EXTERN int CeedOperatorContextGetFieldLabel(CeedOperator op, const char *name, CeedContextFieldLabel *label);
CEED_EXTERN int CeedOperatorContextSetDouble(CeedOperator op, CeedContextFieldLabel label, double *values);
CEED_EXTERN int CeedOperatorContextSetInt32(CeedOperator op, CeedContextFieldLabel label, int32_t *values);

/// No longer needed, as the fields imply the count. It refuses a count that disagrees with the fields set so far.
CEED_EXTERN int CeedOperatorSetNumQuadraturePoints(CeedOperator op, CeedInt num_points);

/// Now CeedVectorReference().
CEED_EXTERN int CeedVectorAddReference(CeedVector vector);

#endif
