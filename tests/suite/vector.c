// Vectors: sides, copy modes, locks, views, and the pool of work vectors.
#include <stdlib.h>
#include <string.h>

#include "harness.h"
#include "printed.h"

static bool HasData(CeedVector vector) {
  bool has_data;
  OK(CeedVectorHasValidArray(vector, &has_data));
  return has_data;
}

static uint64_t StateOf(CeedVector vector) {
  uint64_t state;
  OK(CeedVectorGetState(vector, &state));
  return state;
}

TEST(NewVectorHasNoData) {
  CeedVector vector;
  CeedScalar *array;
  REFUSED(CeedVectorCreate(ceed, -1, &vector), CEED_ERROR_UNSUPPORTED, "-1");
  REFUSED(CeedVectorCreate(ceed, PTRDIFF_MAX, &vector), CEED_ERROR_MAJOR, "address space");
  OK(CeedVectorCreate(ceed, 3, &vector));
  REFUSED(CeedVectorGetArray(vector, CEED_MEM_HOST, &array), CEED_ERROR_BACKEND, "no valid data");
  REFUSED(CeedVectorScale(vector, 2), CEED_ERROR_BACKEND, "no valid data");
  CHECK(!HasData(vector) && !StateOf(vector));
  OK(CeedVectorGetArrayWrite(vector, CEED_MEM_HOST, &array));
  array[1] = 5;
  OK(CeedVectorRestoreArray(vector, &array));
  CHECK(!array && HasData(vector));
  CHECK_VECTOR(vector, ((CeedScalar[]){0, 5, 0}), 0);
  OK(CeedVectorDestroy(&vector));
}

// Locks and the arithmetic between vectors are tested at this length with the others.
TEST(EveryCallTakesALengthOfZero) {
  CeedVector vector, other = RandomVector(ceed, 2);
  CeedScalar ignored, *array = &ignored;
  OK(CeedVectorCreate(ceed, 0, &vector));
  CHECK(HasData(vector));
  OK(CeedVectorSetValue(vector, 1));
  OK(CeedVectorReciprocal(vector));
  OK(CeedVectorFilter(vector, 1));
  OK(CeedVectorSetValueStrided(vector, 0, -1, 1, 1));
  OK(CeedVectorCopyStrided(other, 0, -1, 1, vector));
  OK(CeedVectorCopyStrided(vector, 0, -1, 1, other));
  for (CeedMemType side = CEED_MEM_HOST; side <= CEED_MEM_DEVICE; side++) {
    OK(CeedVectorSetArray(vector, side, CEED_USE_POINTER, &ignored));
    OK(CeedVectorSyncArray(vector, side));
    OK(CeedVectorTakeArray(vector, side, &array));
    CHECK(!array && HasData(vector));
    array = &ignored;
  }
  OK(CeedVectorGetArrayWrite(vector, CEED_MEM_HOST, &array));
  CHECK(!array);
  OK(CeedVectorRestoreArray(vector, &array));
  CHECK_PRINTS(CeedVectorView(vector, NULL, stream), "CeedVector length 0\n");
  OK(CeedVectorDestroy(&vector));
  OK(CeedVectorDestroy(&other));
}

TEST(BorrowedArrayIsWrittenAndTaken) {
  CeedScalar lent[2] = {1, 2}, *taken, *owned = calloc(2, sizeof *owned);
  bool is_borrowed;
  CeedVector vector;
  OK(CeedVectorCreate(ceed, 2, &vector));
  OK(CeedVectorSetArray(vector, CEED_MEM_HOST, CEED_OWN_POINTER, owned));
  REFUSED(CeedVectorTakeArray(vector, CEED_MEM_HOST, &taken), CEED_ERROR_BACKEND, "no borrowed");
  OK(CeedVectorSetArray(vector, CEED_MEM_HOST, CEED_USE_POINTER, lent));
  OK(CeedVectorHasBorrowedArrayOfType(vector, CEED_MEM_HOST, &is_borrowed));
  OK(CeedVectorScale(vector, 3));
  OK(CeedVectorSyncArray(vector, CEED_MEM_HOST));
  CHECK(is_borrowed && lent[1] == 6);
  OK(CeedVectorSetArray(vector, CEED_MEM_HOST, CEED_COPY_VALUES, (CeedScalar[]){7, 8}));
  CHECK_EQUAL(lent[1], 8);
  OK(CeedVectorTakeArray(vector, CEED_MEM_HOST, &taken));
  CHECK(taken == lent && !HasData(vector));
  OK(CeedVectorSetValue(vector, 9));
  CHECK(VectorValues(vector)[0] == 9 && lent[0] == 7);
  OK(CeedVectorDestroy(&vector));
}

