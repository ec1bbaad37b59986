// Forwards the older names of the functions for composites.
#include "api/object.h"

int CeedCompositeOperatorCreate(Ceed ceed, CeedOperator *op) { return CeedOperatorCreateComposite(ceed, op); }

int CeedCompositeOperatorAddSub(CeedOperator op, CeedOperator sub_op) {
  return CeedOperatorCompositeAddSub(op, sub_op);
}

int CeedCompositeOperatorGetNumSub(CeedOperator op, CeedInt *num_sub_ops) {
  return CeedOperatorCompositeGetNumSub(op, num_sub_ops);
}

int CeedCompositeOperatorGetSubList(CeedOperator op, CeedOperator **sub_ops) {
  return CeedOperatorCompositeGetSubList(op, sub_ops);
}

int CeedCompositeOperatorGetSubByName(CeedOperator op, const char *name, CeedOperator *sub_op) {
  return CeedOperatorCompositeGetSubByName(op, name, sub_op);
}

int CeedCompositeOperatorGetMultiplicity(CeedOperator op, CeedInt num_skip_indices, CeedInt *skip_indices,
                                         CeedVector mult) {
  return CeedOperatorCompositeGetMultiplicity(op, num_skip_indices, skip_indices, mult);
}
