// Multigrid for a model's Jacobian.
#pragma once

#include "physics/linear.h"

int SmootherSteps(const Space *space);
// Makes it the linearization's preconditioner.
void UseMultigrid(Solver *solver, Linearization *linearization);
