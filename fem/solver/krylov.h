// Linear solves to a tolerance.
#pragma once

#include <sheaf/fem.h>

#include "solver/system.h"

typedef enum { CONVERGED, INDEFINITE, NOT_FINITE, STALLED } Outcome;

typedef struct {
  Map matrix;
  Preconditioner preconditioner;
  double tolerance;  // by which the preconditioned residual must fall
  int most_iterations;
  const SheafSolveOptions *options;  // for progress
  int iterations;                    // so far
} Krylov;

// Each adds to x the solution for `residual`, which they overwrite.
Outcome SolveByCg(Krylov *krylov, CeedVector residual, CeedVector x);
Outcome SolveByGmres(Krylov *krylov, CeedVector residual, CeedVector x);

// What went wrong, as a clause.
const char *DescribeOutcome(Outcome outcome);
