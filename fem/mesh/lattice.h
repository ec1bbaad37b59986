// The nodes of an element of some degree, as the integer points of its shape scaled by that degree; axis 0 is fastest.
#pragma once

#include "mesh/shape.h"

typedef struct {
  const Shape *shape;
  int degree, count;
  int (*indices)[3];
  int *nodes;  // the inverse of `indices` over the enclosing box, with -1 outside the shape
} Lattice;

int LatticeCount(const Shape *shape, int degree);
Lattice LatticeCreate(const Shape *shape, int degree);
void LatticeClear(Lattice *lattice);

// The node with these indices, or -1.
int LatticeFind(const Lattice *lattice, const int index[3]);
// The node at the middle of an entity, which must have one there.
int LatticeMiddle(const Lattice *lattice, int entity);
// The node as a weighted mean of the vertices. Returns the sum of the weights.
int LatticeWeights(const Lattice *lattice, int node, int weights[MAX_VERTICES]);

// The nodes as evenly spaced reference coordinates, three each, in a new array.
double *LatticeEvenPoints(const Lattice *lattice);
// Cuts the element into degree^dim cells of its own shape, some mirrored. The new array has the vertices of each.
int *LatticeCells(const Lattice *lattice, int *num_cells);
