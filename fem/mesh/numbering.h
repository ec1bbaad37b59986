// The nodes of a continuous space on a mesh: those inside the domain first, then those on its boundary.
#pragma once

#include "mesh/topology.h"

typedef struct {
  const Mesh *mesh;
  int degree;
  CeedInt count, num_interior;
  CeedInt *nodes[NUM_SHAPES];  // [element][lattice node]
} Numbering;

Numbering NumberingCreate(const Mesh *mesh, int degree);
void NumberingClear(Numbering *numbering);

// The positions of the nodes from `first` on, three coordinates each, in a new array. `place` is LagrangeNodes or
// LatticeEvenPoints.
double *NodePositions(const Numbering *numbering, CeedInt first);
double *PlacedPositions(const Numbering *numbering, CeedInt first, double *(*place)(const Lattice *));
