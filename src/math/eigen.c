// Symmetric eigenproblems by the shifted QR algorithm in extended precision.
#include "math/eigen.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/integers.h"
#include "base/memory.h"
#include "math/wide.h"

// Convergence is cubic, so only a matrix that holds a NaN comes near this.
enum { MAX_STEPS_PER_ROW = 32 };

// Every step replaces `a` by T^T a T and `vectors` by vectors T, for some T.
typedef struct {
  CeedSize size;
  Wide *a, *vectors;
} Congruence;

static void Turn(CeedSize count, Wide *x, Wide *y, CeedSize stride, Wide cosine, Wide sine) {
  for (CeedSize i = 0; i < count * stride; i += stride) {
    const Wide old_x = x[i], old_y = y[i];
    x[i] = cosine * old_x + sine * old_y;
    y[i] = cosine * old_y - sine * old_x;
  }
}

// Turns rows and columns p and p + 1, which are zero outside `first` up to `end`, by the angle of (x, y). From here on
// only the lower half of `a` is kept.
static void Rotate(const Congruence *problem, CeedSize p, Wide x, Wide y, CeedSize first, CeedSize end) {
  if (y == 0) return;
  const CeedSize size = problem->size;
  const Wide length = hypotl(x, y), cosine = x / length, sine = y / length;
  Wide *row = problem->a + p * size;
  row[p + 1] = row[size + p];
  Turn(p + 2 - first, row + first, row + size + first, 1, cosine, sine);
  Turn(end - p, row + p, row + p + 1, size, cosine, sine);
  Turn(size, problem->vectors + p, problem->vectors + p + 1, size, cosine, sine);
}

// Zeroes an entry below the subdiagonal against the one above it.
static void Annihilate(const Congruence *problem, CeedSize row, CeedSize column, CeedSize end) {
  Wide *entry = problem->a + row * problem->size + column;
  Rotate(problem, row - 1, entry[-problem->size], *entry, column, end);
  *entry = 0;
}

// Whether a tridiagonal matrix falls apart between this row and the one before.
static bool SplitsAt(const Congruence *problem, CeedSize row) {
  const Wide *diagonal = problem->a + row * (problem->size + 1);
  return !row || fabsl(diagonal[-1]) <= LDBL_EPSILON * (fabsl(*diagonal) + fabsl(diagonal[-problem->size - 1]));
}

// One step, with Wilkinson's shift, on the rows from `first` to `last` of a tridiagonal matrix.
static void Step(const Congruence *problem, CeedSize first, CeedSize last) {
  const CeedSize size = problem->size;
  const Wide *top = problem->a + first * (size + 1), *bottom = problem->a + last * (size + 1);
  const Wide half_gap = (bottom[-size - 1] - *bottom) / 2, off = bottom[-1];
  const Wide shift = *bottom - off * (off / (half_gap + copysignl(hypotl(half_gap, off), half_gap)));
  Rotate(problem, first, *top - shift, top[size], first, Min(first + 2, last) + 1);
  for (CeedSize row = first + 2; row <= last; row++) Annihilate(problem, row, row - 2, Min(row + 1, last) + 1);
}

static void Swap(Wide *x, Wide *y) {
  const Wide old_x = *x;
  *x = *y;
  *y = old_x;
}

static void Diagonalize(const Congruence *problem) {
  const CeedSize size = problem->size;
  for (CeedSize column = 0; column < size; column++)
    for (CeedSize row = size - 1; row > column + 1; row--) Annihilate(problem, row, column, size);
  for (CeedSize last = size - 1; last > 0; last--)
    for (int step = 0; step < MAX_STEPS_PER_ROW && !SplitsAt(problem, last); step++) {
      CeedSize first = last;
      while (!SplitsAt(problem, first)) first--;
      if (first) problem->a[first * (size + 1) - 1] = 0;  // so that the split lasts
      Step(problem, first, last);
    }
  for (CeedSize p = 0; p < size; p++) {
    CeedSize least = p;
    for (CeedSize q = p + 1; q < size; q++)
      if (fabsl(problem->a[q * size + q]) < fabsl(problem->a[least * size + least])) least = q;
    Swap(&problem->a[p * (size + 1)], &problem->a[least * (size + 1)]);
    for (CeedSize i = 0; i < size; i++) Swap(&problem->vectors[i * size + p], &problem->vectors[i * size + least]);
  }
}

static void AddMultiple(CeedSize count, Wide factor, const Wide *x, Wide *y, CeedSize stride) {
  for (CeedSize i = 0; i < count * stride; i += stride) y[i] += factor * x[i];
}

// Takes b, of which it uses the upper half, to the identity by symmetric elimination. That leaves an ordinary
// eigenproblem.
static int Normalize(const Congruence *problem, Wide *b) {
  const CeedSize size = problem->size;
  for (CeedSize p = 0; p < size; p++) {
    const Wide pivot = b[p * size + p];
    if (!isgreater(pivot, 0))
      return FAIL(CEED_ERROR_UNSUPPORTED, "Matrix is not positive definite: pivot %td is %Lg", p, pivot);
    for (CeedSize q = p + 1; q < size; q++) {
      const Wide factor = -b[p * size + q] / pivot;
      AddMultiple(size - q, factor, b + p * size + q, b + q * size + q, 1);
      AddMultiple(size, factor, problem->a + p, problem->a + q, size);
      AddMultiple(size, factor, problem->a + p * size, problem->a + q * size, 1);
      AddMultiple(p + 1, factor, problem->vectors + p, problem->vectors + q, size);
    }
    const Wide scale = 1 / sqrtl(pivot);
    for (CeedSize i = 0; i < size; i++) {
      problem->a[i * size + p] *= scale;
      problem->a[p * size + i] *= scale;
      problem->vectors[i * size + p] *= scale;
    }
  }
  return 0;
}

// `b` may be NULL for the identity.
static int Solve(CeedSize size, const CeedScalar *a, Wide *b, CeedScalar *vectors, CeedScalar *values) {
  Congruence problem = {.size = size, .a = Widen(size * size, a)};
  int status = problem.a ? NEW(size * size, &problem.vectors) : CEED_ERROR_MAJOR;
  for (CeedSize i = 0; !status && i < size; i++) problem.vectors[i * size + i] = 1;
  if (!status && b) status = Normalize(&problem, b);
  if (!status) {
    Diagonalize(&problem);
    Narrow(size * size, problem.vectors, vectors);
    for (CeedSize i = 0; i < size; i++) values[i] = (CeedScalar)problem.a[i * size + i];
  }
  free(problem.a);
  free(problem.vectors);
  return status;
}

int SymmetricEigenproblem(CeedInt size, const CeedScalar *matrix, CeedScalar *vectors, CeedScalar *values) {
  return Solve(size, matrix, NULL, vectors, values);
}

int DiagonalizeSimultaneously(CeedInt size, const CeedScalar *a, const CeedScalar *b, CeedScalar *vectors,
                              CeedScalar *values) {
  Wide *wide_b = Widen((size_t)size * size, b);
  const int status = wide_b ? Solve(size, a, wide_b, vectors, values) : CEED_ERROR_MAJOR;
  free(wide_b);
  return status;
}
