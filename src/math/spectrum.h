// The fast diagonalisation of mass and stiffness on a tensor-product element.
#pragma once

#include <ceed/types.h>
#include <stdbool.h>

typedef struct {
  CeedInt dim, nodes_1d, points_1d;
  const CeedScalar *interp, *derivative, *weights;  // one-dimensional
  bool has_mass, has_stiffness;
} TensorElement;

// Row i of `to_modes` (nodes_1d x nodes_1d) is eigenvector i of the one-dimensional stiffness, orthonormal in the mass.
// `values` receives the eigenvalue of each of their nodes_1d^dim products, kept away from 0.
int ElementSpectrum(const TensorElement *element, CeedScalar *to_modes, CeedScalar *values);
