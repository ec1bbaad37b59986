// Stands in front of the C library's allocator, or a sanitizer's. The library needs no hook for this.
#include "allocator.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// These run before a sanitizer is ready.
#define UNCHECKED __attribute__((no_sanitize("address", "thread", "undefined")))

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t), __libc_free(void *);
__attribute__((weak)) void *__interceptor_malloc(size_t), *__interceptor_calloc(size_t, size_t);
__attribute__((weak)) void *__interceptor_realloc(void *, size_t), *__interceptor_memalign(size_t, size_t);
__attribute__((weak)) void __interceptor_free(void *);
#define NEXT(name) (__interceptor_##name ? __interceptor_##name : __libc_##name)

enum { MAX_LIVE = 4096, NUM_CALLERS = 61 };
typedef enum { STRANGER, HOST, DEVICE } Caller;

static bool is_watching, has_failed;
static long doomed_request;
static int num_errors;
static char last_message[256];
static Allocations counts;
static void *live[MAX_LIVE];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// The emulated driver keeps a record of each device allocation in host memory, and is out of memory without it.
static Caller Identify(const void *address) {
  static _Thread_local struct {
    const void *address;
    Caller caller;
  } known[NUM_CALLERS];
  const size_t slot = (uintptr_t)address % NUM_CALLERS;
  Dl_info place;
  if (known[slot].address != address && dladdr(address, &place)) {
    const char *name = place.dli_sname ? place.dli_sname : "";
    const bool is_driver = !strcmp(name, "cuMemAlloc_v2") || !strcmp(name, "cuMemHostAlloc");
    known[slot].address = address;
    known[slot].caller = strstr(place.dli_fname, "libceed.so") ? HOST : is_driver ? DEVICE : STRANGER;
  }
  return known[slot].address == address ? known[slot].caller : STRANGER;
}

static bool IsDoomed(Caller caller, size_t bytes) {
  if (caller == STRANGER) return false;
  pthread_mutex_lock(&lock);
  const bool is_doomed = counts.num_requests++ == doomed_request;
  counts.num_device_requests += caller == DEVICE;
  counts.num_bytes += bytes;
  has_failed |= is_doomed;
  pthread_mutex_unlock(&lock);
  return is_doomed;
}

static void *Record(Caller caller, void *block) {
  if (caller == STRANGER || !block) return block;
  pthread_mutex_lock(&lock);
  if (counts.num_live == MAX_LIVE) abort();
  live[counts.num_live++] = block;
  pthread_mutex_unlock(&lock);
  return block;
}

static void Forget(const void *block) {
  pthread_mutex_lock(&lock);
  long i = counts.num_live - 1;
  while (i >= 0 && live[i] != block) i--;
  if (i >= 0) live[i] = live[--counts.num_live];
  pthread_mutex_unlock(&lock);
}

#define ALLOCATE(call, bytes)                                  \
  if (!is_watching) return call;                               \
  const Caller caller = Identify(__builtin_return_address(0)); \
  return IsDoomed(caller, bytes) ? NULL : Record(caller, call)

UNCHECKED void *malloc(size_t size) { ALLOCATE(NEXT(malloc)(size), size); }
UNCHECKED void *calloc(size_t count, size_t size) { ALLOCATE(NEXT(calloc)(count, size), count * size); }
UNCHECKED void *aligned_alloc(size_t alignment, size_t size) { ALLOCATE(NEXT(memalign)(alignment, size), size); }

UNCHECKED static void *Resize(void *block, size_t size) {
  if (is_watching && block) Forget(block);
  return NEXT(realloc)(block, size);
}

UNCHECKED void *realloc(void *block, size_t size) { ALLOCATE(Resize(block, size), size); }

UNCHECKED void free(void *block) {
  if (is_watching && block) Forget(block);
  NEXT(free)(block);
}

void WatchAllocations(long doomed) {
  counts = (Allocations){0};
  doomed_request = doomed;
  has_failed = false;
  num_errors = 0;
  is_watching = true;
  SeedRandom(1);
}

Allocations StopWatching(void) {
  is_watching = false;
  return counts;
}

int CountError(Ceed ceed, const char *file, int line, const char *function, int code, const char *format,
               va_list *args) {
  num_errors++;
  CeedErrorStore(ceed, file, line, function, code, format, args);
  const char *message;
  CeedGetErrorMessage(ceed, &message);
  snprintf(last_message, sizeof last_message, "%s", strstr(message, " in "));
  return code;
}

void BeginAttempt(int line) {
  if (is_watching) SeedRandom(line);
}

// A call may also do without the memory and succeed. One that has no Ceed has no handler to count.
bool MustRepeat(const char *file, int line, const char *call, int status) {
  const bool must_repeat = status && has_failed;
  const int expected_errors = must_repeat && !strstr(call, "CeedInit(");
  const bool is_proper =
      !is_watching || (num_errors == expected_errors && (!num_errors || strstr(last_message, "memory")));
  if (!is_proper || (status && !must_repeat) || (must_repeat && status != CEED_ERROR_MAJOR)) {
    if (!is_watching) CheckSuccess(file, line, call, status);
    StopWatching();
    FailTest(file, line, "%s gave %d after %d reports, the last%s", call, status, num_errors, last_message);
  }
  has_failed = false;
  num_errors = 0;
  return must_repeat;
}
