// Random numbers and vector contents for tests.
#include <math.h>
#include <string.h>

#include "harness.h"

static uint64_t state;

void SeedRandom(uint64_t seed) { state = seed * 0xd1342543de82ef95u; }

static uint64_t NextRandom(void) {
  uint64_t bits = state += 0x9e3779b97f4a7c15u;
  for (int round = 0; round < 2; round++) bits = (bits ^ bits >> 31) * 0xd6e8feb86659fd93u;
  return bits >> 11;
}

int RandomInt(int low, int high) { return low + (int)(NextRandom() % (uint64_t)(high - low + 1)); }

CeedScalar RandomScalar(void) { return (CeedScalar)((double)NextRandom() * 0x1p-52 - 1); }

CeedScalar *RandomArray(CeedSize length) {
  CeedScalar *values = SCRATCH(CeedScalar, length);
  for (CeedSize i = 0; i < length; i++) values[i] = RandomScalar();
  return values;
}

double Dot(CeedSize length, const CeedScalar *x, const CeedScalar *y) {
  double sum = 0;
  for (CeedSize i = 0; i < length; i++) sum += (double)x[i] * y[i];
  return sum;
}

bool IsGpu(Ceed ceed) {
  CeedMemType side;
  OK(CeedGetPreferredMemType(ceed, &side));
  return side == CEED_MEM_DEVICE;
}

CeedVector VectorFrom(Ceed ceed, CeedSize length, const CeedScalar *values) {
  CeedVector vector;
  OK(CeedVectorCreate(ceed, length, &vector));
  OK(CeedVectorSetArray(vector, CEED_MEM_HOST, CEED_COPY_VALUES, (CeedScalar *)values));
  return vector;
}

CeedVector RandomVector(Ceed ceed, CeedSize length) { return VectorFrom(ceed, length, RandomArray(length)); }

CeedScalar *VectorValues(CeedVector vector) {
  CeedSize length;
  const CeedScalar *values;
  OK(CeedVectorGetLength(vector, &length));
  CeedScalar *copy = SCRATCH(CeedScalar, length);
  OK(CeedVectorGetArrayRead(vector, CEED_MEM_HOST, &values));
  if (length) memcpy(copy, values, length * sizeof *copy);
  OK(CeedVectorRestoreArrayRead(vector, &values));
  return copy;
}

void CheckVector(const char *file, int line, CeedVector actual, const CeedScalar *expected, double tolerance) {
  CeedSize length;
  OK(CeedVectorGetLength(actual, &length));
  const CeedScalar *values = VectorValues(actual);
  double scale = 1;
  for (CeedSize i = 0; i < length; i++) scale = fmax(scale, fabs(expected[i]));
  for (CeedSize i = 0; i < length; i++)
    if (!(fabs(values[i] - expected[i]) <= tolerance * scale))
      FailTest(file, line, "entry %td of %td is %.17g, not %.17g", i, length, values[i], expected[i]);
}
