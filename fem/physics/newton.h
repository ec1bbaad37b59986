// Newton's method, with a line search and load steps.
#pragma once

#include "physics/linear.h"

// Takes u from any start to the solution, or fails.
void SolveNonlinear(Solver *solver, CeedVector u);
