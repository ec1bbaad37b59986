// Builds the levels of a V-cycle and runs it.
#include "solver/multigrid.h"

#include <math.h>

#include "solver/cg.h"
#include "solver/cholesky.h"
#include "solver/progress.h"

typedef struct Level {
  Cholesky *factor;  // on a level that is solved directly, which needs nothing else

  Map matrix;
  int num_steps;
  double largest_eigenvalue;
  CeedVector inverse_diagonal, excess, step;  // the excess is A x - b

  struct Level *coarser;  // NULL if the smoother suffices
  Map prolongation, restriction;
  CeedVector coarse_b, coarse_x;
} Level;

static void AddSmoother(Pool *pool, Level *level, CeedVector inverse_diagonal, int num_steps) {
  level->num_steps = num_steps;
  level->inverse_diagonal = inverse_diagonal;
  level->largest_eigenvalue = EstimateLargestEigenvalue(level->matrix, inverse_diagonal);
  level->excess = CreateVector(pool, CeedVectorReturnCeed(inverse_diagonal), VectorLength(inverse_diagonal));
  level->step = CreateVector(pool, CeedVectorReturnCeed(inverse_diagonal), VectorLength(inverse_diagonal));
}

static Level *AddCoarser(Pool *pool, Level *level, Map prolongation, Map restriction, CeedSize length) {
  level->prolongation = prolongation;
  level->restriction = restriction;
  level->coarse_b = CreateVector(pool, CeedVectorReturnCeed(level->step), length);
  level->coarse_x = CreateVector(pool, CeedVectorReturnCeed(level->step), length);
  return level->coarser = Keep(pool, Allocate(1, sizeof(Level)));
}

// Completes a level whose matrix is known, and makes those below it. A factor is worth having while making it and
// using it cost little beside the finest level, of `finest_size` unknowns. Clears the matrix.
static void CoarsenMatrix(Pool *pool, Ceed ceed, Level *level, Sparse matrix, Modes *modes, double finest_size) {
  const double scale = IsOnDevice(ceed) ? 4000 : fmax(finest_size, 2000);
  level->factor = CholeskyCreate(pool, &matrix, 3000 * scale, 25 * scale);
  if (level->factor) {
    SparseClear(&matrix);
    return;
  }
  if (!level->matrix.op) level->matrix.sparse = SparseUpload(pool, ceed, &matrix);
  double *diagonal = SparseDiagonal(&matrix);
  CeedVector inverse_diagonal = CreateFromDoubles(pool, ceed, matrix.num_rows * matrix.height, diagonal);
  Release(diagonal);
  InvertEntries(inverse_diagonal);
  AddSmoother(pool, level, inverse_diagonal, LINEAR_SMOOTHER_STEPS);
  Sparse up = SmoothedAggregation(&matrix, level->largest_eigenvalue, modes), down = SparseTranspose(&up);
  Sparse half = SparseMultiply(&matrix, &up), coarse = SparseMultiply(&down, &half);
  SparseClear(&matrix);
  SparseClear(&half);
  if (up.num_columns)
    AddCoarser(pool, level, (Map){.sparse = SparseUpload(pool, ceed, &up)},
               (Map){.sparse = SparseUpload(pool, ceed, &down)}, up.num_columns * up.width);
  SparseClear(&up);
  SparseClear(&down);
  if (level->coarser) {
    CoarsenMatrix(pool, ceed, level->coarser, coarse, modes, finest_size);
  } else {
    SparseClear(&coarse);
  }
}

// Chebyshev iteration of the fourth kind, which needs no lower end for the spectrum. It starts from zero if `b` is
// given, and otherwise from x, whose excess lacks the last step. So does the excess that it leaves.
static void Smooth(const Level *level, CeedVector b, CeedVector x) {
  const double bound = 1.1 * level->largest_eigenvalue;
  for (int i = 0; i < level->num_steps; i++) {
    const bool is_first = b && !i;
    if (!is_first) MultiplyAdd(level->matrix, level->step, level->excess);
    const SheafVectorStep steps[] = {{.w = level->excess, .alpha = -1, .x = b},
                                     {.w = level->step,
                                      .alpha = -(8.0 * i + 4) / (2 * i + 3) / bound,
                                      .x = level->inverse_diagonal,
                                      .y = level->excess,
                                      .beta = i ? (2.0 * i - 1) / (2 * i + 3) : 0},
                                     {.w = x, .alpha = 1, .x = level->step, .beta = !is_first}};
    Check(SheafVectorFuse(2 + is_first, steps + !is_first));
  }
}

static void Cycle(void *data, CeedVector b, CeedVector x) {
  const Level *level = data;
  if (level->factor) {
    CholeskySolve(level->factor, b, x);
    return;
  }
  Smooth(level, b, x);
  if (level->coarser) {
    MultiplyAdd(level->matrix, level->step, level->excess);
    Multiply(level->restriction, level->excess, level->coarse_b);
    Check(CeedVectorScale(level->coarse_b, -1));
    Cycle(level->coarser, level->coarse_b, level->coarse_x);
    Multiply(level->prolongation, level->coarse_x, level->step);
    FUSE({.w = x, .alpha = 1, .x = level->step, .beta = 1});
  }
  Smooth(level, NULL, x);
}

Preconditioner CreateMultigrid(Pool *pool, int num_stages, const Stage *stages, int num_components, Modes modes,
                               const SheafSolveOptions *options) {
  Level *finest = Keep(pool, Allocate(1, sizeof *finest)), *level = finest;
  const Stage *stage = stages;
  for (; stage < stages + num_stages - 1; stage++) {
    Progress(options, "setting up multigrid: %" CeedSize_FMT " unknowns", VectorLength(stage->free));
    level->matrix.op = stage->op;
    AddSmoother(
        pool, level,
        stage->inverse_diagonal ? stage->inverse_diagonal : CreateDiagonal(pool, stage->op, stage->free).inverse,
        stage->num_steps);
    level = AddCoarser(pool, level, stage->prolongation, stage->restriction, VectorLength(stage[1].free));
  }
  Progress(options, "setting up multigrid: %" CeedSize_FMT " unknowns, assembled", VectorLength(stage->free));
  level->matrix.op = stage->op;
  CoarsenMatrix(pool, CeedOperatorReturnCeed(stage->op), level, SparseAssemble(stage->op, num_components, stage->free),
                &modes, VectorLength(stages->free));
  Release(modes.values);
  return (Preconditioner){.apply = Cycle, .data = finest};
}
