// Feeds bytes to the Gmsh reader, the mesh checks and refinement. It stands in for tool/base/runtime.c, so that a
// failure returns here and frees what was allocated.
#include "fuzz_target.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/runtime.h"
#include "io/gmsh.h"
#include "mesh/check.h"
#include "mesh/refine.h"

enum { MAX_BLOCKS = 256 };

static void *blocks[MAX_BLOCKS];
static jmp_buf escape;
static char message[1024];

// Where `array` is recorded; for NULL, a free place.
static void **Record(const void *array) {
  for (int i = 0; i < MAX_BLOCKS; i++)
    if (blocks[i] == array) return &blocks[i];
  abort();
}

void Fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  longjmp(escape, 1);
}

static void *Keep(void **record, void *array) {
  if (!array) abort();
  return *record = array;
}

void *Allocate(size_t count, size_t size) { return Keep(Record(NULL), calloc(count ? count : 1, size)); }

// Leaves no slack, so that a sanitizer sees any overrun.
void *Reserve(void *array, size_t *capacity, size_t count, size_t size) {
  void **record = Record(array);
  *capacity = count;
  return Keep(record, realloc(array, count * size));
}

void Release(void *array) {
  *Record(array) = NULL;
  free(array);
}

const char *TryMesh(const void *data, size_t size) {
  if (setjmp(escape)) {
    for (int i = 0; i < MAX_BLOCKS; i++)
      if (blocks[i]) Release(blocks[i]);
    return message;
  }
  char *bytes = memcpy(Allocate(size + 1, 1), data, size);
  Mesh mesh = GmshParse("input", bytes, size);
  Topology topology = TopologyCreate(&mesh);
  MeshCheck(&topology, "input");
  MeshRefine(&mesh, &topology);
  TopologyClear(&topology);
  MeshClear(&mesh);
  Release(bytes);
  for (int i = 0; i < MAX_BLOCKS; i++)
    if (blocks[i]) abort();
  return NULL;
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size) {
  TryMesh(data, size);
  return 0;
}
