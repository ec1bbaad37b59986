// What the vector kernels and the host code that launches them agree on.
#pragma once

#include <ceed/types.h>

// A block takes tiles of VECTOR_THREADS * VECTOR_DEPTH entries. The depth keeps enough loads in flight to fill the bus.
enum { VECTOR_THREADS = 256, VECTOR_DEPTH = 4, VECTOR_TILE = VECTOR_THREADS * VECTOR_DEPTH };

typedef struct {
  CeedSize count, step;
  CeedScalar alpha, beta;
  CeedScalar *w;
  const CeedScalar *x, *y;
  double *partial_norms;  // one for each block
} VectorParameters;
