// Sparse matrices on the host.
#include "solver/sparse.h"

#include <ceed/backend.h>
#include <string.h>

Sparse SparseCreate(CeedInt num_rows, CeedInt num_columns, int height, int width, int64_t capacity) {
  return (Sparse){num_rows,
                  num_columns,
                  height,
                  width,
                  Allocate(num_rows + 2, sizeof(int64_t)),
                  Allocate(capacity, sizeof(CeedInt)),
                  Allocate(capacity, sizeof(double) * height * width)};
}

void SparseClear(Sparse *matrix) {
  Release(matrix->starts);
  Release(matrix->columns);
  Release(matrix->values);
}

// The block of a column in the row that is being filled, which ends at starts[row + 1]. `ends` has the position after
// each column's last block.
static inline int64_t Place(Sparse *matrix, CeedInt row, CeedInt column, int64_t *ends) {
  if (ends[column] <= matrix->starts[row]) {
    matrix->columns[matrix->starts[row + 1]] = column;
    ends[column] = ++matrix->starts[row + 1];
  }
  return ends[column] - 1;
}

// A node's rows of an element's matrix, which is [column component][row component][row][column].
typedef struct {
  const CeedInt *offsets;
  const CeedScalar *values;
  CeedInt size;
  CeedInt next;  // of the same node, counted from 1
} ElementRow;

// Lists the rows of a member from `first` on, and chains them by their node. Returns the values that follow its own.
static const CeedScalar *ListRows(CeedElemRestriction restriction, int n, const CeedScalar *values, ElementRow *rows,
                                  CeedInt *count, CeedInt *chains) {
  CeedInt num_elements, size;
  const CeedInt *offsets;
  Check(CeedElemRestrictionGetNumElements(restriction, &num_elements));
  Check(CeedElemRestrictionGetElementSize(restriction, &size));
  Check(CeedElemRestrictionGetOffsets(restriction, CEED_MEM_HOST, &offsets));
  for (CeedSize e = 0; e < num_elements; e++, values += n * size * n * size) {
    for (int i = 0; i < size; i++) {
      CeedInt *chain = &chains[offsets[e * size + i] / n];
      rows[*count] = (ElementRow){&offsets[e * size], &values[i * size], size, *chain};
      *chain = ++*count;
    }
  }
  Check(CeedElemRestrictionRestoreOffsets(restriction, &offsets));
  return values;
}

static inline __attribute__((always_inline)) void SumRows(Sparse *matrix, int n, const ElementRow *rows,
                                                          const CeedInt *chains, const CeedScalar *free) {
  int64_t *ends = Allocate(matrix->num_rows, sizeof *ends);
  for (CeedInt r = 0; r < matrix->num_rows; r++) {
    matrix->starts[r + 1] = matrix->starts[r];
    for (CeedInt link = chains[r]; link; link = rows[link - 1].next) {
      const ElementRow row = rows[link - 1];
      for (int j = 0; j < row.size; j++) {
        double *block = &matrix->values[Place(matrix, r, row.offsets[j] / n, ends) * n * n];
        for (int a = 0; a < n; a++)
          for (int b = 0; b < n; b++)
            block[a * n + b] +=
                row.values[(b * n + a) * row.size * row.size + j] * free[r * n + a] * free[row.offsets[j] + b];
      }
    }
  }
  Release(ends);
}

Sparse SparseAssemble(CeedOperator op, int num_components, CeedVector free) {
  Pool *pool = PoolCreate();
  CeedSize num_entries;
  CeedInt num_members;
  CeedOperator *members;
  Check(CeedOperatorLinearAssembleGetNumEntries(op, &num_entries));
  Check(CeedOperatorCompositeGetNumSub(op, &num_members));
  Check(CeedOperatorCompositeGetSubList(op, &members));
  CeedVector entries = CreateVector(pool, CeedOperatorReturnCeed(op), num_entries);
  Check(CeedOperatorLinearAssemble(op, entries));
  Check(CeedOperatorAssemblyDataStrip(op));

  // These bounds are loose, but memory that is never touched costs nothing.
  const int n = num_components;
  const CeedInt num_nodes = VectorLength(free) / n;
  const CeedSize most_blocks = num_entries / (n * n);
  ElementRow *rows = Keep(pool, Allocate(most_blocks / 2, sizeof *rows));
  CeedInt *chains = Keep(pool, Allocate(num_nodes, sizeof *chains)), count = 0;
  const CeedScalar *values = ReadVector(pool, entries), *mask = ReadVector(pool, free);
  for (CeedInt m = 0; m < num_members; m++) {
    CeedElemRestriction *restriction = NewHandle(pool);
    Check(CeedOperatorGetActiveElemRestriction(members[m], restriction));
    values = ListRows(*restriction, n, values, rows, &count, chains);
  }
  Sparse matrix = SparseCreate(num_nodes, num_nodes, n, n, most_blocks);
  if (n == 1) {
    SumRows(&matrix, 1, rows, chains, mask);
  } else {
    SumRows(&matrix, n, rows, chains, mask);
  }
  Release(pool);
  return matrix;
}

