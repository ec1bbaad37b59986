// Shares vector arithmetic among threads, and keeps sums accurate.
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/concurrency.h"
#include "cpu/engine.h"

enum {
  MIN_THREAD_ENTRIES = 1 << 14,
  MAX_PARTS = 256,  // more than any memory system can feed
  // Fused tasks take turns on a block while it is in the cache, and sums go by blocks, so their error grows slowly.
  BLOCK_ENTRIES = 1 << 10
};

typedef struct {
  const CpuEngine *engine;
  const VectorTask *task;
  int num_parts;
  double (*totals)[MAX_FUSED_TASKS];  // of each part
} Shares;

static int CountParts(const CpuEngine *engine, CeedSize num_entries) {
  const int count = (int)Min(Min(engine->num_threads, MAX_PARTS), num_entries / MIN_THREAD_ENTRIES);
  return count > 1 && !IsInParallelRegion() ? count : 1;
}

static double Combine(const VectorTask *task, double total, double more) {
  if (task->operation != VECTOR_NORM_MAX) return total + more;
  return isnan(more) || isgreater(more, total) ? more : total;
}

static void ComputePart(void *data, int part) {
  const Shares *shares = data;
  const CeedSize count = shares->task->count, end = PartStart(count, shares->num_parts, part + 1);
  double totals[MAX_FUSED_TASKS] = {0};
  for (CeedSize first = PartStart(count, shares->num_parts, part); first < end; first += BLOCK_ENTRIES) {
    double *total = totals;
    for (const VectorTask *task = shares->task; task; task = task->next, total++)
      *total = Combine(task, *total, shares->engine->kernels->compute(task, first, Min(end - first, BLOCK_ENTRIES)));
  }
  memcpy(shares->totals[part], totals, sizeof totals);
}

// Leaves the sum of squares for a 2-norm.
static void ComputeAll(const CpuEngine *engine, const VectorTask *task) {
  double totals[MAX_PARTS][MAX_FUSED_TASKS];
  Shares shares = {engine, task, CountParts(engine, task->count), totals};
  RunParts(shares.num_parts, ComputePart, &shares);
  for (int t = 0; task; task = task->next, t++) {
    if (!task->result) continue;
    *task->result = 0;
    for (int part = 0; part < shares.num_parts; part++) *task->result = Combine(task, *task->result, totals[part][t]);
  }
}

// For entries whose squares overflow or vanish.
static double ScaledNorm(const CpuEngine *engine, const VectorTask *task) {
  double largest, sum = 0;
  VectorTask maximum = *task;
  maximum.operation = VECTOR_NORM_MAX;
  maximum.result = &largest;
  ComputeAll(engine, &maximum);
  if (largest == 0 || isinf(largest)) return largest;
  for (CeedSize i = 0; i < task->count; i++) {
    const double ratio = task->x[i * task->step] / largest;
    sum += ratio * ratio;
  }
  return largest * sqrt(sum);
}

// Parts have about equal numbers of nonzeros.
static CeedSize FirstRow(const Shares *shares, int part) {
  const SparseRows *matrix = shares->task->matrix;
  CeedSize low = 0, high = shares->task->count;
  if (part == shares->num_parts) return high;
  for (const CeedSize start = PartStart(matrix->num_nonzeros, shares->num_parts, part); low < high;) {
    const CeedSize middle = (low + high) / 2;
    if (matrix->row_offsets[middle] < start)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void MultiplyPart(void *data, int part) {
  enum { CHAINS = 4 };  // independent sums, to hide the latency of an addition
  const Shares *shares = data;
  const VectorTask task = *shares->task;
  const SparseRows matrix = *task.matrix;
  for (CeedSize row = FirstRow(shares, part), last = FirstRow(shares, part + 1); row < last; row++) {
    CeedScalar sums[CHAINS] = {0};
    int64_t k = matrix.row_offsets[row];
    const int64_t end = matrix.row_offsets[row + 1];
    for (; end - k >= CHAINS; k += CHAINS) {
#pragma GCC unroll 4
      for (int i = 0; i < CHAINS; i++) sums[i] += matrix.values[k + i] * task.x[matrix.columns[k + i]];
    }
    for (; k < end; k++) sums[0] += matrix.values[k] * task.x[matrix.columns[k]];
    const CeedScalar product = task.alpha * ((sums[0] + sums[1]) + (sums[2] + sums[3]));
    task.w[row] = task.beta == 0 ? product : product + task.beta * task.w[row];
  }
}

int CpuCompute(Engine *engine, const VectorTask *task) {
  const double least_sum = sizeof(CeedScalar) == sizeof(float) ? FLT_MIN / FLT_EPSILON : DBL_MIN / DBL_EPSILON;
  const CpuEngine *cpu = (const CpuEngine *)engine;
  if (task->operation == VECTOR_SPARSE) {
    Shares shares = {.task = task, .num_parts = CountParts(cpu, task->count + task->matrix->num_nonzeros)};
    RunParts(shares.num_parts, MultiplyPart, &shares);
    return 0;
  }
  ComputeAll(cpu, task);
  if (task->operation == VECTOR_NORM_2) {
    const double sum = *task->result;
    *task->result = isinf(sum) || isless(sum, least_sum) ? ScaledNorm(cpu, task) : sqrt(sum);
  }
  return 0;
}
