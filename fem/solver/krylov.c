// The loops of conjugate gradients and of GMRES.
#include "solver/krylov.h"

#include <math.h>

#include "solver/cg.h"
#include "solver/progress.h"

enum { GMRES_RESTART = 60 };

// One call of a method.
typedef struct {
  double first_digits;
  int stretch_start;  // the stretch in which it has fallen furthest behind its pace
  double stretch_digits;
  Outcome outcome;
} Run;

static Run StartRun(const Krylov *krylov) {
  return (Run){krylov->digits, krylov->iterations, krylov->digits, CONVERGED};
}

// Whether to stop at this share of the run's first residual.
static bool IsOver(Krylov *krylov, Run *run, double share) {
  krylov->digits = run->first_digits - log10(share);
  const double taken = krylov->iterations - run->stretch_start, gained = fmax(krylov->digits - run->stretch_digits, 0);
  const double lag = taken - krylov->pace.per_digit * gained;
  krylov->per_digit = taken / gained;
  if (lag <= 0) run->stretch_start = krylov->iterations, run->stretch_digits = krylov->digits;
  if (!isfinite(share)) {
    run->outcome = NOT_FINITE;
  } else if (krylov->digits >= -log10(krylov->tolerance)) {
    run->outcome = CONVERGED;
  } else if (krylov->iterations >= krylov->most_iterations) {
    run->outcome = STALLED;
  } else if (krylov->pace.slack && lag > krylov->pace.slack) {
    run->outcome = BEHIND;
  } else {
    Progress(krylov->options, "iteration %d: residual %.1e, to reach %.0e", krylov->iterations,
             pow(10, -krylov->digits), krylov->tolerance);
    return false;
  }
  return true;
}

Outcome SolveByCg(Krylov *krylov, CeedVector residual, CeedVector x) {
  Pool *pool = PoolCreate();
  Cg cg = CgStart(pool, krylov->matrix, krylov->preconditioner, residual);
  const double first = cg.energy;
  Run run = StartRun(krylov);
  for (; first != 0 && !IsOver(krylov, &run, sqrt(fabs(cg.energy / first))); krylov->iterations++) {
    if (CgStep(&cg, x)) continue;
    run.outcome = INDEFINITE;
    break;
  }
  Release(pool);
  return run.outcome;
}

// The Arnoldi basis of M A, and the least-squares problem on it, kept triangular by rotations.
typedef struct {
  CeedVector basis[GMRES_RESTART + 1];
  double columns[GMRES_RESTART][GMRES_RESTART + 1], right[GMRES_RESTART + 1];
  double cosines[GMRES_RESTART], sines[GMRES_RESTART];
} Arnoldi;

static double Normalize(CeedVector vector) {
  const double norm = sqrt(DotProduct(vector, vector));
  if (norm > 0) Check(CeedVectorScale(vector, 1 / norm));
  return norm;
}

// Classical Gram-Schmidt, twice, which takes few passes and is as accurate as the modified one.
static void Orthogonalize(Arnoldi *arnoldi, int k) {
  double *column = arnoldi->columns[k], dots[GMRES_RESTART];
  CeedVector next = arnoldi->basis[k + 1];
  SheafVectorStep steps[GMRES_RESTART];
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 0; i <= k; i++) steps[i] = (SheafVectorStep){.dot = &dots[i], .x = arnoldi->basis[i], .y = next};
    Check(SheafVectorFuse(k + 1, steps));
    for (int i = 0; i <= k; i++) {
      steps[i] = (SheafVectorStep){.w = next, .alpha = -dots[i], .x = arnoldi->basis[i], .beta = 1};
      column[i] = (pass ? column[i] : 0) + dots[i];
    }
    Check(SheafVectorFuse(k + 1, steps));
  }
  column[k + 1] = Normalize(next);
}

static void Rotate(const Arnoldi *arnoldi, int i, double *vector) {
  const double c = arnoldi->cosines[i], s = arnoldi->sines[i], upper = vector[i], lower = vector[i + 1];
  vector[i] = c * upper + s * lower;
  vector[i + 1] = c * lower - s * upper;
}

static void Triangulate(Arnoldi *arnoldi, int k) {
  double *column = arnoldi->columns[k];
  for (int i = 0; i < k; i++) Rotate(arnoldi, i, column);
  const double length = hypot(column[k], column[k + 1]);
  arnoldi->cosines[k] = column[k] / length;
  arnoldi->sines[k] = column[k + 1] / length;
  column[k] = length;
  arnoldi->right[k + 1] = 0;
  Rotate(arnoldi, k, arnoldi->right);
}

// Sets `step` to the best combination of the first `count` vectors.
static void Combine(Arnoldi *arnoldi, int count, CeedVector step) {
  SheafVectorStep steps[GMRES_RESTART];
  for (int k = count - 1; k >= 0; k--) {
    const double factor = arnoldi->right[k] / arnoldi->columns[k][k];
    for (int i = 0; i < k; i++) arnoldi->right[i] -= factor * arnoldi->columns[k][i];
    steps[k] = (SheafVectorStep){.w = step, .alpha = factor, .x = arnoldi->basis[k], .beta = k > 0};
  }
  Check(SheafVectorFuse(count, steps));
}

// The preconditioner goes on the left, so that what is minimised is near the error, and has zeros where it is fixed.
Outcome SolveByGmres(Krylov *krylov, CeedVector residual, CeedVector x) {
  Pool *pool = PoolCreate();
  Ceed ceed = CeedVectorReturnCeed(x);
  Arnoldi *arnoldi = Keep(pool, Allocate(1, sizeof *arnoldi));
  CeedVector image = CreateVector(pool, ceed, VectorLength(x));
  for (int k = 0; k <= GMRES_RESTART; k++) arnoldi->basis[k] = CreateVector(pool, ceed, VectorLength(x));
  Run run = StartRun(krylov);
  double first = 0;
  for (int k = GMRES_RESTART; k == GMRES_RESTART;) {
    Precondition(krylov->preconditioner, residual, arnoldi->basis[0]);
    arnoldi->right[0] = Normalize(arnoldi->basis[0]);
    if (!first) first = arnoldi->right[0];
    for (k = 0; first && k < GMRES_RESTART && !IsOver(krylov, &run, fabs(arnoldi->right[k]) / first); k++) {
      Multiply(krylov->matrix, arnoldi->basis[k], image);
      Precondition(krylov->preconditioner, image, arnoldi->basis[k + 1]);
      Orthogonalize(arnoldi, k);
      Triangulate(arnoldi, k);
      krylov->iterations++;
    }
    if (!k) break;
    Combine(arnoldi, k, image);
    FUSE({.w = x, .alpha = 1, .x = image, .beta = 1}, {.w = image, .alpha = -1, .x = image});
    if (k == GMRES_RESTART || run.outcome != CONVERGED) MultiplyAdd(krylov->matrix, image, residual);
  }
  Release(pool);
  return run.outcome;
}

const char *DescribeOutcome(Outcome outcome) {
  return outcome == INDEFINITE   ? "the system is singular or not positive definite"
         : outcome == NOT_FINITE ? "the residual is not a finite number"
                                 : "the linear solver does not converge";
}
