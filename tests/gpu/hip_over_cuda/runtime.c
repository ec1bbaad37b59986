// The HIP calls that Sheaf makes, over the CUDA driver, real or emulated.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/device.h"
#include "gpu/vendor/hip.h"

enum { INVALID_VALUE = 1, NO_DEVICE = 100, MAX_DEVICES = 64, AMD_SHARED_BYTES = 64 << 10 };

static const Vendor *const cuda = &cuda_vendor;
static Selection selections[MAX_DEVICES];
static DeviceFacts facts[MAX_DEVICES];
static int num_devices;
static _Thread_local int current;
static void *managed;

// HIP has no contexts, so each call first selects the current device's.
static const DriverCalls *Driver(void) {
  if (selections[current].context || !cuda->open_device(current, &selections[current], &facts[current]))
    cuda->set_selection(selections[current]);
  return cuda->driver;
}

int hipInit(unsigned flags) {
  if (num_devices) return 0;
  if (cuda->open_driver() || cuda->driver->init(flags) || cuda->driver->count_devices(&num_devices)) return NO_DEVICE;
  if (num_devices > MAX_DEVICES) num_devices = MAX_DEVICES;
  return 0;
}

const char *hipGetErrorString(int error) { return num_devices ? cuda->describe_error(error) : "no CUDA device"; }
int hipGetDeviceCount(int *count) { return *count = num_devices, 0; }
int hipGetDevice(int *device) { return *device = current, 0; }
int hipSetDevice(int device) { return device >= 0 && device < num_devices ? (current = device, 0) : INVALID_VALUE; }

static const DeviceFacts *FactsOf(int device) {
  if (!selections[device].context) cuda->open_device(device, &selections[device], &facts[device]);
  return &facts[device];
}

// With the emulator's AMD targets the name is AMD's, which suits the real hiprtc.
int hipGetDevicePropertiesR0600(char *properties, int device) {
  const char *target = getenv("SHEAF_EMULATOR_TARGET");
  memset(properties, 0, HIP_PROPERTIES_BYTES);
  memcpy(properties, FactsOf(device)->name, sizeof facts->name);
  char *name = properties + HIP_6_ARCHITECTURE_OFFSET;
  if (target && !strncmp(target, "gfx", 3))
    snprintf(name, sizeof facts->architecture, "%s:sramecc+:xnack-", target);
  else
    memcpy(name, FactsOf(device)->architecture, sizeof facts->architecture);
  return 0;
}

// Shared memory is held to what an AMD card has, so that the same schedules are chosen.
int hipDeviceGetAttribute(int *value, int attribute, int device) {
  if (attribute == HIP_DEVICE_WARP_SIZE) return *value = FactsOf(device)->warp_size, 0;
  if (attribute == HIP_DEVICE_MULTIPROCESSORS) return *value = FactsOf(device)->num_multiprocessors, 0;
  if (attribute != HIP_DEVICE_SHARED_PER_BLOCK && attribute != HIP_DEVICE_SHARED_PER_MULTIPROCESSOR)
    return INVALID_VALUE;
  return *value = AMD_SHARED_BYTES, 0;
}

int hipMalloc(void **data, size_t bytes) { return Driver()->allocate(data, bytes); }
int hipFree(void *data) {
  if (data == managed) managed = NULL;
  return Driver()->deallocate(data);
}

// Managed memory is plain device memory here, and only the last such array is known as fine-grained.
int hipMallocManaged(void **data, size_t bytes, unsigned flags) {
  const int error = flags ? hipMalloc(data, bytes) : INVALID_VALUE;
  if (!error) managed = *data;
  return error;
}

int hipMemRangeGetAttribute(int *value, size_t size, int attribute, const void *data, size_t bytes) {
  if (size != sizeof *value || attribute != HIP_RANGE_COHERENCY || !bytes) return INVALID_VALUE;
  return *value = data == managed ? 0 : HIP_COARSE_GRAINED, 0;
}

int hipGetLastError(void) { return 0; }
// Tells a test that this is not AMD's library.
int hipIsStandIn(void) { return 1; }
int hipHostMalloc(void **data, size_t bytes, unsigned flags) { return Driver()->allocate_pinned(data, bytes, flags); }
int hipHostFree(void *data) { return Driver()->deallocate_pinned(data); }
int hipStreamSynchronize(void *stream) { return Driver()->wait_for_stream(stream); }
int hipStreamIsCapturing(void *stream, int *status) { return Driver()->get_capture_status(stream, status); }
int hipDeviceSynchronize(void) { return Driver()->wait_for_device(); }
int hipModuleLoadData(void **module, const void *code) { return Driver()->load_module(module, code); }
int hipModuleUnload(void *module) { return Driver()->unload_module(module); }

int hipMemcpyHtoDAsync(void *to, const void *from, size_t bytes, void *stream) {
  return Driver()->copy_to_device(to, from, bytes, stream);
}

int hipMemcpyDtoHAsync(void *to, const void *from, size_t bytes, void *stream) {
  return Driver()->copy_to_host(to, from, bytes, stream);
}

int hipMemcpyDtoDAsync(void *to, const void *from, size_t bytes, void *stream) {
  return Driver()->copy_on_device(to, from, bytes, stream);
}

int hipMemsetD8Async(void *data, unsigned char value, size_t bytes, void *stream) {
  return Driver()->fill(data, value, bytes, stream);
}

int hipFuncGetAttribute(int *value, int attribute, void *function) {
  return Driver()->get_function_attribute(value, attribute, function);
}

// A HIP kernel need not ask for its shared memory.
int hipModuleGetFunction(void **function, void *module, const char *name) {
  int static_bytes, error = Driver()->get_function(function, module, name);
  if (!error) error = hipFuncGetAttribute(&static_bytes, FUNCTION_SHARED_BYTES, *function);
  return error ? error : cuda->allow_shared(*function, AMD_SHARED_BYTES - static_bytes);
}

int hipModuleLaunchKernel(void *function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                          unsigned block_y, unsigned block_z, unsigned shared_bytes, void *stream, void **parameters,
                          void **extra) {
  return Driver()->launch(function, grid_x, grid_y, grid_z, block_x, block_y, block_z, shared_bytes, stream, parameters,
                          extra);
}
