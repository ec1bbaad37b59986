// One GPU of either vendor, as the rest of the engine sees it: memory, compilation and launches.
// Every call but DeviceEnter needs the device to be entered.
#pragma once

#include "plan/engine.h"

typedef struct DeviceFacts {
  char name[128];
  char architecture[64];  // as the compiler names it: "sm_90", "gfx90a:sramecc+:xnack-"
  int warp_size, num_multiprocessors;
  int shared_per_block;  // the most that a kernel may ask for, in bytes
  int shared_per_multiprocessor;
  bool has_matrix_cores;  // double-precision mma.m8n8k4
  bool runs_cuda_kernels;
} DeviceFacts;

typedef struct Runtime Runtime;

typedef struct {
  Engine engine;
  DeviceFacts facts;
  bool is_deterministic;
  Runtime *runtime;
} Device;

// Makes the device current, and later puts back whatever the application had. Calls may nest.
int DeviceEnter(Device *device);
void DeviceLeave(Device *device);

int DeviceAllocate(Device *device, size_t bytes, void **data);
void DeviceFree(Device *device, void *data);  // ignores NULL
// Allocates, and fills from the host.
int DeviceUpload(Device *device, const void *host, size_t bytes, void **data);
// Ordered on the stream, like a launch.
int DeviceZero(Device *device, void *data, size_t bytes);
// Whether the hardware's floating-point atomics work on a storage's device side. On the library's own memory they do.
bool DeviceHasFastAtomics(const Device *device, const Storage *storage);

// A translation unit: the vendor's prelude, then the user's file if `function` is given, then `text`. The text may
// include any header of src/gpu/kernels as <sheaf/NAME.h>, and defines `extern "C" __global__` function `entry`.
typedef struct {
  const char *text, *entry;
  const char *preamble;  // goes before the user's file; may be NULL
  const Function *function;
  int shared_bytes;  // dynamic shared memory of each launch
} KernelSource;

typedef struct {
  void *handle;
  int shared_bytes, num_registers, local_bytes;
} Kernel;

// Compiles, unless the device or the disk cache has the result. The kernel lives as long as the device.
int DeviceCompile(Device *device, const KernelSource *source, Kernel *kernel);
// Queues a one-dimensional grid and does not wait; `parameters` points to each of the kernel's parameters.
// An empty grid launches nothing.
int DeviceLaunch(Device *device, const Kernel *kernel, unsigned num_blocks, unsigned num_threads, void **parameters);
