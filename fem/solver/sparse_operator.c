// A sparse matrix as a Ceed operator.
#include "solver/sparse_operator.h"

#include "base/runtime.h"
#include "solver/objects.h"
#include "solver/qfunctions.h"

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
