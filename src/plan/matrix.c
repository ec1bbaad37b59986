#include "plan/matrix.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "math/polynomial.h"

// How much larger than in the direct product the terms of a collocated derivative may be.
enum { MAX_CANCELLATION = 32 };

double LargestEntry(const CeedScalar *entries, CeedSize count) {
  double largest = 0;
  for (CeedSize i = 0; i < count; i++) largest = fmax(largest, fabs(entries[i]));
  return largest;
}

double InnerProduct(const double *a, const double *b, CeedSize length) {
  double sum = 0;
  for (CeedSize i = 0; i < length; i++) sum += a[i] * b[i];
  return sum;
}

double RemovePart(const double *unit, CeedSize length, double *vector) {
  const double part = InnerProduct(unit, vector, length);
  for (CeedSize i = 0; i < length; i++) vector[i] -= part * unit[i];
  return part;
}

bool MatrixIsFinite(const Matrix *matrix) {
  for (CeedSize i = 0; i < MatrixSize(matrix); i++)
    if (!isfinite(matrix->entries[i])) return false;
  return true;
}

static void FindStructure(Matrix *matrix) {
  if (!MatrixIsFinite(matrix)) return;
  const CeedSize count = MatrixSize(matrix);
  const double tolerance = ROUNDING * LargestEntry(matrix->entries, count);
  bool is_even = true, is_odd = true, is_identity = matrix->rows == matrix->columns;
  for (CeedSize i = 0; i < count && (is_even || is_odd || is_identity); i++) {
    const double entry = matrix->entries[i], mirrored = matrix->entries[count - 1 - i];
    is_even &= fabs(entry - mirrored) <= tolerance;
    is_odd &= fabs(entry + mirrored) <= tolerance;
    is_identity &= fabs(entry - (i % (matrix->columns + 1) == 0)) <= 10 * CEED_EPSILON;
  }
  matrix->symmetry = is_even ? SYMMETRY_EVEN : is_odd ? SYMMETRY_ODD : SYMMETRY_NONE;
  matrix->is_identity = is_identity;
}

int MatrixCreate(CeedInt rows, CeedInt columns, const CeedScalar *entries, Matrix *matrix) {
  *matrix = (Matrix){.rows = rows, .columns = columns};
  TRY(NEW(MatrixSize(matrix), &matrix->entries));
  if (!entries) return 0;
  memcpy(matrix->entries, entries, MatrixSize(matrix) * sizeof *entries);
  FindStructure(matrix);
  return 0;
}

void MatrixClear(Matrix *matrix) {
  free(matrix->entries);
  *matrix = (Matrix){0};
}

void SparseClear(Sparse *sparse) {
  free(sparse->starts);
  free(sparse->columns);
  free(sparse->entries);
  *sparse = (Sparse){0};
}

bool MatrixEquals(const Matrix *a, const Matrix *b) {
  return a->rows == b->rows && a->columns == b->columns &&
         (!MatrixSize(a) || !memcmp(a->entries, b->entries, MatrixSize(a) * sizeof *a->entries));
}

static bool Reproduces(const Matrix *collocated, const Matrix *interp, const Matrix *derivative) {
  const double scale = LargestEntry(derivative->entries, MatrixSize(derivative));
  for (CeedSize row = 0; row < interp->rows; row++)
    for (CeedSize column = 0; column < interp->columns; column++) {
      double residual = -derivative->entries[row * interp->columns + column], size = 0;
      for (CeedSize k = 0; k < interp->rows; k++) {
        const double term =
            (double)collocated->entries[row * interp->rows + k] * interp->entries[k * interp->columns + column];
        residual += term;
        size += fabs(term);
      }
      if (fabs(residual) > 2 * ROUNDING * scale || size > MAX_CANCELLATION * scale) return false;
    }
  return true;
}

int MatrixCollocate(const Matrix *interp, const Matrix *derivative, Matrix *collocated) {
  if (interp->rows < interp->columns || !MatrixIsFinite(interp) || !MatrixIsFinite(derivative)) return 0;
  TRY(MatrixCreate(interp->rows, interp->rows, interp->is_identity ? derivative->entries : NULL, collocated));
  if (interp->is_identity || !LargestEntry(derivative->entries, MatrixSize(derivative))) return 0;
  CeedScalar *entries = collocated->entries;
  const int status = CollocatedDerivative(interp->rows, interp->columns, interp->entries, derivative->entries, entries);
  if (status == CEED_ERROR_MAJOR) return status;
  if (!status && interp->symmetry == SYMMETRY_EVEN && derivative->symmetry == SYMMETRY_ODD)
    for (CeedSize i = 0, j = MatrixSize(collocated) - 1; i <= j; i++, j--) {
      const CeedScalar mean = (entries[i] - entries[j]) / 2;
      entries[i] = mean;
      entries[j] = -mean;
    }
  if (!status && MatrixIsFinite(collocated) && Reproduces(collocated, interp, derivative)) {
    FindStructure(collocated);
  } else {
    MatrixClear(collocated);
  }
  return 0;
}

CeedScalar MatrixHalf(const Matrix *matrix, CeedTransposeMode direction, CeedInt i, CeedInt j, bool is_of_difference) {
  const CeedInt last = (direction == CEED_TRANSPOSE ? matrix->rows : matrix->columns) - 1;
  const CeedScalar left = MatrixEntry(matrix, direction, i, j), right = MatrixEntry(matrix, direction, i, last - j);
  return (is_of_difference ? left - right : left + right) / 2;
}
