// Sparse matrices by rows.
#include "solver/sparse.h"

#include <stdlib.h>

#include "base/dense.h"
#include "base/runtime.h"
#include "solver/qfunctions.h"

Sparse SparseCreate(CeedInt num_rows, CeedInt num_columns, size_t capacity) {
  return (Sparse){num_rows, num_columns, Allocate(num_rows + 2, sizeof(size_t)), Allocate(capacity, sizeof(CeedInt)),
                  Allocate(capacity, sizeof(double))};
}

void SparseClear(Sparse *matrix) {
  Release(matrix->starts);
  Release(matrix->columns);
  Release(matrix->values);
}

// To fill a matrix in any order: count each row's entries in starts[row + 2], call this, then Insert them.
static void OpenRows(Sparse *matrix) {
  for (CeedInt i = 0; i < matrix->num_rows; i++) matrix->starts[i + 2] += matrix->starts[i + 1];
}

static void Insert(Sparse *matrix, CeedInt row, CeedInt column, double value) {
  const size_t k = matrix->starts[row + 1]++;
  matrix->columns[k] = column;
  matrix->values[k] = value;
}

// Adds to the last row so far, which ends at starts[row + 1]. `ends` has the position after each column's last entry.
static void Accumulate(Sparse *matrix, CeedInt row, CeedInt column, double value, size_t *ends) {
  if (ends[column] > matrix->starts[row]) {
    matrix->values[ends[column] - 1] += value;
  } else {
    Insert(matrix, row, column, value);
    ends[column] = matrix->starts[row + 1];
  }
}

static void MergeRepeats(Sparse *matrix) {
  size_t *ends = Allocate(matrix->num_columns, sizeof *ends), k = 0;
  for (CeedInt i = 0; i < matrix->num_rows; i++) {
    const size_t stop = matrix->starts[i + 1];
    matrix->starts[i + 1] = matrix->starts[i];
    for (; k < stop; k++) Accumulate(matrix, i, matrix->columns[k], matrix->values[k], ends);
  }
  Release(ends);
}

Sparse SparseAssemble(System system) {
  CeedSize count;
  CeedInt *rows, *columns;
  CeedVector entries;
  const CeedScalar *values;
  CeedOperatorLinearAssembleSymbolic(system.op, &count, &rows, &columns);
  CeedVectorCreate(system.ceed, count, &entries);
  CeedOperatorLinearAssemble(system.op, entries);
  CeedOperatorAssemblyDataStrip(system.op);
  CeedVectorGetArrayRead(entries, CEED_MEM_HOST, &values);
  Sparse matrix = SparseCreate(system.size, system.size, count);
  for (CeedSize k = 0; k < count; k++)
    if (rows[k] < system.size && columns[k] < system.size) matrix.starts[rows[k] + 2]++;
  OpenRows(&matrix);
  for (CeedSize k = 0; k < count; k++)
    if (rows[k] < system.size && columns[k] < system.size) Insert(&matrix, rows[k], columns[k], values[k]);
  MergeRepeats(&matrix);
  CeedVectorRestoreArrayRead(entries, &values);
  CeedVectorDestroy(&entries);
  free(rows);
  free(columns);
  return matrix;
}

Sparse SparseTranspose(const Sparse *matrix) {
  const size_t count = matrix->starts[matrix->num_rows];
  Sparse transpose = SparseCreate(matrix->num_columns, matrix->num_rows, count);
  for (size_t k = 0; k < count; k++) transpose.starts[matrix->columns[k] + 2]++;
  OpenRows(&transpose);
  for (CeedInt i = 0; i < matrix->num_rows; i++)
    for (size_t k = matrix->starts[i]; k < matrix->starts[i + 1]; k++)
      Insert(&transpose, matrix->columns[k], i, matrix->values[k]);
  return transpose;
}

Sparse SparseMultiply(const Sparse *left, const Sparse *right) {
  Sparse product = SparseCreate(left->num_rows, right->num_columns, 0);
  size_t *ends = Allocate(right->num_columns, sizeof *ends), capacities[2] = {0};
  for (CeedInt i = 0; i < left->num_rows; i++) {
    const size_t most = product.starts[i] + right->num_columns;
    product.columns = Reserve(product.columns, &capacities[0], most, sizeof(CeedInt));
    product.values = Reserve(product.values, &capacities[1], most, sizeof(double));
    product.starts[i + 1] = product.starts[i];
    for (size_t k = left->starts[i]; k < left->starts[i + 1]; k++)
      for (size_t l = right->starts[left->columns[k]]; l < right->starts[left->columns[k] + 1]; l++)
        Accumulate(&product, i, right->columns[l], left->values[k] * right->values[l], ends);
  }
  Release(ends);
  return product;
}

