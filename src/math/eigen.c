// Symmetric eigenproblems by Jacobi rotations in extended precision.
#include "math/eigen.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/memory.h"
#include "math/wide.h"

// Convergence is quadratic, so only a matrix that holds a NaN comes near this.
enum { MAX_SWEEPS = 64 };

// Every step replaces `a` by T^T a T and `vectors` by vectors T, for some T.
typedef struct {
  CeedSize size;
  Wide *a, *vectors;
} Congruence;

static void Combine(CeedSize count, Wide *x, Wide *y, CeedSize stride, const Wide t[2][2]) {
  for (CeedSize i = 0; i < count * stride; i += stride) {
    const Wide old_x = x[i], old_y = y[i];
    x[i] = old_x * t[0][0] + old_y * t[1][0];
    y[i] = old_x * t[0][1] + old_y * t[1][1];
  }
}

// T is the identity, but for the block t in rows and columns p and q.
static void TransformMatrix(CeedSize size, Wide *matrix, CeedSize p, CeedSize q, const Wide t[2][2]) {
  Combine(size, matrix + p, matrix + q, size, t);
  Combine(size, matrix + p * size, matrix + q * size, 1, t);
}

static void Transform(const Congruence *problem, CeedSize p, CeedSize q, const Wide t[2][2]) {
  TransformMatrix(problem->size, problem->a, p, q, t);
  Combine(problem->size, problem->vectors + p, problem->vectors + q, problem->size, t);
}

// Zeroes entry (p, q), and says whether it was more than rounding.
static bool Rotate(const Congruence *problem, CeedSize p, CeedSize q) {
  const CeedSize size = problem->size;
  Wide *a = problem->a;
  const Wide off = a[p * size + q], first = a[p * size + p], second = a[q * size + q];
  if (fabsl(off) <= LDBL_EPSILON * (fabsl(first) + fabsl(second)) / 4) return false;

  const Wide half_gap = (second - first) / 2;
  const Wide tangent = off / (half_gap + copysignl(hypotl(half_gap, off), half_gap));
  const Wide cosine = 1 / hypotl(1, tangent), sine = tangent * cosine;
  Transform(problem, p, q, (const Wide[2][2]){{cosine, sine}, {-sine, cosine}});
  a[p * size + q] = a[q * size + p] = 0;
  return true;
}

static void Diagonalize(const Congruence *problem) {
  const CeedSize size = problem->size;
  bool has_rotated = true;
  for (int sweep = 0; has_rotated && sweep < MAX_SWEEPS; sweep++) {
    has_rotated = false;
    for (CeedSize p = 0; p < size; p++)
      for (CeedSize q = p + 1; q < size; q++) has_rotated |= Rotate(problem, p, q);
  }
  for (CeedSize p = 0; p < size; p++) {
    CeedSize least = p;
    for (CeedSize q = p + 1; q < size; q++)
      if (fabsl(problem->a[q * size + q]) < fabsl(problem->a[least * size + least])) least = q;
    if (least != p) Transform(problem, p, least, (const Wide[2][2]){{0, 1}, {1, 0}});
  }
}

// Takes b to the identity by symmetric elimination, which leaves an ordinary eigenproblem.
static int Normalize(const Congruence *problem, Wide *b) {
  const CeedSize size = problem->size;
  for (CeedSize p = 0; p < size; p++) {
    const Wide pivot = b[p * size + p];
    if (!isgreater(pivot, 0))
      return FAIL(CEED_ERROR_UNSUPPORTED, "Matrix is not positive definite: pivot %td is %Lg", p, pivot);
    for (CeedSize q = p + 1; q < size; q++) {
      const Wide shear[2][2] = {{1, -b[p * size + q] / pivot}, {0, 1}};
      TransformMatrix(size, b, p, q, shear);
      Transform(problem, p, q, shear);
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
