// Uniform refinement.
#pragma once

#include "mesh/mesh.h"

// A new mesh of exactly the same, perhaps curved, region and groups, with every edge halved. An element becomes 2^dim
// of its shape, but a pyramid six pyramids and four tetrahedra.
Mesh *MeshRefine(const Mesh *mesh);
// For the parent's elements of one shape, the refined mesh's point at each node of the lattice of degree 2, in a new
// array.
CeedInt *ChildVertices(const Mesh *parent, int shape);
// How many elements of each shape there would be after refining `times` times.
void RefinedCounts(const Mesh *mesh, int times, double counts[NUM_SHAPES]);
