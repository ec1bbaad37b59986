// Failure and memory. Each allocation starts with an Allocation, which ties it to the call in progress.
#define _DEFAULT_SOURCE  // for madvise
#include "base/runtime.h"

#include <sheaf/mesh.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 1 << 21 };
enum { MESSAGE_SIZE = 1 << 13 };  // room for a compiler's report

static _Thread_local Call *current;
static _Thread_local bool is_abandoning;
static _Thread_local char message[MESSAGE_SIZE];

const char *SheafFemGetErrorMessage(void) { return message; }

void EnterCall(Call *call) {
  call->allocations = (Allocation){&call->allocations, &call->allocations, NULL};
  call->outer = current;
  current = call;
}

int EndCall(void) {
  for (Allocation *allocation = current->allocations.next, *next; allocation != &current->allocations;
       allocation = next) {
    next = allocation->next;
    allocation->previous = allocation->next = NULL;
  }
  current = current->outer;
  return CEED_ERROR_SUCCESS;
}

static void Clear(Allocation *allocation) {
  void (*clear)(void *) = allocation->clear;
  allocation->clear = NULL;
  if (clear) clear(allocation + 1);
}

int AbandonCall(void) {
  Allocation *ring = &current->allocations;
  is_abandoning = true;
  for (Allocation *allocation = ring->previous; allocation != ring; allocation = allocation->previous)
    Clear(allocation);
  is_abandoning = false;
  for (Allocation *allocation = ring->next, *next; allocation != ring; allocation = next) {
    next = allocation->next;
    free(allocation);
  }
  current = current->outer;
  return CEED_ERROR_MINOR;
}

void Fail(const char *format, ...) {
  char text[MESSAGE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  memcpy(message, text, strlen(text) + 1);
  longjmp(current->escape, 1);
}

void Require(int status) {
  if (status) longjmp(current->escape, 1);
}

// Resizes an allocation, or makes a zeroed one.
static void *Obtain(Allocation *old, size_t count, size_t size) {
  Allocation *allocation = NULL;
  if (!size || count <= (PTRDIFF_MAX - sizeof *allocation) / size)
    allocation = old ? realloc(old, sizeof *allocation + count * size) : calloc(1, sizeof *allocation + count * size);
  if (!allocation) Fail("out of memory: cannot allocate %.0f bytes", (double)count * (double)size);
  if (!old) *allocation = (Allocation){current->allocations.previous, &current->allocations, NULL};
  if (allocation->next) allocation->next->previous = allocation->previous->next = allocation;
  return allocation + 1;
}

void *Allocate(size_t count, size_t size) {
  char *array = Obtain(NULL, count, size);
#ifdef MADV_HUGEPAGE  // page faults are otherwise a third of the time to refine and number a large mesh
  const size_t skipped = -(uintptr_t)array % HUGE_PAGE, bytes = count * size;
  if (bytes >= 2 * (size_t)HUGE_PAGE)
    madvise(array + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
  return array;
}

void *AllocateOwner(size_t size, void (*clear)(void *)) {
  Allocation *object = Allocate(1, size);
  object[-1].clear = clear;
  return object;
}

void *Duplicate(const void *array, size_t count, size_t size) {
  void *copy = Allocate(count, size);
  return count ? memcpy(copy, array, count * size) : copy;
}

void *Reserve(void *array, size_t *capacity, size_t count, size_t size) {
  if (array && count <= *capacity) return array;
  const size_t larger = count > 2 * *capacity ? count : 2 * *capacity + 1;
  array = Obtain(array ? (Allocation *)array - 1 : NULL, larger, size);
  *capacity = larger;
  return array;
}

void Release(void *array) {
  if (!array) return;
  Allocation *allocation = (Allocation *)array - 1;
  Clear(allocation);
  if (allocation->next) {
    if (is_abandoning) return;  // an owner that is yet to be cleared may still point here
    allocation->next->previous = allocation->previous;
    allocation->previous->next = allocation->next;
  }
  free(allocation);
}
