// A V-cycle with Chebyshev smoothing: through given spaces, then by aggregation to a direct solve.
#pragma once

#include <sheaf/fem.h>

#include "solver/aggregation.h"
#include "solver/system.h"

enum { LINEAR_SMOOTHER_STEPS = 4 };  // on levels of degree 1, and below them

// A symmetric matrix on one space.
typedef struct {
  CeedOperator op;              // a composite
  CeedVector free;              // 0 at fixed unknowns, and 1 elsewhere
  CeedVector inverse_diagonal;  // or NULL, to have it found
  int num_steps;                // of the smoother
  // From the next stage, and to it. Its free unknowns must not reach the fixed ones of this.
  Map prolongation, restriction;
} Stage;

// The last stage is assembled. `modes` are on its unknowns, and are released.
Preconditioner CreateMultigrid(Pool *pool, int num_stages, const Stage *stages, int num_components, Modes modes,
                               const SheafSolveOptions *options);
