/// @file
/// The older names that libCEED still offers. They are exported, since the Julia and Rust packages read no header.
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

#endif
