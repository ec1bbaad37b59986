// Numbers and small dense matrices, in double precision whatever CeedScalar is.
#pragma once

// Unlike fmin and fmax, these are never calls.
static inline double Lesser(double a, double b) { return a < b ? a : b; }
static inline double Greater(double a, double b) { return a > b ? a : b; }

// The determinant of the leading dim x dim part, for dim 2 or 3.
static inline double Determinant(int dim, double m[3][3]) {
  const double minor = m[0][0] * m[1][1] - m[0][1] * m[1][0];
  if (dim == 2) return minor;
  return m[2][0] * (m[0][1] * m[1][2] - m[0][2] * m[1][1]) + m[2][1] * (m[0][2] * m[1][0] - m[0][0] * m[1][2]) +
         m[2][2] * minor;
}

// A new array with the inverse of a row-major n x n matrix, which is overwritten.
double *Invert(int n, double *matrix);
