// What sheaf.h adds to a Ceed for the sake of language bindings.
#include <sheaf.h>
#include <string.h>

#include "harness.h"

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

TEST(AnUnknownOptionListsTheKnownOnes) {
  const char *reason;
  CHECK_EQUAL(SheafTryInit("/cpu/self:thread=2:deterministic", &(Ceed){NULL}, &reason), CEED_ERROR_MINOR);
  CHECK(strstr(reason, "option :thread=2;") && strstr(reason, ":threads=N") && strstr(reason, ":device_id=N"));
}

TEST(OnlyAGpuHasADeviceId) {
  int device_id;
  OK(SheafGetDeviceId(ceed, &device_id));
  CHECK(IsGpu(ceed) ? device_id >= 0 : device_id == -1);
  OK(SheafSynchronize(ceed));
}

TEST(TheErrorHandlerCanBeRead) {
  CeedErrorHandler handler;
  OK(CeedSetErrorHandler(ceed, CeedErrorReturn));
  OK(SheafGetErrorHandler(ceed, &handler));
  CHECK(handler == CeedErrorReturn);
}
