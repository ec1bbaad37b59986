// Zeroes a plan's output while its kernel runs: see kernels/zeroing.h and kernels/paced_zeroing.h.
#pragma once

#include "gpu/lists/workshop.h"

typedef struct {
  Kernel kernel;  // has no handle if the device cannot overlap kernels
  // The rest is set if an output of `length` can be zeroed at the plan's pace.
  Kernel paced;
  SheafPace *pace;
  unsigned *pieces, num_epochs;
  int epoch_shift;
  CeedSize length;
  int shared_percent;
} Zeroing;

// Whether the plan has one output, by offsets, and moves so much that zeros would leave the cache before their turn.
bool IsWorthPacing(const Device *device, const Plan *plan);
void PacingForesee(Device *device);
// For a kernel with blocks of so many elements and threads. Sets no pace if those blocks are very large, or if a few
// reach much of the vector. After a failure, too, the zeroing must be cleared.
int ZeroingSetPace(Device *device, const Plan *plan, const Kernel *kernel, int slots, int threads, Zeroing *zeroing);
// Tells the plan's kernel, by `launch`, how to wait for the zeros.
int ZeroingRun(Device *device, const Zeroing *zeroing, CeedScalar *data, CeedSize count, SheafLaunch *launch);
void ZeroingClear(Device *device, Zeroing *zeroing);
