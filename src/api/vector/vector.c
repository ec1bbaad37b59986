// The life of a vector, and the lending of its array.
#include "api/vector.h"

#include <stdlib.h>

#include "api/library.h"
#include "base/memory.h"

static struct CeedVector_private active_vector, no_vector;
const CeedVector CEED_VECTOR_ACTIVE = &active_vector;
const CeedVector CEED_VECTOR_NONE = &no_vector;

static int ViewObject(CeedObject object, FILE *stream) { return CeedVectorView((CeedVector)object, "%12.8f", stream); }
static int DestroyObject(CeedObject *object) { return CeedVectorDestroy((CeedVector *)object); }
static const ObjectClass vector_class = {ViewObject, DestroyObject};
static const GuardedKind vector_kind = {"CeedVector", "array", "Vector", CEED_ERROR_ACCESS};

int CeedVectorCreate(Ceed ceed, CeedSize length, CeedVector *vector) {
  REQUIRE_ARGUMENTS(ceed, vector);
  REQUIRE(length >= 0, CEED_ERROR_UNSUPPORTED, "A CeedVector cannot have the negative length %td", length);
  REQUIRE(length <= PTRDIFF_MAX / (CeedSize)sizeof(CeedScalar), CEED_ERROR_MAJOR,
          "A CeedVector of length %td is larger than the address space", length);
  CeedVector created;
  TRY(NEW(1, &created));
  ObjectInit(&created->object, ceed, &vector_class);
  created->length = length;
  created->values = (Guarded){.storage = StorageMake(EngineOf(ceed), length * sizeof(CeedScalar)),
                              .kind = &vector_kind,
                              .checks_readers = ChecksMemory(ceed)};
  *vector = created;
  return 0;
}

int CeedVectorDestroy(CeedVector *vector) {
  REQUIRE_POINTERS(vector);
  CeedVector doomed = *vector;
  Ceed ceed = NULL;
  if (IsVector(doomed) && ObjectIsLastReference(doomed)) {
    ceed = doomed->object.ceed;
    if (GuardedIsWriteLocked(&doomed->values) || doomed->values.num_readers)
      return ReportTo(doomed, FAIL(CEED_ERROR_ACCESS, "Cannot destroy CeedVector, %s",
                                   doomed->values.num_readers ? "a process has read access"
                                                              : "the writable access lock is in use"));
    StorageClear(&doomed->values.storage);
    free(doomed);
  }
  *vector = NULL;
  return CeedDestroy(&ceed);
}

int CeedVectorReference(CeedVector vector) {
  REQUIRE(vector, CEED_ERROR_MINOR, "The vector is NULL");
  ObjectRetain(vector);
  return 0;
}

int CeedVectorReferenceCopy(CeedVector vector, CeedVector *copy) { return ObjectReferenceCopy(vector, copy); }
int CeedVectorGetCeed(CeedVector vector, Ceed *ceed) { return CeedObjectGetCeed((CeedObject)vector, ceed); }
Ceed CeedVectorReturnCeed(CeedVector vector) { return CeedObjectReturnCeed((CeedObject)vector); }

int CeedVectorGetLength(CeedVector vector, CeedSize *length) {
  REQUIRE_POINTERS(vector, length);
  *length = vector->length;
  return 0;
}

int CeedVectorGetState(CeedVector vector, uint64_t *state) {
  REQUIRE_POINTERS(vector, state);
  *state = vector->values.state;
  return 0;
}

int CeedVectorHasValidArray(CeedVector vector, bool *has_valid_array) {
  REQUIRE_ARGUMENTS(vector, has_valid_array);
  *has_valid_array = StorageHasData(&vector->values.storage);
  return 0;
}

int CeedVectorHasBorrowedArrayOfType(CeedVector vector, CeedMemType mem_type, bool *is_borrowed) {
  REQUIRE_ARGUMENTS(vector, is_borrowed);
  TRY(GuardedCheckSide(&vector->values, mem_type, "set"));
  *is_borrowed = vector->length && StorageIsBorrowed(&vector->values.storage, mem_type);
  return 0;
}

