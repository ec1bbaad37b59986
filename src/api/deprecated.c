// Forwards the names of earlier versions of the interface.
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

int CeedOperatorContextGetFieldLabel(CeedOperator op, const char *name, CeedContextFieldLabel *label) {
  return CeedOperatorGetContextFieldLabel(op, name, label);
}

int CeedOperatorContextSetDouble(CeedOperator op, CeedContextFieldLabel label, double *values) {
  return CeedOperatorSetContextDouble(op, label, values);
}

int CeedOperatorContextSetInt32(CeedOperator op, CeedContextFieldLabel label, int32_t *values) {
  return CeedOperatorSetContextInt32(op, label, values);
}

int CeedOperatorSetNumQuadraturePoints(CeedOperator op, CeedInt num_points) {
  CeedInt implied;
  TRY(CeedOperatorGetNumQuadraturePoints(op, &implied));
  REQUIRE(num_points > 0 && (!implied || num_points == implied), CeedOperatorReturnCeed(op), CEED_ERROR_DIMENSION,
          "Cannot set %d quadrature points on an operator whose fields imply %d", num_points, implied);
  return 0;
}

int CeedVectorAddReference(CeedVector vector) { return CeedVectorReference(vector); }
