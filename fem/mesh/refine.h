// Uniform refinement.
#pragma once

#include "mesh/topology.h"

// Replaces every element by 2^dim of the same shape that cover exactly the same, perhaps curved, region, and
// the mesh's topology by that of the result.
Mesh *MeshRefine(const Mesh *mesh);
