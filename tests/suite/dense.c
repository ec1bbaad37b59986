// The dense helpers and tensor contractions, by the identities that define them.
#include <math.h>

#include "spaces.h"

static CeedScalar *CopyOf(CeedSize count, const CeedScalar *values) {
  return memcpy(SCRATCH(CeedScalar, count), values, count * sizeof *values);
}

static CeedScalar *Transposed(CeedInt rows, CeedInt columns, const CeedScalar *matrix) {
  CeedScalar *result = SCRATCH(CeedScalar, rows * columns);
  for (CeedInt i = 0; i < rows * columns; i++) result[i % columns * rows + i / columns] = matrix[i];
  return result;
}

static CeedScalar *Product(CeedInt rows, CeedInt inner, CeedInt columns, const CeedScalar *left,
                           const CeedScalar *right) {
  CeedScalar *result = SCRATCH(CeedScalar, rows * columns);
  for (CeedInt i = 0; i < rows * columns; i++)
    for (CeedInt k = 0; k < inner; k++) result[i] += left[i / columns * inner + k] * right[k * columns + i % columns];
  return result;
}

// NULL gives the identity.
static CeedScalar *Diagonal(CeedInt size, const CeedScalar *entries) {
  CeedScalar *result = SCRATCH(CeedScalar, size * size);
  for (CeedInt i = 0; i < size; i++) result[i * size + i] = entries ? entries[i] : 1;
  return result;
}

// x^T a x
static CeedScalar *Congruent(CeedInt size, const CeedScalar *a, const CeedScalar *x) {
  return Product(size, size, size, Transposed(size, size, x), Product(size, size, size, a, x));
}

static void CheckArrays(CeedInt count, const CeedScalar *actual, const CeedScalar *expected) {
  for (CeedInt i = 0; i < count; i++) CHECK_NEAR(actual[i], expected[i], ROUNDING(100));
}

static void CheckQR(Ceed ceed, CeedInt m, CeedInt n, const CeedScalar *matrix) {
  CeedScalar *factors = CopyOf(m * n, matrix), *tau = SCRATCH(CeedScalar, n), *upper = SCRATCH(CeedScalar, m * n);
  OK(CeedQRFactorization(ceed, factors, tau, m, n));
  CHECK(m == 1 || factors[0] * matrix[0] <= 0);
  CHECK(m > n || tau[n - 1] == 0);
  for (CeedInt i = 0; i < m * n; i++) upper[i] = i / n <= i % n ? factors[i] : 0;

  CeedScalar *by_columns = Transposed(m, n, matrix);
  OK(CeedHouseholderApplyQ(by_columns, factors, tau, CEED_TRANSPOSE, m, n, n, 1, m));
  CheckArrays(m * n, by_columns, Transposed(m, n, upper));
  OK(CeedHouseholderApplyQ(upper, factors, tau, CEED_NOTRANSPOSE, m, n, n, n, 1));
  CheckArrays(m * n, upper, matrix);
  CeedScalar *q = Diagonal(m, NULL);
  OK(CeedHouseholderApplyQ(q, factors, tau, CEED_NOTRANSPOSE, m, m, n, m, 1));
  CheckArrays(m * m, Congruent(m, Diagonal(m, NULL), q), Diagonal(m, NULL));
}

TEST(QRReproducesTheMatrix) {
  CheckQR(ceed, 7, 4, RandomArray(28));
  CheckQR(ceed, 5, 5, RandomArray(25));
  CheckQR(ceed, 1, 1, RandomArray(1));
  CheckQR(ceed, 3, 3, Diagonal(3, NULL));
}

TEST(QRTakesAColumnOfZeros) { CheckQR(ceed, 3, 2, (const CeedScalar[]){0, 1, 0, 2, 0, 3}); }

TEST(QRStoresItsReflectors) {
  CeedScalar column[] = {3, 4}, tau;
  OK(CeedQRFactorization(ceed, column, &tau, 2, 1));
  CheckArrays(3, (const CeedScalar[]){column[0], column[1], tau}, (const CeedScalar[]){-5, 0.5, 1.6});
}

