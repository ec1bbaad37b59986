// Sparse matrices by rows.
#include "solver/sparse.h"

#include "base/dense.h"
#include "base/runtime.h"

Sparse SparseCreate(CeedInt num_rows, CeedInt num_columns, size_t capacity) {
  return (Sparse){num_rows,
                  num_columns,
                  Allocate(num_rows + 2, sizeof(size_t)),
                  Allocate(capacity, sizeof(CeedInt)),
                  Allocate(capacity, sizeof(double)),
                  capacity};
}

void SparseClear(Sparse *matrix) {
  Release(matrix->starts);
  Release(matrix->columns);
  Release(matrix->values);
}

// Starts the next row, with room for an entry in every column.
static void BeginRow(Sparse *matrix, CeedInt row) {
  const size_t most = matrix->starts[row] + matrix->num_columns;
  matrix->columns = Reserve(matrix->columns, &(size_t){matrix->capacity}, most, sizeof *matrix->columns);
  matrix->values = Reserve(matrix->values, &matrix->capacity, most, sizeof *matrix->values);
  matrix->starts[row + 1] = matrix->starts[row];
}

// The row so far ends at starts[row + 1].
static void Append(Sparse *matrix, CeedInt row, CeedInt column, double value) {
  const size_t k = matrix->starts[row + 1]++;
  matrix->columns[k] = column;
  matrix->values[k] = value;
}

// Adds to the last row. `ends` has the position after each column's last entry.
static inline void Accumulate(Sparse *matrix, CeedInt row, CeedInt column, double value, size_t *ends) {
  if (ends[column] > matrix->starts[row]) {
    matrix->values[ends[column] - 1] += value;
  } else {
    Append(matrix, row, column, value);
    ends[column] = matrix->starts[row + 1];
  }
}

// A row of an element's matrix.
typedef struct {
  CeedInt node;
  int size;
  const CeedInt *columns;
  const CeedScalar *values;
} ElementRow;

// `index` counts the rows of all elements.
static ElementRow FindElementRow(const Numbering *numbering, const CeedScalar *values, CeedInt index) {
  for (int s = 0;; s++) {
    const int size = shapes[s].num_vertices;
    const CeedInt count = numbering->mesh->elements[s].count * size, *nodes = numbering->nodes[s];
    if (index < count)
      return (ElementRow){nodes[index], size, &nodes[index - index % size], &values[(size_t)index * size]};
    index -= count;
    values += (size_t)count * size;
  }
}

Sparse SparseFromElements(const Numbering *numbering, const CeedScalar *values) {
  CeedInt count = 0;
  size_t num_entries = 0;
  for (int s = 0; s < NUM_SHAPES; s++) {
    const CeedInt num_rows = numbering->mesh->elements[s].count * shapes[s].num_vertices;
    count += num_rows;
    num_entries += (size_t)num_rows * shapes[s].num_vertices;
  }
  // Chains the elements' rows by their node. Links count from 1; 0 ends a chain.
  CeedInt *firsts = Allocate(numbering->count, sizeof *firsts), *nexts = Allocate(count, sizeof *nexts);
  for (CeedInt link = count; link > 0; link--) {
    CeedInt *first = &firsts[FindElementRow(numbering, values, link - 1).node];
    nexts[link - 1] = *first;
    *first = link;
  }
  const CeedInt size = numbering->num_interior;
  Sparse matrix = SparseCreate(size, size, num_entries);
  size_t *ends = Allocate(size, sizeof *ends);
  for (CeedInt i = 0; i < size; i++) {
    BeginRow(&matrix, i);
    for (CeedInt link = firsts[i]; link; link = nexts[link - 1]) {
      const ElementRow row = FindElementRow(numbering, values, link - 1);
      for (int j = 0; j < row.size; j++)
        if (row.columns[j] < size) Accumulate(&matrix, i, row.columns[j], row.values[j], ends);
    }
  }
  Release(firsts);
  Release(nexts);
  Release(ends);
  return matrix;
}

Sparse SparseTranspose(const Sparse *matrix) {
  const size_t count = matrix->starts[matrix->num_rows];
  Sparse transpose = SparseCreate(matrix->num_columns, matrix->num_rows, count);
  // Each start is put one place late, and appending the row moves it to the start of the next.
  for (size_t k = 0; k < count; k++) transpose.starts[matrix->columns[k] + 2]++;
  for (CeedInt i = 0; i < transpose.num_rows; i++) transpose.starts[i + 2] += transpose.starts[i + 1];
  for (CeedInt i = 0; i < matrix->num_rows; i++)
    for (size_t k = matrix->starts[i]; k < matrix->starts[i + 1]; k++)
      Append(&transpose, matrix->columns[k], i, matrix->values[k]);
  return transpose;
}

Sparse SparseMultiply(const Sparse *left, const Sparse *right) {
  Sparse product = SparseCreate(left->num_rows, right->num_columns, left->starts[left->num_rows]);  // a first guess
  size_t *ends = Allocate(right->num_columns, sizeof *ends);
  for (CeedInt i = 0; i < left->num_rows; i++) {
    BeginRow(&product, i);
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
    BeginRow(&inverse, i);
    for (CeedInt j = 0; j < n; j++) Append(&inverse, i, j, dense_inverse[i * n + j]);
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
