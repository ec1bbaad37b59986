// The pool of work vectors. The pool holds a reference on each vector, and a borrower holds another.
// An idle vector's reference on the Ceed is not counted, or neither would ever be freed.
#include "api/library.h"
#include "api/vector.h"
#include "base/memory.h"

static void MakeIdle(Ceed ceed, WorkVector *entry) {
  entry->is_lent = false;
  // The caller's own reference remains, unless it has been destroyed already; then the Ceed goes now.
  CeedDestroy(&ceed);
}

static WorkVector *FindShortestIdle(Ceed ceed, CeedSize min_length) {
  WorkVector *best = NULL;
  for (int i = 0; i < ceed->num_work_vectors; i++) {
    WorkVector *entry = &ceed->work_vectors[i];
    const CeedSize length = entry->vector->length;
    if (!entry->is_lent && length >= min_length && (!best || length < best->vector->length)) best = entry;
  }
  return best;
}

int CeedGetWorkVector(Ceed ceed, CeedSize length, CeedVector *vector) {
  REQUIRE_ARGUMENTS(ceed, vector);
  WorkVector *entry = length < 0 ? NULL : FindShortestIdle(ceed, length);
  if (entry) {
    ObjectRetain(ceed);
  } else {
    TRY(RESIZE(ceed->num_work_vectors + 1, &ceed->work_vectors));
    entry = &ceed->work_vectors[ceed->num_work_vectors];
    TRY(CeedVectorCreate(ceed, length, &entry->vector));
    ceed->num_work_vectors++;
  }
  entry->is_lent = true;
  ObjectRetain(entry->vector);
  *vector = entry->vector;
  return 0;
}

int CeedRestoreWorkVector(Ceed ceed, CeedVector *vector) {
  REQUIRE_ARGUMENTS(ceed, vector);
  for (int i = 0; i < ceed->num_work_vectors; i++) {
    WorkVector *entry = &ceed->work_vectors[i];
    if (entry->vector != *vector) continue;
    REQUIRE(entry->is_lent, CEED_ERROR_ACCESS, "The work vector of length %td has already been returned",
            entry->vector->length);
    TRY(CeedVectorDestroy(vector));
    MakeIdle(ceed, entry);
    return 0;
  }
  return FAIL(CEED_ERROR_MAJOR, "The vector is not a work vector of this Ceed");
}

int CeedClearWorkVectors(Ceed ceed, CeedSize min_length) {
  REQUIRE_HANDLE(ceed);
  for (int i = ceed->num_work_vectors - 1; i >= 0; i--) {
    WorkVector *entry = &ceed->work_vectors[i];
    if (entry->is_lent || entry->vector->length >= min_length) continue;
    ObjectRetain(ceed);
    const int status = CeedVectorDestroy(&entry->vector);
    if (status) MakeIdle(ceed, entry);
    TRY(status);
    *entry = ceed->work_vectors[--ceed->num_work_vectors];
  }
  return 0;
}

int CeedGetWorkVectorMemoryUsage(Ceed ceed, CeedScalar *megabytes) {
  REQUIRE_ARGUMENTS(ceed, megabytes);
  double bytes = 0;
  for (int i = 0; i < ceed->num_work_vectors; i++) bytes += (double)ceed->work_vectors[i].vector->values.storage.bytes;
  *megabytes = (CeedScalar)(bytes * 1e-6);
  return 0;
}
