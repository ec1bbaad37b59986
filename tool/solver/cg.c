// Conjugate gradients, and the eigenvalue estimate that its coefficients give.
#include "solver/cg.h"

enum { LANCZOS_STEPS = 15 };

Cg CgCreate(System system, Preconditioner preconditioner) {
  Cg cg = {.system = system, .preconditioner = preconditioner};
  cg.residual = CreateZeros(system.ceed, system.length);
  cg.direction = CreateZeros(system.ceed, system.length);
  cg.image = CreateZeros(system.ceed, system.length);
  // The image is dead by the time that the preconditioner runs.
  cg.preconditioned = preconditioner.apply ? cg.image : cg.residual;
  cg.residual_dot = DotCreate(system.ceed, cg.residual, cg.preconditioned);
  cg.direction_dot = DotCreate(system.ceed, cg.direction, cg.image);
  return cg;
}

void CgClear(Cg *cg) {
  DotClear(&cg->residual_dot);
  DotClear(&cg->direction_dot);
  CeedVectorDestroy(&cg->residual);
  CeedVectorDestroy(&cg->direction);
  CeedVectorDestroy(&cg->image);
}

static void Precondition(Cg *cg) {
  if (cg->preconditioner.apply) cg->preconditioner.apply(cg->preconditioner.data, cg->residual, cg->preconditioned);
  cg->energy = DotEvaluate(&cg->residual_dot);
}

void CgStart(Cg *cg) {
  ZeroTail(cg->residual, cg->system.size);
  Precondition(cg);
  cg->beta = 0;
}

void CgStep(Cg *cg, CeedVector x) {
  const double energy = cg->energy;
  CeedVectorAXPBY(cg->direction, 1, cg->beta, cg->preconditioned);
  CeedOperatorApply(cg->system.op, cg->direction, cg->image, CEED_REQUEST_IMMEDIATE);
  ZeroTail(cg->image, cg->system.size);
  cg->alpha = energy / DotEvaluate(&cg->direction_dot);
  if (x) CeedVectorAXPY(x, cg->alpha, cg->direction);
  CeedVectorAXPY(cg->residual, -cg->alpha, cg->image);
  Precondition(cg);
  cg->beta = cg->energy / energy;
}

CeedVector CreateInverseDiagonal(System system) {
  CeedVector diagonal = CreateZeros(system.ceed, system.length);
  CeedOperatorLinearAssembleAddDiagonal(system.op, diagonal, CEED_REQUEST_IMMEDIATE);
  CeedOperatorAssemblyDataStrip(system.op);
  ZeroTail(diagonal, system.size);
  CeedVectorReciprocal(diagonal);
  return diagonal;
}

static void ApplyJacobi(void *inverse_diagonal, CeedVector r, CeedVector z) {
  CeedVectorPointwiseMult(z, inverse_diagonal, r);
}

Preconditioner Jacobi(CeedVector inverse_diagonal) { return (Preconditioner){ApplyJacobi, inverse_diagonal}; }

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
