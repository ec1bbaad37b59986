// Preconditioned conjugate gradients. Every step is a Ceed call, and an iteration waits only for its two products.
#pragma once

#include "solver/dot.h"
#include "solver/objects.h"

// The leading `size` rows and columns of a symmetric operator on vectors of `length`, which is padded.
typedef struct {
  Ceed ceed;
  CeedOperator op;
  CeedInt size, length;
} System;

// z = M r for a positive definite M. Both have zeros after the system's size.
typedef struct {
  void (*apply)(void *data, CeedVector r, CeedVector z);  // NULL for the identity
  void *data;
} Preconditioner;

typedef struct {
  System system;
  Preconditioner preconditioner;
  CeedVector residual, preconditioned, direction, image;
  Dot residual_dot, direction_dot;
  double energy;       // r . M r
  double alpha, beta;  // of the last step
} Cg;

Cg CgCreate(System system, Preconditioner preconditioner);
void CgClear(Cg *cg);
// Starts from the residual that the caller has put in `cg->residual`.
void CgStart(Cg *cg);
// Improves `x`, unless that is NULL. Needs a positive energy.
void CgStep(Cg *cg, CeedVector x);

// One over the diagonal, with zeros after the system's size.
CeedVector CreateInverseDiagonal(System system);
// Borrows the vector.
Preconditioner Jacobi(CeedVector inverse_diagonal);
