// Uniform refinement.
#pragma once

#include "mesh/mesh.h"

// Replaces every element by 2^dim of the same shape that cover exactly the same, perhaps curved, region.
void MeshRefine(Mesh *mesh);
