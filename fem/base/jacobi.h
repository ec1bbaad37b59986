// Roots of Jacobi polynomials, in double precision whatever CeedScalar is.
#pragma once

// The n points of Gauss's rule on [0, 1] for the weight (1 - x)^alpha, ascending.
void GaussJacobi(int n, int alpha, double *points, double *weights);
// The degree + 1 points of Lobatto's rule on [0, 1], ascending; for degree 0, the middle.
void LobattoPoints(int degree, double *points);
