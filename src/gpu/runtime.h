// The state behind a Device, for the files that implement device.h.
#pragma once

#include "gpu/device.h"
#include "gpu/vendor/vendor.h"
#include "jit/sha256.h"

typedef struct {
  Digest key;
  void *handle;
} Module;

struct Runtime {
  const Vendor *vendor;
  const DriverCalls *driver;
  void *stream;  // NULL for the default stream

  Selection own, callers;
  int depth;  // of DeviceEnter

  int num_modules;
  Module *modules;

  Kernel vector_kernels[VECTOR_NORM_MAX + 1];  // by VectorOperation, each compiled on first use
  double *partial_norms;                       // host memory that the device writes
};

// Turns a vendor's error into a status. `action` completes "failed to".
int DriverStatus(const Vendor *vendor, int error, const char *action);

int DeviceCopy(Device *device, CeedMemType to_side, void *to, CeedMemType from_side, const void *from, size_t bytes);
int DeviceCompute(Device *device, const VectorTask *task);
