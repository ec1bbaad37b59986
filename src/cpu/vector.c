// Shares vector arithmetic among threads, and keeps norms accurate.
#include <float.h>
#include <math.h>

#include "base/concurrency.h"
#include "cpu/engine.h"

enum {
  MIN_THREAD_ENTRIES = 1 << 14,
  BLOCK_ENTRIES = 1 << 11  // a norm is summed by blocks, so that its rounding error grows slowly
};

typedef struct {
  const CpuEngine *engine;
  const VectorTask *task;
  int num_parts;
} Shares;

static double Combine(const VectorTask *task, double total, double more) {
  if (task->operation != VECTOR_NORM_MAX) return total + more;
  return isnan(more) || isgreater(more, total) ? more : total;
}

static void ComputePart(void *data, int part) {
  const Shares *shares = data;
  const VectorTask *task = shares->task;
  const CeedSize end = PartStart(task->count, shares->num_parts, part + 1);
  double total = 0;
  for (CeedSize first = PartStart(task->count, shares->num_parts, part); first < end; first += BLOCK_ENTRIES)
    total = Combine(task, total, shares->engine->kernels->compute(task, first, Min(end - first, BLOCK_ENTRIES)));
  if (task->operation >= VECTOR_NORM_1) shares->engine->totals[part] = total;
}

static double ComputeAll(const CpuEngine *engine, const VectorTask *task) {
  Shares shares = {engine, task, (int)Max(1, Min(engine->num_threads, task->count / MIN_THREAD_ENTRIES))};
  if (shares.num_parts > 1 && IsInParallelRegion()) shares.num_parts = 1;
  RunParts(shares.num_parts, ComputePart, &shares);
  double total = 0;
  for (int part = 0; task->operation >= VECTOR_NORM_1 && part < shares.num_parts; part++)
    total = Combine(task, total, engine->totals[part]);
  return total;
}

// For entries whose squares overflow or vanish.
static double ScaledNorm(const CpuEngine *engine, const VectorTask *task) {
  VectorTask maximum = *task;
  maximum.operation = VECTOR_NORM_MAX;
  const double largest = ComputeAll(engine, &maximum);
  if (largest == 0 || isinf(largest)) return largest;
  double sum = 0;
  for (CeedSize i = 0; i < task->count; i++) {
    const double ratio = task->x[i * task->step] / largest;
    sum += ratio * ratio;
  }
  return largest * sqrt(sum);
}

int CpuCompute(Engine *engine, const VectorTask *task) {
  const double least_sum = sizeof(CeedScalar) == sizeof(float) ? FLT_MIN / FLT_EPSILON : DBL_MIN / DBL_EPSILON;
  const CpuEngine *cpu = (const CpuEngine *)engine;
  double total = ComputeAll(cpu, task);
  if (task->operation == VECTOR_NORM_2)
    total = isinf(total) || isless(total, least_sum) ? ScaledNorm(cpu, task) : sqrt(total);
  if (task->operation >= VECTOR_NORM_1) *task->result = (CeedScalar)total;
  return 0;
}
