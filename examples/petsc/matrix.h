// Algebra of 3 x 3 matrices, for QFunctions. They are passed by value, and stay in registers once inlined.
#ifndef MATRIX_H
#define MATRIX_H

#include <ceed/types.h>

typedef struct {
  CeedScalar at[3][3];
} Matrix;

// Point q of a field of Q points. For a gradient, the row is the component and the column the direction.
CEED_QFUNCTION_HELPER Matrix Load(const CeedScalar *field, CeedInt Q, CeedInt q) {
  Matrix A;
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++) A.at[i][j] = field[(3 * j + i) * Q + q];
  return A;
}

CEED_QFUNCTION_HELPER void Store(Matrix A, CeedScalar *field, CeedInt Q, CeedInt q) {
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++) field[(3 * j + i) * Q + q] = A.at[i][j];
}

CEED_QFUNCTION_HELPER Matrix Transpose(Matrix A) {
  Matrix B;
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++) B.at[i][j] = A.at[j][i];
  return B;
}

CEED_QFUNCTION_HELPER Matrix Product(Matrix A, Matrix B) {
  Matrix C;
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      C.at[i][j] = A.at[i][0] * B.at[0][j] + A.at[i][1] * B.at[1][j] + A.at[i][2] * B.at[2][j];
  return C;
}

// a A
CEED_QFUNCTION_HELPER Matrix Scale(CeedScalar a, Matrix A) {
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++) A.at[i][j] *= a;
  return A;
}

// a A + b B
CEED_QFUNCTION_HELPER Matrix Combine(CeedScalar a, Matrix A, CeedScalar b, Matrix B) {
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++) A.at[i][j] = a * A.at[i][j] + b * B.at[i][j];
  return A;
}

// A + a I
CEED_QFUNCTION_HELPER Matrix Shift(Matrix A, CeedScalar a) {
  for (int i = 0; i < 3; i++) A.at[i][i] += a;
  return A;
}

CEED_QFUNCTION_HELPER CeedScalar Dot(const CeedScalar a[3], const CeedScalar b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

CEED_QFUNCTION_HELPER CeedScalar Trace(Matrix A) { return A.at[0][0] + A.at[1][1] + A.at[2][2]; }

CEED_QFUNCTION_HELPER Matrix Cofactors(Matrix A) {
  Matrix C;
  for (int i = 0; i < 3; i++) {
    const CeedScalar *a = A.at[(i + 1) % 3], *b = A.at[(i + 2) % 3];
    for (int j = 0; j < 3; j++) C.at[i][j] = a[(j + 1) % 3] * b[(j + 2) % 3] - a[(j + 2) % 3] * b[(j + 1) % 3];
  }
  return C;
}

CEED_QFUNCTION_HELPER CeedScalar Determinant(Matrix A) {
  const Matrix C = Cofactors(A);
  return Dot(A.at[0], C.at[0]);
}

CEED_QFUNCTION_HELPER Matrix Inverse(Matrix A) { return Scale(1 / Determinant(A), Transpose(Cofactors(A))); }

#endif
