// Sparse matrices by rows, on the host.
#pragma once

#include "mesh/numbering.h"

typedef struct {
  CeedInt num_rows, num_columns;
  size_t *starts;  // of each row, and the end of the last
  CeedInt *columns;
  double *values;
  size_t capacity;  // of `columns` and `values`
} Sparse;

// With room for `capacity` entries, and none in it.
Sparse SparseCreate(CeedInt num_rows, CeedInt num_columns, size_t capacity);
void SparseClear(Sparse *matrix);

// Sums the rows and columns of the unknowns. `values` is [shape][element][row][column], on a numbering of degree 1.
Sparse SparseFromElements(const Numbering *numbering, const CeedScalar *values);
Sparse SparseTranspose(const Sparse *matrix);
Sparse SparseMultiply(const Sparse *left, const Sparse *right);
// For a small matrix: the result is full.
Sparse SparseInvert(const Sparse *matrix);
double SparseDiagonal(const Sparse *matrix, CeedInt row);
