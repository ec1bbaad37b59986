#include "plan/basis.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "math/polynomial.h"

static int FindChebyshev(const CeedScalar *places, Basis *basis) {
  const Matrix *interp = &basis->interp;
  Matrix *series = &basis->chebyshev;
  if (!places && interp->rows > 1) return 0;
  TRY(MatrixCreate(interp->rows, interp->columns, NULL, series));
  const int status = ChebyshevCoefficients(interp->rows, interp->columns, places ? places : &(CeedScalar){0},
                                           interp->entries, series->entries);
  if (status) {
    MatrixClear(series);
    return status == CEED_ERROR_MAJOR ? status : 0;
  }
  // Polynomials of a lower degree than the points could carry leave only rounding in the last rows.
  const double tolerance = ROUNDING * LargestEntry(series->entries, MatrixSize(series));
  while (series->rows > series->columns &&
         LargestEntry(series->entries + MatrixSize(series) - series->columns, series->columns) <= tolerance)
    series->rows--;
  return 0;
}

static int CopyArrays(CeedInt nodes, CeedInt points, CeedInt num_values, CeedInt num_derivatives,
                      const CeedScalar *interp, const CeedScalar *derivative, const CeedScalar *weights, Basis *basis) {
  TRY(MatrixCreate(num_values * points, nodes, interp, &basis->interp));
  TRY(MatrixCreate(num_derivatives * points, nodes, derivative, &basis->derivative));
  TRY(NEW(points, &basis->weights));
  if (weights) memcpy(basis->weights, weights, points * sizeof *weights);
  return 0;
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
  if (!status) status = MatrixCollocate(&basis->interp, &basis->derivative, &basis->collocated);
  if (!status && MatrixIsFinite(&basis->interp)) status = FindChebyshev(places, basis);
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

void SkeletonClear(Skeleton *skeleton) {
  MatrixClear(&skeleton->anchored);
  MatrixClear(&skeleton->spread);
  free(skeleton->points);
  *skeleton = (Skeleton){0};
}

void FactorsDropFamilies(Factors *factors) {
  for (; factors->num_families; factors->num_families--) {
    SparseClear(&factors->families[factors->num_families - 1].nodes);
    SparseClear(&factors->families[factors->num_families - 1].points);
  }
  while (factors->num_matrices) MatrixClear(&factors->matrices[--factors->num_matrices]);
}

void FactorsDestroy(Factors *factors) {
  if (!factors) return;
  FactorsDropFamilies(factors);
  for (int i = 0; i < 4; i++) SparseClear(&factors->sparse[i / 2][i % 2]);
  for (int i = 0; i < 2; i++) SkeletonClear(&factors->skeletons[i]);
  free(factors);
}

void BasisClear(Basis *basis) {
  FactorsDestroy(basis->factors);
  MatrixClear(&basis->interp);
  MatrixClear(&basis->derivative);
  MatrixClear(&basis->collocated);
  MatrixClear(&basis->chebyshev);
  free(basis->weights);
  *basis = (Basis){0};
}

Family TensorFamily(const Basis *basis) {
  Family family = {.dim = basis->dim};
  for (int axis = 0; axis < basis->dim; axis++) {
    family.interp[axis] = &basis->interp;
    family.derivative[axis] = &basis->derivative;
    family.collocated[axis] = basis->collocated.entries ? &basis->collocated : NULL;
    family.directions[axis] = axis;
  }
  return family;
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
