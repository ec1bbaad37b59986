// Launches the kernels of kernels/vector.h.
#include <math.h>
#include <stdio.h>

#include "base/status.h"
#include "gpu/kernels/vector_launch.h"
#include "gpu/runtime.h"

// The limit for sums about fills a large device once. The other keeps a grid within HIP's 2^32 threads.
enum { MAX_SUM_BLOCKS = 1024, MAX_BLOCKS = 1 << 22 };
_Static_assert((int)VECTOR_MAX_TERMS == (int)MAX_FUSED_TASKS, "a launch takes a whole list of tasks");

static VectorParameters ParametersOf(const VectorTask *task) {
  VectorParameters p = {.count = task->count,
                        .step = task->step,
                        .alpha = task->alpha,
                        .beta = task->beta,
                        .w = task->w,
                        .x = task->x,
                        .y = task->y};
  const SparseRows *matrix = task->matrix;
  if (matrix) {
    p.row_offsets = (const long long *)matrix->row_offsets;
    p.columns = matrix->columns;
    p.values = matrix->values;
    p.row_threads = 1;
    while (p.row_threads < VECTOR_THREADS && p.count * p.row_threads * VECTOR_DEPTH < matrix->num_nonzeros)
      p.row_threads *= 2;
  }
  for (; task; task = task->next)
    p.terms[p.num_terms++] = (VectorTerm){task->alpha, task->beta, task->w, task->x, task->y};
  return p;
}

static int Launch(Device *device, const VectorTask *task, unsigned max_blocks, unsigned *num_blocks) {
  static const char *const names[] = {
      [VECTOR_FILL] = "Fill",     [VECTOR_COPY] = "Copy",         [VECTOR_SCALE] = "Scale",
      [VECTOR_AXPBY] = "Axpby",   [VECTOR_MULTIPLY] = "Multiply", [VECTOR_RECIPROCAL] = "Reciprocal",
      [VECTOR_FILTER] = "Filter", [VECTOR_SPARSE] = "Sparse",     [VECTOR_UPDATE] = "Fuse",
      [VECTOR_NORM_1] = "Norm1",  [VECTOR_NORM_2] = "Norm2",      [VECTOR_NORM_MAX] = "NormMax"};
  const VectorOperation operation = task->operation == VECTOR_DOT ? VECTOR_UPDATE : task->operation;
  Runtime *runtime = device->runtime;
  Kernel *kernel = &runtime->vector_kernels[operation];
  if (!kernel->handle) {
    char text[80];
    snprintf(text, sizeof text, "#define SHEAF_OPERATION %s\n#include <sheaf/vector.h>", names[operation]);
    TRY(DeviceCompile(device, &(KernelSource){.text = text, .entry = "SheafVector"}, kernel));
  }

  VectorParameters parameters = ParametersOf(task);
  parameters.partial_results = runtime->partial_results;
  const CeedSize num_tiles =
      (task->count - 1) / (task->matrix ? VECTOR_THREADS / parameters.row_threads : VECTOR_TILE) + 1;
  *num_blocks = num_tiles < max_blocks ? (unsigned)num_tiles : max_blocks;
  return DeviceLaunch(device, kernel, *num_blocks, VECTOR_THREADS, (void *[]){&parameters});
}

static double Total(VectorOperation operation, const double *parts, unsigned count) {
  double total = 0;
  for (unsigned b = 0; b < count; b++) {
    if (operation != VECTOR_NORM_MAX)
      total += parts[b];
    else if (isnan(parts[b]) || isgreater(parts[b], total))
      total = parts[b];
  }
  return operation == VECTOR_NORM_2 ? sqrt(total) : total;
}

// Blocks write their results straight to the host, so a sum costs one launch and one wait, and no copy.
static int Reduce(Device *device, const VectorTask *task) {
  Runtime *runtime = device->runtime;
  unsigned num_blocks = 0;
  if (!runtime->partial_results) {
    void *pinned;
    const int error =
        runtime->driver->allocate_pinned(&pinned, sizeof(double[MAX_FUSED_TASKS][MAX_SUM_BLOCKS]), PINNED_MAPPED);
    TRY(DriverStatus(runtime->vendor, error, "allocate pinned memory"));
    runtime->partial_results = pinned;
  }
  if (task->count > 0) TRY(Launch(device, task, MAX_SUM_BLOCKS, &num_blocks));
  TRY(DriverStatus(runtime->vendor, runtime->driver->wait_for_stream(runtime->stream), "compute a sum"));
  for (const double *parts = runtime->partial_results; task; task = task->next, parts += num_blocks)
    if (task->result) *task->result = Total(task->operation, parts, num_blocks);
  return 0;
}

int DeviceCompute(Device *device, const VectorTask *task) {
  const VectorOperation operation = task->operation;
  for (const VectorTask *each = task; each; each = each->next)
    if (each->result) return Reduce(device, task);
  if (task->count <= 0) return 0;

  // The driver does these two with nothing to compile.
  const size_t bytes = (size_t)task->count * sizeof(CeedScalar);
  if (task->step == 1 && operation == VECTOR_FILL && task->alpha == 0 && !signbit(task->alpha))
    return DeviceZero(device, task->w, bytes);
  if (task->step == 1 && operation == VECTOR_COPY)
    return DeviceCopy(device, CEED_MEM_DEVICE, task->w, CEED_MEM_DEVICE, task->x, bytes);
  unsigned num_blocks;
  return Launch(device, task, MAX_BLOCKS, &num_blocks);
}
