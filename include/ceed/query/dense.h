#ifndef CEED_QUERY_DENSE_H
#define CEED_QUERY_DENSE_H

#include <ceed/interface/handles.h>

CEED_EXTERN int CeedTensorContractCreate(Ceed, CeedTensorContract *);
CEED_EXTERN int CeedTensorContractApply(CeedTensorContract, CeedInt A, CeedInt B, CeedInt C, CeedInt J,
                                        const CeedScalar *t, CeedTransposeMode, const CeedInt Add, const CeedScalar *u,
                                        CeedScalar *v);
CEED_EXTERN int CeedTensorContractStridedApply(CeedTensorContract, CeedInt A, CeedInt B, CeedInt C, CeedInt D,
                                               CeedInt J, const CeedScalar *t, CeedTransposeMode, const CeedInt add,
                                               const CeedScalar *u, CeedScalar *v);
CEED_EXTERN int CeedTensorContractGetCeed(CeedTensorContract, Ceed *);
CEED_EXTERN Ceed CeedTensorContractReturnCeed(CeedTensorContract);
CEED_EXTERN int CeedTensorContractReference(CeedTensorContract);
CEED_EXTERN int CeedTensorContractReferenceCopy(CeedTensorContract, CeedTensorContract *);
CEED_EXTERN int CeedTensorContractDestroy(CeedTensorContract *);
CEED_EXTERN int CeedQRFactorization(Ceed, CeedScalar *mat, CeedScalar *tau, CeedInt m, CeedInt n);
CEED_EXTERN int CeedHouseholderApplyQ(CeedScalar *mat_A, const CeedScalar *mat_Q, const CeedScalar *tau,
                                      CeedTransposeMode, CeedInt m, CeedInt n, CeedInt k, CeedInt row, CeedInt col);
CEED_EXTERN int CeedMatrixPseudoinverse(Ceed, const CeedScalar *mat, CeedInt m, CeedInt n, CeedScalar *mat_pinv);
CEED_EXTERN int CeedSymmetricSchurDecomposition(Ceed, CeedScalar *mat, CeedScalar *lambda, CeedInt n);
CEED_EXTERN int CeedSimultaneousDiagonalization(Ceed, CeedScalar *mat_A, CeedScalar *mat_B, CeedScalar *x,
                                                CeedScalar *lambda, CeedInt n);

#endif
