// Smoothed aggregation: a coarser space for a matrix, which holds the modes that cost it no energy.
#pragma once

#include "solver/sparse.h"

// The constant, or the motions of a rigid body.
typedef struct {
  int count;
  double *values;  // [unknown][mode]
} Modes;

// The prolongation from that space, which has at most half the nodes, each with an unknown for each mode. It has none
// if no two nodes are coupled. `modes` become those of the new space. `largest_eigenvalue` is that of the matrix
// divided by its diagonal.
Sparse SmoothedAggregation(const Sparse *matrix, double largest_eigenvalue, Modes *modes);
