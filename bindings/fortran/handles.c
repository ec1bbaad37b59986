// The table that turns Fortran's integer handles into objects.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "binding.h"

typedef struct {
  Entry entry;
  int next_free;
} Slot;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static Slot *slots;
static int capacity, num_used;
static int first_free;  // free slots are chained, and the chain ends at `capacity`

static int Reserve(int count) {
  if (count <= capacity - num_used) return 0;
  if (capacity > INT_MAX / 4) return FAIL(CEED_ERROR_MAJOR, "Out of Fortran handles: %d are in use", num_used);
  const int grown = 2 * capacity + 32;
  TRY(RESIZE(grown, &slots));
  for (; capacity < grown; capacity++) slots[capacity] = (Slot){.next_free = capacity + 1};
  return 0;
}

int PublishAll(int count, const Entry *entries, int *const *handles) {
  pthread_mutex_lock(&mutex);
  const int status = Reserve(count);
  for (int i = 0; i < count && !status; i++, num_used++) {
    *handles[i] = first_free;
    slots[first_free].entry = entries[i];
    first_free = slots[first_free].next_free;
  }
  pthread_mutex_unlock(&mutex);
  if (!status) return 0;
  RunHandler(entries[0].object, __func__, status);
  for (int i = 0; i < count; i++) CeedObjectDestroy(&(CeedObject){entries[i].object});
  return status;
}

int Publish(int status, const void *object, Kind kind, int *handle) {
  TRY(status);
  Entry entry = {.kind = kind};
  memcpy(&entry.object, object, sizeof entry.object);
  return PublishAll(1, &entry, &handle);
}

static void *Find(int handle, Kind kind) {
  pthread_mutex_lock(&mutex);
  void *object =
      handle >= 0 && handle < capacity && slots[handle].entry.kind == kind ? slots[handle].entry.object : NULL;
  pthread_mutex_unlock(&mutex);
  return object;
}

static void Release(int handle) {
  pthread_mutex_lock(&mutex);
  slots[handle] = (Slot){.next_free = first_free};
  first_free = handle;
  if (!--num_used) {  // so that a program that destroys everything leaves nothing behind
    free(slots);
    slots = NULL;
    capacity = first_free = 0;
  }
  pthread_mutex_unlock(&mutex);
}

int Destroy(int *handle, Kind kind) {
  // A constant may lie in read-only memory.
  if (*handle <= FORTRAN_NULL && *handle >= FORTRAN_QFUNCTION_NONE) return 0;
  CeedObject object = Find(*handle, kind);
  if (!object)
    return RAISE(NULL, CEED_ERROR_MINOR, "Cannot destroy %d, which is not a live handle of this type", *handle);
  TRY(CeedObjectDestroy(&object));
  Release(*handle);
  *handle = FORTRAN_NULL;
  return 0;
}

Ceed CeedAt(int handle) { return Find(handle, KIND_CEED); }

CeedVector VectorAt(int handle) {
  if (handle == FORTRAN_VECTOR_ACTIVE) return CEED_VECTOR_ACTIVE;
  return handle == FORTRAN_VECTOR_NONE ? CEED_VECTOR_NONE : Find(handle, KIND_VECTOR);
}

CeedElemRestriction RestrictionAt(int handle) {
  return handle == FORTRAN_RESTRICTION_NONE ? CEED_ELEMRESTRICTION_NONE : Find(handle, KIND_RESTRICTION);
}

CeedBasis BasisAt(int handle) { return handle == FORTRAN_BASIS_NONE ? CEED_BASIS_NONE : Find(handle, KIND_BASIS); }

CeedQFunctionContext ContextAt(int handle) { return Find(handle, KIND_CONTEXT); }

CeedQFunction QFunctionAt(int handle) {
  return handle == FORTRAN_QFUNCTION_NONE ? CEED_QFUNCTION_NONE : Find(handle, KIND_QFUNCTION);
}

CeedOperator OperatorAt(int handle) { return Find(handle, KIND_OPERATOR); }
