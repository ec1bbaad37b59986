// Solves systems with a model's Jacobian, choosing the method and building its preconditioner.
#pragma once

#include "physics/constraints.h"
#include "physics/equations.h"
#include "solver/krylov.h"
#include "solver/multigrid.h"

enum { MAX_STAGES = 16 };

// What lasts for a whole solve.
typedef struct {
  Pool *pool;
  const SheafSolveOptions *options;  // with the defaults filled in
  SheafSolveReport *report;
  Constraints constraints;
  double factor_allowance;  // multiplications for a direct solve: 0 until one is wanted, and -1 once it is refused
  int num_stages;           // 1 until multigrid is first needed
  Equations equations[MAX_STAGES];
  Stage stages[MAX_STAGES];
} Solver;

// The preconditioner for one Jacobian, which later ones near it may use too.
typedef struct {
  Pool *pool;
  Jacobian jacobian;
  CeedVector state;
  Diagonal diagonal;  // unless it is positive, nothing can be solved
  double depth;       // about how many nodes lie between a free one and the nearest that is held
  Preconditioner preconditioner;
} Linearization;

// Takes a copy of the state, which is NULL if the model is linear.
Linearization Linearize(Pool *pool, Solver *solver, CeedVector state, double load_factor);
// Adds to x the solution for `residual`, which is overwritten.
Outcome SolveLinear(Solver *solver, Linearization *linearization, Jacobian jacobian, double tolerance,
                    CeedVector residual, CeedVector x);
