// The emulated driver's devices, contexts and streams. Work is done before its call returns.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver.h"
#include "gpu/vendor/cuda.h"

enum { NUM_DEVICES = 2, NUM_MULTIPROCESSORS = 2, KIB = 1024 };

static Context primary[NUM_DEVICES] = {{0}, {1}};
static _Thread_local Context *current;

const Card *EmulatedCard(void) {
  static const Card cards[] = {{"sm_90", 9, 0, 32, 227 * KIB, 228 * KIB, 48 * KIB, 32764},
                               {"sm_80", 8, 0, 32, 163 * KIB, 164 * KIB, 48 * KIB, 32764},
                               {"sm_100", 10, 0, 32, 227 * KIB, 228 * KIB, 48 * KIB, 32764},
                               {"sm_70", 7, 0, 32, 96 * KIB, 96 * KIB, 48 * KIB, 4096},
                               {"sm_30", 3, 0, 32, 48 * KIB, 48 * KIB, 48 * KIB, 4096},
                               {"gfx90a", 9, 0, 64, 64 * KIB, 64 * KIB, 64 * KIB, 4096},
                               {"gfx942", 9, 0, 64, 64 * KIB, 64 * KIB, 64 * KIB, 4096}};
  const char *name = getenv("SHEAF_EMULATOR_TARGET");
  for (size_t c = 0; c < sizeof cards / sizeof *cards; c++)
    if (!name || !strcmp(name, cards[c].name)) return &cards[c];
  fprintf(stderr, "emulator: unknown target %s\n", name);
  abort();
}

int Setting(const char *variable, int otherwise) {
  const char *text = getenv(variable);
  return text ? (int)strtol(text, NULL, 10) : otherwise;
}

const Context *CurrentContext(void) { return current; }

int cuInit(unsigned flags) { return flags ? INVALID_VALUE : 0; }
int cuDriverGetVersion(int *version) { return *version = Setting("SHEAF_EMULATOR_DRIVER", 13000), 0; }
int cuDeviceGetCount(int *count) { return *count = NUM_DEVICES, 0; }
int cuDeviceGet(int *device, int number) {
  return *device = number, number >= 0 && number < NUM_DEVICES ? 0 : INVALID_DEVICE;
}

int cuDeviceGetName(char *name, int size, int device) { return snprintf(name, size, "Emulated card %d", device), 0; }

int cuGetErrorString(int error, const char **text) {
  *text = error == OUT_OF_MEMORY ? "out of memory" : "refused by the emulator";
  return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
  const Card *card = EmulatedCard();
  const int values[][2] = {{CUDA_DEVICE_MAJOR, card->major},
                           {CUDA_DEVICE_MINOR, card->minor},
                           {CUDA_DEVICE_L2_BYTES, Setting("SHEAF_EMULATOR_CACHE", 50 * KIB * KIB)},
                           {CUDA_DEVICE_WARP_SIZE, card->warp_size},
                           {CUDA_DEVICE_MULTIPROCESSORS, NUM_MULTIPROCESSORS},
                           {CUDA_DEVICE_SHARED_PER_BLOCK, card->shared_per_block},
                           {CUDA_DEVICE_SHARED_PER_MULTIPROCESSOR, card->shared_per_multiprocessor}};
  if (device < 0 || device >= NUM_DEVICES) return INVALID_DEVICE;
  for (size_t v = 0; v < sizeof values / sizeof *values; v++)
    if (values[v][0] == attribute) return *value = values[v][1], 0;
  return INVALID_VALUE;
}

int cuDevicePrimaryCtxRetain(Context **context, int device) { return *context = &primary[device], 0; }
int cuCtxGetCurrent(Context **context) { return *context = current, 0; }
int cuCtxSetCurrent(Context *context) { return current = context, 0; }
int cuCtxGetDevice(int *device) { return current ? (*device = current->device, 0) : INVALID_CONTEXT; }
int cuCtxSynchronize(void) { return current ? 0 : INVALID_CONTEXT; }

int cuCtxCreate_v2(Context **context, unsigned flags, int device) {
  if (flags || !(*context = malloc(sizeof **context))) return INVALID_VALUE;
  (*context)->device = device;
  return cuCtxSetCurrent(*context);
}

int cuCtxDestroy_v2(Context *context) {
  if (current == context) current = NULL;
  free(context);
  return 0;
}

int cuStreamCreate(void **stream, unsigned flags) { return (void)flags, (*stream = malloc(1)) ? 0 : OUT_OF_MEMORY; }
int cuStreamDestroy_v2(void *stream) { return free(stream), 0; }
int cuStreamIsCapturing(void *stream, int *status) { return (void)stream, *status = 0, cuCtxSynchronize(); }
int cuStreamSynchronize(void *stream) { return (void)stream, cuCtxSynchronize(); }

// The real NVRTC asks any driver that it finds for a private cache.
int cuGetExportTable(const void **table, const void *id) { return (void)id, *table = NULL, NOT_FOUND; }
