// Sparse matrices on the host, by rows of small dense blocks: a row or a column stands for a node.
#pragma once

#include "solver/objects.h"

typedef struct {
  CeedInt num_rows, num_columns;
  int height, width;  // of a block
  int64_t *starts;    // of each row, and the end of the last
  CeedInt *columns;
  double *values;  // row-major blocks
} Sparse;

static inline double *SparseBlock(const Sparse *matrix, int64_t k) {
  return &matrix->values[k * matrix->height * matrix->width];
}

// With room for `capacity` blocks, and none in it.
Sparse SparseCreate(CeedInt num_rows, CeedInt num_columns, int height, int width, int64_t capacity);
void SparseClear(Sparse *matrix);

// The matrix of a composite operator whose members each have one restriction for their active fields, with the
// components of a node side by side. Rows and columns where `free` is 0 become zeros.
Sparse SparseAssemble(CeedOperator op, int num_components, CeedVector free);
Sparse SparseTranspose(const Sparse *matrix);
Sparse SparseMultiply(const Sparse *left, const Sparse *right);
// The diagonal's scalars, in a new array.
double *SparseDiagonal(const Sparse *matrix);
// A copy for products where the Ceed computes, without its zeros.
SheafSparse SparseUpload(Pool *pool, Ceed ceed, const Sparse *matrix);
