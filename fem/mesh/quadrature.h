// Quadrature on the reference elements, with positive weights at points inside them.
#pragma once

#include "mesh/shape.h"

typedef struct {
  int count;
  double *points;  // three reference coordinates each
  double *weights;
} Quadrature;

// A rule that is exact for the functions of an element of this degree, and so for products of two whose degrees sum to
// it. On a tensor shape it is Gauss's, with degree / 2 + 1 points along each axis and axis 0 fastest.
Quadrature QuadratureCreate(const Shape *shape, int degree);
void QuadratureClear(Quadrature *quadrature);

// The degree of rule that is exact for the stiffness of an undistorted element.
static inline int StiffnessDegree(const Shape *shape, int degree) { return 2 * degree - (IsSimplex(shape) ? 2 : 0); }