Sparse SparseTranspose(const Sparse *matrix) {
  const int64_t count = matrix->starts[matrix->num_rows];
  const int h = matrix->height, w = matrix->width;
  Sparse transpose = SparseCreate(matrix->num_columns, matrix->num_rows, w, h, count);
  // Each start is put one place late, and filling the row moves it to the start of the next.
  for (int64_t k = 0; k < count; k++) transpose.starts[matrix->columns[k] + 2]++;
  for (CeedInt r = 0; r < transpose.num_rows; r++) transpose.starts[r + 2] += transpose.starts[r + 1];
  for (CeedInt r = 0; r < matrix->num_rows; r++) {
    for (int64_t k = matrix->starts[r]; k < matrix->starts[r + 1]; k++) {
      const int64_t place = transpose.starts[matrix->columns[k] + 1]++;
      transpose.columns[place] = r;
      for (int i = 0; i < h; i++)
        for (int j = 0; j < w; j++) SparseBlock(&transpose, place)[j * h + i] = SparseBlock(matrix, k)[i * w + j];
    }
  }
  return transpose;
}

// The blocks are h x m on the left, and m x w on the right.
static inline __attribute__((always_inline)) Sparse MultiplyBlocks(const Sparse *left, const Sparse *right, int h,
                                                                   int m, int w) {
  Sparse product = SparseCreate(left->num_rows, right->num_columns, h, w, 0);
  int64_t *ends = Allocate(right->num_columns, sizeof *ends);
  double *sums = Allocate(right->num_columns, sizeof(double) * h * w);
  size_t capacity = 0;
  for (CeedInt r = 0; r < left->num_rows; r++) {
    const int64_t start = product.starts[r + 1] = product.starts[r];
    product.columns = Reserve(product.columns, &(size_t){capacity}, start + right->num_columns, sizeof(CeedInt));
    product.values = Reserve(product.values, &capacity, start + right->num_columns, sizeof(double) * h * w);
    for (int64_t k = left->starts[r]; k < left->starts[r + 1]; k++) {
      const double *restrict a = &left->values[k * h * m];
      for (int64_t l = right->starts[left->columns[k]], stop = right->starts[left->columns[k] + 1]; l < stop; l++) {
        const double *restrict b = &right->values[l * m * w];
        double *restrict sum = &sums[(Place(&product, r, right->columns[l], ends) - start) * h * w];
        for (int i = 0; i < h; i++)
          for (int c = 0; c < m; c++)
            for (int j = 0; j < w; j++) sum[i * w + j] += a[i * m + c] * b[c * w + j];
      }
    }
    const size_t bytes = (product.starts[r + 1] - start) * sizeof(double) * h * w;
    memcpy(SparseBlock(&product, start), sums, bytes);
    memset(sums, 0, bytes);
  }
  Release(ends);
  Release(sums);
  return product;
}

Sparse SparseMultiply(const Sparse *left, const Sparse *right) {
  const int h = left->height, m = left->width, w = right->width;
  if (w == 1) return MultiplyBlocks(left, right, 1, 1, 1);
  if (w == 6 && m == 3) return MultiplyBlocks(left, right, h, 3, 6);
  return MultiplyBlocks(left, right, h, m, w);
}

double *SparseDiagonal(const Sparse *matrix) {
  const int n = matrix->height;
  double *diagonal = Allocate(matrix->num_rows, n * sizeof *diagonal);
  for (CeedInt r = 0; r < matrix->num_rows; r++)
    for (int64_t k = matrix->starts[r]; k < matrix->starts[r + 1]; k++)
      for (int i = 0; matrix->columns[k] == r && i < n; i++) diagonal[r * n + i] = SparseBlock(matrix, k)[i * n + i];
  return diagonal;
}

static void DestroySparse(void *handle) { SheafSparseDestroy(handle); }

SheafSparse SparseUpload(Pool *pool, Ceed ceed, const Sparse *matrix) {
  const int h = matrix->height, w = matrix->width;
  const int64_t count = matrix->starts[matrix->num_rows] * h * w;
  CeedVector vector = CreateVector(pool, ceed, count);
  Pool *scratch = PoolCreate();
  int64_t *starts = Keep(scratch, Allocate(matrix->num_rows * h + 1, sizeof *starts)), next = 0;
  CeedInt *columns = Keep(scratch, Allocate(count, sizeof *columns));
  Pool *lock = PoolCreate();
  CeedScalar *values = WriteVector(lock, vector);
  for (CeedInt row = 0; row < matrix->num_rows * h; row++) {
    for (int64_t k = matrix->starts[row / h]; k < matrix->starts[row / h + 1]; k++) {
      for (int j = 0; j < w; j++, next++) {
        columns[next] = matrix->columns[k] * w + j;
        values[next] = SparseBlock(matrix, k)[row % h * w + j];
      }
    }
    starts[row + 1] = next;
  }
  Release(lock);
  SheafSparse *sparse = Keep(pool, AllocateOwner(sizeof *sparse, DestroySparse));
  Check(SheafSparseCreate(ceed, matrix->num_rows * h, matrix->num_columns * w, starts, columns, vector, sparse));
  Release(scratch);
  return *sparse;
}