TEST(DeviceArraysFollowTheCopyModes) {
  CeedVector lender = VectorFrom(ceed, 2, (CeedScalar[]){1, 2}), vector = RandomVector(ceed, 2);
  CeedScalar *device = NULL, *taken;
  if (IsGpu(ceed)) {
    OK(CeedVectorGetArray(lender, CEED_MEM_DEVICE, &device));
    OK(CeedVectorSetArray(vector, CEED_MEM_DEVICE, CEED_COPY_VALUES, device));
    OK(CeedVectorScale(vector, 5));
    CHECK_EQUAL(VectorValues(vector)[1], 10);
    OK(CeedVectorSetArray(vector, CEED_MEM_DEVICE, CEED_USE_POINTER, device));
    CHECK_EQUAL(VectorValues(vector)[1], 2);
    OK(CeedVectorSetArray(vector, CEED_MEM_HOST, CEED_COPY_VALUES, (CeedScalar[]){3, 4}));
    OK(CeedVectorTakeArray(vector, CEED_MEM_DEVICE, &taken));
    CHECK(taken == device && HasData(vector));
    OK(CeedVectorRestoreArray(lender, &device));
    CHECK_EQUAL(VectorValues(lender)[1], 4);
  } else {
    REFUSED(CeedVectorGetArray(vector, CEED_MEM_DEVICE, &device), CEED_ERROR_BACKEND,
            "Can only provide HOST memory for this backend");
    REFUSED(CeedVectorSetArray(vector, CEED_MEM_DEVICE, CEED_USE_POINTER, device), CEED_ERROR_BACKEND,
            "Can only set HOST memory for this backend");
  }
  OK(CeedVectorDestroy(&lender));
  OK(CeedVectorDestroy(&vector));
}

static void CheckWritesAreRefused(CeedVector vector, CeedVector other) {
  const char *phrase = "Cannot grant CeedVector array access";
  CeedScalar *array;
  REFUSED(CeedVectorGetArray(vector, CEED_MEM_HOST, &array), CEED_ERROR_ACCESS, phrase);
  REFUSED(CeedVectorGetArrayWrite(vector, CEED_MEM_HOST, &array), CEED_ERROR_ACCESS, phrase);
  REFUSED(CeedVectorSetArray(vector, CEED_MEM_HOST, CEED_COPY_VALUES, NULL), CEED_ERROR_ACCESS, phrase);
  REFUSED(CeedVectorSetValue(vector, 0), CEED_ERROR_ACCESS, phrase);
  REFUSED(CeedVectorTakeArray(vector, CEED_MEM_HOST, NULL), CEED_ERROR_ACCESS, phrase);
  REFUSED(CeedVectorCopy(other, vector), CEED_ERROR_ACCESS, phrase);
  REFUSED(CeedVectorReferenceCopy(other, &vector), CEED_ERROR_ACCESS, "Cannot destroy CeedVector");
}

TEST(LocksRefuseConflictsAtAnyLength) {
  for (CeedSize length = 0; length <= 2; length += 2) {
    CeedVector vector = RandomVector(ceed, length), other = RandomVector(ceed, length);
    const CeedScalar *first, *second;
    CeedScalar *array = NULL;
    const uint64_t state = StateOf(vector);
    OK(CeedVectorGetArrayRead(vector, CEED_MEM_HOST, &first));
    OK(CeedVectorGetArrayRead(vector, CEED_MEM_HOST, &second));
    CHECK(first == second && !first == !length);
    OK(CeedVectorRestoreArrayRead(vector, &first));
    CheckWritesAreRefused(vector, other);
    OK(CeedVectorCopy(vector, other));
    REFUSED(CeedVectorRestoreArray(vector, &array), CEED_ERROR_ACCESS,
            "Cannot restore CeedVector array access, access was not granted");
    OK(CeedVectorRestoreArrayRead(vector, &second));
    REFUSED(CeedVectorRestoreArrayRead(vector, &second), CEED_ERROR_ACCESS, "not granted");
    CHECK(StateOf(vector) == state);

    OK(CeedVectorGetArray(vector, CEED_MEM_HOST, &array));
    CHECK(StateOf(vector) % 2);
    CheckWritesAreRefused(vector, other);
    REFUSED(CeedVectorGetArrayRead(vector, CEED_MEM_HOST, &first), CEED_ERROR_ACCESS,
            "Cannot grant CeedVector read-only array access, the access lock is already in use");
    REFUSED(CeedVectorSyncArray(vector, CEED_MEM_HOST), CEED_ERROR_ACCESS,
            "Cannot sync CeedVector, the access lock is already in use");
    REFUSED(CeedVectorDestroy(&vector), CEED_ERROR_ACCESS,
            "Cannot destroy CeedVector, the writable access lock is in use");
    OK(CeedVectorRestoreArray(vector, &array));
    CHECK(StateOf(vector) > state && StateOf(vector) % 2 == 0);
    OK(CeedVectorDestroy(&vector));
    OK(CeedVectorDestroy(&other));
  }
}

