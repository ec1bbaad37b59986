// Factorisations, which are done in extended precision, and products.
#include "math/dense.h"

#include <stdlib.h>

#include "base/memory.h"
#include "math/wide.h"

int FactorQR(CeedInt rows, CeedInt columns, CeedScalar *matrix, CeedScalar *tau) {
  const size_t count = (size_t)rows * columns;
  Wide *factors = Widen(count, matrix), *wide_tau = NULL;
  const int status = factors ? NEW(columns, &wide_tau) : CEED_ERROR_MAJOR;
  if (!status) {
    WideFactorQR(rows, columns, factors, wide_tau);
    Narrow(count, factors, matrix);
    Narrow(columns, wide_tau, tau);
  }
  free(factors);
  free(wide_tau);
  return status;
}

int ApplyQ(CeedInt rows, CeedInt num_reflectors, const CeedScalar *factors, const CeedScalar *tau,
           CeedTransposeMode mode, CeedInt columns, CeedScalar *target, CeedInt row_stride, CeedInt column_stride) {
  Wide *wide_factors = Widen((size_t)rows * num_reflectors, factors), *wide_tau = Widen(num_reflectors, tau);
  Wide *column = NULL;
  const int status = wide_factors && wide_tau ? NEW(rows, &column) : CEED_ERROR_MAJOR;
  for (CeedSize j = 0; !status && j < columns; j++) {
    for (CeedSize i = 0; i < rows; i++) column[i] = target[i * row_stride + j * column_stride];
    WideApplyQ(rows, num_reflectors, wide_factors, wide_tau, mode, 1, column, 1, 0);
    for (CeedSize i = 0; i < rows; i++) target[i * row_stride + j * column_stride] = (CeedScalar)column[i];
  }
  free(wide_factors);
  free(wide_tau);
  free(column);
  return status;
}

int Pseudoinverse(CeedInt rows, CeedInt columns, const CeedScalar *matrix, CeedScalar *inverse) {
  Wide *wide_inverse;
  TRY(WidePseudoinverse(rows, columns, matrix, &wide_inverse));
  Narrow((size_t)columns * rows, wide_inverse, inverse);
  free(wide_inverse);
  return 0;
}

int LeastSquares(CeedInt rows, CeedInt columns, const CeedScalar *matrix, CeedInt num_right, const CeedScalar *right,
                 CeedScalar *solution) {
  Wide *factors = Widen((size_t)rows * columns, matrix), *wide_right = Widen((size_t)rows * num_right, right);
  const int status =
      factors && wide_right ? WideSolve(rows, columns, factors, num_right, wide_right) : CEED_ERROR_MAJOR;
  if (!status) Narrow((size_t)columns * num_right, wide_right, solution);
  free(factors);
  free(wide_right);
  return status;
}

void ContractAxis(CeedSize before, CeedSize from, CeedSize to, CeedSize after, const CeedScalar *matrix,
                  CeedTransposeMode mode, bool is_added, const CeedScalar *u, CeedScalar *v) {
  const CeedSize to_stride = mode == CEED_TRANSPOSE ? 1 : from, from_stride = mode == CEED_TRANSPOSE ? to : 1;
  for (CeedSize a = 0; a < before; a++) {
    for (CeedSize j = 0; j < to; j++) {
      CeedScalar *out = v + (a * to + j) * after;
      for (CeedSize c = 0; !is_added && c < after; c++) out[c] = 0;
      for (CeedSize b = 0; b < from; b++) {
        const CeedScalar entry = matrix[j * to_stride + b * from_stride], *in = u + (a * from + b) * after;
        for (CeedSize c = 0; c < after; c++) out[c] += entry * in[c];
      }
    }
  }
}
