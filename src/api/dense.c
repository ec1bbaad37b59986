// The interface's dense linear algebra on host arrays.
#include "math/dense.h"

#include "api/object.h"
#include "math/eigen.h"

static int CheckTall(Ceed ceed, CeedInt m, CeedInt n) {
  REQUIRE(m >= 0 && n >= 0, ceed, CEED_ERROR_DIMENSION, "A matrix cannot have %d rows and %d columns", m, n);
  REQUIRE(n <= m, ceed, CEED_ERROR_UNSUPPORTED, "Cannot factor a matrix with more columns (%d) than rows (%d)", n, m);
  return 0;
}

static int CheckEigenproblem(Ceed ceed, CeedInt n) {
  REQUIRE(n >= 2, ceed, CEED_ERROR_UNSUPPORTED, "An eigenproblem has at least 2 rows, not %d", n);
  return 0;
}

int CeedQRFactorization(Ceed ceed, CeedScalar *mat, CeedScalar *tau, CeedInt m, CeedInt n) {
  TRY(CheckTall(ceed, m, n));
  if (n) REQUIRE_POINTERS(ceed, mat, tau);
  CALL(ceed, FactorQR(m, n, mat, tau));
  return 0;
}

int CeedHouseholderApplyQ(CeedScalar *mat_A, const CeedScalar *mat_Q, const CeedScalar *tau, CeedTransposeMode t_mode,
                          CeedInt m, CeedInt n, CeedInt k, CeedInt row, CeedInt col) {
  TRY(CheckTall(NULL, m, k));
  REQUIRE(n >= 0 && row >= 0 && col >= 0, NULL, CEED_ERROR_DIMENSION,
          "A matrix cannot have %d columns, row stride %d and column stride %d", n, row, col);
  if (!n || !k) return 0;
  REQUIRE_POINTERS(NULL, mat_A, mat_Q, tau);
  CALL(NULL, ApplyQ(m, k, mat_Q, tau, t_mode, n, mat_A, row, col));
  return 0;
}

int CeedMatrixPseudoinverse(Ceed ceed, const CeedScalar *mat, CeedInt m, CeedInt n, CeedScalar *mat_pinv) {
  TRY(CheckTall(ceed, m, n));
  if (n) REQUIRE_POINTERS(ceed, mat, mat_pinv);
  CALL(ceed, Pseudoinverse(m, n, mat, mat_pinv));
  return 0;
}

int CeedSymmetricSchurDecomposition(Ceed ceed, CeedScalar *mat, CeedScalar *lambda, CeedInt n) {
  TRY(CheckEigenproblem(ceed, n));
  REQUIRE_POINTERS(ceed, mat, lambda);
  CALL(ceed, SymmetricEigenproblem(n, mat, mat, lambda));
  return 0;
}

int CeedSimultaneousDiagonalization(Ceed ceed, CeedScalar *mat_A, CeedScalar *mat_B, CeedScalar *mat_X,
                                    CeedScalar *lambda, CeedInt n) {
  TRY(CheckEigenproblem(ceed, n));
  REQUIRE_POINTERS(ceed, mat_A, mat_B, mat_X, lambda);
  CALL(ceed, DiagonalizeSimultaneously(n, mat_A, mat_B, mat_X, lambda));
  return 0;
}
