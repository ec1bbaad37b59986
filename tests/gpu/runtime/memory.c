// Device arrays that the application gives and takes, and vectors of awkward or great length.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "line.h"
#include "vendor.h"

enum { LENGTH = 5 };
static const CeedScalar values[LENGTH] = {1, 2, 3, 4, 5}, doubled[LENGTH] = {2, 4, 6, 8, 10};
static const CeedCopyMode modes[] = {CEED_COPY_VALUES, CEED_USE_POINTER, CEED_OWN_POINTER};

static bool Holds(const CeedScalar *device, const CeedScalar *expected) {
  const CeedScalar *actual = DeviceValues(device, LENGTH);
  for (int i = 0; i < LENGTH; i++)
    if (actual[i] != expected[i]) return false;
  return true;
}

static bool IsAllocated(void *data) {
  int (*find)(void **, size_t *, void *);
  void *base;
  size_t bytes;
  CHECK(FindCall("cuMemGetAddressRange_v2", &find));
  return !find(&base, &bytes, data);
}

TEST(VectorInEachCopyMode) {
  for (int m = 0; m < 3; m++) {
    CeedScalar *data = NewDeviceArray(values, sizeof values);
    const CeedScalar *seen;
    CeedVector vector;
    OK(CeedVectorCreate(ceed, LENGTH, &vector));
    OK(CeedVectorSetArray(vector, CEED_MEM_DEVICE, modes[m], data));
    OK(CeedVectorScale(vector, 2));
    CHECK_VECTOR(vector, doubled, 0);
    OK(CeedVectorGetArrayRead(vector, CEED_MEM_DEVICE, &seen));
    CHECK((seen == data) == (modes[m] != CEED_COPY_VALUES));
    CHECK(Holds(seen, doubled) && Holds(data, seen == data ? doubled : values));
    OK(CeedVectorRestoreArrayRead(vector, &seen));
    OK(CeedVectorDestroy(&vector));
    if (IsCuda()) CHECK(IsAllocated(data) == (modes[m] != CEED_OWN_POINTER));
    if (modes[m] != CEED_OWN_POINTER) FreeDeviceArray(data);
  }
}

TEST(TakenArrayIsCurrent) {
  CeedScalar *data = NewDeviceArray(values, sizeof values), *host, *taken;
  CeedVector vector;
  OK(CeedVectorCreate(ceed, LENGTH, &vector));
  OK(CeedVectorSetArray(vector, CEED_MEM_DEVICE, CEED_USE_POINTER, data));
  OK(CeedVectorGetArray(vector, CEED_MEM_HOST, &host));
  for (int i = 0; i < LENGTH; i++) host[i] *= 2;
  OK(CeedVectorRestoreArray(vector, &host));
  OK(CeedVectorTakeArray(vector, CEED_MEM_DEVICE, &taken));
  OK(CeedVectorDestroy(&vector));
  CHECK(taken == data && Holds(data, doubled));
  FreeDeviceArray(data);
}

TEST(OffsetsAndContextInEachCopyMode) {
  for (int m = 0; m < 3; m++) {
    CeedInt *offsets = NewDeviceArray(LineOffsets(), sizeof(CeedInt[3 * LINE_ELEMENTS]));
    CeedScalar *factor = NewDeviceArray(&(CeedScalar){LINE_FACTOR}, sizeof *factor);
    CeedQFunction qfunction = LineQFunction(ceed, true);
    CeedQFunctionContext context;
    OK(CeedQFunctionContextCreate(ceed, &context));
    OK(CeedQFunctionContextSetData(context, CEED_MEM_DEVICE, modes[m], sizeof *factor, factor));
    OK(CeedQFunctionSetContext(qfunction, context));
    OK(CeedQFunctionContextDestroy(&context));
    CeedOperator op = LineOperatorWith(ceed, qfunction, CEED_MEM_DEVICE, modes[m], offsets);
    if (modes[m] == CEED_COPY_VALUES) FreeDeviceArray(offsets), FreeDeviceArray(factor);
    CheckLineOperator(ceed, op);
    OK(CeedOperatorDestroy(&op));
    if (modes[m] == CEED_USE_POINTER) FreeDeviceArray(offsets), FreeDeviceArray(factor);
  }
}

