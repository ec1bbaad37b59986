// Sparse matrices by rows, which are built on the host and applied as Ceed operators.
#pragma once

#include "solver/cg.h"

typedef struct {
  CeedInt num_rows, num_columns;
  size_t *starts;  // of each row, and the end of the last
  CeedInt *columns;
  double *values;
} Sparse;

// With room for `capacity` entries, and none in it.
Sparse SparseCreate(CeedInt num_rows, CeedInt num_columns, size_t capacity);
void SparseClear(Sparse *matrix);

Sparse SparseAssemble(System system);
Sparse SparseTranspose(const Sparse *matrix);
Sparse SparseMultiply(const Sparse *left, const Sparse *right);
// For a small matrix: the result is full.
Sparse SparseInvert(const Sparse *matrix);
double SparseDiagonal(const Sparse *matrix, CeedInt row);

// Multiplies by a copy of the matrix, between vectors of the given lengths.
CeedOperator CreateSparseOperator(Ceed ceed, const Sparse *matrix, CeedInt in_length, CeedInt out_length);
