/// @file
/// Tensor contractions and small dense linear algebra, on row-major host arrays.
#ifndef CEED_QUERY_DENSE_H
#define CEED_QUERY_DENSE_H

#include <ceed/interface/handles.h>

/// Makes a handle for the contractions below.
CEED_EXTERN int CeedTensorContractCreate(Ceed ceed, CeedTensorContract *contract);
/// v[a][j][c] = sum over b of t[j][b] u[a][b][c], with t[b][j] for CEED_TRANSPOSE. If `add` is not 0, adds to v.
CEED_EXTERN int CeedTensorContractApply(CeedTensorContract contract, CeedInt A, CeedInt B, CeedInt C, CeedInt J,
                                        const CeedScalar *t, CeedTransposeMode t_mode, const CeedInt add,
                                        const CeedScalar *u, CeedScalar *v);
/// v[d][a][j][c] = sum over b of t[d][j][b] u[a][b][c]. CEED_TRANSPOSE applies the adjoint of that, with the same
/// sizes.
CEED_EXTERN int CeedTensorContractStridedApply(CeedTensorContract contract, CeedInt A, CeedInt B, CeedInt C, CeedInt D,
                                               CeedInt J, const CeedScalar *t, CeedTransposeMode t_mode,
                                               const CeedInt add, const CeedScalar *u, CeedScalar *v);
/// Gives a new reference to the Ceed, which the caller destroys.
CEED_EXTERN int CeedTensorContractGetCeed(CeedTensorContract contract, Ceed *ceed);
/// Gives the Ceed without a new reference.
CEED_EXTERN Ceed CeedTensorContractReturnCeed(CeedTensorContract contract);
/// Adds a reference.
CEED_EXTERN int CeedTensorContractReference(CeedTensorContract contract);
/// Destroys *copy, which must be NULL or live, and makes it a new reference to `contract`.
CEED_EXTERN int CeedTensorContractReferenceCopy(CeedTensorContract contract, CeedTensorContract *copy);
/// Drops a reference and sets the handle to NULL.
CEED_EXTERN int CeedTensorContractDestroy(CeedTensorContract *contract);

/// Factors an m x n matrix, m >= n, in place. R fills the upper triangle. Q is the product of the reflections I -
/// tau[i] v v^T, where v is 0 above row i, 1 there, and column i of the result below.
CEED_EXTERN int CeedQRFactorization(Ceed ceed, CeedScalar *mat, CeedScalar *tau, CeedInt m, CeedInt n);
/// Multiplies the m x n matrix A, whose entry (i, j) is at i * row + j * col, by the Q of an m x k factorisation, or by
/// its transpose.
CEED_EXTERN int CeedHouseholderApplyQ(CeedScalar *mat_A, const CeedScalar *mat_Q, const CeedScalar *tau,
                                      CeedTransposeMode t_mode, CeedInt m, CeedInt n, CeedInt k, CeedInt row,
                                      CeedInt col);
/// Fills the n x m pseudoinverse of an m x n matrix, whose columns must be independent.
CEED_EXTERN int CeedMatrixPseudoinverse(Ceed ceed, const CeedScalar *mat, CeedInt m, CeedInt n, CeedScalar *mat_pinv);
/// Replaces a symmetric matrix, n >= 2, by the orthogonal V for which it equals V diag(lambda) V^T.
CEED_EXTERN int CeedSymmetricSchurDecomposition(Ceed ceed, CeedScalar *mat, CeedScalar *lambda, CeedInt n);
/// For symmetric A and positive definite B, n >= 2, gives X with X^T B X = I and X^T A X = diag(lambda), in ascending
/// order of |lambda|.
CEED_EXTERN int CeedSimultaneousDiagonalization(Ceed ceed, CeedScalar *mat_A, CeedScalar *mat_B, CeedScalar *mat_X,
                                                CeedScalar *lambda, CeedInt n);

#endif
