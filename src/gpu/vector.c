// Launches the kernels of kernels/vector.h.
#include <math.h>
#include <stdio.h>

#include "base/status.h"
#include "gpu/kernels/vector_launch.h"
#include "gpu/runtime.h"

// The limit for norms about fills a large device once. The other keeps a grid within HIP's 2^32 threads.
enum { MAX_NORM_BLOCKS = 1024, MAX_BLOCKS = 1 << 22 };

static int Launch(Device *device, const VectorTask *task, unsigned max_blocks, unsigned *num_blocks) {
  static const char *const names[] = {
      [VECTOR_FILL] = "Fill",       [VECTOR_COPY] = "Copy",         [VECTOR_SCALE] = "Scale",
      [VECTOR_AXPBY] = "Axpby",     [VECTOR_MULTIPLY] = "Multiply", [VECTOR_RECIPROCAL] = "Reciprocal",
      [VECTOR_FILTER] = "Filter",   [VECTOR_NORM_1] = "Norm1",      [VECTOR_NORM_2] = "Norm2",
      [VECTOR_NORM_MAX] = "NormMax"};
  Runtime *runtime = device->runtime;
  Kernel *kernel = &runtime->vector_kernels[task->operation];
  if (!kernel->handle) {
    char text[80];
    snprintf(text, sizeof text, "#define SHEAF_OPERATION %s\n#include <sheaf/vector.h>", names[task->operation]);
    TRY(DeviceCompile(device, &(KernelSource){.text = text, .entry = "SheafVector"}, kernel));
  }

  const CeedSize num_tiles = (task->count - 1) / VECTOR_TILE + 1;
  *num_blocks = num_tiles < max_blocks ? (unsigned)num_tiles : max_blocks;
  VectorParameters parameters = {task->count, task->step, task->alpha, task->beta,
                                 task->w,     task->x,    task->y,     runtime->partial_norms};
  return DeviceLaunch(device, kernel, *num_blocks, VECTOR_THREADS, (void *[]){&parameters});
}

// Blocks write their results straight to the host, so a norm costs one launch and one wait, and no copy.
static int Norm(Device *device, const VectorTask *task) {
  Runtime *runtime = device->runtime;
  if (!runtime->partial_norms) {
    void *pinned;
    const int error = runtime->driver->allocate_pinned(&pinned, MAX_NORM_BLOCKS * sizeof(double), PINNED_MAPPED);
    TRY(DriverStatus(runtime->vendor, error, "allocate pinned memory"));
    runtime->partial_norms = pinned;
  }
  unsigned num_blocks;
  TRY(Launch(device, task, MAX_NORM_BLOCKS, &num_blocks));
  TRY(DriverStatus(runtime->vendor, runtime->driver->wait_for_stream(runtime->stream), "compute a norm"));

  double total = 0;
  for (unsigned b = 0; b < num_blocks; b++) {
    const double part = runtime->partial_norms[b];
    if (task->operation != VECTOR_NORM_MAX)
      total += part;
    else if (isnan(part) || isgreater(part, total))
      total = part;
  }
  *task->result = (CeedScalar)(task->operation == VECTOR_NORM_2 ? sqrt(total) : total);
  return 0;
}

int DeviceCompute(Device *device, const VectorTask *task) {
  const VectorOperation operation = task->operation;
  const bool is_norm = operation == VECTOR_NORM_1 || operation == VECTOR_NORM_2 || operation == VECTOR_NORM_MAX;
  if (task->count <= 0) {
    if (is_norm) *task->result = 0;
    return 0;
  }
  if (is_norm) return Norm(device, task);

  // The driver does these two with nothing to compile.
  const size_t bytes = (size_t)task->count * sizeof(CeedScalar);
  if (task->step == 1 && operation == VECTOR_FILL && task->alpha == 0 && !signbit(task->alpha))
    return DeviceZero(device, task->w, bytes);
  if (task->step == 1 && operation == VECTOR_COPY)
    return DeviceCopy(device, CEED_MEM_DEVICE, task->w, CEED_MEM_DEVICE, task->x, bytes);
  unsigned num_blocks;
  return Launch(device, task, MAX_BLOCKS, &num_blocks);
}
