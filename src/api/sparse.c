// Matrices in compressed sparse rows, and their products with vectors.
#include <inttypes.h>
#include <sheaf.h>
#include <stdlib.h>

#include "api/vector.h"
#include "base/memory.h"

struct SheafSparse_private {
  struct CeedObject_private object;
  CeedInt num_rows, num_columns;
  Storage row_offsets, columns;
  CeedVector values;
};

static int DestroyObject(CeedObject *object) { return SheafSparseDestroy((SheafSparse *)object); }
static const ObjectClass sparse_class = {.destroy = DestroyObject};

static int CheckPattern(CeedInt num_rows, CeedInt num_columns, const int64_t *row_offsets, const CeedInt *columns,
                        CeedSize num_values) {
  if (num_rows < 0 || num_columns < 0)
    return FAIL(CEED_ERROR_DIMENSION, "A matrix cannot have %d rows and %d columns", num_rows, num_columns);
  if (row_offsets[0] != 0 || row_offsets[num_rows] != num_values)
    return FAIL(CEED_ERROR_DIMENSION,
                "The row offsets go from %" PRId64 " to %" PRId64 ", and must go from 0 to the number of values, %td",
                row_offsets[0], row_offsets[num_rows], num_values);
  for (CeedInt row = 0; row < num_rows; row++)
    if (row_offsets[row + 1] < row_offsets[row]) return FAIL(CEED_ERROR_DIMENSION, "Row %d ends before it starts", row);
  for (CeedSize k = 0; k < num_values; k++)
    if (columns[k] < 0 || columns[k] >= num_columns)
      return FAIL(CEED_ERROR_DIMENSION, "Entry %td is in column %d, but the matrix has %d columns", k, columns[k],
                  num_columns);
  return 0;
}

static int CopyIndices(Engine *engine, const void *indices, size_t bytes, Storage *storage) {
  *storage = StorageMake(engine, bytes);
  return StorageSet(storage, CEED_MEM_HOST, CEED_COPY_VALUES, (void *)indices);
}

int SheafSparseCreate(Ceed ceed, CeedInt num_rows, CeedInt num_columns, const int64_t *row_offsets,
                      const CeedInt *columns, CeedVector values, SheafSparse *matrix) {
  REQUIRE_ARGUMENTS(ceed, row_offsets, matrix);
  REQUIRE(IsVector(values), CEED_ERROR_MINOR, "Argument 'values' is NULL or a sentinel, not a vector");
  if (values->length) REQUIRE_POINTERS(columns);
  TRY(CheckPattern(num_rows, num_columns, row_offsets, columns, values->length));
  SheafSparse created;
  TRY(NEW(1, &created));
  ObjectInit(&created->object, ceed, &sparse_class);
  created->num_rows = num_rows;
  created->num_columns = num_columns;
  ObjectRetain(created->values = values);
  Engine *engine = EngineOf(ceed);
  int status = CopyIndices(engine, row_offsets, (num_rows + (size_t)1) * sizeof *row_offsets, &created->row_offsets);
  if (!status) status = CopyIndices(engine, columns, values->length * sizeof *columns, &created->columns);
  if (status) SheafSparseDestroy(&created);
  *matrix = created;
  return status;
}

int SheafSparseDestroy(SheafSparse *matrix) {
  SheafSparse doomed = matrix ? *matrix : NULL;
  if (!doomed) return 0;
  *matrix = NULL;
  StorageClear(&doomed->row_offsets);
  StorageClear(&doomed->columns);
  const int status = CeedVectorDestroy(&doomed->values);
  CeedDestroy(&doomed->object.ceed);
  free(doomed);
  return status;
}

static int Multiply(SheafSparse matrix, CeedScalar alpha, CeedVector x, CeedScalar beta, CeedVector y) {
  Ceed ceed = matrix->object.ceed;
  const Access access = beta == 0 ? ACCESS_OVERWRITE : ACCESS_UPDATE;
  TRY(ABOUT(VectorCheck(ceed, matrix->values, ACCESS_READ), "the %s", "matrix's values"));
  TRY(ABOUT(VectorCheck(ceed, x, ACCESS_READ), "the %s", "input"));
  TRY(ABOUT(VectorCheck(ceed, y, access), "the %s", "output"));
  if (x->length != matrix->num_columns || y->length != matrix->num_rows)
    return FAIL(CEED_ERROR_DIMENSION, "A %d by %d matrix cannot take a vector of length %td to one of length %td",
                matrix->num_rows, matrix->num_columns, x->length, y->length);

  Engine *engine = EngineOf(ceed);
  SparseRows rows = {.num_nonzeros = matrix->values->length};
  VectorTask task = {
      .operation = VECTOR_SPARSE, .count = y->length, .step = 1, .alpha = alpha, .beta = beta, .matrix = &rows};
  TRY(StorageAccess(&matrix->row_offsets, engine->side, ACCESS_READ, &rows.row_offsets));
  TRY(StorageAccess(&matrix->columns, engine->side, ACCESS_READ, &rows.columns));
  TRY(StorageAccess(VectorStorage(matrix->values, ACCESS_READ), engine->side, ACCESS_READ, &rows.values));
  TRY(StorageAccess(VectorStorage(x, ACCESS_READ), engine->side, ACCESS_READ, &task.x));
  TRY(StorageAccess(VectorStorage(y, access), engine->side, access, &task.w));
  return engine->methods->compute(engine, &task);
}

int SheafSparseApply(SheafSparse matrix, CeedScalar alpha, CeedVector x, CeedScalar beta, CeedVector y) {
  REQUIRE_HANDLE(matrix);
  TRY(RefuseAliasing(x, y));
  TRY(RefuseAliasing(matrix->values, y));
  return Multiply(matrix, alpha, x, beta, y);
}
