// The emulated driver's memory. An allocation starts poisoned, ends at a guard page, and is closed to the host.
#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "driver.h"

enum { ALIGNMENT = 16, MAX_POISONED_BYTES = 1 << 28 };
static const size_t capacity = (size_t)80 << 30;

typedef struct Allocation {
  unsigned char *pages, *data;
  size_t page_bytes, bytes;  // the guard pages on either side are not counted
  struct Allocation *next;
} Allocation;

static Allocation *allocations;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void Protect(int protection) {
  for (const Allocation *a = allocations; a; a = a->next) mprotect(a->pages, a->page_bytes, protection);
}

void OpenDeviceMemory(void) {
  pthread_mutex_lock(&lock);
  Protect(PROT_READ | PROT_WRITE);
}

void CloseDeviceMemory(void) {
  Protect(PROT_NONE);
  pthread_mutex_unlock(&lock);
}

static size_t RoundUp(size_t bytes, size_t unit) { return (bytes + unit - 1) / unit * unit; }

int cuMemAlloc_v2(void **data, size_t bytes) {
  if (!CurrentContext()) return INVALID_CONTEXT;
  if (!bytes) return INVALID_VALUE;
  if (bytes > capacity) return OUT_OF_MEMORY;
  const size_t page = (size_t)getpagesize(), page_bytes = RoundUp(bytes, page);
  Allocation *a = malloc(sizeof *a);
  unsigned char *start =
      a ? mmap(NULL, page_bytes + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) : MAP_FAILED;
  if (start == MAP_FAILED) return free(a), OUT_OF_MEMORY;
  *a = (Allocation){start + page, start + page + page_bytes - RoundUp(bytes, ALIGNMENT), page_bytes, bytes, NULL};
  const size_t poisoned = page_bytes < MAX_POISONED_BYTES ? page_bytes : page;
  mprotect(a->pages, page_bytes, PROT_READ | PROT_WRITE);
  memset(a->pages, POISON, poisoned);
  memset(a->pages + page_bytes - page, POISON, page);
  mprotect(a->pages, page_bytes, PROT_NONE);
  *data = a->data;
  pthread_mutex_lock(&lock);
  a->next = allocations;
  allocations = a;
  pthread_mutex_unlock(&lock);
  return 0;
}

static void RequirePoison(const unsigned char *from, const unsigned char *to, const char *where) {
  for (; from < to; from++)
    if (*from != POISON) fprintf(stderr, "emulator: a kernel wrote %s an allocation\n", where), abort();
}

int cuMemFree_v2(void *data) {
  if (!CurrentContext()) return INVALID_CONTEXT;
  pthread_mutex_lock(&lock);
  Allocation **link = &allocations;
  while (*link && (*link)->data != data) link = &(*link)->next;
  Allocation *a = *link;
  if (a) *link = a->next;
  pthread_mutex_unlock(&lock);
  if (!a) return INVALID_VALUE;
  mprotect(a->pages, a->page_bytes, PROT_READ);
  RequirePoison(a->pages, a->data, "before");
  RequirePoison(a->data + a->bytes, a->pages + a->page_bytes, "after");
  const size_t page = (size_t)getpagesize();
  munmap(a->pages - page, a->page_bytes + 2 * page);
  free(a);
  return 0;
}

static const Allocation *Find(const void *data, size_t bytes) {
  const unsigned char *start = data;
  for (const Allocation *a = allocations; a; a = a->next)
    if (start >= a->data && start < a->data + a->bytes) return bytes <= (size_t)(a->data + a->bytes - start) ? a : NULL;
  return NULL;
}

int cuMemGetAddressRange_v2(void **base, size_t *bytes, void *data) {
  pthread_mutex_lock(&lock);
  const Allocation *a = Find(data, 1);
  if (a) *base = a->data, *bytes = a->bytes;
  pthread_mutex_unlock(&lock);
  return a ? 0 : NOT_FOUND;
}

// Copies, or with no `from` fills. Each side must be where the call says that it is.
static int Move(void *to, bool is_to_device, const void *from, bool is_from_device, int value, size_t bytes) {
  if (!CurrentContext()) return INVALID_CONTEXT;
  pthread_mutex_lock(&lock);
  const Allocation *sides[] = {Find(to, bytes), Find(from, bytes)};
  const bool is_valid = !sides[0] == !is_to_device && !sides[1] == !is_from_device;
  for (int s = 0; s < 2; s++)
    if (sides[s]) mprotect(sides[s]->pages, sides[s]->page_bytes, PROT_READ | PROT_WRITE);
  if (is_valid && from) memmove(to, from, bytes);
  if (is_valid && !from) memset(to, value, bytes);
  for (int s = 0; s < 2; s++)
    if (sides[s]) mprotect(sides[s]->pages, sides[s]->page_bytes, PROT_NONE);
  pthread_mutex_unlock(&lock);
  return is_valid ? 0 : INVALID_VALUE;
}

int cuMemcpyHtoDAsync_v2(void *to, const void *from, size_t bytes, void *stream) {
  return (void)stream, Move(to, true, from, false, 0, bytes);
}

int cuMemcpyDtoHAsync_v2(void *to, const void *from, size_t bytes, void *stream) {
  return (void)stream, Move(to, false, from, true, 0, bytes);
}

int cuMemcpyDtoDAsync_v2(void *to, const void *from, size_t bytes, void *stream) {
  return (void)stream, Move(to, true, from, true, 0, bytes);
}

int cuMemsetD8Async(void *data, unsigned char value, size_t bytes, void *stream) {
  return (void)stream, Move(data, true, NULL, false, value, bytes);
}

int cuMemHostAlloc(void **data, size_t bytes, unsigned flags) {
  return (void)flags, (*data = calloc(bytes, 1)) ? 0 : OUT_OF_MEMORY;
}

int cuMemFreeHost(void *data) { return free(data), 0; }
