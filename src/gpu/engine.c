// The GPU engine: its creation, and methods that enter the device around their work.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "gpu/compile/ahead.h"
#include "gpu/program.h"
#include "gpu/program/schedule.h"
#include "gpu/runtime.h"
#include "gpu/vendor/library.h"

static int Leave(Device *device, int status) {
  DeviceLeave(device);
  return status;
}

static void Destroy(Engine *engine) {
  Device *device = (Device *)engine;
  Runtime *runtime = device->runtime;
  if (!DeviceEnter(device)) {
    if (runtime->num_modules) runtime->driver->wait_for_device();
    for (int m = 0; m < runtime->num_modules; m++) runtime->driver->unload_module(runtime->modules[m].handle);
    if (runtime->partial_results) runtime->driver->deallocate_pinned(runtime->partial_results);
    DeviceLeave(device);
  }
  ClearEarlyCode(runtime);
  free(runtime->modules);
  free(device);
}

static int Prepare(Engine *engine, const Plan *plan, const JitSettings *jit, void **program) {
  (void)jit;
  Device *device = (Device *)engine;
  TRY(DeviceEnter(device));
  GpuProgram *created = NULL;
  const int status = GpuProgramCreate(device, plan, &created);
  DeviceAwaitCompilers(device);
  *program = created;
  return Leave(device, status);
}

static void Foresee(Engine *engine, const Plan *plan) {
  if (plan) GpuProgramForesee((Device *)engine, plan);
  if (!plan) DeviceAwaitCompilers((Device *)engine);
}

static int Run(Engine *engine, void *program, const Arguments *arguments) {
  Device *device = (Device *)engine;
  TRY(DeviceEnter(device));
  return Leave(device, GpuProgramRun(device, program, arguments));
}

// The host's part is freed even if the driver has shut down, as it may have while the process exits.
static void Release(Engine *engine, void *program) {
  Device *device = (Device *)engine;
  const bool is_entered = !DeviceEnter(device);
  GpuProgramDestroy(device, program);
  if (is_entered) DeviceLeave(device);
}

static void Describe(Engine *engine, const void *program, Detail detail, Text *text) {
  if (detail == DETAIL_SCHEDULE) TextAppend(text, "gpu %s, ", ((Device *)engine)->facts.architecture);
  GpuProgramDescribe(program, detail, text);
}

// A graph would replay the compressed plan whatever became of the data.
static const char *WhyUncompressed(Engine *engine, void *program, const Arguments *arguments) {
  (void)program, (void)arguments;
  Device *device = (Device *)engine;
  int is_captured = 1;
  if (!DeviceEnter(device) &&
      Leave(device, device->runtime->driver->get_capture_status(device->runtime->stream, &is_captured)))
    is_captured = 1;
  return is_captured ? "a graph is being captured" : NULL;
}

static int Compute(Engine *engine, const VectorTask *task) {
  Device *device = (Device *)engine;
  TRY(DeviceEnter(device));
  return Leave(device, DeviceCompute(device, task));
}

static int Allocate(Engine *engine, size_t bytes, void **data) {
  Device *device = (Device *)engine;
  TRY(DeviceEnter(device));
  return Leave(device, DeviceAllocate(device, bytes, data));
}

static void Deallocate(Engine *engine, void *data) {
  Device *device = (Device *)engine;
  if (!data || DeviceEnter(device)) return;
  DeviceFree(device, data);
  DeviceLeave(device);
}

static int Copy(Engine *engine, CeedMemType to_side, void *to, CeedMemType from_side, const void *from, size_t bytes) {
  Device *device = (Device *)engine;
  TRY(DeviceEnter(device));
  return Leave(device, DeviceCopy(device, to_side, to, from_side, from, bytes));
}

static int WaitForDevice(Engine *engine) {
  Device *device = (Device *)engine;
  const Runtime *runtime = device->runtime;
  TRY(DeviceEnter(device));
  return Leave(device, DriverStatus(runtime->vendor, runtime->driver->wait_for_device(), "finish earlier work"));
}

// Waits for the whole device, because the caller may have destroyed the old stream.
static int SetStream(Engine *engine, void *stream) {
  Runtime *runtime = ((Device *)engine)->runtime;
  if (stream != runtime->stream) TRY(WaitForDevice(engine));
  runtime->stream = stream;
  return 0;
}

static int Wait(Engine *engine) {
  Device *device = (Device *)engine;
  TRY(DeviceEnter(device));
  return Leave(device, DeviceWait(device));
}

