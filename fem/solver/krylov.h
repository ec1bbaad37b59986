// Linear solves to a tolerance.
#pragma once

#include <sheaf/fem.h>

#include "solver/system.h"

enum { MOST_ITERATIONS = 100000 };

typedef enum { CONVERGED, INDEFINITE, NOT_FINITE, STALLED, BEHIND } Outcome;

// A rate to keep up with. A solve ends as BEHIND once some stretch of it has taken more than `slack` iterations beyond
// `per_digit` for each digit gained. With no slack it never does.
typedef struct {
  double per_digit, slack;
} Pace;

typedef struct {
  Map matrix;
  Preconditioner preconditioner;
  double tolerance;  // by which the preconditioned residual must fall
  int most_iterations;
  Pace pace;
  const SheafSolveOptions *options;  // for progress
  // A solve goes on from these, even with another method or preconditioner.
  int iterations;
  double digits;     // by which the residual has fallen
  double per_digit;  // iterations, over the last stretch
} Krylov;

// Adds to x the solution for `residual`. If it stops short, that is the residual which is left.
typedef Outcome Method(Krylov *krylov, CeedVector residual, CeedVector x);
Method SolveByCg, SolveByGmres;

// What went wrong, as a clause.
const char *DescribeOutcome(Outcome outcome);
