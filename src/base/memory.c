#define _DEFAULT_SOURCE  // for madvise
#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 1 << 21 };

static bool Fits(size_t count, size_t size) { return !size || count <= (PTRDIFF_MAX - CACHE_LINE) / size; }

// Huge pages, where the system has them, make a large block quicker to fill and to stream through.
static void PreferHugePages(void *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
  const size_t skipped = -(uintptr_t)block % HUGE_PAGE;
  if (bytes >= 2 * (size_t)HUGE_PAGE)
    madvise((char *)block + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#else
  (void)block, (void)bytes;
#endif
}

static void *Checked(void *block, size_t count, size_t size) {
  if (!block) RecordFailure("Out of memory: cannot allocate %zu items of %zu bytes", count, size);
  return block;
}

static void *Fresh(void *block, size_t count, size_t size) {
  if (block) PreferHugePages(block, count * size);
  return Checked(block, count, size);
}

void *AllocateZeroed(size_t count, size_t size) {
  return Fresh(Fits(count, size) ? calloc(count ? count : 1, size ? size : 1) : NULL, count, size);
}

void *AllocateAligned(size_t count, size_t size) {
  const size_t lines = count * size / CACHE_LINE + 1;
  return Fresh(Fits(count, size) ? aligned_alloc(CACHE_LINE, lines * CACHE_LINE) : NULL, count, size);
}

int Reallocate(size_t count, size_t size, void *block) {
  void *old;
  memcpy(&old, block, sizeof old);
  void *resized = Checked(Fits(count, size) ? realloc(old, count && size ? count * size : 1) : NULL, count, size);
  if (!resized) return CEED_ERROR_MAJOR;
  memcpy(block, &resized, sizeof resized);
  return 0;
}

void FreeAll(size_t count, void *const *blocks) {
  for (size_t b = 0; b < count; b++) free(blocks[b]);
}

int CopyString(const char *text, char **copy) {
  const size_t size = strlen(text) + 1;
  TRY(NEW(size, copy));
  memcpy(*copy, text, size);
  return 0;
}
