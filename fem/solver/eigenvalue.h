// The end of the spectrum that a Chebyshev smoother needs.
#pragma once

#include "solver/cg.h"

// A close lower bound on the largest eigenvalue of M A.
double EstimateLargestEigenvalue(System system, Preconditioner preconditioner);
