// The coefficients of conjugate gradients make the tridiagonal matrix of Lanczos's method.
#include "solver/eigenvalue.h"

enum { LANCZOS_STEPS = 15 };

// The same values on every run.
static void FillWithNoise(CeedVector vector, CeedInt length) {
  CeedScalar *values;
  CeedVectorGetArrayWrite(vector, CEED_MEM_HOST, &values);
  uint64_t state = 1;
  for (CeedInt i = 0; i < length; i++) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    values[i] = (double)(state >> 32) / 0x1p32 - 0.5;
  }
  CeedVectorRestoreArray(vector, &values);
}

// Of a positive definite tridiagonal matrix, by bisection: a bound is above every eigenvalue if the matrix less that
// bound has only negative pivots.
static double LargestEigenvalue(int n, const double *diagonal, const double *squared_subdiagonal) {
  double low = 0, high = 0;
  for (int i = 0; i < n; i++) high += diagonal[i];
  for (int step = 0; step < 50; step++) {
    const double bound = (low + high) / 2;
    double pivot = -1;
    for (int i = 0; i < n && pivot < 0; i++) pivot = diagonal[i] - bound - squared_subdiagonal[i] / pivot;
    *(pivot < 0 ? &high : &low) = bound;
  }
  return high;
}

double EstimateLargestEigenvalue(System system, Preconditioner preconditioner) {
  Cg cg = CgCreate(system, preconditioner);
  FillWithNoise(cg.residual, system.length);
  CgStart(&cg);
  double diagonal[LANCZOS_STEPS + 1] = {0}, squared_subdiagonal[LANCZOS_STEPS + 1] = {0};
  int n = 0;
  for (const double exhausted = CEED_EPSILON * cg.energy; n < LANCZOS_STEPS && cg.energy > exhausted; n++) {
    CgStep(&cg, NULL);
    diagonal[n] += 1 / cg.alpha;
    diagonal[n + 1] = cg.beta / cg.alpha;
    squared_subdiagonal[n + 1] = diagonal[n + 1] / cg.alpha;
  }
  CgClear(&cg);
  return LargestEigenvalue(n, diagonal, squared_subdiagonal);
}
