// Lagrange polynomials on well-conditioned nodes. The nodes of an edge or a face are the same in every shape, and on
// segments, quadrilaterals and hexahedra they are Lobatto's. A pyramid has the rational functions of Bergot, Cohen and
// Durufle, which are polynomials on its faces.
#pragma once

#include <stddef.h>

#include "mesh/lattice.h"

enum { MAX_DEGREE = 16 };

// Gives the reference coordinates of a lattice's nodes, three each, in a new array.
typedef double *Placement(const Lattice *lattice);
Placement LagrangeNodes;

// The functions that are 1 at one node and 0 at the rest.
typedef struct {
  Lattice lattice;
  double line[MAX_DEGREE + 1], line_scales[MAX_DEGREE + 1];  // the nodes of an edge, and their barycentric weights
  int num_modes;                                             // on the first `simplex_dim` axes; 0 on a tensor shape
  double *coefficients;                                      // [node][mode]
} Lagrange;

// `place` is LagrangeNodes, or LatticeEvenPoints for elements as files give them.
Lagrange LagrangeCreate(const Shape *shape, int degree, Placement *place);
void LagrangeClear(Lagrange *lagrange);
// Sets values[node] and gradients[axis * stride + node].
void LagrangeEvaluate(const Lagrange *lagrange, const double point[3], double *values, double *gradients,
                      size_t stride);

// The functions of each node at some points.
typedef struct {
  int num_nodes, num_points;
  double *values;     // [point][node]
  double *gradients;  // [axis][point][node]
} Tabulation;

// On LagrangeNodes. `points` holds three reference coordinates for each point.
Tabulation Tabulate(const Shape *shape, int degree, int num_points, const double *points);
Tabulation TabulatePlaced(const Shape *shape, int degree, Placement *place, int num_points, const double *points);
// The functions of one degree and placement at the nodes of another.
Tabulation TabulateAtNodes(const Shape *shape, int degree, Placement *place, int node_degree, Placement *place_nodes);
void TabulationClear(Tabulation *table);
