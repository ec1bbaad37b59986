// Preconditioned conjugate gradients, a step at a time. A step waits for a GPU only for its two dot products.
#pragma once

#include "solver/system.h"

typedef struct {
  Map matrix;
  Preconditioner preconditioner;
  CeedVector residual, direction, image;
  double energy;       // r . M r
  double alpha, beta;  // of the last step
} Cg;

// Works in `residual`.
Cg CgStart(Pool *pool, Map matrix, Preconditioner preconditioner, CeedVector residual);
// Improves `x`, unless that is NULL. Returns false, with `x` and the residual as they were, if the matrix or the
// preconditioner proves not to be positive definite.
bool CgStep(Cg *cg, CeedVector x);

// A close lower bound on the largest eigenvalue of the matrix times that inverse diagonal.
double EstimateLargestEigenvalue(Map matrix, CeedVector inverse_diagonal);
