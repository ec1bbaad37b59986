// Products with sparse matrices.
#include <math.h>
#include <sheaf.h>

#include "harness.h"

// Rows have up to `width` entries, in any order and with repeats. The first and the last are empty.
static void CheckRandomMatrix(Ceed ceed, CeedInt num_rows, CeedInt num_columns, int width) {
  int64_t *offsets = SCRATCH(int64_t, num_rows + 1);
  for (CeedInt r = 1; r < num_rows; r++) offsets[r + 1] = offsets[r] + (r < num_rows - 1 ? RandomInt(0, width) : 0);
  const CeedSize count = offsets[num_rows];
  CeedInt *columns = SCRATCH(CeedInt, count);
  CeedScalar *entries = RandomArray(count), *input = RandomArray(num_columns), *product = SCRATCH(CeedScalar, num_rows);
  for (CeedInt r = 0; r < num_rows; r++)
    for (int64_t k = offsets[r]; k < offsets[r + 1]; k++) {
      columns[k] = RandomInt(0, num_columns - 1);
      product[r] += 2 * entries[k] * input[columns[k]];
    }
  CeedVector values = VectorFrom(ceed, count, entries), x = VectorFrom(ceed, num_columns, input), y;
  OK(CeedVectorCreate(ceed, num_rows, &y));
  OK(CeedVectorSetValue(y, NAN));
  SheafSparse matrix;
  OK(SheafSparseCreate(ceed, num_rows, num_columns, offsets, columns, values, &matrix));
  OK(SheafSparseApply(matrix, 2, x, 0, y));
  CHECK_VECTOR(y, product, ROUNDING(200));

  // The matrix follows its values, and keeps them alive.
  OK(CeedVectorScale(values, 4));
  OK(CeedVectorDestroy(&values));
  OK(SheafSparseApply(matrix, 1, x, -1, y));
  CHECK_VECTOR(y, product, ROUNDING(400));
  OK(SheafSparseDestroy(&matrix));
  CHECK(!matrix);
  OK(CeedVectorDestroy(&x));
  OK(CeedVectorDestroy(&y));
}

TEST(ProductsMatchLoops) {
  const int cases[][3] = {{0, 0, 0}, {3, 0, 0}, {300, 7, 3}, {41, 900, 40}, {5, 2000, 9000}, {1500, 1500, 60}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    NoteOnFailure("case %zu", i);
    CheckRandomMatrix(ceed, cases[i][0], cases[i][1], cases[i][2]);
  }
}

TEST(BadPatternsAndVectorsAreRefused) {
  CeedVector values = VectorFrom(ceed, 2, (CeedScalar[]){1, 2}), x = VectorFrom(ceed, 3, (CeedScalar[]){3, 4, 5}), y;
  OK(CeedVectorCreate(ceed, 2, &y));
  const int64_t offsets[] = {0, 1, 2};
  const CeedInt columns[] = {2, 0};
  SheafSparse matrix;
  REFUSED(SheafSparseCreate(ceed, 2, 2, offsets, columns, values, &matrix), CEED_ERROR_DIMENSION, "column 2");
  REFUSED(SheafSparseCreate(ceed, 1, 3, offsets, columns, values, &matrix), CEED_ERROR_DIMENSION, "number of values");
  REFUSED(SheafSparseCreate(ceed, -1, 3, offsets, columns, values, &matrix), CEED_ERROR_DIMENSION, "-1 rows");
  REFUSED(SheafSparseCreate(ceed, 2, 3, (int64_t[]){0, 9, 2}, columns, values, &matrix), CEED_ERROR_DIMENSION, "Row 1");
  OK(SheafSparseCreate(ceed, 2, 3, offsets, columns, values, &matrix));
  REFUSED(SheafSparseApply(matrix, 1, x, 1, y), CEED_ERROR_BACKEND, "no valid data");
  OK(SheafSparseApply(matrix, 1, x, 0, y));
  REFUSED(SheafSparseApply(matrix, 1, y, 0, x), CEED_ERROR_DIMENSION, "2 by 3");
  REFUSED(SheafSparseApply(matrix, 1, y, 0, y), CEED_ERROR_ACCESS, "same vector");
  REFUSED(SheafSparseApply(matrix, 1, x, 0, values), CEED_ERROR_ACCESS, "same vector");
  CHECK_VECTOR(y, ((CeedScalar[]){5, 6}), 0);
  OK(SheafSparseDestroy(&matrix));
  OK(CeedVectorDestroy(&values));
  OK(CeedVectorDestroy(&x));
  OK(CeedVectorDestroy(&y));
}
