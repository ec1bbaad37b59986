// Dense algebra in extended precision, so that results are rounded once. Matrices are row-major.
#pragma once

#include <ceed/types.h>
#include <stddef.h>

typedef long double Wide;

// A copy for the caller to free, or NULL if memory ran out.
Wide *Widen(size_t count, const CeedScalar *values);
void Narrow(size_t count, const Wide *values, CeedScalar *result);

// As FactorQR and ApplyQ in dense.h.
void WideFactorQR(CeedSize rows, CeedSize columns, Wide *matrix, Wide *tau);
void WideApplyQ(CeedSize rows, CeedSize num_reflectors, const Wide *factors, const Wide *tau, CeedTransposeMode mode,
                CeedSize columns, Wide *target, CeedSize row_stride, CeedSize column_stride);
// Replaces the first `columns` rows of `right` (rows x num_right) by the least-squares solution, and destroys `matrix`.
// CEED_ERROR_UNSUPPORTED unless the columns of `matrix` are independent.
int WideSolve(CeedSize rows, CeedSize columns, Wide *matrix, CeedSize num_right, Wide *right);
// Gives rows x rows entries for the caller to free, of which the first `columns` rows are the pseudoinverse.
int WidePseudoinverse(CeedSize rows, CeedSize columns, const CeedScalar *matrix, Wide **inverse);
