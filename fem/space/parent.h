// From a mesh to its refinement.
#pragma once

#include "solver/sparse.h"
#include "space/space.h"

// The interpolation between spaces of degree 1 on a mesh's parent and on the mesh.
Sparse InterpolateFromParent(const Space *coarse, const Space *fine);
