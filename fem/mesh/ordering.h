// Puts what is near in space near in memory.
#pragma once

#include "mesh/mesh.h"

// Sorts the elements of a mesh that has no topology yet along a space-filling curve, and its points as those reach
// them. Gives new arrays with the place to which each element went, and returns one for the points, with -1 for those
// that no element uses, which are dropped.
CeedInt *SortMesh(Mesh *mesh, CeedInt *ranks[NUM_SHAPES]);
