// Finds that a dense table has fewer independent points than points, as the derivatives of a simplex's polynomials do.
#pragma once

#include "plan/basis.h"

// Looks once at the values, or the derivatives, of a basis that FactorBasis has seen. Later points are zeros. Gives
// NULL unless a skeleton rebuilds the table to rounding, and takes `gain` times fewer multiplications.
int FindSkeleton(const Basis *basis, bool is_derivative, CeedInt num_live_points, double gain,
                 const Skeleton **skeleton);
