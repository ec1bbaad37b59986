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
  VECTOR_SPARSE,      // w = alpha A x + beta w, where A has `count` rows; w is not read if beta is 0
  VECTOR_UPDATE,      // w = alpha x y + beta w, likewise; y may be NULL, for ones
  VECTOR_DOT,         // *result = the sum of x y
  VECTOR_NORM_1,      // *result = a norm of x; a NaN in x gives NaN
  VECTOR_NORM_2,
  VECTOR_NORM_MAX
} VectorOperation;

// A matrix in compressed rows, on the engine's side.
typedef struct {
  CeedSize num_nonzeros;
  const int64_t *row_offsets;
  const CeedInt *columns;
  const CeedScalar *values;
} SparseRows;

enum { MAX_FUSED_TASKS = 8 };

// Arithmetic on entries 0, step, ..., (count - 1) * step of arrays on the engine's side, which may coincide.
typedef struct VectorTask {
  VectorOperation operation;
  CeedSize count, step;
  CeedScalar alpha, beta;
  CeedScalar *w;
  const CeedScalar *x, *y;
  double *result;  // on the host
  const SparseRows *matrix;
  // Updates and dot products have step 1, and come in lists of one count, to be done in one pass over memory.
  const struct VectorTask *next;
} VectorTask;
