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
// For batches of `slots` elements. Sets no pace if a few batches reach much of the vector. After a failure, too, the
// zeroing must be cleared.
int ZeroingFindPace(Device *device, const Plan *plan, int slots, Zeroing *zeroing);
// Lets a zeroing with a pace share multiprocessors with the plan's kernel.
int ZeroingJoin(Device *device, const Kernel *kernel, int threads, Zeroing *zeroing);
// Tells the plan's kernel, by `launch`, how to wait for the zeros.
int ZeroingRun(Device *device, const Zeroing *zeroing, CeedScalar *data, CeedSize count, SheafLaunch *launch);
void ZeroingClear(Device *device, Zeroing *zeroing);
