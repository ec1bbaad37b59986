// Finds and makes the application's own calls.
#include "vendor.h"

#include <dlfcn.h>
#include <string.h>

bool IsCuda(void) { return strstr(TestResource(), "/gpu/cuda"); }

bool FindCall(const char *name, void *slot) {
  static const char *const libraries[] = {"libcuda.so.1",     "libnvrtc.so.13",   "libnvrtc.so.12",  "libnvrtc.so.11.2",
                                          "libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5"};
  void *address = NULL;
  for (size_t l = 0; l < sizeof libraries / sizeof *libraries && !address; l++) {
    void *library = dlopen(libraries[l], RTLD_LAZY | RTLD_NOLOAD);
    if (library) address = dlsym(library, name);
  }
  memcpy(slot, &address, sizeof address);
  return address;
}

void SelectFirstDevice(void) {
  void *context;
  if (!IsCuda()) {
    VENDOR("hipSetDevice", (int), 0);
    return;
  }
  VENDOR("cuDevicePrimaryCtxRetain", (void **, int), &context, 0);
  VENDOR("cuCtxSetCurrent", (void *), context);
}

static void Copy(const char *name, void *to, const void *from, size_t bytes) {
  SelectFirstDevice();
  VENDOR(name, (void *, const void *, size_t, void *), to, from, bytes, NULL);
  VENDOR(IsCuda() ? "cuStreamSynchronize" : "hipStreamSynchronize", (void *), NULL);
}

void *NewDeviceArray(const void *host, size_t bytes) {
  void *data;
  SelectFirstDevice();
  VENDOR(IsCuda() ? "cuMemAlloc_v2" : "hipMalloc", (void **, size_t), &data, bytes);
  Copy(IsCuda() ? "cuMemcpyHtoDAsync_v2" : "hipMemcpyHtoDAsync", data, host, bytes);
  return data;
}

void FreeDeviceArray(void *data) { VENDOR(IsCuda() ? "cuMemFree_v2" : "hipFree", (void *), data); }

CeedScalar *DeviceValues(const CeedScalar *data, CeedSize length) {
  CeedScalar *values = SCRATCH(CeedScalar, length);
  Copy(IsCuda() ? "cuMemcpyDtoHAsync_v2" : "hipMemcpyDtoHAsync", values, data, length * sizeof *values);
  return values;
}

void *NewStream(void) {
  enum { NON_BLOCKING = 1 };
  void *stream;
  if (!IsCuda()) SkipTest("makes CUDA calls");
  SelectFirstDevice();
  VENDOR("cuStreamCreate", (void **, unsigned), &stream, NON_BLOCKING);
  return stream;
}
