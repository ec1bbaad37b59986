// Entrywise arithmetic: on the user's vectors, and on the terms of an assembly.
#pragma once

#include "cpu/simd/lanes.h"

static bool IsZero(const CeedScalar *values, CeedSize count) {
  Mask bits = {0};
  for (CeedSize i = 0; i < count; i++) bits |= (Mask)Magnitude(((const Lanes *)values)[i]);
  for (int lane = 0; lane < LANES; lane++)
    if (bits[lane]) return false;
  return true;
}

static void Accumulate(const CeedScalar *from, CeedScalar *to, CeedSize num_groups, CeedSize num_points, bool adds) {
  const Lanes *next = (const Lanes *)from;
  for (CeedSize group = 0; group < num_groups; group++) {
    Lanes *target = (Lanes *)to + group;
    const Lanes *end = next + num_points;
    for (; adds && next < end; target += num_groups) *target += *next++;
    for (; next < end; target += num_groups) *target = *next++;
  }
}

// `count` entries from entry `first` on, then zeros.
INLINE Lanes LoadEntries(const CeedScalar *array, CeedSize first, CeedSize step, CeedSize count) {
  if (step == 1 && count == LANES) return LoadUnaligned(array + first);
  Lanes x = {0};
  for (CeedSize lane = 0; lane < count; lane++) x[lane] = array[(first + lane) * step];
  return x;
}

// The bits of magnitudes are ordered like their values, with NaN above all.
INLINE Lanes Larger(Lanes a, Lanes b) { return Select((Mask)a > (Mask)b, a, b); }

// Does up to a vector's worth of entries, and returns the running total of a norm.
INLINE Lanes ComputeEntries(VectorOperation operation, const VectorTask *task, CeedSize first, CeedSize step,
                            CeedSize count, Lanes total) {
  const bool is_unary = operation == VECTOR_SCALE || operation == VECTOR_RECIPROCAL || operation == VECTOR_FILTER;
  Lanes x = Broadcast(task->alpha);
  if (operation != VECTOR_FILL) x = LoadEntries(is_unary ? task->w : task->x, first, step, count);
  if (operation == VECTOR_NORM_1) return total + Magnitude(x);
  if (operation == VECTOR_NORM_2) return total + x * x;
  if (operation == VECTOR_NORM_MAX) return Larger(total, Magnitude(x));
  if (operation == VECTOR_SCALE) x *= task->alpha;
  if (operation == VECTOR_AXPBY) x = task->alpha * x + task->beta * LoadEntries(task->w, first, step, count);
  if (operation == VECTOR_MULTIPLY) x *= LoadEntries(task->y, first, step, count);
  if (operation == VECTOR_UPDATE) {
    x = task->alpha * (task->y ? x * LoadEntries(task->y, first, step, count) : x);
    if (task->beta != 0) x += task->beta * LoadEntries(task->w, first, step, count);
  }
  if (operation == VECTOR_FILTER) x = Select(Magnitude(x) <= task->alpha, Broadcast(0), x);
  if (operation == VECTOR_RECIPROCAL) {
    const Mask is_large = Magnitude(x) > (CeedScalar)CEED_EPSILON;
    x = Select(is_large, 1 / Select(is_large, x, Broadcast(1)), x);
  }
  if (step == 1 && count == LANES) {
    StoreUnaligned(task->w + first, x);
  } else {
    for (CeedSize lane = 0; lane < count; lane++) task->w[(first + lane) * step] = x[lane];
  }
  return total;
}

INLINE double ComputeRange(VectorOperation operation, const VectorTask *shared, CeedSize first, CeedSize end) {
  enum { CHAINS = 4 };
  const VectorTask task = *shared;
  Lanes totals[CHAINS] = {{0}, {0}, {0}, {0}};
  for (; task.step == 1 && end - first >= CHAINS * LANES; first += CHAINS * LANES) {
    UNROLL
    for (int i = 0; i < CHAINS; i++)
      totals[i] = ComputeEntries(operation, &task, first + i * LANES, 1, LANES, totals[i]);
  }
  for (; first < end; first += LANES)
    totals[0] =
        ComputeEntries(operation, &task, first, task.step, end - first < LANES ? end - first : LANES, totals[0]);
  if (operation < VECTOR_NORM_1) return 0;
  const bool is_max = operation == VECTOR_NORM_MAX;
  const Lanes all = is_max ? Larger(Larger(totals[0], totals[1]), Larger(totals[2], totals[3]))
                           : (totals[0] + totals[1]) + (totals[2] + totals[3]);
  Lanes total = {0};
  for (int lane = 0; lane < LANES; lane++) total = is_max ? Larger(total, Broadcast(all[lane])) : total + all[lane];
  return total[0];
}

// In double precision, whatever the scalars are.
static double DotRange(const CeedScalar *x, const CeedScalar *y, CeedSize count) {
  enum { CHAINS = 4, WIDTH = VECTOR_BYTES / sizeof(double) };
  typedef double Wide __attribute__((vector_size(VECTOR_BYTES)));
  typedef CeedScalar Narrow __attribute__((vector_size(WIDTH * sizeof(CeedScalar))));
  Wide totals[CHAINS] = {{0}, {0}, {0}, {0}};
  for (; count >= CHAINS * WIDTH; count -= CHAINS * WIDTH) {
    UNROLL
    for (int i = 0; i < CHAINS; i++) {
      Narrow a, b;
      memcpy(&a, x, sizeof a), memcpy(&b, y, sizeof b);
      totals[i] += __builtin_convertvector(a, Wide) * __builtin_convertvector(b, Wide);
      x += WIDTH, y += WIDTH;
    }
  }
  const Wide all = (totals[0] + totals[1]) + (totals[2] + totals[3]);
  double total = 0;
  for (CeedSize i = 0; i < count; i++) total += (double)x[i] * y[i];
  for (int lane = 0; lane < WIDTH; lane++) total += all[lane];
  return total;
}

static double Compute(const VectorTask *task, CeedSize first, CeedSize count) {
  switch (task->operation) {
    case VECTOR_FILL:
      return ComputeRange(VECTOR_FILL, task, first, first + count);
    case VECTOR_COPY:
      return ComputeRange(VECTOR_COPY, task, first, first + count);
    case VECTOR_SCALE:
      return ComputeRange(VECTOR_SCALE, task, first, first + count);
    case VECTOR_AXPBY:
      return ComputeRange(VECTOR_AXPBY, task, first, first + count);
    case VECTOR_MULTIPLY:
      return ComputeRange(VECTOR_MULTIPLY, task, first, first + count);
    case VECTOR_RECIPROCAL:
      return ComputeRange(VECTOR_RECIPROCAL, task, first, first + count);
    case VECTOR_FILTER:
      return ComputeRange(VECTOR_FILTER, task, first, first + count);
    case VECTOR_UPDATE:
      return ComputeRange(VECTOR_UPDATE, task, first, first + count);
    case VECTOR_DOT:
      return DotRange(task->x + first, task->y + first, count);
    case VECTOR_NORM_1:
      return ComputeRange(VECTOR_NORM_1, task, first, first + count);
    case VECTOR_NORM_2:
      return ComputeRange(VECTOR_NORM_2, task, first, first + count);
    default:
      return ComputeRange(VECTOR_NORM_MAX, task, first, first + count);
  }
}
