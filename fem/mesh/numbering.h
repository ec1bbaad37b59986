// The nodes of a continuous space on a mesh, in the order in which the elements reach them.
#pragma once

#include "mesh/mesh.h"

typedef struct {
  const Mesh *mesh;  // borrowed
  int degree;
  CeedInt count;
  CeedInt *nodes[NUM_SHAPES];  // [element][lattice node]; NULL for a shape that is absent
} Numbering;

Numbering NumberingCreate(const Mesh *mesh, int degree);
void NumberingClear(Numbering *numbering);

// The positions of the nodes, three coordinates each, in a new array.
double *PlacedPositions(const Numbering *numbering, Placement *place);