TEST(PseudoinverseIsTheLeastSquaresInverse) {
  const CeedScalar *matrix = RandomArray(8 * 3);
  CeedScalar inverse[3 * 8];
  OK(CeedMatrixPseudoinverse(ceed, matrix, 8, 3, inverse));
  CheckArrays(9, Product(3, 8, 3, inverse, matrix), Diagonal(3, NULL));
  const CeedScalar *projector = Product(8, 3, 8, matrix, inverse);
  CheckArrays(64, projector, Transposed(8, 8, projector));
}

static CeedScalar *RandomSymmetric(CeedInt size, CeedScalar shift) {
  CeedScalar *matrix = RandomArray(size * size);
  for (CeedInt i = 0; i < size; i++) {
    for (CeedInt j = 0; j < i; j++) matrix[i * size + j] = matrix[j * size + i];
    matrix[i * size + i] += shift;
  }
  return matrix;
}

static void CheckEigenvectors(Ceed ceed, CeedInt size, const CeedScalar *matrix) {
  CeedScalar *vectors = CopyOf(size * size, matrix), *values = SCRATCH(CeedScalar, size);
  OK(CeedSymmetricSchurDecomposition(ceed, vectors, values, size));
  CheckArrays(size * size, Congruent(size, Diagonal(size, NULL), vectors), Diagonal(size, NULL));
  CheckArrays(size * size, Congruent(size, matrix, vectors), Diagonal(size, values));
}

TEST(EigenvectorsAreOrthonormal) {
  for (CeedInt size = 2; size <= 17; size += 5) CheckEigenvectors(ceed, size, RandomSymmetric(size, 0));
}

TEST(EigenvaluesMayRepeatOrVanish) {
  CheckEigenvectors(ceed, 3, (const CeedScalar[]){1, 1, 1, 1, 1, 1, 1, 1, 1});
  CheckEigenvectors(ceed, 2, (const CeedScalar[]){0, 1, 1, 0});
  CheckEigenvectors(ceed, 4, Diagonal(4, NULL));
  CheckEigenvectors(ceed, 4, SCRATCH(CeedScalar, 16));
}

// Of rank one, nearly diagonal with close pairs, graded, and a path whose diagonal is zero.
TEST(HardEigenproblemsConverge) {
  enum { SIZE = 21 };
  for (int kind = 0; kind < 4; kind++) {
    CeedScalar *matrix = SCRATCH(CeedScalar, SIZE * SIZE);
    for (int i = 0; i < SIZE; i++)
      for (int j = 0; j < SIZE; j++) {
        const double next = i - j == 1 || j - i == 1, entries[] = {1.0 / SIZE, (next + (i == j) * fabs(i - 10.0)) / 10,
                                                                   pow(0.1, i + j) / (1 + i + j), next};
        matrix[i * SIZE + j] = entries[kind];
      }
    CheckEigenvectors(ceed, SIZE, matrix);
  }
}

TEST(TwoMatricesAreDiagonalizedAtOnce) {
  for (CeedInt size = 2; size <= 12; size += 5) {
    const CeedInt count = size * size;
    const CeedScalar *a = RandomSymmetric(size, 0), *b = RandomSymmetric(size, size + 1);
    CeedScalar *a_copy = CopyOf(count, a), *b_copy = CopyOf(count, b), *x = SCRATCH(CeedScalar, count),
               *values = SCRATCH(CeedScalar, size);
    OK(CeedSimultaneousDiagonalization(ceed, a_copy, b_copy, x, values, size));
    CheckArrays(count, a_copy, a);
    CheckArrays(count, b_copy, b);
    CheckArrays(count, Congruent(size, b, x), Diagonal(size, NULL));
    CheckArrays(count, Congruent(size, a, x), Diagonal(size, values));
    for (CeedInt i = 1; i < size; i++) CHECK(fabs(values[i - 1]) <= fabs(values[i]));
  }
}