TEST(MemcheckSeesWritesUnderAReadLock) {
  if (!strstr(TestResource(), "memcheck")) SkipTest("needs memcheck");
  CeedVector vector = RandomVector(ceed, 5);
  const CeedScalar *array;
  OK(CeedVectorGetArrayRead(vector, CEED_MEM_HOST, &array));
  ((CeedScalar *)array)[4] = 2;
  REFUSED(CeedVectorRestoreArrayRead(vector, &array), CEED_ERROR_BACKEND, "changed while accessed in read-only mode");
  OK(CeedVectorDestroy(&vector));
}

TEST(ReferencesShareOneVector) {
  CeedVector vector = VectorFrom(ceed, 1, (CeedScalar[]){4}), copy = RandomVector(ceed, 3);
  Ceed found;
  OK(CeedVectorReferenceCopy(vector, &copy));
  OK(CeedVectorReference(vector));
  OK(CeedVectorDestroy(&(CeedVector){vector}));
  OK(CeedVectorDestroy(&vector));
  OK(CeedVectorGetCeed(copy, &found));
  CHECK(VectorValues(copy)[0] == 4 && found == ceed && CeedVectorReturnCeed(copy) == ceed);
  OK(CeedVectorReferenceCopy(CEED_VECTOR_NONE, &copy));
  CHECK(copy == CEED_VECTOR_NONE && copy != CEED_VECTOR_ACTIVE);
  OK(CeedVectorDestroy(&copy));
  CHECK(!copy);
  OK(CeedDestroy(&found));
}

TEST(ViewsPrintRanges) {
  CeedVector vector = VectorFrom(ceed, 4, (CeedScalar[]){1, 2, 3, 4});
  CeedInt tabs;
  FILE *stream = OpenCapture();
  OK(CeedVectorView(vector, NULL, stream));
  OK(CeedVectorViewRange(vector, -3, -1, 2, "%.1f", stream));
  OK(CeedVectorSetNumViewTabs(vector, 1));
  OK(CeedVectorGetNumViewTabs(vector, &tabs));
  OK(CeedVectorViewRange(vector, 9, 0, -3, NULL, stream));
  CHECK_CAPTURED(stream,
                 "CeedVector length 4\n  1\n  2\n  3\n  4\n"
                 "CeedVector length 4\n  start: -3\n  stop:  -1\n  step:  2\n  2.0\n  4.0\n"
                 "  CeedVector length 4\n    start: 9\n    stop:  0\n    step:  -3\n    4\n    ...\n");
  CHECK_EQUAL(tabs, 1);
  REFUSED(CeedVectorViewRange(vector, 0, 4, 0, NULL, stdout), CEED_ERROR_MINOR, "step");
  OK(CeedVectorDestroy(&vector));
}

static void CheckPoolLength(Ceed ceed, CeedSize length) {
  CeedScalar megabytes;
  OK(CeedGetWorkVectorMemoryUsage(ceed, &megabytes));
  CHECK_NEAR(megabytes * 1e6 / sizeof(CeedScalar), length, 1e-3);
}

TEST(WorkVectorsAreReused) {
  CeedVector first, second, stranger = RandomVector(ceed, 1);
  OK(CeedGetWorkVector(ceed, 20, &first));
  OK(CeedGetWorkVector(ceed, 10, &second));
  CeedVector longer = first;
  OK(CeedRestoreWorkVector(ceed, &first));
  REFUSED(CeedRestoreWorkVector(ceed, &longer), CEED_ERROR_ACCESS, "already");
  REFUSED(CeedRestoreWorkVector(ceed, &stranger), CEED_ERROR_MAJOR, "not a work vector");
  OK(CeedGetWorkVector(ceed, 15, &first));
  CHECK(first == longer);
  OK(CeedClearWorkVectors(ceed, 100));
  CheckPoolLength(ceed, 30);
  OK(CeedRestoreWorkVector(ceed, &first));
  OK(CeedRestoreWorkVector(ceed, &second));
  OK(CeedClearWorkVectors(ceed, 20));
  CheckPoolLength(ceed, 20);
  OK(CeedVectorDestroy(&stranger));
}

TEST(KeptWorkVectorKeepsItsCeed) {
  Ceed own;
  CeedVector lent, kept = NULL;
  OK(CeedInit(TestResource(), &own));
  OK(CeedGetWorkVector(own, 2, &lent));
  OK(CeedVectorReferenceCopy(lent, &kept));
  OK(CeedRestoreWorkVector(own, &lent));
  OK(CeedDestroy(&own));
  OK(CeedVectorSetValue(kept, 3));
  CHECK_EQUAL(VectorValues(kept)[1], 3);
  OK(CeedVectorDestroy(&kept));
}