int CeedVectorSetArray(CeedVector vector, CeedMemType mem_type, CeedCopyMode copy_mode, CeedScalar *array) {
  REQUIRE_HANDLE(vector);
  TRY(GuardedCheck(&vector->values, ACCESS_OVERWRITE));
  TRY(GuardedCheckSource(&vector->values, mem_type, copy_mode));
  if (vector->length) TRY(StorageSet(&vector->values.storage, mem_type, copy_mode, array));
  GuardedMarkChanged(&vector->values);
  return 0;
}

int CeedVectorSyncArray(CeedVector vector, CeedMemType mem_type) {
  REQUIRE_HANDLE(vector);
  REQUIRE(!GuardedIsWriteLocked(&vector->values), CEED_ERROR_ACCESS,
          "Cannot sync CeedVector, the access lock is already in use");
  TRY(GuardedCheck(&vector->values, ACCESS_READ));
  TRY(GuardedCheckSide(&vector->values, mem_type, "provide"));
  return StorageAccess(&vector->values.storage, mem_type, ACCESS_READ, &(void *){NULL});
}

int CeedVectorTakeArray(CeedVector vector, CeedMemType mem_type, CeedScalar **array) {
  REQUIRE_HANDLE(vector);
  TRY(GuardedCheck(&vector->values, ACCESS_OVERWRITE));
  return GuardedTake(&vector->values, mem_type, array);
}

int CeedVectorGetArray(CeedVector vector, CeedMemType mem_type, CeedScalar **array) {
  REQUIRE_ARGUMENTS(vector, array);
  return GuardedLend(&vector->values, mem_type, ACCESS_UPDATE, array);
}

int CeedVectorGetArrayRead(CeedVector vector, CeedMemType mem_type, const CeedScalar **array) {
  REQUIRE_ARGUMENTS(vector, array);
  return GuardedLend(&vector->values, mem_type, ACCESS_READ, array);
}

int CeedVectorGetArrayWrite(CeedVector vector, CeedMemType mem_type, CeedScalar **array) {
  REQUIRE_ARGUMENTS(vector, array);
  return GuardedLend(&vector->values, mem_type, ACCESS_OVERWRITE, array);
}

int CeedVectorRestoreArray(CeedVector vector, CeedScalar **array) {
  REQUIRE_HANDLE(vector);
  return GuardedReturn(&vector->values, ACCESS_UPDATE, array);
}

int CeedVectorRestoreArrayRead(CeedVector vector, const CeedScalar **array) {
  REQUIRE_HANDLE(vector);
  return GuardedReturn(&vector->values, ACCESS_READ, array);
}

int VectorCheck(Ceed ceed, CeedVector vector, Access access) {
  if (!IsVector(vector)) return FAIL(CEED_ERROR_BACKEND, "A CeedVector is needed, but NULL or a sentinel was given");
  Ceed home = vector->object.ceed;
  if (home != ceed && EngineOf(ceed)->side == CEED_MEM_DEVICE && !SharesDevice(ceed, home))
    return FAIL(CEED_ERROR_INCOMPATIBLE, "A CeedVector of %s is not on the device that %s uses", home->resource->name,
                ceed->resource->name);
  return GuardedCheck(&vector->values, access);
}

int VectorUse(Ceed ceed, CeedVector vector, Access access, Storage **storage) {
  TRY(ABOUT(VectorCheck(ceed, vector, access), "%s", access == ACCESS_READ ? "an input" : "the output"));
  *storage = VectorStorage(vector, access);
  return 0;
}

int RefuseAliasing(CeedVector input, CeedVector output) {
  REQUIRE(input != output || !IsVector(input), CEED_ERROR_ACCESS,
          "Cannot grant CeedVector array access, the same vector is both read and written");
  return 0;
}
