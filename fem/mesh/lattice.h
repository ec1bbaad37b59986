// The nodes of an element of some degree, as the integer points of its shape scaled by that degree; axis 0 is fastest.
#pragma once

#include "mesh/shape.h"

typedef struct {
  const Shape *shape;
  int degree, count;
  int (*indices)[3];
  int *nodes;                  // the inverse of `indices` over the enclosing box, with -1 outside the shape
  int vertices[MAX_VERTICES];  // the node at each
} Lattice;

// A linear cell between nodes.
typedef struct {
  int shape, vertices[MAX_VERTICES];
} Piece;

int LatticeCount(const Shape *shape, int degree);
Lattice LatticeCreate(const Shape *shape, int degree);
void LatticeClear(Lattice *lattice);

// The node with these indices, or -1.
int LatticeFind(const Lattice *lattice, const int index[3]);
// Whether a node is off the shape's boundary.
bool LatticeIsInside(const Lattice *lattice, int node);
// Lists the nodes on which those of `part` fall when its vertices are put on the nodes `corners`.
void LatticeEmbed(const Lattice *lattice, const Lattice *part, const int *corners, int *nodes);
// A new array of the nodes on an entity, in the order of the lattice of its own shape. On a facet with tangents t0 and
// t1, t0 x t1 points outwards; in 2D, t0 turned clockwise does.
int *EntityNodes(const Shape *shape, int degree, int entity);

// The nodes as evenly spaced reference coordinates, three each, in a new array.
double *LatticeEvenPoints(const Lattice *lattice);
// Cuts the element into pieces of its own shape and orientation, and a pyramid into tetrahedra too, in a new array.
Piece *LatticePieces(const Lattice *lattice, int *count);
