// Gauss-Jordan elimination with partial pivoting.
#include "base/dense.h"

#include <math.h>

#include "base/runtime.h"

static void SwapRows(int n, double *matrix, int a, int b) {
  for (int j = 0; j < n; j++) {
    const double held = matrix[a * n + j];
    matrix[a * n + j] = matrix[b * n + j];
    matrix[b * n + j] = held;
  }
}

double *Invert(int n, double *matrix) {
  double *inverse = Allocate((size_t)n * n, sizeof *inverse);
  for (int i = 0; i < n; i++) inverse[i * n + i] = 1;
  for (int k = 0; k < n; k++) {
    int pivot = k;
    for (int i = k + 1; i < n; i++)
      if (fabs(matrix[i * n + k]) > fabs(matrix[pivot * n + k])) pivot = i;
    SwapRows(n, matrix, k, pivot);
    SwapRows(n, inverse, k, pivot);
    for (int i = 0; i < n; i++) {
      if (i == k) continue;
      const double factor = matrix[i * n + k] / matrix[k * n + k];
      for (int j = k; j < n; j++) matrix[i * n + j] -= factor * matrix[k * n + j];
      for (int j = 0; j < n; j++) inverse[i * n + j] -= factor * inverse[k * n + j];
    }
  }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) inverse[i * n + j] /= matrix[i * n + i];
  return inverse;
}
