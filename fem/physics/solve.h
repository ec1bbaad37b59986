// From a model to its solution.
#pragma once

#include "physics/model.h"

// Overwrites u.
void SolveModel(const Model *model, SheafSolveOptions options, CeedVector u, SheafSolveReport *report);
// Zero stands for the default. Fails unless it is between 0 and 1.
double ChooseTolerance(double tolerance);
