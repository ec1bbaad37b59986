// Sheaf keeps to its own device, and leaves the application's current.
#include <pthread.h>
#include <string.h>

#include "line.h"
#include "vendor.h"

static void *CurrentContext(void) {
  void *context;
  VENDOR("cuCtxGetCurrent", (void **), &context);
  return context;
}

static int CurrentDevice(void) {
  int device;
  VENDOR(IsCuda() ? "cuCtxGetDevice" : "hipGetDevice", (int *), &device);
  return device;
}

static void UseEverything(Ceed ceed) {
  CeedOperator op = LineOperator(ceed, LineQFunction(ceed, true));
  CheckLineOperator(ceed, op);
  OK(CeedOperatorDestroy(&op));
  CeedVector vector = VectorFrom(ceed, 2, (CeedScalar[]){3, -4});
  CeedScalar norm;
  OK(CeedVectorNorm(vector, CEED_NORM_2, &norm));
  CHECK_EQUAL(norm, 5);
  OK(CeedVectorDestroy(&vector));
}

static int InitOnDevice(int device, Ceed *ceed) {
  char resource[128];
  snprintf(resource, sizeof resource, "%s:device_id=%d", TestResource(), device);
  return CeedInit(resource, ceed);
}

TEST(ApplicationCreatesItsOwnContext) {
  if (!IsCuda()) SkipTest("HIP has no contexts");
  CeedOperator op = LineOperator(ceed, LineQFunction(ceed, true));
  CheckLineOperator(ceed, op);
  void *own;
  VENDOR("cuCtxCreate_v2", (void **, unsigned, int), &own, 0, 0);
  CheckLineOperator(ceed, op);
  OK(CeedOperatorDestroy(&op));
  CHECK(CurrentContext() == own);

  Ceed later;
  OK(CeedInit(TestResource(), &later));
  UseEverything(later);
  OK(CeedDestroy(&later));
  CHECK(CurrentContext() == own);
  VENDOR("cuCtxDestroy_v2", (void *), own);
  UseEverything(ceed);
}

TEST(NoContextStaysNone) {
  if (!IsCuda()) SkipTest("HIP has no contexts");
  while (CurrentContext()) VENDOR("cuCtxSetCurrent", (void *), NULL);
  UseEverything(ceed);
  CHECK(!CurrentContext());
}

TEST(ApplicationChangesDevice) {
  int count;
  VENDOR(IsCuda() ? "cuDeviceGetCount" : "hipGetDeviceCount", (int *), &count);
  if (count < 2) SkipTest("needs two devices");
  Ceed second, follower;
  OK(InitOnDevice(1, &second));
  CHECK_EQUAL(CurrentDevice(), 1);
  OK(CeedInit(TestResource(), &follower));
  UseEverything(ceed);
  CHECK_EQUAL(CurrentDevice(), 1);
  SelectFirstDevice();
  UseEverything(second);
  UseEverything(follower);
  OK(CeedDestroy(&second));
  OK(CeedDestroy(&follower));
  CHECK_EQUAL(CurrentDevice(), 0);
}

TEST(AbsentDeviceIsRefused) {
  Ceed absent = NULL;
  CHECK_EQUAL(InitOnDevice(1000, &absent), CEED_ERROR_BACKEND);
  OK(CeedDestroy(&absent));
  UseEverything(ceed);
}

static void *Double(void *vector) { return CeedVectorScale(vector, 2) ? NULL : vector; }

TEST(AnotherThreadTakesOver) {
  CeedVector vector = VectorFrom(ceed, 2, (CeedScalar[]){1, 2});
  pthread_t thread;
  void *result;
  CHECK(!pthread_create(&thread, NULL, Double, vector) && !pthread_join(thread, &result) && result);
  CHECK_VECTOR(vector, ((CeedScalar[]){2, 4}), 0);
  OK(CeedVectorDestroy(&vector));
}
