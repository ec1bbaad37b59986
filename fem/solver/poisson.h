// The Poisson problem whose solution is known, on the whole domain and so on its boundary.
#pragma once

#include "solver/cg.h"
#include "solver/space.h"

// The stiffness on the unknowns. Its operator is a new composite with a member for each shape that is present, in
// order, on the quadrature rule of the space's degree, and knows nothing of boundary conditions.
System CreateStiffness(const Space *space);
// The solution on the boundary nodes, and zero elsewhere.
CeedVector CreateBoundaryValues(const Space *space);
// The forcing tested with each basis function.
CeedVector CreateLoad(const Space *space);

// Both are in the mesh's own coordinates.
double ExactValue(const Geometry *geometry, const double position[3]);
double L2Error(const Space *space, CeedVector solution);