// The application's arrays may start anywhere in an allocation, and nothing beside them may change.
TEST(ApplyWithinBorrowedArrays) {
  enum { TOTAL = 2 * LINE_NODES + 3, IN = 1, OUT = LINE_NODES + 2 };
  CeedScalar *expected = RandomArray(TOTAL), *data = NewDeviceArray(expected, TOTAL * sizeof *data);
  CeedOperator op = LineOperator(ceed, LineQFunction(ceed, true));
  CeedVector in, out;
  OK(CeedVectorCreate(ceed, LINE_NODES, &in));
  OK(CeedVectorCreate(ceed, LINE_NODES, &out));
  OK(CeedVectorSetArray(in, CEED_MEM_DEVICE, CEED_USE_POINTER, data + IN));
  OK(CeedVectorSetArray(out, CEED_MEM_DEVICE, CEED_USE_POINTER, data + OUT));
  OK(CeedOperatorApply(op, in, out, CEED_REQUEST_IMMEDIATE));
  OK(CeedVectorTakeArray(out, CEED_MEM_DEVICE, NULL));
  const CeedScalar *actual = DeviceValues(data, TOTAL);
  memcpy(expected + OUT, LineProduct(expected + IN), LINE_NODES * sizeof *data);
  for (int i = 0; i < TOTAL; i++) CHECK_NEAR(actual[i], expected[i], ROUNDING(1000));
  OK(CeedVectorDestroy(&in));
  OK(CeedVectorDestroy(&out));
  OK(CeedOperatorDestroy(&op));
  FreeDeviceArray(data);
}

TEST(FullDeviceIsAnError) {
  CeedVector vector;
  OK(CeedVectorCreate(ceed, (CeedSize)1 << 42, &vector));
  REFUSED(CeedVectorSetValue(vector, 1), CEED_ERROR_MAJOR, "Out of memory");
  OK(CeedVectorDestroy(&vector));
  CeedOperator op = LineOperator(ceed, LineQFunction(ceed, true));
  CheckLineOperator(ceed, op);
  OK(CeedOperatorDestroy(&op));
}

static CeedScalar Norm(CeedVector vector, CeedNormType type) {
  CeedScalar norm;
  OK(CeedVectorNorm(vector, type, &norm));
  return norm;
}

// Lengths on either side of a tile's end, and one at which each block of a norm takes several tiles.
TEST(NormsAtTheEndsOfTiles) {
  const CeedSize lengths[] = {1, 255, 257, 768, 769, 1023, 1024, 1025, 5000, (1 << 20) + 1500};
  for (size_t l = 0; l < sizeof lengths / sizeof *lengths; l++) {
    const CeedSize length = lengths[l];
    CeedVector vector;
    OK(CeedVectorCreate(ceed, length, &vector));
    OK(CeedVectorSetValue(vector, 1));
    OK(CeedVectorSetValueStrided(vector, length - 1, length, 1, -2));
    CHECK_EQUAL(Norm(vector, CEED_NORM_1), length + 1);
    CHECK_EQUAL(Norm(vector, CEED_NORM_MAX), 2);
    CHECK_NEAR(Norm(vector, CEED_NORM_2), sqrt(length + 3), ROUNDING(10000));
    OK(CeedVectorSetValueStrided(vector, length / 2, length / 2 + 1, 1, NAN));
    CHECK(isnan(Norm(vector, CEED_NORM_MAX)) && isnan(Norm(vector, CEED_NORM_1)));
    OK(CeedVectorDestroy(&vector));
  }
}

TEST(NormsRepeatExactly) {
  CeedVector vector = RandomVector(ceed, 50000);
  const CeedScalar first = Norm(vector, CEED_NORM_2);
  for (int i = 0; i < 10; i++) CHECK_EQUAL(Norm(vector, CEED_NORM_2), first);
  OK(CeedVectorDestroy(&vector));
}

// Past 2^32 too, where an unsigned index would wrap.
TEST(VectorPastTwoToThe31) {
  if (!getenv("SHEAF_TEST_LARGE")) SkipTest("needs 35 GB: set SHEAF_TEST_LARGE");
  const CeedSize length = ((CeedSize)1 << 32) + 3;
  CeedVector vector;
  const CeedScalar *data;
  OK(CeedVectorCreate(ceed, length, &vector));
  OK(CeedVectorSetValue(vector, 0));
  CHECK_EQUAL(Norm(vector, CEED_NORM_1), 0);
  OK(CeedVectorSetValue(vector, 1));
  OK(CeedVectorSetValueStrided(vector, 0, length, length / 2, -4));
  OK(CeedVectorScale(vector, 2));
  CHECK_EQUAL(Norm(vector, CEED_NORM_MAX), 8);
  CHECK_EQUAL(Norm(vector, CEED_NORM_1), (CeedScalar)(2 * length + 18));
  OK(CeedVectorGetArrayRead(vector, CEED_MEM_DEVICE, &data));
  CHECK(Holds(data + length - LENGTH, (CeedScalar[]){2, 2, 2, 2, -8}));
  CHECK(Holds(data + length / 2 - 2, (CeedScalar[]){2, 2, -8, 2, 2}));
  OK(CeedVectorRestoreArrayRead(vector, &data));
  OK(CeedVectorDestroy(&vector));
}
