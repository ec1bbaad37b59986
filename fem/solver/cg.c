// Conjugate gradients, and the eigenvalue that their coefficients give by Lanczos's method.
#include "solver/cg.h"

#include <math.h>

enum { MOST_LANCZOS_STEPS = 20 };

// The image of the direction is dead by the time that the preconditioner runs, so they share a vector.
Cg CgStart(Pool *pool, Map matrix, Preconditioner preconditioner, CeedVector residual) {
  Ceed ceed = CeedVectorReturnCeed(residual);
  const CeedSize length = VectorLength(residual);
  Cg cg = {matrix, preconditioner, residual, CreateVector(pool, ceed, length), CreateVector(pool, ceed, length), 0, 0,
           0};
  cg.energy = Precondition(preconditioner, residual, cg.image);
  return cg;
}

bool CgStep(Cg *cg, CeedVector x) {
  const double energy = cg->energy;
  FUSE({.w = cg->direction, .alpha = 1, .x = cg->image, .beta = cg->beta});
  Multiply(cg->matrix, cg->direction, cg->image);
  cg->alpha = energy / DotProduct(cg->direction, cg->image);
  if (!(energy > 0 && cg->alpha > 0 && isfinite(cg->alpha))) return false;
  const SheafVectorStep steps[] = {{.w = x, .alpha = cg->alpha, .x = cg->direction, .beta = 1},
                                   {.w = cg->residual, .alpha = -cg->alpha, .x = cg->image, .beta = 1},
                                   {.w = cg->image, .alpha = 1, .x = cg->preconditioner.diagonal, .y = cg->residual},
                                   {.dot = &cg->energy, .x = cg->residual, .y = cg->image}};
  Check(SheafVectorFuse((cg->preconditioner.apply ? 2 : 4) - !x, steps + !x));
  if (cg->preconditioner.apply) cg->energy = Precondition(cg->preconditioner, cg->residual, cg->image);
  cg->beta = cg->energy / energy;
  return true;
}

static double NextRandom(uint64_t *state) {
  *state = *state * 6364136223846793005u + 1442695040888963407u;
  return (double)(*state >> 32) / 0x1p32;
}

// The same values on every run. Short runs are gathered from a table, which spares a host filling a GPU's vector.
static CeedVector CreateNoise(Pool *pool, Ceed ceed, CeedSize length) {
  enum { RUN = 16, TABLE = 4096 };
  const CeedInt num_runs = (length + RUN - 1) / RUN;
  Pool *scratch = PoolCreate();
  uint64_t state = 1;
  double *table = Keep(scratch, Allocate(TABLE + RUN, sizeof *table));
  CeedInt *starts = Keep(scratch, Allocate(num_runs, sizeof *starts));
  for (int i = 0; i < TABLE + RUN; i++) table[i] = NextRandom(&state) - 0.5;
  for (CeedInt i = 0; i < num_runs; i++) starts[i] = NextRandom(&state) * TABLE;
  CeedElemRestriction *runs = NewHandle(scratch);
  CeedVector whole = CreateVector(scratch, ceed, (CeedSize)num_runs * RUN),
             noise = CreateConstant(pool, ceed, length, 0);
  Check(
      CeedElemRestrictionCreate(ceed, num_runs, 1, RUN, 1, TABLE + RUN, CEED_MEM_HOST, CEED_COPY_VALUES, starts, runs));
  Check(CeedElemRestrictionApply(*runs, CEED_NOTRANSPOSE, CreateFromDoubles(scratch, ceed, TABLE + RUN, table), whole,
                                 CEED_REQUEST_IMMEDIATE));
  Check(CeedVectorCopyStrided(whole, 0, -1, 1, noise));
  Release(scratch);
  return noise;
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

double EstimateLargestEigenvalue(Map matrix, CeedVector inverse_diagonal) {
  Pool *pool = PoolCreate();
  CeedVector noise = CreateNoise(pool, CeedVectorReturnCeed(inverse_diagonal), VectorLength(inverse_diagonal));
  Cg cg = CgStart(pool, matrix, (Preconditioner){.diagonal = inverse_diagonal}, noise);
  double diagonal[MOST_LANCZOS_STEPS + 1] = {0}, squared_subdiagonal[MOST_LANCZOS_STEPS + 1] = {0};
  // The mode of one poor element starts with a smaller share of the noise in a longer vector.
  const int num_steps = 4 + 1.5 * log10(VectorLength(noise));
  int n = 0;
  for (const double exhausted = CEED_EPSILON * cg.energy; n < num_steps && cg.energy > exhausted && CgStep(&cg, NULL);
       n++) {
    diagonal[n] += 1 / cg.alpha;
    diagonal[n + 1] = cg.beta / cg.alpha;
    squared_subdiagonal[n + 1] = diagonal[n + 1] / cg.alpha;
  }
  Release(pool);
  return fmax(1, LargestEigenvalue(n, diagonal, squared_subdiagonal));  // which the mean eigenvalue is
}
