// Uniform refinement.
#pragma once

#include "mesh/mesh.h"

// A new mesh of exactly the same, perhaps curved, region and groups, with every edge halved. An element becomes 2^dim
// of its shape, but a pyramid six pyramids and four tetrahedra.
Mesh *MeshRefine(const Mesh *mesh);
// How many elements of each shape there would be after refining `times` times.
void RefinedCounts(const Mesh *mesh, int times, double counts[NUM_SHAPES]);
