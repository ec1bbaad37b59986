// Vector arithmetic.
#include <math.h>

#include "reference/reference.h"

static double Dot(const VectorTask *task) {
  long double total = 0;
  for (CeedSize i = 0; i < task->count; i++) total += (long double)task->x[i] * task->y[i];
  return (double)total;
}

static CeedScalar RowProduct(const SparseRows *matrix, CeedSize row, const CeedScalar *x) {
  CeedScalar sum = 0;
  for (int64_t k = matrix->row_offsets[row]; k < matrix->row_offsets[row + 1]; k++)
    sum += matrix->values[k] * x[matrix->columns[k]];
  return sum;
}

static CeedScalar Updated(const VectorTask *task, CeedSize i, CeedScalar term) {
  return task->alpha * term + (task->beta == 0 ? 0 : task->beta * task->w[i]);
}

static CeedScalar Norm(const VectorTask *task) {
  long double total = 0;
  for (CeedSize i = 0; i < task->count; i++) {
    const long double size = fabsl(task->x[i * task->step]);
    if (task->operation == VECTOR_NORM_1) total += size;
    if (task->operation == VECTOR_NORM_2) total += size * size;
    if (task->operation == VECTOR_NORM_MAX && (isnan(size) || isgreater(size, total))) total = size;
  }
  return (CeedScalar)(task->operation == VECTOR_NORM_2 ? sqrtl(total) : total);
}

static CeedScalar Entry(const VectorTask *task, CeedSize i) {
  switch (task->operation) {
    case VECTOR_COPY:
      return task->x[i];
    case VECTOR_SCALE:
      return task->alpha * task->w[i];
    case VECTOR_AXPBY:
      return task->alpha * task->x[i] + task->beta * task->w[i];
    case VECTOR_MULTIPLY:
      return task->x[i] * task->y[i];
    case VECTOR_RECIPROCAL:
      return fabs(task->w[i]) > CEED_EPSILON ? 1 / task->w[i] : task->w[i];
    case VECTOR_FILTER:
      return fabs(task->w[i]) <= task->alpha ? 0 : task->w[i];
    case VECTOR_SPARSE:
      return Updated(task, i, RowProduct(task->matrix, i, task->x));
    case VECTOR_UPDATE:
      return Updated(task, i, task->y ? task->x[i] * task->y[i] : task->x[i]);
    default:
      return task->alpha;
  }
}

int ReferenceCompute(Engine *engine, const VectorTask *task) {
  (void)engine;
  for (; task; task = task->next) {
    if (task->result) {
      *task->result = task->operation == VECTOR_DOT ? Dot(task) : Norm(task);
    } else {
      for (CeedSize i = 0; i < task->count; i++) task->w[i * task->step] = Entry(task, i * task->step);
    }
  }
  return 0;
}
