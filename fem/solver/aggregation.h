// Smoothed aggregation: a coarser space for a Laplacian, found from its matrix alone.
#pragma once

#include "solver/sparse.h"

// The prolongation from that space, which has at most half the unknowns, and none if no two unknowns are coupled.
// `largest_eigenvalue` is that of the matrix divided by its diagonal.
Sparse SmoothedAggregation(const Sparse *matrix, double largest_eigenvalue);
