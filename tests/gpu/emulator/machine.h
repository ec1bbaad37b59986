// What an emulated kernel and the driver that runs it share. Each module exports one Machine.
#pragma once

enum { EMULATED_SHARED_BYTES = 228 * 1024, EMULATED_GUARD_BYTES = 16 * 1024 };

typedef struct {
  unsigned x, y, z;
} Index3;

typedef struct {
  Index3 thread, block, block_size, grid_size;
  int warp_size;
  void (*sync_block)(int line);
  // Waits for the lanes of `mask`, and gives the `value` of each, by lane, until the next call.
  const unsigned long long *(*exchange)(unsigned long long mask, unsigned long long value);
  void (*fail)(const char *what, const char *file, int line);
  // Dynamic shared memory, between guards.
  __attribute__((aligned(1024))) unsigned char shared[2 * EMULATED_GUARD_BYTES + EMULATED_SHARED_BYTES];
} Machine;

// Exported for each kernel as NAME_entry.
typedef struct {
  void (*call)(void **parameters);
  int max_threads, parameter_bytes;
} KernelEntry;
