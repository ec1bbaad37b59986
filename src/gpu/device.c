// Memory and launches on one device.
#include <string.h>

#include "base/status.h"
#include "gpu/runtime.h"

int DriverStatus(const Vendor *vendor, int error, const char *action) {
  if (!error) return 0;
  return FAIL(error == DRIVER_OUT_OF_MEMORY ? CEED_ERROR_MAJOR : CEED_ERROR_BACKEND, "%s failed to %s: %s (error %d)",
              vendor->name, action, vendor->describe_error(error), error);
}

static bool IsCallersSelection(const Runtime *runtime) {
  return runtime->own.context == runtime->callers.context && runtime->own.device == runtime->callers.device;
}

int DeviceEnter(Device *device) {
  Runtime *runtime = device->runtime;
  const Vendor *vendor = runtime->vendor;
  if (!runtime->depth) {
    TRY(DriverStatus(vendor, vendor->get_selection(&runtime->callers), "find the current device"));
    if (!IsCallersSelection(runtime))
      TRY(DriverStatus(vendor, vendor->set_selection(runtime->own), "select the device"));
  }
  runtime->depth++;
  return 0;
}

void DeviceLeave(Device *device) {
  Runtime *runtime = device->runtime;
  if (!--runtime->depth && !IsCallersSelection(runtime)) runtime->vendor->set_selection(runtime->callers);
}

int DeviceAllocate(Device *device, size_t bytes, void **data) {
  const Runtime *runtime = device->runtime;
  const int error = runtime->driver->allocate(data, bytes ? bytes : 1);
  if (error) *data = NULL;
  if (error == DRIVER_OUT_OF_MEMORY)
    return FAIL(CEED_ERROR_MAJOR, "Out of memory: cannot allocate %zu bytes on the %s device", bytes,
                runtime->vendor->name);
  return DriverStatus(runtime->vendor, error, "allocate memory");
}

void DeviceFree(Device *device, void *data) {
  if (data) device->runtime->driver->deallocate(data);
}

int DeviceCopy(Device *device, CeedMemType to_side, void *to, CeedMemType from_side, const void *from, size_t bytes) {
  const Runtime *runtime = device->runtime;
  const DriverCalls *driver = runtime->driver;
  if (!bytes || to == from) return 0;
  if (to_side == from_side) {
    if (to_side == CEED_MEM_HOST) return memmove(to, from, bytes), 0;
    return DriverStatus(runtime->vendor, driver->copy_on_device(to, from, bytes, runtime->stream),
                        "copy on the device");
  }
  const bool is_upload = to_side == CEED_MEM_DEVICE;
  int error = (is_upload ? driver->copy_to_device : driver->copy_to_host)(to, from, bytes, runtime->stream);
  if (!error) error = driver->wait_for_stream(runtime->stream);
  return DriverStatus(runtime->vendor, error, is_upload ? "copy to the device" : "copy from the device");
}

int DeviceUpload(Device *device, const void *host, size_t bytes, void **data) {
  TRY(DeviceAllocate(device, bytes, data));
  const int status = DeviceCopy(device, CEED_MEM_DEVICE, *data, CEED_MEM_HOST, host, bytes);
  if (status) {
    DeviceFree(device, *data);
    *data = NULL;
  }
  return status;
}

int DeviceZero(Device *device, void *data, size_t bytes) {
  const Runtime *runtime = device->runtime;
  if (!bytes) return 0;
  return DriverStatus(runtime->vendor, runtime->driver->fill(data, 0, bytes, runtime->stream), "clear memory");
}

int DeviceWait(Device *device) {
  const Runtime *runtime = device->runtime;
  return DriverStatus(runtime->vendor, runtime->driver->wait_for_stream(runtime->stream), "finish work");
}

bool DeviceHasFastAtomics(const Device *device, const Storage *storage) {
  const Vendor *vendor = device->runtime->vendor;
  const Side *side = &storage->sides[CEED_MEM_DEVICE];
  return side->owner == OWNER_LIBRARY || !vendor->has_fast_atomics ||
         vendor->has_fast_atomics(side->data, storage->bytes);
}

static int Launch(const Runtime *runtime, LaunchCall *call, const Kernel *kernel, unsigned num_blocks,
                  unsigned num_threads, void **parameters) {
  if (!num_blocks || !num_threads) return 0;
  const int error = call(kernel->handle, num_blocks, 1, 1, num_threads, 1, 1, (unsigned)kernel->shared_bytes,
                         runtime->stream, parameters, NULL);
  if (!error) return 0;
  return FAIL(error == DRIVER_OUT_OF_MEMORY ? CEED_ERROR_MAJOR : CEED_ERROR_BACKEND,
              "%s failed to launch %u blocks of %u threads with %d bytes of shared memory: %s (error %d)",
              runtime->vendor->name, num_blocks, num_threads, kernel->shared_bytes,
              runtime->vendor->describe_error(error), error);
}

int DeviceLaunch(Device *device, const Kernel *kernel, unsigned num_blocks, unsigned num_threads, void **parameters) {
  return Launch(device->runtime, device->runtime->driver->launch, kernel, num_blocks, num_threads, parameters);
}

int DeviceLaunchEarly(Device *device, const Kernel *kernel, unsigned num_blocks, unsigned num_threads,
                      void **parameters) {
  const Runtime *runtime = device->runtime;
  LaunchCall *call = device->facts.has_early_launch ? runtime->vendor->launch_early : runtime->driver->launch;
  return Launch(runtime, call, kernel, num_blocks, num_threads, parameters);
}

int DeviceCountResident(Device *device, const Kernel *kernel, int num_threads, int *num_blocks) {
  const Vendor *vendor = device->runtime->vendor;
  return DriverStatus(vendor, vendor->count_resident(num_blocks, kernel->handle, num_threads, kernel->shared_bytes),
                      "count a kernel's resident blocks");
}

int DeviceSplitCache(Device *device, const Kernel *kernel, int shared_percent) {
  const Vendor *vendor = device->runtime->vendor;
  return DriverStatus(vendor, vendor->split_cache(kernel->handle, shared_percent), "set aside shared memory");
}
