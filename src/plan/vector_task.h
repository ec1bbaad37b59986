// Arithmetic on whole vectors, as engines are asked for it.
#pragma once

#include <ceed/types.h>

typedef enum {
  VECTOR_FILL,        // w = alpha
  VECTOR_COPY,        // w = x
  VECTOR_SCALE,       // w = alpha w
  VECTOR_AXPBY,       // w = alpha x + beta w
  VECTOR_MULTIPLY,    // w = x y
  VECTOR_RECIPROCAL,  // w = 1 / w where |w| > CEED_EPSILON
  VECTOR_FILTER,      // w = 0 where |w| <= alpha
  VECTOR_NORM_1,      // *result = a norm of x; a NaN in x gives NaN
  VECTOR_NORM_2,
  VECTOR_NORM_MAX
} VectorOperation;

// Arithmetic on entries 0, step, ..., (count - 1) * step of arrays on the engine's side, which may coincide.
typedef struct {
  VectorOperation operation;
  CeedSize count, step;
  CeedScalar alpha, beta;
  CeedScalar *w;
  const CeedScalar *x, *y;
  CeedScalar *result;  // on the host
} VectorTask;
