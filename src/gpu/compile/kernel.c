// From source to a kernel that can be launched: by way of the device's modules, the disk, or else the compiler.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "gpu/compile/ahead.h"
#include "gpu/compile/compiler.h"
#include "gpu/runtime.h"
#include "jit/cache.h"

typedef struct {
  Runtime *runtime;
  const JitSettings *jit;
  const KernelSource *source;
  Unit unit;
  Target target;
  void *module;
  const char *origin;
} Request;

void *FindModule(const Runtime *runtime, Digest key) {
  for (int m = 0; m < runtime->num_modules; m++)
    if (!memcmp(&runtime->modules[m].key, &key, sizeof key)) return runtime->modules[m].handle;
  return NULL;
}

// Room for the module is already reserved.
static int LoadModule(Request *request, Digest key, Bytes code) {
  Runtime *runtime = request->runtime;
  void *handle;
  TRY(DriverStatus(runtime->vendor, runtime->driver->load_module(&handle, code.data), "load a kernel"));
  runtime->modules[runtime->num_modules++] = (Module){key, handle};
  request->module = handle;
  return 0;
}

static int KeepCode(Request *request, const CacheSlot *slot, Bytes code) {
  if (request->unit.is_self_contained) {
    TRY(LoadModule(request, slot->key, code));
    CacheStore(slot, code);
    return 0;
  }
  // Such a source is compiled every time. Its code names it, so that repeats use no more of the device.
  Hash hash = HashStart();
  HashBytes(&hash, code.data, code.size);
  const Digest name = HashFinish(hash);
  request->module = FindModule(request->runtime, name);
  return request->module ? 0 : LoadModule(request, name, code);
}

static int CompileModule(Request *request, const CacheSlot *slot) {
  const Function *function = request->source->function;
  Bytes code;
  request->origin = "compiled";
  TRY(Compile(request->runtime->vendor, &request->target, &request->unit,
              function ? function->name : request->source->entry, &code));
  const int status = KeepCode(request, slot, code);
  free(code.data);
  return status;
}

static int ObtainModule(Request *request) {
  Runtime *runtime = request->runtime;
  const Digest key = CompilationKey(runtime->vendor, &request->target, &request->unit);
  request->origin = "found in memory";
  request->module = request->unit.is_self_contained ? FindModule(runtime, key) : NULL;
  if (request->module) return 0;

  TRY(RESIZE(runtime->num_modules + 1, &runtime->modules));
  Bytes code;
  if (TakeEarlyCode(runtime, key, &code, &request->origin)) {
    LoadModule(request, key, code);
    free(code.data);
    if (request->module) return 0;
  }
  CacheSlot slot;
  int status = CacheOpen(request->unit.is_self_contained ? request->jit->cache_folder : NULL, key, &slot, &code);
  request->origin = "found on disk";
  if (!status && (!code.data || LoadModule(request, key, code))) status = CompileModule(request, &slot);
  CacheClose(&slot);
  free(code.data);
  return status;
}

static int ExtractKernel(const Request *request, const DeviceFacts *facts, Kernel *kernel) {
  const Vendor *vendor = request->runtime->vendor;
  const DriverCalls *driver = vendor->driver;
  Kernel found = {.module = request->module, .shared_bytes = request->source->shared_bytes};
  int static_bytes = 0, error = driver->get_function(&found.handle, request->module, request->source->entry);
  if (!error) error = driver->get_function_attribute(&found.num_registers, FUNCTION_REGISTERS, found.handle);
  if (!error) error = driver->get_function_attribute(&found.local_bytes, FUNCTION_LOCAL_BYTES, found.handle);
  if (!error) error = driver->get_function_attribute(&static_bytes, FUNCTION_SHARED_BYTES, found.handle);
  TRY(DriverStatus(vendor, error, "find a kernel in its module"));

  const int room = facts->shared_per_block - static_bytes;
  if (found.shared_bytes > room)
    return FAIL(CEED_ERROR_BACKEND, "A kernel needs %d + %d bytes of shared memory, and %s has %d", static_bytes,
                found.shared_bytes, facts->architecture, facts->shared_per_block);
  // Allows all there is, because programs that need different amounts may share the kernel.
  if (found.shared_bytes && vendor->allow_shared)
    TRY(DriverStatus(vendor, vendor->allow_shared(found.handle, room), "reserve shared memory"));
  *kernel = found;
  return 0;
}

int DeviceFindSibling(Device *device, const Kernel *kernel, const char *entry, Kernel *sibling) {
  const Request request = {device->runtime, .source = &(KernelSource){.entry = entry}, .module = kernel->module};
  return ExtractKernel(&request, &device->facts, sibling);
}

int DeviceCompile(Device *device, const KernelSource *source, Kernel *kernel) {
  const Vendor *vendor = device->runtime->vendor;
  const bool is_traced = device->engine.jit->prints_source;
  const double start = Seconds();
  Request request = {.runtime = device->runtime, .jit = device->engine.jit, .source = source};
  vendor->choose_target(&device->facts, &request.target);
  int status = BuildDeviceUnit(vendor, source, request.jit, &request.unit);
  if (!status && is_traced) printf("---- source of %s ----\n%s", source->entry, request.unit.text.data);
  if (!status) status = ObtainModule(&request);
  if (!status) status = ExtractKernel(&request, &device->facts, kernel);
  if (!status && is_traced)
    printf("---- kernel %s for %s: %s; %d registers, %d local bytes, %d shared bytes\n", source->entry,
           device->facts.architecture, request.origin, kernel->num_registers, kernel->local_bytes,
           kernel->shared_bytes);
  if (is_traced) fflush(stdout);
  UnitClear(&request.unit);
  device->engine.compile_seconds += Seconds() - start;
  return status;
}
