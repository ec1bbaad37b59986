// Finds the structure in a basis's matrices. Nothing is assumed: a user's matrices may have none.
#include "plan/basis.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "math/polynomial.h"

// Relative to a matrix's largest entry: what an application's own construction of it may have rounded.
#define ROUNDING (32 * CEED_EPSILON)
// How much larger than in the direct product the terms of a collocated derivative may be.
enum { MAX_CANCELLATION = 32 };

static CeedSize Count(const Matrix *matrix) { return (CeedSize)matrix->rows * matrix->columns; }

static double Largest(const CeedScalar *entries, CeedSize count) {
  double largest = 0;
  for (CeedSize i = 0; i < count; i++) largest = fmax(largest, fabs(entries[i]));
  return largest;
}

static bool IsFinite(const Matrix *matrix) {
  for (CeedSize i = 0; i < Count(matrix); i++)
    if (!isfinite(matrix->entries[i])) return false;
  return true;
}

static void FindStructure(Matrix *matrix) {
  if (!IsFinite(matrix)) return;
  const CeedSize count = Count(matrix);
  const double tolerance = ROUNDING * Largest(matrix->entries, count);
  bool is_even = true, is_odd = true, is_identity = matrix->rows == matrix->columns;
  for (CeedSize i = 0; i < count; i++) {
    const double entry = matrix->entries[i], mirrored = matrix->entries[count - 1 - i];
    is_even &= fabs(entry - mirrored) <= tolerance;
    is_odd &= fabs(entry + mirrored) <= tolerance;
    is_identity &= fabs(entry - (i % (matrix->columns + 1) == 0)) <= 10 * CEED_EPSILON;
  }
  matrix->symmetry = is_even ? SYMMETRY_EVEN : is_odd ? SYMMETRY_ODD : SYMMETRY_NONE;
  matrix->is_identity = is_identity;
}

static int CopyOrZero(CeedSize count, const CeedScalar *values, CeedScalar **copy) {
  TRY(NEW(count, copy));
  if (values) memcpy(*copy, values, count * sizeof *values);
  return 0;
}

static int CreateMatrix(CeedInt rows, CeedInt columns, const CeedScalar *entries, Matrix *matrix) {
  *matrix = (Matrix){.rows = rows, .columns = columns};
  TRY(CopyOrZero(Count(matrix), entries, &matrix->entries));
  if (entries) FindStructure(matrix);
  return 0;
}

static void ClearMatrix(Matrix *matrix) {
  free(matrix->entries);
  *matrix = (Matrix){0};
}

static bool ReproducesDerivative(const Basis *basis) {
  const Matrix *slope = &basis->collocated, *interp = &basis->interp;
  const double scale = Largest(basis->derivative.entries, Count(&basis->derivative));
  for (CeedSize row = 0; row < interp->rows; row++)
    for (CeedSize column = 0; column < interp->columns; column++) {
      double residual = -basis->derivative.entries[row * interp->columns + column], size = 0;
      for (CeedSize k = 0; k < interp->rows; k++) {
        const double term =
            (double)slope->entries[row * slope->columns + k] * interp->entries[k * interp->columns + column];
        residual += term;
        size += fabs(term);
      }
      if (fabs(residual) > 2 * ROUNDING * scale || size > MAX_CANCELLATION * scale) return false;
    }
  return true;
}

static int FindCollocated(Basis *basis) {
  const Matrix *interp = &basis->interp;
  Matrix *slope = &basis->collocated;
  if (interp->rows < interp->columns) return 0;
  TRY(CreateMatrix(interp->rows, interp->rows, interp->is_identity ? basis->derivative.entries : NULL, slope));
  if (interp->is_identity) return 0;
  const int status =
      CollocatedDerivative(interp->rows, interp->columns, interp->entries, basis->derivative.entries, slope->entries);
  if (status == CEED_ERROR_MAJOR) return status;
  if (!status && interp->symmetry == SYMMETRY_EVEN && basis->derivative.symmetry == SYMMETRY_ODD)
    for (CeedSize i = 0, j = Count(slope) - 1; i <= j; i++, j--) {
      const CeedScalar mean = (slope->entries[i] - slope->entries[j]) / 2;
      slope->entries[i] = mean;
      slope->entries[j] = -mean;
    }
  if (!status && IsFinite(slope) && ReproducesDerivative(basis)) {
    FindStructure(slope);
  } else {
    ClearMatrix(slope);
  }
  return 0;
}

static int FindChebyshev(const CeedScalar *places, Basis *basis) {
  const Matrix *interp = &basis->interp;
  Matrix *series = &basis->chebyshev;
  if (!places && interp->rows > 1) return 0;
  TRY(CreateMatrix(interp->rows, interp->columns, NULL, series));
  const int status = ChebyshevCoefficients(interp->rows, interp->columns, places ? places : &(CeedScalar){0},
                                           interp->entries, series->entries);
  if (status) {
    ClearMatrix(series);
    return status == CEED_ERROR_MAJOR ? status : 0;
  }
  // Polynomials of a lower degree than the points could carry leave only rounding in the last rows.
  const double tolerance = ROUNDING * Largest(series->entries, Count(series));
  while (series->rows > series->columns &&
         Largest(series->entries + Count(series) - series->columns, series->columns) <= tolerance)
    series->rows--;
  return 0;
}