TEST(UnsuitableMatricesAreRefused) {
  CeedScalar dependent[] = {1, 2, 2, 4, 3, 6}, indefinite[] = {1, 2, 2, 1}, result[6], values[3];
  REFUSED(CeedQRFactorization(ceed, dependent, values, 2, 3), CEED_ERROR_UNSUPPORTED, "columns (3) than rows (2)");
  REFUSED(CeedQRFactorization(ceed, dependent, values, 2, -1), CEED_ERROR_DIMENSION, "-1 columns");
  REFUSED(CeedMatrixPseudoinverse(ceed, dependent, 2, 3, result), CEED_ERROR_UNSUPPORTED, "columns (3) than rows (2)");
  REFUSED(CeedMatrixPseudoinverse(ceed, dependent, 3, 2, result), CEED_ERROR_UNSUPPORTED, "rank deficient");
  REFUSED(CeedSymmetricSchurDecomposition(ceed, indefinite, values, 1), CEED_ERROR_UNSUPPORTED, "at least 2");
  REFUSED(CeedSimultaneousDiagonalization(ceed, indefinite, indefinite, result, values, 1), CEED_ERROR_UNSUPPORTED,
          "at least 2");
  REFUSED(CeedSimultaneousDiagonalization(ceed, indefinite, indefinite, result, values, 2), CEED_ERROR_UNSUPPORTED,
          "not positive definite");
}

enum { A = 2, B = 3, C = 4, D = 2, J = 5 };

TEST(ContractionMultipliesTheMiddleAxis) {
  CeedTensorContract contract;
  OK(CeedTensorContractCreate(ceed, &contract));
  const CeedScalar *t = RandomArray(J * B), *u = RandomArray(A * B * C);
  CeedScalar *v = RandomArray(A * J * C);
  OK(CeedTensorContractApply(contract, A, B, C, J, t, CEED_NOTRANSPOSE, 0, u, v));
  for (int a = 0; a < A; a++) CheckArrays(J * C, v + a * J * C, Product(J, B, C, t, u + a * B * C));
  CeedScalar *doubled = CopyOf(A * J * C, v);
  OK(CeedTensorContractApply(contract, A, B, C, J, Transposed(J, B, t), CEED_TRANSPOSE, 1, u, doubled));
  for (int i = 0; i < A * J * C; i++) CHECK_NEAR(doubled[i], 2 * v[i], ROUNDING(20));
  REFUSED(CeedTensorContractApply(contract, A, -1, C, J, t, CEED_NOTRANSPOSE, 0, u, v), CEED_ERROR_DIMENSION, "B = -1");
  OK(CeedTensorContractDestroy(&contract));
}

TEST(StridedContractionHasAnAdjoint) {
  CeedTensorContract contract;
  OK(CeedTensorContractCreate(ceed, &contract));
  const CeedScalar *t = RandomArray(D * J * B), *u = RandomArray(A * B * C), *w = RandomArray(D * A * J * C);
  CeedScalar *v = RandomArray(D * A * J * C), *back = RandomArray(A * B * C);
  OK(CeedTensorContractStridedApply(contract, A, B, C, D, J, t, CEED_NOTRANSPOSE, 0, u, v));
  for (int i = 0; i < D * A; i++)
    CheckArrays(J * C, v + i * J * C, Product(J, B, C, t + i / A * J * B, u + i % A * B * C));
  for (int add = 0; add < 2; add++) {
    OK(CeedTensorContractStridedApply(contract, A, B, C, D, J, t, CEED_TRANSPOSE, add, w, back));
    CHECK_NEAR(*Product(1, A * B * C, 1, u, back), (1 + add) * *Product(1, D * A * J * C, 1, v, w), ROUNDING(200));
  }
  OK(CeedTensorContractDestroy(&contract));
}

TEST(ContractionReferences) {
  CeedTensorContract first, second = NULL;
  OK(CeedTensorContractCreate(ceed, &first));
  OK(CeedTensorContractReferenceCopy(first, &second));
  OK(CeedTensorContractDestroy(&first));
  CHECK(!first);
  first = second;
  OK(CeedTensorContractReference(first));
  OK(CeedObjectDestroy((CeedObject *)&first));
  Ceed owner;
  OK(CeedTensorContractGetCeed(second, &owner));
  CHECK(owner == ceed);
  OK(CeedDestroy(&owner));
  CHECK_PRINTS(CeedObjectView((CeedObject)second, stream), "");
  OK(CeedTensorContractDestroy(&second));
}