static const EngineMethods methods = {.destroy = Destroy,
                                      .prepare = Prepare,
                                      .foresee = Foresee,
                                      .run = Run,
                                      .release = Release,
                                      .compute = Compute,
                                      .describe = Describe,
                                      .allocate = Allocate,
                                      .deallocate = Deallocate,
                                      .copy = Copy,
                                      .set_stream = SetStream,
                                      .wait = Wait,
                                      .wait_for_device = WaitForDevice};

// What the one search for a vendor's libraries found.
typedef struct {
  const Vendor *vendor;
  bool is_searched;
  int num_devices;
  char missing[1024];  // empty if nothing is
} Installation;

static Installation cuda = {.vendor = &cuda_vendor}, hip = {.vendor = &hip_vendor};

static int OpenLibraries(const Vendor *vendor, int *num_devices) {
  TRY(vendor->open_driver());
  TRY(DriverStatus(vendor, vendor->driver->init(0), "start"));
  TRY(DriverStatus(vendor, vendor->driver->count_devices(num_devices), "count devices"));
  if (*num_devices < 1) return FAIL(CEED_ERROR_BACKEND, "%s finds no device", vendor->name);
  return vendor->open_compiler();
}

static int Check(Installation *installation) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  if (!installation->is_searched && OpenLibraries(installation->vendor, &installation->num_devices))
    snprintf(installation->missing, sizeof installation->missing, "%s", FailureMessage());
  installation->is_searched = true;
  pthread_mutex_unlock(&lock);
  return *installation->missing ? FAIL(CEED_ERROR_BACKEND, "%s", installation->missing) : 0;
}

static int Create(Installation *installation, const EngineOptions *options, Engine **engine) {
  TRY(Check(installation));
  const Vendor *vendor = installation->vendor;
  int number = options->device_id;
  if (number < 0) TRY(DriverStatus(vendor, vendor->get_current_device(&number), "find the current device"));
  if (number >= installation->num_devices)
    return FAIL(CEED_ERROR_BACKEND, "There is no %s device with device_id=%d: the last is %d", vendor->name, number,
                installation->num_devices - 1);
  Selection selection;
  DeviceFacts facts = {0};
  TRY(DriverStatus(vendor, vendor->open_device(number, &selection, &facts), "open the device"));
  if (vendor->check_compiler) TRY(vendor->check_compiler(&facts));
  if (options->device_id >= 0) TRY(DriverStatus(vendor, vendor->set_selection(selection), "select the device"));

  struct {
    Device device;
    Runtime runtime;
    EngineMethods methods;
  } * state;
  TRY(NEW(1, &state));
  state->runtime = (Runtime){.vendor = vendor, .driver = vendor->driver, .own = selection};
  state->methods = methods;
  if (!options->is_compression_off) state->methods.why_uncompressed = WhyUncompressed;
  state->device = (Device){.engine = {.methods = &state->methods,
                                      .repertoire = &gpu_repertoire,
                                      .side = CEED_MEM_DEVICE,
                                      .device_id = number},
                           .facts = facts,
                           .is_deterministic = options->is_deterministic,
                           .runtime = &state->runtime};
  *engine = &state->device.engine;
  return 0;
}

static int Survey(Installation *installation, Text *text) {
  TRY(Check(installation));
  const Vendor *vendor = installation->vendor;
  for (int number = 0; number < installation->num_devices; number++) {
    DeviceFacts facts = {0};
    TRY(DriverStatus(vendor, vendor->open_device(number, NULL, &facts), "query a device"));
    TextAppend(text, "  device %d: %s, %s, %d multiprocessors, %d KiB of shared memory for a block\n", number,
               facts.name, facts.architecture, facts.num_multiprocessors, facts.shared_per_block >> 10);
  }
  int major, minor;
  if (!vendor->compiler->get_version(&major, &minor))
    TextAppend(text, "  compiler: version %d.%d, %s\n", major, minor, LibraryPath(&vendor->compiler->compile));
  return 0;
}

int CudaEngineSurvey(Text *text) { return Survey(&cuda, text); }
int HipEngineSurvey(Text *text) { return Survey(&hip, text); }
int CudaEngineCheck(void) { return Check(&cuda); }
int HipEngineCheck(void) { return Check(&hip); }
int CudaEngineCreate(const EngineOptions *options, Engine **engine) { return Create(&cuda, options, engine); }
int HipEngineCreate(const EngineOptions *options, Engine **engine) { return Create(&hip, options, engine); }
