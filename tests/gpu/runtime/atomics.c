// AMD's fast atomics do nothing on fine-grained memory. The stand-in for hiprtc has an option that mimics that.
#include <math.h>
#include <stdlib.h>

#include "line.h"
#include "vendor.h"

// Whether an apply into `array`, which this frees, gives the right sums.
static bool SumsAreRight(Ceed ceed, void *array) {
  const CeedScalar *x = RandomArray(LINE_NODES), *expected = LineProduct(x);
  CeedOperator op = LineOperator(ceed, LineQFunction(ceed, true));
  CeedVector in = VectorFrom(ceed, LINE_NODES, x), out;
  OK(CeedVectorCreate(ceed, LINE_NODES, &out));
  OK(CeedVectorSetArray(out, CEED_MEM_DEVICE, CEED_OWN_POINTER, array));
  OK(CeedOperatorApply(op, in, out, CEED_REQUEST_IMMEDIATE));
  const CeedScalar *y = VectorValues(out);
  OK(CeedVectorDestroy(&in));
  OK(CeedVectorDestroy(&out));
  OK(CeedOperatorDestroy(&op));
  for (int n = 0; n < LINE_NODES; n++)
    if (!(fabs(y[n] - expected[n]) <= ROUNDING(1000))) return false;
  return true;
}

static void *NewArray(bool is_managed) {
  enum { ATTACH_GLOBAL = 1, BYTES = LINE_NODES * sizeof(CeedScalar) };
  void *array;
  if (!is_managed) return NewDeviceArray(RandomArray(LINE_NODES), BYTES);
  VENDOR("hipMallocManaged", (void **, size_t, unsigned), &array, BYTES, ATTACH_GLOBAL);
  return array;
}

TEST(ManagedArraysGetRightSums) {
  if (IsCuda()) SkipTest("CUDA's atomics work on any memory");
  CHECK(SumsAreRight(ceed, NewArray(false)));
  setenv("HIPRTC_COMPILE_OPTIONS_APPEND", "-DLOSE_UNSAFE_ATOMICS", 1);
  const bool is_managed_right = SumsAreRight(ceed, NewArray(true)),
             is_plain_right = SumsAreRight(ceed, NewArray(false));
  unsetenv("HIPRTC_COMPILE_OPTIONS_APPEND");
  CHECK(is_managed_right);
  // So plain memory takes the fast path, and the option has kept the first kernel from being used again.
  int (*unused)(void);
  CHECK(is_plain_right == !FindCall("hipIsStandIn", &unused));
}
