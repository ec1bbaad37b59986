// Ties the elements of groups to the cells that they are part of.
#pragma once

#include "io/builder.h"

// Gives a mesh, which has its topology, the groups that have elements. The ranks are those of SortMesh.
void MakeGroups(Builder *builder, CeedInt *const ranks[NUM_SHAPES], const CeedInt *point_ranks, Mesh *mesh);
