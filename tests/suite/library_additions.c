// What sheaf.h adds to a Ceed for the sake of language bindings.
#include "harness.h"

#if __has_include(<sheaf.h>)
#include <sheaf.h>
#include <string.h>

TEST(TryInitGivesTheReasonAndCarriesOn) {
  Ceed other = NULL;
  const char *reason;
  CHECK(SheafTryInit("/cpu/elsewhere", &other, &reason) != 0);
  CHECK(!other && strstr(reason, "/cpu/elsewhere"));
  CHECK(SheafTryInit(NULL, &other, NULL) == CEED_ERROR_MAJOR);
  OK(SheafTryInit(TestResource(), &other, &reason));
  CHECK(!reason && IsGpu(other) == IsGpu(ceed));
  OK(CeedDestroy(&other));
}

TEST(OnlyAGpuHasADeviceId) {
  int device_id;
  OK(SheafGetDeviceId(ceed, &device_id));
  CHECK(IsGpu(ceed) ? device_id >= 0 : device_id == -1);
  OK(SheafSynchronize(ceed));
}
#endif
