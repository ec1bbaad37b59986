// Feeds bytes to the Gmsh reader, the mesh checks and refinement.
#include "fuzz_target.h"

#include <string.h>

#include "base/runtime.h"
#include "io/gmsh.h"
#include "mesh/refine.h"

static int ReadAndRefine(const void *data, size_t size) {
  BEGIN_CALL();
  char *bytes = memcpy(Allocate(size + 1, 1), data, size);
  Mesh *mesh = GmshParse("input", bytes, size);
  MeshRelease(MeshRefine(mesh));
  MeshRelease(mesh);
  Release(bytes);
  return EndCall();
}

const char *TryMesh(const void *data, size_t size) {
  return ReadAndRefine(data, size) ? SheafFemGetErrorMessage() : NULL;
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size) {
  TryMesh(data, size);
  return 0;
}
