// Ceed objects under this library's rules for failure and memory.
#include "solver/objects.h"

struct Pool {
  size_t count, capacity;
  void **allocations;
};

static void ClearPool(void *object) {
  Pool *pool = object;
  while (pool->count) Release(pool->allocations[--pool->count]);
  Release(pool->allocations);
}

Pool *PoolCreate(void) { return AllocateOwner(sizeof(Pool), ClearPool); }

void *Keep(Pool *pool, void *allocation) {
  pool->allocations = Reserve(pool->allocations, &pool->capacity, pool->count + 1, sizeof(void *));
  return pool->allocations[pool->count++] = allocation;
}

static void ClearHandle(void *handle) {
  if (*(CeedObject *)handle) CeedObjectDestroy(handle);
}

void *NewHandle(Pool *pool) { return Keep(pool, AllocateOwner(sizeof(CeedObject), ClearHandle)); }

typedef struct Catcher {
  Ceed ceed;
  CeedErrorHandler handler;
  struct Catcher *outer;
} Catcher;

static _Thread_local Catcher *catcher;

static void StopCatching(void *object) {
  const Catcher *ended = object;
  CeedSetErrorHandler(ended->ceed, ended->handler);
  catcher = ended->outer;
}

Pool *CatchErrors(Ceed ceed) {
  Catcher *inner = AllocateOwner(sizeof *inner, StopCatching);
  *inner = (Catcher){.ceed = ceed, .outer = catcher};
  SheafGetErrorHandler(ceed, &inner->handler);
  CeedSetErrorHandler(ceed, CeedErrorStore);
  catcher = inner;
  Pool *pool = PoolCreate();
  Keep(pool, inner);
  return pool;
}

void Check(int status) {
  if (!status) return;
  const char *message;
  CeedGetErrorMessage(catcher->ceed, &message);
  Fail("%s", message);
}

bool IsOnDevice(Ceed ceed) {
  CeedMemType memory;
  Check(CeedGetPreferredMemType(ceed, &memory));
  return memory == CEED_MEM_DEVICE;
}

CeedSize VectorLength(CeedVector vector) {
  CeedSize length;
  Check(CeedVectorGetLength(vector, &length));
  return length;
}

CeedVector CreateVector(Pool *pool, Ceed ceed, CeedSize length) {
  CeedVector *vector = NewHandle(pool);
  Check(CeedVectorCreate(ceed, length, vector));
  return *vector;
}

CeedVector CreateConstant(Pool *pool, Ceed ceed, CeedSize length, double value) {
  CeedVector vector = CreateVector(pool, ceed, length);
  Check(CeedVectorSetValue(vector, value));
  return vector;
}

CeedVector CreateCopy(Pool *pool, CeedVector vector) {
  CeedVector copy = CreateVector(pool, CeedVectorReturnCeed(vector), VectorLength(vector));
  Check(CeedVectorCopy(vector, copy));
  return copy;
}

CeedVector CreateFromDoubles(Pool *pool, Ceed ceed, CeedSize length, const double *values) {
  CeedVector vector = CreateVector(pool, ceed, length);
  Pool *lock = PoolCreate();
  CeedScalar *scalars = WriteVector(lock, vector);
  for (CeedSize i = 0; i < length; i++) scalars[i] = values[i];
  Release(lock);
  return vector;
}

typedef struct {
  CeedVector vector;
  const CeedScalar *read;
  CeedScalar *written;
} Loan;

static void EndLoan(void *object) {
  Loan *loan = object;
  if (loan->read) CeedVectorRestoreArrayRead(loan->vector, &loan->read);
  if (loan->written) CeedVectorRestoreArray(loan->vector, &loan->written);
}

static Loan *CreateLoan(Pool *pool, CeedVector vector) {
  Loan *loan = Keep(pool, AllocateOwner(sizeof *loan, EndLoan));
  loan->vector = vector;
  return loan;
}

const CeedScalar *ReadVector(Pool *pool, CeedVector vector) {
  Loan *loan = CreateLoan(pool, vector);
  Check(CeedVectorGetArrayRead(vector, CEED_MEM_HOST, &loan->read));
  return loan->read;
}

CeedScalar *WriteVector(Pool *pool, CeedVector vector) {
  Loan *loan = CreateLoan(pool, vector);
  Check(CeedVectorGetArrayWrite(vector, CEED_MEM_HOST, &loan->written));
  return loan->written;
}

double DotProduct(CeedVector x, CeedVector y) {
  double dot;
  Check(SheafVectorDot(x, y, &dot));
  return dot;
}

double LargestMagnitude(CeedVector vector) {
  CeedScalar norm;
  Check(CeedVectorNorm(vector, CEED_NORM_MAX, &norm));
  return norm;
}
