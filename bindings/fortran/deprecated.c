// Fortran routines for earlier versions of the interface.
#include "binding.h"

CEED_EXTERN void ceedcompositeoperatorcreate_(const int *ceed, int *op, int *err) {
  CeedOperator created;
  *err = Publish(CeedCompositeOperatorCreate(CeedAt(*ceed), &created), &created, KIND_OPERATOR, op);
}

CEED_EXTERN void ceedcompositeoperatoraddsub_(const int *op, const int *sub_op, int *err) {
  *err = CeedCompositeOperatorAddSub(OperatorAt(*op), OperatorAt(*sub_op));
}

// Exported so that old binaries load. It never computed anything, and now says so.
CEED_EXTERN void ceedoperatorapplyjacobian_(const int *op, CEED_UNUSED const int *qdata, CEED_UNUSED const int *state,
                                            CEED_UNUSED const int *in, CEED_UNUSED const int *out,
                                            CEED_UNUSED const int *request, int *err) {
  *err = CeedError(CeedOperatorReturnCeed(OperatorAt(*op)), CEED_ERROR_UNSUPPORTED,
                   "A Jacobian is not applied this way: create an operator for it");
}

CEED_EXTERN void ceedqrfactorization_(const int *ceed, CeedScalar *matrix, CeedScalar *tau, const int *m, const int *n,
                                      int *err) {
  *err = CeedQRFactorization(CeedAt(*ceed), matrix, tau, *m, *n);
}

CEED_EXTERN void ceedhouseholderapplyq_(CeedScalar *matrix, const CeedScalar *factors, const CeedScalar *tau,
                                        const int *t_mode, const int *m, const int *n, const int *k,
                                        const int *row_stride, const int *column_stride, int *err) {
  *err = CeedHouseholderApplyQ(matrix, factors, tau, *t_mode, *m, *n, *k, *row_stride, *column_stride);
}

CEED_EXTERN void ceedsymmetricschurdecomposition_(const int *ceed, CeedScalar *matrix, CeedScalar *lambda, const int *n,
                                                  int *err) {
  *err = CeedSymmetricSchurDecomposition(CeedAt(*ceed), matrix, lambda, *n);
}

CEED_EXTERN void ceedsimultaneousdiagonalization_(const int *ceed, CeedScalar *a, CeedScalar *b, CeedScalar *x,
                                                  CeedScalar *lambda, const int *n, int *err) {
  *err = CeedSimultaneousDiagonalization(CeedAt(*ceed), a, b, x, lambda, *n);
}