Sparse SparseInvert(const Sparse *matrix) {
  const CeedInt n = matrix->num_rows;
  double *dense = Allocate((size_t)n * n, sizeof *dense);
  for (CeedInt i = 0; i < n; i++)
    for (size_t k = matrix->starts[i]; k < matrix->starts[i + 1]; k++)
      dense[i * n + matrix->columns[k]] = matrix->values[k];
  double *dense_inverse = Invert(n, dense);
  Sparse inverse = SparseCreate(n, n, (size_t)n * n);
  for (CeedInt i = 0; i < n; i++) {
    inverse.starts[i + 1] = inverse.starts[i];
    for (CeedInt j = 0; j < n; j++) Insert(&inverse, i, j, dense_inverse[i * n + j]);
  }
  Release(dense);
  Release(dense_inverse);
  return inverse;
}

double SparseDiagonal(const Sparse *matrix, CeedInt row) {
  for (size_t k = matrix->starts[row]; k < matrix->starts[row + 1]; k++)
    if (matrix->columns[k] == row) return matrix->values[k];
  return 0;
}

// A row is cut into pieces of one width, which serve as elements: their points are the entries, and a basis with one
// node sums over them.
enum { PIECE_WIDTH = 8 };

static CeedInt CountPieces(const Sparse *matrix) {
  size_t count = 0;
  for (CeedInt i = 0; i < matrix->num_rows; i++)
    count += (matrix->starts[i + 1] - matrix->starts[i] + PIECE_WIDTH - 1) / PIECE_WIDTH;
  if (count > INT32_MAX / PIECE_WIDTH) Fail("a coarse matrix is too large; use --preconditioner jacobi");
  return (CeedInt)count;
}

// The arrays start as zeros, which pad the last piece of each row.
static void FillPieces(const Sparse *matrix, CeedInt *rows, CeedInt *columns, CeedVector entries) {
  CeedScalar *values;
  CeedVectorGetArray(entries, CEED_MEM_HOST, &values);
  for (CeedInt i = 0, piece = 0; i < matrix->num_rows; i++) {
    for (size_t k = matrix->starts[i]; k < matrix->starts[i + 1]; piece++) {
      rows[piece] = i;
      for (int j = 0; j < PIECE_WIDTH && k < matrix->starts[i + 1]; j++, k++) {
        columns[piece * PIECE_WIDTH + j] = matrix->columns[k];
        values[piece * PIECE_WIDTH + j] = matrix->values[k];
      }
    }
  }
  CeedVectorRestoreArray(entries, &values);
}

CeedOperator CreateSparseOperator(Ceed ceed, const Sparse *matrix, CeedInt in_length, CeedInt out_length) {
  const CeedInt count = CountPieces(matrix);
  CeedInt *rows = Allocate(count, sizeof *rows), *columns = Allocate(count, PIECE_WIDTH * sizeof *columns);
  CeedVector entries = CreateZeros(ceed, count * PIECE_WIDTH);
  FillPieces(matrix, rows, columns, entries);
  CeedElemRestriction by_column, by_entry, by_row;
  CeedElemRestrictionCreate(ceed, count, PIECE_WIDTH, 1, 1, in_length, CEED_MEM_HOST, CEED_COPY_VALUES, columns,
                            &by_column);
  CeedElemRestrictionCreateStrided(ceed, count, PIECE_WIDTH, 1, count * PIECE_WIDTH, (CeedInt[]){1, 1, PIECE_WIDTH},
                                   &by_entry);
  CeedElemRestrictionCreate(ceed, count, 1, 1, 1, out_length, CEED_MEM_HOST, CEED_COPY_VALUES, rows, &by_row);
  CeedScalar ones[PIECE_WIDTH], zeros[PIECE_WIDTH] = {0};
  for (int j = 0; j < PIECE_WIDTH; j++) ones[j] = 1;
  CeedBasis sum;
  CeedBasisCreateH1(ceed, CEED_TOPOLOGY_LINE, 1, 1, PIECE_WIDTH, ones, zeros, zeros, zeros, &sum);
  const OperatorField fields[] = {{"x", 1, CEED_EVAL_NONE, by_column, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE},
                                  {"entries", 1, CEED_EVAL_NONE, by_entry, CEED_BASIS_NONE, entries},
                                  {"y", 1, CEED_EVAL_INTERP, by_row, sum, CEED_VECTOR_ACTIVE}};
  CeedOperator op = CreateOperator(ceed, Product, Product_loc, 3, fields);
  CeedBasisDestroy(&sum);
  CeedElemRestrictionDestroy(&by_column);
  CeedElemRestrictionDestroy(&by_entry);
  CeedElemRestrictionDestroy(&by_row);
  CeedVectorDestroy(&entries);
  Release(rows);
  Release(columns);
  return op;
}
