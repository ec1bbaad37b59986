// What a mesh must satisfy beyond the syntax of its file. Failures name `source` and the elements at fault.
#pragma once

#include "mesh/mesh.h"

// Finds the coordinate plane of a flat mesh, and puts the coordinates in it first.
void FindPlane(Mesh *mesh, const char *source);
// Mirrors the elements whose Jacobian is negative, and fails if one is tangled or degenerate.
void OrientElements(Mesh *mesh, const char *source);
// Fails unless neighbours fit together. This needs the topology.
void CheckConformity(const Mesh *mesh, const char *source);
