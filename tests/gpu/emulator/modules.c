// The emulated driver's modules, and the limits on a launch.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver.h"
#include "gpu/vendor/cuda.h"

enum { MAX_THREADS = 1024, REGISTERS_PER_BLOCK = 65536, ASSUMED_REGISTERS = 32 };

static void *LoadHostCode(const void *image, size_t bytes) {
  char path[] = P_tmpdir "/sheaf-emulator-XXXXXX";
  const int file = mkstemp(path);
  if (file < 0) return NULL;
  const bool is_written = write(file, image, bytes) == (ssize_t)bytes;
  close(file);
  void *library = is_written ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
  unlink(path);
  return library;
}

int cuModuleLoadData(Module **module, const void *image) {
  if (!CurrentContext()) return INVALID_CONTEXT;
  const size_t bytes = ImageBytes(image);
  if (!bytes) return INVALID_IMAGE;
  Module *loaded = calloc(1, sizeof *loaded);
  if (!loaded) return OUT_OF_MEMORY;
  loaded->context = CurrentContext();
  if (!IsDeviceImage(image))
    loaded->library = LoadHostCode(image, bytes);
  else if ((loaded->image = malloc(bytes)))
    memcpy(loaded->image, image, bytes);
  if (!loaded->library && !loaded->image) return free(loaded), INVALID_IMAGE;
  *module = loaded;
  return 0;
}

int cuModuleUnload(Module *module) {
  if (module->context != CurrentContext()) return INVALID_CONTEXT;
  while (module->functions) {
    LoadedKernel *first = module->functions;
    module->functions = first->next;
    free(first);
  }
  if (module->library) dlclose(module->library);
  free(module->image);
  free(module);
  return 0;
}

// A module's static shared memory is its thread-local block.
typedef struct {
  const struct link_map *map;
  size_t bytes, id;
} StaticShared;

static int MatchLibrary(struct dl_phdr_info *info, size_t size, void *data) {
  (void)size;
  StaticShared *shared = data;
  if (info->dlpi_addr != shared->map->l_addr) return 0;
  for (int s = 0; s < info->dlpi_phnum; s++)
    if (info->dlpi_phdr[s].p_type == PT_TLS) shared->bytes = info->dlpi_phdr[s].p_memsz;
  shared->id = info->dlpi_tls_modid;
  return 1;
}

static StaticShared FindStaticShared(void *library) {
  StaticShared shared = {0};
  dlinfo(library, RTLD_DI_LINKMAP, &shared.map);
  dl_iterate_phdr(MatchLibrary, &shared);
  return shared;
}

static bool DescribeHostKernel(void *library, LoadedKernel *function) {
  char name[256];
  snprintf(name, sizeof name, "%s_entry", function->name);
  function->entry = dlsym(library, name);
  function->num_registers = ASSUMED_REGISTERS;
  function->local_bytes = Setting("SHEAF_EMULATOR_SPILL", 0);
  function->static_shared_bytes = (int)FindStaticShared(library).bytes;
  return function->entry;
}

int cuModuleGetFunction(LoadedKernel **function, Module *module, const char *name) {
  for (*function = module->functions; *function; *function = (*function)->next)
    if (!strcmp((*function)->name, name)) return 0;
  LoadedKernel *found = calloc(1, sizeof *found + strlen(name) + 1);
  if (!found) return OUT_OF_MEMORY;
  memcpy(found->name, name, strlen(name) + 1);
  if (!(module->library ? DescribeHostKernel(module->library, found) : DescribeDeviceKernel(module->image, found)))
    return free(found), NOT_FOUND;
  found->module = module;
  found->allowed_shared_bytes = EmulatedCard()->shared_unasked - found->static_shared_bytes;
  found->next = module->functions;
  *function = module->functions = found;
  return 0;
}

