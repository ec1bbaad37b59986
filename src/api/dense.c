// The interface's dense linear algebra on host arrays.
#include "math/dense.h"

#include "api/object.h"
#include "math/eigen.h"

static int CheckTall(CeedInt m, CeedInt n) {
  REQUIRE(m >= 0 && n >= 0, CEED_ERROR_DIMENSION, "A matrix cannot have %d rows and %d columns", m, n);
  REQUIRE(n <= m, CEED_ERROR_UNSUPPORTED, "Cannot factor a matrix with more columns (%d) than rows (%d)", n, m);
  return 0;
}

static int CheckEigenproblem(CeedInt n) {
  REQUIRE(n >= 2, CEED_ERROR_UNSUPPORTED, "An eigenproblem has at least 2 rows, not %d", n);
  return 0;
}

int CeedQRFactorization(CEED_UNUSED Ceed ceed, CeedScalar *mat, CeedScalar *tau, CeedInt m, CeedInt n) {
  TRY(CheckTall(m, n));
  if (n) REQUIRE_POINTERS(mat, tau);
  return FactorQR(m, n, mat, tau);
}

int CeedHouseholderApplyQ(CeedScalar *mat_A, const CeedScalar *mat_Q, const CeedScalar *tau, CeedTransposeMode t_mode,
                          CeedInt m, CeedInt n, CeedInt k, CeedInt row, CeedInt col) {
  TRY(CheckTall(m, k));
  REQUIRE(n >= 0 && row >= 0 && col >= 0, CEED_ERROR_DIMENSION,
          "A matrix cannot have %d columns, row stride %d and column stride %d", n, row, col);
  if (!n || !k) return 0;
  REQUIRE_POINTERS(mat_A, mat_Q, tau);
  return ApplyQ(m, k, mat_Q, tau, t_mode, n, mat_A, row, col);
}

int CeedMatrixPseudoinverse(CEED_UNUSED Ceed ceed, const CeedScalar *mat, CeedInt m, CeedInt n, CeedScalar *mat_pinv) {
  TRY(CheckTall(m, n));
  if (n) REQUIRE_POINTERS(mat, mat_pinv);
  return Pseudoinverse(m, n, mat, mat_pinv);
}

int CeedSymmetricSchurDecomposition(CEED_UNUSED Ceed ceed, CeedScalar *mat, CeedScalar *lambda, CeedInt n) {
  TRY(CheckEigenproblem(n));
  REQUIRE_POINTERS(mat, lambda);
  return SymmetricEigenproblem(n, mat, mat, lambda);
}

int CeedSimultaneousDiagonalization(CEED_UNUSED Ceed ceed, CeedScalar *mat_A, CeedScalar *mat_B, CeedScalar *mat_X,
                                    CeedScalar *lambda, CeedInt n) {
  TRY(CheckEigenproblem(n));
  REQUIRE_POINTERS(mat_A, mat_B, mat_X, lambda);
  return DiagonalizeSimultaneously(n, mat_A, mat_B, mat_X, lambda);
}
