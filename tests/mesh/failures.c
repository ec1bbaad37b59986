// Any allocation may fail, and nothing leaks. The linker sends this program's calls for memory here.
#include <stdlib.h>

#include "support.h"

void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *array, size_t size);
void __real_free(void *array);

static long countdown, num_live;

void *__wrap_calloc(size_t count, size_t size) {
  if (--countdown == 0) return NULL;
  num_live++;
  return __real_calloc(count, size);
}

void *__wrap_realloc(void *array, size_t size) { return --countdown == 0 ? NULL : __real_realloc(array, size); }

void __wrap_free(void *array) {
  num_live -= array != NULL;
  __real_free(array);
}

static int Use(int way, SheafMesh mesh) {
  SheafMesh made = NULL;
  const int status = way == 0   ? SheafMeshRead(SAMPLE("ghosts41_1"), &made)
                     : way == 1 ? SheafMeshRefine(mesh, 2, &made)
                     : way == 2 ? SheafMeshContains(mesh, 0, 1, (double[3]){0}, &(bool){0})
                                : SheafMeshWrite(mesh, "u.vtu");
  CHECK(!status || !made);
  MeshRelease(made);
  return status;
}

TEST(EveryAllocationMayFail) {
  WriteFile("u.vtu", "", 0);
  Mesh *mesh = Read(SAMPLE("shapes1"));
  const long usual = num_live;
  for (int way = 0; way < 4; way++) {
    for (long failing = 1;; failing += way == 1 ? 3 : 1) {
      countdown = failing;
      const int status = Use(way, mesh);
      const bool was_reached = countdown <= 0;
      countdown = 0;
      CHECK_EQUAL(num_live, usual);
      CHECK(was_reached || (!status && failing > 20));
      if (!was_reached) break;
      REJECTED(status, "out of memory");
    }
  }
  MeshRelease(mesh);
}

static int num_cleared;

static void ClearPair(void *pair) {
  num_cleared++;
  Release(*(void **)pair);
}

static int Keep(void **kept) {
  BEGIN_CALL();
  *kept = Allocate(1, 1);
  return EndCall();
}

// Owners that hold an older one and a newer one.
static int FailWithOwners(void **kept) {
  BEGIN_CALL();
  void **owners[3];
  for (int i = 0; i < 3; i++) owners[i] = AllocateOwner(sizeof(void *), ClearPair);
  *owners[0] = owners[2], *owners[2] = owners[1], *owners[1] = Allocate(1, 1);
  Require(Keep(kept));
  Fail("on purpose");
}

TEST(AFailureClearsEachOwnerOnceAndSparesInnerCalls) {
  const long usual = num_live;
  void *kept = NULL;
  REJECTED(FailWithOwners(&kept), "on purpose");
  CHECK(num_cleared == 3 && num_live == usual + 1);
  Release(kept);
}
