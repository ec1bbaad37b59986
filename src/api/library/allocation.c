// The functions behind CeedMalloc, CeedCalloc and CeedRealloc.
#include <stdlib.h>
#include <string.h>

#include "api/object.h"
#include "base/memory.h"

static int Deliver(void *memory, void *pointer) {
  if (!memory) return CEED_ERROR_MAJOR;
  memcpy(pointer, &memory, sizeof memory);
  return 0;
}

int CeedMallocArray(size_t count, size_t size, void *pointer) {
  REQUIRE_POINTERS(pointer);
  return Deliver(AllocateAligned(count, size), pointer);
}

int CeedCallocArray(size_t count, size_t size, void *pointer) {
  REQUIRE_POINTERS(pointer);
  return Deliver(AllocateZeroed(count, size), pointer);
}

int CeedReallocArray(size_t count, size_t size, void *pointer) {
  REQUIRE_POINTERS(pointer);
  return Reallocate(count, size, pointer);
}

int CeedFree(void *pointer) {
  REQUIRE_POINTERS(pointer);
  void *memory, *null = NULL;
  memcpy(&memory, pointer, sizeof memory);
  free(memory);
  memcpy(pointer, &null, sizeof null);
  return 0;
}
