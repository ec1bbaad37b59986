// What the vector kernels and the host code that launches them agree on.
#pragma once

#include <ceed/types.h>

// A block takes tiles of VECTOR_THREADS * VECTOR_DEPTH entries. The depth keeps enough loads in flight to fill the bus.
enum { VECTOR_THREADS = 256, VECTOR_DEPTH = 4, VECTOR_TILE = VECTOR_THREADS * VECTOR_DEPTH };

enum { VECTOR_MAX_TERMS = 8 };

// w = alpha x y + beta w, or the sum of x y if there is no w.
typedef struct {
  CeedScalar alpha, beta;
  CeedScalar *w;
  const CeedScalar *x, *y;
} VectorTerm;

typedef struct {
  CeedSize count, step;
  CeedScalar alpha, beta;
  CeedScalar *w;
  const CeedScalar *x, *y;
  double *partial_results;  // [term][block]

  const long long *row_offsets;
  const CeedInt *columns;
  const CeedScalar *values;
  unsigned row_threads;  // a power of two

  int num_terms;
  VectorTerm terms[VECTOR_MAX_TERMS];
} VectorParameters;
