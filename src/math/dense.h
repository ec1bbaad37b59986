// Small dense linear algebra on row-major host arrays. A call that fails leaves its outputs alone.
#pragma once

#include <ceed/types.h>
#include <stdbool.h>

// In place, for rows >= columns: R above, and below it the reflectors I - tau v v^T, each without its leading 1.
int FactorQR(CeedInt rows, CeedInt columns, CeedScalar *matrix, CeedScalar *tau);
// Multiplies `target` (rows x columns) by the Q of a rows x num_reflectors factorisation, or by its transpose.
int ApplyQ(CeedInt rows, CeedInt num_reflectors, const CeedScalar *factors, const CeedScalar *tau,
           CeedTransposeMode mode, CeedInt columns, CeedScalar *target, CeedInt row_stride, CeedInt column_stride);

// These give CEED_ERROR_UNSUPPORTED unless the columns of `matrix` are independent.
int Pseudoinverse(CeedInt rows, CeedInt columns, const CeedScalar *matrix, CeedScalar *inverse);
// solution (columns x num_right) = pseudoinverse(matrix) * right
int LeastSquares(CeedInt rows, CeedInt columns, const CeedScalar *matrix, CeedInt num_right, const CeedScalar *right,
                 CeedScalar *solution);

// Multiplies the middle axis of u [before][from][after] by a matrix, giving v [before][to][after]. The matrix is
// to x from, or from x to with CEED_TRANSPOSE.
void ContractAxis(CeedSize before, CeedSize from, CeedSize to, CeedSize after, const CeedScalar *matrix,
                  CeedTransposeMode mode, bool is_added, const CeedScalar *u, CeedScalar *v);
