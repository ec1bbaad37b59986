// The state of the cpu engine, and its threads.
#pragma once

#include "base/integers.h"
#include "cpu/kernels.h"
#include "jit/host.h"

enum { MAX_THREADS = 4096 };

typedef struct {
  Engine engine;
  const Kernels *kernels;
  int num_threads;
  bool is_compression_off;
  bool is_context_shared, is_compiling;
  Memo memo;
} CpuEngine;

// Calls work(data, part) for every part, each on a thread of its own if there are that many.
void RunParts(int num_parts, void (*work)(void *data, int part), void *data);

// Where a part's share of `count` items starts.
static inline CeedSize PartStart(CeedSize count, int num_parts, int part) { return count * part / num_parts; }

int CpuCompute(Engine *engine, const VectorTask *task);