static int CopyArrays(CeedInt nodes, CeedInt points, CeedInt num_values, CeedInt num_derivatives,
                      const CeedScalar *interp, const CeedScalar *derivative, const CeedScalar *weights, Basis *basis) {
  TRY(CreateMatrix(num_values * points, nodes, interp, &basis->interp));
  TRY(CreateMatrix(num_derivatives * points, nodes, derivative, &basis->derivative));
  return CopyOrZero(points, weights, &basis->weights);
}

int BasisCreateTensor(CeedInt dim, CeedInt nodes_1d, CeedInt points_1d, const CeedScalar *interp,
                      const CeedScalar *derivative, const CeedScalar *places, const CeedScalar *weights, Basis *basis) {
  *basis =
      (Basis){.is_tensor = true, .dim = dim, .num_nodes = 1, .num_points = 1, .num_values = 1, .num_derivatives = dim};
  for (CeedInt axis = 0; axis < dim; axis++) {
    basis->num_nodes *= nodes_1d;
    basis->num_points *= points_1d;
  }
  int status = CopyArrays(nodes_1d, points_1d, 1, 1, interp, derivative, weights, basis);
  if (!status && IsFinite(&basis->interp) && IsFinite(&basis->derivative)) status = FindCollocated(basis);
  if (!status && IsFinite(&basis->interp)) status = FindChebyshev(places, basis);
  if (status) BasisClear(basis);
  return status;
}

int BasisCreateDense(CeedInt dim, CeedInt num_nodes, CeedInt num_points, CeedInt num_values, CeedInt num_derivatives,
                     const CeedScalar *interp, const CeedScalar *derivative, const CeedScalar *weights, Basis *basis) {
  *basis = (Basis){.dim = dim,
                   .num_nodes = num_nodes,
                   .num_points = num_points,
                   .num_values = num_values,
                   .num_derivatives = num_derivatives};
  const int status = CopyArrays(num_nodes, num_points, num_values, num_derivatives, interp, derivative, weights, basis);
  if (status) BasisClear(basis);
  return status;
}

void BasisClear(Basis *basis) {
  ClearMatrix(&basis->interp);
  ClearMatrix(&basis->derivative);
  ClearMatrix(&basis->collocated);
  ClearMatrix(&basis->chebyshev);
  free(basis->weights);
  *basis = (Basis){0};
}

static bool MatrixEquals(const Matrix *a, const Matrix *b) {
  return a->rows == b->rows && a->columns == b->columns &&
         (!Count(a) || !memcmp(a->entries, b->entries, Count(a) * sizeof *a->entries));
}

bool BasisEquals(const Basis *a, const Basis *b) {
  return a == b || (a && b && a->is_tensor == b->is_tensor && a->dim == b->dim && a->num_points == b->num_points &&
                    MatrixEquals(&a->interp, &b->interp) && MatrixEquals(&a->derivative, &b->derivative) &&
                    MatrixEquals(&a->chebyshev, &b->chebyshev));
}

CeedScalar BasisWeight(const Basis *basis, CeedInt point) {
  if (!basis->is_tensor) return basis->weights[point];
  CeedScalar weight = 1;
  for (CeedInt axis = 0; axis < basis->dim; axis++, point /= basis->interp.rows)
    weight *= basis->weights[point % basis->interp.rows];
  return weight;
}

CeedScalar BasisEntry(const Basis *basis, bool is_derivative, CeedInt direction, CeedInt point, CeedInt node) {
  const CeedInt rows = basis->interp.rows, columns = basis->interp.columns;
  if (!basis->is_tensor) {
    const Matrix *matrix = is_derivative ? &basis->derivative : &basis->interp;
    return matrix->entries[((CeedSize)direction * basis->num_points + point) * columns + node];
  }
  CeedScalar entry = 1;
  for (CeedInt axis = 0; axis < basis->dim; axis++, point /= rows, node /= columns) {
    const Matrix *matrix = is_derivative && axis == direction ? &basis->derivative : &basis->interp;
    entry *= matrix->entries[(CeedSize)(point % rows) * columns + node % columns];
  }
  return entry;
}

// The series of one node's polynomial, or its derivative, at x.
static CeedScalar EvaluateSeries(const Matrix *series, CeedInt node, bool is_derivative, double x) {
  double sum = 0, value = 1, previous_value = x, slope = 0, previous_slope = 1;  // T_0, and T_-1 = T_1
  for (CeedSize k = 0; k < series->rows; k++) {
    sum += series->entries[k * series->columns + node] * (is_derivative ? slope : value);
    const double next_value = 2 * x * value - previous_value, next_slope = 2 * value + 2 * x * slope - previous_slope;
    previous_value = value, previous_slope = slope;
    value = next_value, slope = next_slope;
  }
  return (CeedScalar)sum;
}

CeedScalar BasisEntryAt(const Basis *basis, bool is_derivative, CeedInt direction, const CeedScalar *place,
                        CeedSize axis_stride, CeedInt node) {
  const Matrix *series = &basis->chebyshev;
  CeedScalar entry = 1;
  for (CeedSize axis = 0; axis < basis->dim; axis++, node /= series->columns)
    entry *=
        EvaluateSeries(series, node % series->columns, is_derivative && axis == direction, place[axis * axis_stride]);
  return entry;
}
