// Copies of vectors, and arithmetic on them.
#include <math.h>

#include "harness.h"

TEST(ArithmeticMatchesLoops) {
  for (CeedSize length = 0; length < 2000; length = 40 * length + 1) {
    CeedScalar *a = RandomArray(length + 1), *b = RandomArray(length), sums[3] = {0}, norm;
    CeedVector x = VectorFrom(ceed, length, a), y = VectorFrom(ceed, length, b),
               longer = VectorFrom(ceed, length + 1, a), w;
    OK(CeedVectorCreate(ceed, length, &w));
    OK(CeedVectorAXPY(y, 2, x));
    OK(CeedVectorAXPBY(y, 3, 4, x));
    OK(CeedVectorPointwiseMult(w, longer, y));
    OK(CeedVectorPointwiseMult(w, w, w));
    OK(CeedVectorScale(w, -2));
    for (CeedSize i = 0; i < length; i++) {
      const CeedScalar product = a[i] * (11 * a[i] + 4 * b[i]);
      b[i] = -2 * product * product;
      sums[CEED_NORM_1] += fabs(a[i]);
      sums[CEED_NORM_2] += a[i] * a[i];
      sums[CEED_NORM_MAX] = fmax(sums[CEED_NORM_MAX], fabs(a[i]));
    }
    sums[CEED_NORM_2] = sqrt(sums[CEED_NORM_2]);
    CHECK_VECTOR(w, b, ROUNDING(100));
    for (CeedNormType type = CEED_NORM_1; type <= CEED_NORM_MAX; type++) {
      OK(CeedVectorNorm(x, type, &norm));
      CHECK_NEAR(norm, sums[type], ROUNDING(100) * sums[type]);
    }
    CeedVector all[] = {x, y, longer, w};
    for (int i = 0; i < 4; i++) OK(CeedVectorDestroy(&all[i]));
  }
}

TEST(SmallEntriesAreKeptOrFiltered) {
  const CeedScalar tiny = CEED_EPSILON / 2;
  CeedVector vector = VectorFrom(ceed, 4, (CeedScalar[]){0, tiny, -4, 2});
  OK(CeedVectorReciprocal(vector));
  CHECK_VECTOR(vector, ((CeedScalar[]){0, tiny, -0.25, 0.5}), 0);
  OK(CeedVectorFilter(vector, 0.25));
  CHECK_VECTOR(vector, ((CeedScalar[]){0, 0, 0, 0.5}), 0);
  OK(CeedVectorDestroy(&vector));
}

TEST(StridedCallsKeepTheOtherEntries) {
  CeedVector x = VectorFrom(ceed, 4, (CeedScalar[]){1, 2, 3, 4}), y;
  OK(CeedVectorCreate(ceed, 6, &y));
  REFUSED(CeedVectorSetValueStrided(y, 0, -1, 2, 1), CEED_ERROR_BACKEND, "no valid data");
  OK(CeedVectorSetValue(y, 9));
  OK(CeedVectorCopyStrided(x, 1, -1, 2, y));
  OK(CeedVectorSetValueStrided(y, 2, 5, 3, 7));
  OK(CeedVectorSetValueStrided(y, 4, -1, PTRDIFF_MAX, 8));
  OK(CeedVectorSetValueStrided(y, 6, -1, 1, 0));
  REFUSED(CeedVectorCopyStrided(x, 0, 5, 1, y), CEED_ERROR_ACCESS, "0 to 5");
  REFUSED(CeedVectorSetValueStrided(y, -1, 2, 1, 0), CEED_ERROR_ACCESS, "-1 to 2");
  REFUSED(CeedVectorSetValueStrided(y, 0, 2, 0, 0), CEED_ERROR_MINOR, "step");
  CHECK_VECTOR(y, ((CeedScalar[]){9, 2, 7, 4, 8, 9}), 0);
  OK(CeedVectorDestroy(&x));
  OK(CeedVectorDestroy(&y));
}

TEST(OnlyCopiesCrossCeeds) {
  Ceed other;
  OK(CeedInit("/cpu/self/ref", &other));
  CeedVector here = VectorFrom(ceed, 2, (CeedScalar[]){1, 2}), there = VectorFrom(other, 2, (CeedScalar[]){3, 4});
  REFUSED(CeedVectorAXPY(here, 1, there), CEED_ERROR_INCOMPATIBLE, "same Ceed");
  REFUSED(CeedVectorPointwiseMult(here, here, there), CEED_ERROR_INCOMPATIBLE, "same Ceed");
  OK(CeedVectorCopyStrided(there, 1, 2, 1, here));
  OK(CeedVectorScale(here, 2));
  OK(CeedVectorCopy(here, there));
  CHECK_VECTOR(there, ((CeedScalar[]){2, 8}), 0);
  OK(CeedVectorDestroy(&here));
  OK(CeedVectorDestroy(&there));
  OK(CeedDestroy(&other));
}

TEST(MismatchesLeaveTheOutputAlone) {
  CeedVector x = RandomVector(ceed, 1), y = VectorFrom(ceed, 2, (CeedScalar[]){1, 2});
  REFUSED(CeedVectorPointwiseMult(y, x, y), CEED_ERROR_UNSUPPORTED, "lengths 1 and 2");
  REFUSED(CeedVectorAXPBY(y, 1, 1, x), CEED_ERROR_UNSUPPORTED, "different lengths");
  REFUSED(CeedVectorAXPY(y, 1, y), CEED_ERROR_UNSUPPORTED, "different vectors");
  REFUSED(CeedVectorCopy(x, y), CEED_ERROR_INCOMPATIBLE, "length 1");
  REFUSED(CeedVectorCopy(y, y), CEED_ERROR_ACCESS, "Cannot grant CeedVector array access");
  CHECK_VECTOR(y, ((CeedScalar[]){1, 2}), 0);
  OK(CeedVectorDestroy(&x));
  OK(CeedVectorDestroy(&y));
}