int cuFuncGetAttribute(int *value, int attribute, const LoadedKernel *function) {
  if (attribute == FUNCTION_SHARED_BYTES) return *value = function->static_shared_bytes, 0;
  if (attribute == FUNCTION_LOCAL_BYTES) return *value = function->local_bytes, 0;
  if (attribute == FUNCTION_REGISTERS) return *value = function->num_registers, 0;
  return INVALID_VALUE;
}

int cuOccupancyMaxActiveBlocksPerMultiprocessor(int *num_blocks, const LoadedKernel *function, int num_threads,
                                                size_t shared_bytes) {
  const int by_registers = REGISTERS_PER_BLOCK / (num_threads * function->num_registers);
  const int by_memory = EmulatedCard()->shared_per_block / ((int)shared_bytes + function->static_shared_bytes + 1);
  *num_blocks = by_registers < by_memory ? by_registers : by_memory;
  return 0;
}

int cuFuncSetAttribute(LoadedKernel *function, int attribute, int value) {
  if (attribute == CUDA_FUNCTION_SHARED_PERCENT) return value < 0 || value > 100 ? INVALID_VALUE : 0;
  if (attribute != CUDA_FUNCTION_MAX_DYNAMIC_SHARED) return INVALID_VALUE;
  if (value + function->static_shared_bytes > EmulatedCard()->shared_per_block) return INVALID_VALUE;
  function->allowed_shared_bytes = value;
  return 0;
}

static const char *BrokenLimit(const Launch *launch) {
  const LoadedKernel *function = launch->function;
  const Card *card = EmulatedCard();
  const bool is_amd = card->warp_size == 64;
  if (!launch->num_blocks || !launch->num_threads) return "the grid is empty";
  if (launch->num_blocks > (is_amd ? UINT_MAX / launch->num_threads : INT_MAX)) return "too many blocks";
  if (launch->num_threads > MAX_THREADS) return "too many threads";
  if ((int)launch->shared_bytes > function->allowed_shared_bytes) return "too much shared memory";
  if (function->entry && (int)launch->num_threads > function->entry->max_threads) return "more threads than its bound";
  if (function->entry && function->entry->parameter_bytes > card->max_parameter_bytes)
    return "its parameters are too large";
  if (launch->num_threads * function->num_registers > REGISTERS_PER_BLOCK * (is_amd ? 2U : 1U))
    return "too many registers";
  return NULL;
}

// The loader's way to a thread's copy of a thread-local block.
extern void *__tls_get_addr(size_t place[2]);

int cuLaunchKernel(const LoadedKernel *function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                   unsigned block_y, unsigned block_z, unsigned shared_bytes, void *stream, void **parameters,
                   void **extra) {
  (void)stream;
  if (function->module->context != CurrentContext()) return INVALID_HANDLE;
  if (grid_y != 1 || grid_z != 1 || block_y != 1 || block_z != 1 || extra) return INVALID_VALUE;
  Launch launch = {.function = function,
                   .num_blocks = grid_x,
                   .num_threads = block_x,
                   .shared_bytes = shared_bytes,
                   .parameters = parameters};
  const char *limit = BrokenLimit(&launch);
  if (limit) return fprintf(stderr, "emulator: cannot launch %s: %s\n", function->name, limit), INVALID_VALUE;
  if (!function->entry) return 0;

  void *library = function->module->library;
  launch.machine = dlsym(library, "emulated_machine");
  if (function->static_shared_bytes) launch.static_shared = __tls_get_addr((size_t[]){FindStaticShared(library).id, 0});
  OpenDeviceMemory();
  RunGrid(&launch);
  CloseDeviceMemory();
  return 0;
}

// Kernels run one after another here, however early they are launched.
int cuLaunchKernelEx(const CudaLaunch *launch, const LoadedKernel *function, void **parameters, void **extra) {
  if (launch->num_attributes != 1 || launch->attributes->id != CUDA_LAUNCH_EARLY) return INVALID_VALUE;
  return cuLaunchKernel(function, launch->grid[0], launch->grid[1], launch->grid[2], launch->block[0], launch->block[1],
                        launch->block[2], launch->shared_bytes, launch->stream, parameters, extra);
}
