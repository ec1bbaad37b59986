// Sparse matrices on the host.
#include "solver/sparse.h"

#include <ceed/backend.h>
#include <math.h>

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

// Sums the blocks of one row at a time, at the places of their columns.
typedef struct {
  CeedInt *marks, *columns;  // the last row to reach each column, counted from 1; and those that this one has reached
  double *sums;
  size_t capacity;  // of the matrix
} Accumulator;

static Accumulator AccumulatorCreate(Pool *pool, const Sparse *matrix, size_t capacity) {
  return (Accumulator){Keep(pool, Allocate(matrix->num_columns, sizeof(CeedInt))),
                       Keep(pool, Allocate(matrix->num_columns, sizeof(CeedInt))),
                       Keep(pool, Allocate(matrix->num_columns, sizeof(double) * matrix->height * matrix->width)),
                       capacity};
}

// Returns the new number of columns in the row.
static inline CeedInt Reach(const Accumulator *accumulator, CeedInt row, CeedInt column, CeedInt count) {
  if (__builtin_expect(accumulator->marks[column] > row, true)) return count;
  accumulator->marks[column] = row + 1;
  accumulator->columns[count] = column;
  return count + 1;
}

static inline void EndRow(Accumulator *accumulator, Sparse *matrix, CeedInt row, CeedInt count, int block_size) {
  const int64_t start = matrix->starts[row], stop = matrix->starts[row + 1] = start + count;
  matrix->columns = Reserve(matrix->columns, &(size_t){accumulator->capacity}, stop, sizeof(CeedInt));
  matrix->values = Reserve(matrix->values, &accumulator->capacity, stop, sizeof(double) * block_size);
  for (CeedInt k = 0; k < count; k++) {
    const CeedSize column = matrix->columns[start + k] = accumulator->columns[k];
    for (int i = 0; i < block_size; i++) {
      matrix->values[(start + k) * block_size + i] = accumulator->sums[column * block_size + i];
      accumulator->sums[column * block_size + i] = 0;
    }
  }
}

// A node's rows of an element's matrix, which is [column component][row component][row][column].
typedef struct {
  const CeedInt *offsets;
  const CeedScalar *values;
  CeedInt size;
  CeedInt next;  // of the same node, counted from 1
} ElementRow;

typedef struct {
  CeedElemRestriction restriction;
  const CeedInt *offsets;
} OffsetLoan;

static void EndLoan(void *object) {
  OffsetLoan *loan = object;
  if (loan->offsets) CeedElemRestrictionRestoreOffsets(loan->restriction, &loan->offsets);
  CeedElemRestrictionDestroy(&loan->restriction);
}

// Appends the rows of a member, and chains them by their node. Returns the values that follow its own.
static const CeedScalar *ListRows(Pool *pool, CeedOperator member, int n, const CeedScalar *values, ElementRow *rows,
                                  CeedInt *count, CeedInt *chains) {
  OffsetLoan *loan = Keep(pool, AllocateOwner(sizeof *loan, EndLoan));
  CeedInt num_elements, size;
  Check(CeedOperatorGetActiveElemRestriction(member, &loan->restriction));
  Check(CeedElemRestrictionGetNumElements(loan->restriction, &num_elements));
  Check(CeedElemRestrictionGetElementSize(loan->restriction, &size));
  Check(CeedElemRestrictionGetOffsets(loan->restriction, CEED_MEM_HOST, &loan->offsets));
  const CeedInt *offsets = loan->offsets;
  for (CeedInt e = 0; e < num_elements; e++, offsets += size, values += n * size * n * size) {
    for (int i = 0; i < size; i++) {
      CeedInt *chain = &chains[offsets[i] / n];
      rows[*count] = (ElementRow){offsets, &values[i * size], size, *chain};
      *chain = ++*count;
    }
  }
  return values;
}

