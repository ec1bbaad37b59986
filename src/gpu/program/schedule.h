// How one kernel shares a plan's work among threads.
#pragma once

#include "gpu/device.h"
#include "gpu/program/traits.h"

// Each is a struct of kernels/batch.h or kernels/warp.h.
typedef enum { BATCH_EVEN, BATCH_COLUMNS, BATCH_RAGGED, BATCH_WARPS } BatchKind;

typedef struct {
  BatchKind kind;
  int slots, threads;        // elements and threads in a block
  int min_blocks;            // the launch bound for a multiprocessor; 0 leaves the registers to the compiler
  int levels;                // BATCH_COLUMNS: points in a column
  int early_points;          // how many of its points a thread reads the data of ahead of need
  int spots;                 // BATCH_RAGGED: points in hand at once
  int span;                  // BATCH_EVEN: if not 0, the points of each element are taken in runs of this many
  bool has_panels;           // BATCH_EVEN: dense bases go through matrix cores, 8 elements at a time
  bool is_streamed;          // point data is the first to leave the caches
  bool waits_for_memory;     // so long that it has time to spare for work in shared memory
  bool is_reordered;         // the elements come from a list
  bool is_widened;           // has been given more threads, for being alone on a multiprocessor
  bool is_in_global_memory;  // the scratch, if one element's does not fit in shared memory
} Schedule;

enum {
  MOST_THREADS = 256,  // so that a large function can still have every register
  PANEL = 8            // elements in a matrix instruction
};

// The schedule that should be fastest if its scratch is small enough.
Schedule ScheduleChoose(const Plan *plan, const DeviceFacts *facts);
// The same among those that keep nothing in registers across a barrier.
Schedule ScheduleChooseEven(const Plan *plan, const DeviceFacts *facts);
int WholeWarps(CeedSize threads, const DeviceFacts *facts);

// Moves to a schedule that suits `scratch_bytes` of shared memory better; false if the schedule stands.
bool ScheduleFit(Schedule *schedule, const Plan *plan, const DeviceFacts *facts, size_t scratch_bytes);
// Moves to one that is less short of registers, if the kernel has spilled and there is one; false if the schedule
// stands.
bool ScheduleRelax(Schedule *schedule, const Plan *plan, const DeviceFacts *facts, const Kernel *kernel);

void SchedulePrint(const Schedule *schedule, Text *text);
