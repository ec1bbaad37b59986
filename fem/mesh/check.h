// What a mesh must satisfy beyond the syntax of its file.
#pragma once

#include "mesh/topology.h"

// Fails, naming `path` and the elements at fault, unless the mesh is planar (in 2D), untangled and conforming.
void MeshCheck(const Topology *topology, const char *path);