static inline __attribute__((always_inline)) void SumRows(Sparse *matrix, int n, Accumulator sum,
                                                          const ElementRow *rows, const CeedInt *chains,
                                                          const CeedScalar *free) {
  for (CeedInt r = 0; r < matrix->num_rows; r++) {
    CeedInt count = 0;
    for (CeedInt link = chains[r]; link; link = rows[link - 1].next) {
      const ElementRow row = rows[link - 1];
      for (int j = 0; j < row.size; j++) {
        count = Reach(&sum, r, row.offsets[j] / n, count);
        for (int a = 0; a < n; a++)
          for (int b = 0; b < n; b++)
            sum.sums[((CeedSize)row.offsets[j] + a) * n + b] += row.values[(b * n + a) * row.size * row.size + j];
      }
    }
    for (CeedInt k = 0; k < count; k++)
      for (int i = 0; i < n * n; i++)
        sum.sums[(CeedSize)sum.columns[k] * n * n + i] *= free[r * n + i / n] * free[sum.columns[k] * n + i % n];
    EndRow(&sum, matrix, r, count, n * n);
  }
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
  for (CeedInt m = 0; m < num_members; m++) values = ListRows(pool, members[m], n, values, rows, &count, chains);
  Sparse matrix = SparseCreate(num_nodes, num_nodes, n, n, most_blocks);
  const Accumulator sum = AccumulatorCreate(pool, &matrix, most_blocks);
  if (n == 1) {
    SumRows(&matrix, 1, sum, rows, chains, mask);
  } else {
    SumRows(&matrix, n, sum, rows, chains, mask);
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
  const int64_t guess = left->starts[left->num_rows];
  Sparse product = SparseCreate(left->num_rows, right->num_columns, h, w, guess);
  Pool *pool = PoolCreate();
  Accumulator accumulator = AccumulatorCreate(pool, &product, guess);
  for (CeedInt r = 0; r < left->num_rows; r++) {
    CeedInt count = 0;
    for (int64_t k = left->starts[r]; k < left->starts[r + 1]; k++) {
      const double *restrict a = &left->values[k * h * m];
      double size = 0;
      for (int i = 0; i < h * m; i++) size += fabs(a[i]);
      if (size == 0) continue;
      for (int64_t l = right->starts[left->columns[k]], stop = right->starts[left->columns[k] + 1]; l < stop; l++) {
        const double *restrict b = &right->values[l * m * w];
        double *restrict sum = &accumulator.sums[(CeedSize)right->columns[l] * h * w];
        count = Reach(&accumulator, r, right->columns[l], count);
        for (int i = 0; i < h; i++)
          for (int c = 0; c < m; c++)
            for (int j = 0; j < w; j++) sum[i * w + j] += a[i * m + c] * b[c * w + j];
      }
    }
    EndRow(&accumulator, &product, r, count, h * w);
  }
  Release(pool);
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
  int64_t count = 0, next = 0;
  for (int64_t i = 0; i < matrix->starts[matrix->num_rows] * h * w; i++) count += matrix->values[i] != 0;
  CeedVector vector = CreateVector(pool, ceed, count);
  Pool *scratch = PoolCreate();
  int64_t *starts = Keep(scratch, Allocate(matrix->num_rows * h + 1, sizeof *starts));
  CeedInt *columns = Keep(scratch, Allocate(count, sizeof *columns));
  Pool *lock = PoolCreate();
  CeedScalar *values = WriteVector(lock, vector);
  for (CeedInt row = 0; row < matrix->num_rows * h; row++) {
    for (int64_t k = matrix->starts[row / h]; k < matrix->starts[row / h + 1]; k++) {
      const double *entries = &SparseBlock(matrix, k)[row % h * w];
      for (int j = 0; j < w; j++)
        if (entries[j] != 0) columns[next] = matrix->columns[k] * w + j, values[next++] = entries[j];
    }
    starts[row + 1] = next;
  }
  Release(lock);
  SheafSparse *sparse = Keep(pool, AllocateOwner(sizeof *sparse, DestroySparse));
  Check(SheafSparseCreate(ceed, matrix->num_rows * h, matrix->num_columns * w, starts, columns, vector, sparse));
  Release(scratch);
  return *sparse;
}
