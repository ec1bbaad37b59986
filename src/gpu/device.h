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
  int shared_cache_bytes;  // of the cache that all multiprocessors use; 0 if that is not known
  bool has_matrix_cores;   // double-precision mma.m8n8k4
  bool has_early_launch;
  bool runs_cuda_kernels;
} DeviceFacts;

enum { RESERVED_SHARED_BYTES = 1024 };  // by the system, for each block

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
int DeviceWait(Device *device);  // for all that is on the stream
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
  void *handle, *module;
  int shared_bytes, num_registers, local_bytes;
} Kernel;

// Compiles, unless the device or the disk cache has the result. The kernel lives as long as the device.
int DeviceCompile(Device *device, const KernelSource *source, Kernel *kernel);
// Another kernel of the same source, which takes no dynamic shared memory.
int DeviceFindSibling(Device *device, const Kernel *kernel, const char *entry, Kernel *sibling);
// Starts on a kernel that DeviceCompile will be asked for, and leaves any failure for that to report. The device need
// not be entered. No call of the interface may return before DeviceAwaitCompilers has.
void DeviceCompileAhead(Device *device, const KernelSource *source);
void DeviceAwaitCompilers(Device *device);
// Queues a one-dimensional grid and does not wait; `parameters` points to each of the kernel's parameters.
// An empty grid launches nothing.
int DeviceLaunch(Device *device, const Kernel *kernel, unsigned num_blocks, unsigned num_threads, void **parameters);
// The same, but if the device can, the kernel starts before the one before it has ended; see kernels/common.h.
int DeviceLaunchEarly(Device *device, const Kernel *kernel, unsigned num_blocks, unsigned num_threads,
                      void **parameters);
// These two are for devices that can. The first gives the blocks that a multiprocessor has room for. The second asks
// that it keep so much of the most shared memory that it could, and have the rest as a cache.
int DeviceCountResident(Device *device, const Kernel *kernel, int num_threads, int *num_blocks);
int DeviceSplitCache(Device *device, const Kernel *kernel, int shared_percent);
