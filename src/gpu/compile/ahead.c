// A thread touches nothing but its own entry, the disk cache and the compiler.
#include "gpu/compile/ahead.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "gpu/compile/compiler.h"
#include "jit/cache.h"

enum { MOST_THREADS = 8, STACK_BYTES = 64 << 20 };  // compilers recurse deeply

struct EarlyCode {
  EarlyCode *next;
  const Vendor *vendor;
  const char *cache_folder, *origin;
  Target target;
  Unit unit;
  Digest key;
  Bytes code;
  pthread_t thread;
  bool is_running;
};

static void *Obtain(void *data) {
  EarlyCode *early = data;
  CacheSlot slot;
  const int status = CacheOpen(early->cache_folder, early->key, &slot, &early->code);
  early->origin = early->code.data ? "found on disk" : "compiled";
  if (!status && !early->code.data && !Compile(early->vendor, &early->target, &early->unit, "", &early->code))
    CacheStore(&slot, early->code);
  CacheClose(&slot);
  return NULL;
}

static void Await(EarlyCode *early) {
  if (early->is_running) pthread_join(early->thread, NULL);
  early->is_running = false;
}

static void Destroy(EarlyCode *early) {
  Await(early);
  UnitClear(&early->unit);
  free(early->code.data);
  free(early);
}

static EarlyCode **Find(Runtime *runtime, Digest key) {
  EarlyCode **link = &runtime->early_code;
  while (*link && memcmp(&(*link)->key, &key, sizeof key) != 0) link = &(*link)->next;
  return link;
}

static bool Start(Runtime *runtime, EarlyCode *early) {
  early->key = CompilationKey(early->vendor, &early->target, &early->unit);
  if (!early->unit.is_self_contained || FindModule(runtime, early->key) || *Find(runtime, early->key)) return false;
  int count = 0;
  for (EarlyCode *other = runtime->early_code; other; other = other->next)
    if (++count >= MOST_THREADS) Await(other);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  early->is_running = !pthread_create(&early->thread, &attributes, Obtain, early);
  pthread_attr_destroy(&attributes);
  return early->is_running;
}

void DeviceCompileAhead(Device *device, const KernelSource *source) {
  Runtime *runtime = device->runtime;
  EarlyCode *early;
  if (NEW(1, &early)) return;
  *early = (EarlyCode){runtime->early_code, runtime->vendor, .cache_folder = device->engine.jit->cache_folder};
  early->vendor->choose_target(&device->facts, &early->target);
  if (!BuildDeviceUnit(early->vendor, source, device->engine.jit, &early->unit) && Start(runtime, early)) {
    runtime->early_code = early;
    if (device->engine.jit->prints_source) printf("---- starting %s\n", source->entry);
  } else {
    Destroy(early);
  }
}

void DeviceAwaitCompilers(Device *device) {
  for (EarlyCode *early = device->runtime->early_code; early; early = early->next) Await(early);
}

bool TakeEarlyCode(Runtime *runtime, Digest key, Bytes *code, const char **origin) {
  EarlyCode **link = Find(runtime, key), *early = *link;
  if (!early) return false;
  Await(early);
  *link = early->next;
  *code = early->code, *origin = early->origin;
  early->code = (Bytes){0};
  Destroy(early);
  return code->data;
}

void ClearEarlyCode(Runtime *runtime) {
  for (EarlyCode *early; (early = runtime->early_code); Destroy(early)) runtime->early_code = early->next;
}
