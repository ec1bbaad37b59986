// The matrices of a basis, with the structure found in them. Nothing is assumed: a user's matrices may have none.
#pragma once

#include <ceed/types.h>
#include <stdbool.h>

// Relative to a matrix's largest entry: what an application's own construction of it may have rounded.
#define ROUNDING (32 * CEED_EPSILON)

// How entry (rows - 1 - i, columns - 1 - j) relates to entry (i, j), to rounding.
typedef enum { SYMMETRY_ODD = -1, SYMMETRY_NONE = 0, SYMMETRY_EVEN = 1 } Symmetry;

typedef struct {
  CeedInt rows, columns;
  CeedScalar *entries;  // row-major; NULL if there is no such matrix
  Symmetry symmetry;
  bool is_identity;
} Matrix;

// Compressed rows: row r has entries starts[r] up to starts[r + 1] or, if `starts` is NULL, entry r alone.
typedef struct {
  CeedInt rows;
  CeedInt *starts, *columns;
  CeedScalar *entries;  // NULL if there is no such matrix
} Sparse;

static inline CeedSize MatrixSize(const Matrix *matrix) { return (CeedSize)matrix->rows * matrix->columns; }

// Entry (i, j) of the matrix or of its transpose.
static inline CeedScalar MatrixEntry(const Matrix *matrix, CeedTransposeMode direction, CeedSize i, CeedSize j) {
  return matrix->entries[direction == CEED_TRANSPOSE ? j * matrix->columns + i : i * matrix->columns + j];
}

// Copies the entries, which may be NULL for zeros.
int MatrixCreate(CeedInt rows, CeedInt columns, const CeedScalar *entries, Matrix *matrix);
void MatrixClear(Matrix *matrix);
void SparseClear(Sparse *sparse);
bool MatrixEquals(const Matrix *a, const Matrix *b);
bool MatrixIsFinite(const Matrix *matrix);
double LargestEntry(const CeedScalar *entries, CeedSize count);

double InnerProduct(const double *a, const double *b, CeedSize length);
// Takes from `vector` its part along `unit`, and gives that part.
double RemovePart(const double *unit, CeedSize length, double *vector);

// The square matrix with collocated * interp = derivative. It gets no entries unless that can be had accurately.
int MatrixCollocate(const Matrix *interp, const Matrix *derivative, Matrix *collocated);

// A symmetric matrix, or its transpose, takes half the multiplications in its even-odd form: row i and its mirror image
// come from the sums, and the differences, of entries j of a line and their mirror images. This gives the factor of
// one.
CeedScalar MatrixHalf(const Matrix *matrix, CeedTransposeMode direction, CeedInt i, CeedInt j, bool is_of_difference);
