// Lagrange polynomials on well-conditioned nodes. The nodes of an edge or a face are the same in every shape.
#pragma once

#include "mesh/lattice.h"

enum { MAX_DEGREE = 16 };

// The polynomials of each node at some points.
typedef struct {
  int num_nodes, num_points;
  double *values;     // [point][node]
  double *gradients;  // [axis][point][node]
} Tabulation;

// The reference coordinates of the nodes, three each, in a new array.
double *LagrangeNodes(const Lattice *lattice);
// `points` holds three reference coordinates for each point.
Tabulation Tabulate(const Shape *shape, int degree, int num_points, const double *points);
void TabulationClear(Tabulation *table);
