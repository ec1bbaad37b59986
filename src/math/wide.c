// Householder QR and least squares in extended precision.
#include "math/wide.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

Wide *Widen(size_t count, const CeedScalar *values) {
  Wide *copy = AllocateZeroed(count, sizeof *copy);
  for (size_t i = 0; copy && i < count; i++) copy[i] = values[i];
  return copy;
}

void Narrow(size_t count, const Wide *values, CeedScalar *result) {
  for (size_t i = 0; i < count; i++) result[i] = (CeedScalar)values[i];
}

static Wide Length(CeedSize count, const Wide *x, CeedSize stride) {
  Wide sum = 0;
  for (CeedSize i = 0; i < count; i++) sum += x[i * stride] * x[i * stride];
  return sqrtl(sum);
}

// x -= tau v (v . x), where the first entry of v is taken to be 1.
static void Reflect(CeedSize count, const Wide *v, CeedSize v_stride, Wide tau, Wide *x, CeedSize x_stride) {
  Wide dot = x[0];
  for (CeedSize i = 1; i < count; i++) dot += v[i * v_stride] * x[i * x_stride];
  dot *= tau;
  x[0] -= dot;
  for (CeedSize i = 1; i < count; i++) x[i * x_stride] -= dot * v[i * v_stride];
}

void WideFactorQR(CeedSize rows, CeedSize columns, Wide *matrix, Wide *tau) {
  for (CeedSize k = 0; k < columns; k++) {
    Wide *v = matrix + k * columns + k;
    const CeedSize count = rows - k;
    const Wide length = Length(count, v, columns);
    tau[k] = 0;
    if (count == 1 || length == 0) continue;

    const Wide diagonal = -copysignl(length, v[0]);
    tau[k] = (diagonal - v[0]) / diagonal;
    for (CeedSize i = 1; i < count; i++) v[i * columns] /= v[0] - diagonal;
    v[0] = diagonal;
    for (CeedSize j = 1; j < columns - k; j++) Reflect(count, v, columns, tau[k], v + j, columns);
  }
}

void WideApplyQ(CeedSize rows, CeedSize num_reflectors, const Wide *factors, const Wide *tau, CeedTransposeMode mode,
                CeedSize columns, Wide *target, CeedSize row_stride, CeedSize column_stride) {
  for (CeedSize step = 0; step < num_reflectors; step++) {
    const CeedSize k = mode == CEED_TRANSPOSE ? step : num_reflectors - 1 - step;
    for (CeedSize j = 0; j < columns; j++)
      Reflect(rows - k, factors + k * num_reflectors + k, num_reflectors, tau[k],
              target + k * row_stride + j * column_stride, row_stride);
  }
}

// A column depends on those before it if all that it adds to them is the rounding of its own entries.
static int CheckRank(CeedSize columns, const Wide *factors) {
  for (CeedSize k = 0; k < columns; k++) {
    if (fabsl(factors[k * columns + k]) <= 8 * CEED_EPSILON * Length(k + 1, factors + k, columns))
      return FAIL(CEED_ERROR_UNSUPPORTED, "Matrix is rank deficient: column %td depends on those before it", k);
  }
  return 0;
}

static void BackSubstitute(CeedSize size, const Wide *upper, CeedSize num_right, Wide *right) {
  for (CeedSize i = size - 1; i >= 0; i--) {
    for (CeedSize j = 0; j < num_right; j++) {
      Wide sum = right[i * num_right + j];
      for (CeedSize k = i + 1; k < size; k++) sum -= upper[i * size + k] * right[k * num_right + j];
      right[i * num_right + j] = sum / upper[i * size + i];
    }
  }
}

int WideSolve(CeedSize rows, CeedSize columns, Wide *matrix, CeedSize num_right, Wide *right) {
  if (columns > rows)
    return FAIL(CEED_ERROR_UNSUPPORTED, "Matrix is rank deficient: it has %td columns but only %td rows", columns,
                rows);
  Wide *tau;
  TRY(NEW(columns, &tau));
  WideFactorQR(rows, columns, matrix, tau);
  const int status = CheckRank(columns, matrix);
  if (!status) {
    WideApplyQ(rows, columns, matrix, tau, CEED_TRANSPOSE, num_right, right, num_right, 1);
    BackSubstitute(columns, matrix, num_right, right);
  }
  free(tau);
  return status;
}

int WidePseudoinverse(CeedSize rows, CeedSize columns, const CeedScalar *matrix, Wide **inverse) {
  Wide *factors = Widen(rows * columns, matrix), *identity = NULL;
  int status = factors ? NEW(rows * rows, &identity) : CEED_ERROR_MAJOR;
  if (!status) {
    for (CeedSize i = 0; i < rows; i++) identity[i * rows + i] = 1;
    status = WideSolve(rows, columns, factors, rows, identity);
  }
  free(factors);
  if (status) free(identity);
  *inverse = status ? NULL : identity;
  return status;
}
