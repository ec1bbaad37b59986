// Objects of one Ceed in the calls of another.
#include <sheaf.h>
#include <string.h>

#include "workflows.h"

// The same operator on `ceed`, made of the parts of `original`.
static CeedOperator Rebuilt(Ceed ceed, CeedOperator original, const Space *space) {
  const Space values = PointValues(ceed, space->num_elem, space->num_points, 1);
  const CeedScalar *data = VectorValues(FieldVector(original, "qdata"));
  CeedOperator op;
  OK(CeedOperatorCreate(ceed, QFunctionOf(original), NULL, NULL, &op));
  HoldOperator(op);
  OK(CeedOperatorSetField(op, "u", space->restriction, space->basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(op, "qdata", values.restriction, CEED_BASIS_NONE,
                          HoldVector(VectorFrom(ceed, values.length, data))));
  OK(CeedOperatorSetField(op, "v", space->restriction, space->basis, CEED_VECTOR_ACTIVE));
  return op;
}

TEST(OperatorRunsTheQFunctionOfAnotherEngine) {
  Ceed other;
  OK(CeedInit(strstr(TestResource(), "/ref") ? "/cpu/self" : "/cpu/self/ref", &other));
  const Space here = Square(ceed), there = Square(other);
  CeedOperator original = GridOperator(other, "Mass2DBuild", "MassApply", &there), op = Rebuilt(ceed, original, &here);
  CeedVector x = NoisyVector(ceed, here.length), y = EmptyVector(ceed, here.length);
  OK(CeedOperatorApply(op, x, y, NOW));
  CHECK_VECTOR(y, Applied(original, x), TIGHT);
  const DenseMatrix matrix = MatrixByApplying(original);
  CheckFullAssembly(op, &matrix);
  DestroyHeld();
  OK(CeedDestroy(&other));
}

static int OpenDevice(int device_id, Ceed *ceed) {
  char resource[128];
  snprintf(resource, sizeof resource, "%s:device_id=%d", TestResource(), device_id);
  return SheafTryInit(resource, ceed, NULL);
}

// The test's own Ceed names no device, and so is on the one that was current.
TEST(OnlyCopiesCrossDevices) {
  int own;
  Ceed other, same;
  OK(SheafGetDeviceId(ceed, &own));
  if (own < 0 || OpenDevice(!own, &other)) SkipTest("needs two devices");
  OK(OpenDevice(own, &same));
  const Space space = Square(ceed);
  CeedOperator op = GridOperator(ceed, "Mass2DBuild", "MassApply", &space);
  CeedVector far = NoisyVector(other, space.length), near = EmptyVector(same, space.length);
  REFUSED(CeedOperatorApply(op, far, near, NOW), CEED_ERROR_BACKEND, "not on the device");
  OK(CeedVectorCopy(far, near));
  CHECK_VECTOR(near, VectorValues(far), 0);
  CHECK(Applied(op, near)[0] != 0);
  DestroyHeld();
  OK(CeedDestroy(&other) | CeedDestroy(&same));
}
