// The state behind a Device, for the files that implement device.h.
#pragma once

#include "gpu/device.h"
#include "gpu/vendor/vendor.h"
#include "jit/sha256.h"

typedef struct {
  Digest key;
  void *handle;
} Module;

typedef struct EarlyCode EarlyCode;

struct Runtime {
  const Vendor *vendor;
  const DriverCalls *driver;
  void *stream;  // NULL for the default stream

  Selection own, callers;
  int depth;  // of DeviceEnter

  int num_modules;
  Module *modules;
  EarlyCode *early_code;  // newest first

  Kernel vector_kernels[VECTOR_NORM_MAX + 1];  // by VectorOperation, each compiled on first use
  double *partial_results;                     // host memory that the device writes
};

void *FindModule(const Runtime *runtime, Digest key);  // NULL if there is none
// Turns a vendor's error into a status. `action` completes "failed to".
int DriverStatus(const Vendor *vendor, int error, const char *action);

int DeviceCopy(Device *device, CeedMemType to_side, void *to, CeedMemType from_side, const void *from, size_t bytes);
int DeviceCompute(Device *device, const VectorTask *task);
