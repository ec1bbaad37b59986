// Copies of vectors, and arithmetic on them, done where the engine computes.
#include "api/library.h"
#include "api/vector.h"
#include "base/integers.h"

// Gives entry `start` of one side of a vector, or leaves *array alone if there is no vector.
static int Reach(CeedVector vector, CeedMemType side, Access access, CeedSize start, CeedScalar **array) {
  if (!vector) return 0;
  TRY(StorageAccess(&vector->values.storage, side, access, array));
  *array += start;
  return 0;
}

// The vectors of a task; any may be NULL, and any may coincide.
typedef struct {
  CeedVector w, x, y;
  bool is_overwritten;  // no old value of w is used or kept, unless w is also an input
  CeedSize start;
} Operands;

// Checks the locks and the data of each vector, and counts w, which gets `access`, as changed.
static int BeginTask(CeedVector w, Access access, CeedVector x, CeedVector y) {
  if (x) TRY(ABOUT(GuardedCheck(&x->values, ACCESS_READ), "the %s", y ? "first input" : "input"));
  if (y) TRY(ABOUT(GuardedCheck(&y->values, ACCESS_READ), "the %s", "second input"));
  if (w) TRY(ABOUT(GuardedCheck(&w->values, access), "the %s", "output"));
  if (w) GuardedMarkChanged(&w->values);
  return 0;
}

static int Compute(Ceed ceed, VectorTask task, Operands operands) {
  CeedVector w = operands.w, x = operands.x, y = operands.y;
  const Access access = operands.is_overwritten && w != x && w != y ? ACCESS_OVERWRITE : ACCESS_UPDATE;
  TRY(BeginTask(w, access, x, y));
  if (!task.count) return 0;

  Engine *engine = EngineOf(ceed);
  CeedScalar *x_array = NULL, *y_array = NULL;
  TRY(Reach(x, engine->side, ACCESS_READ, operands.start, &x_array));
  TRY(Reach(y, engine->side, ACCESS_READ, operands.start, &y_array));
  TRY(Reach(w, engine->side, access, operands.start, &task.w));
  task.x = x_array;
  task.y = y_array;
  return engine->methods->compute(engine, &task);
}

static VectorTask TaskOver(CeedVector vector, VectorOperation operation, CeedScalar alpha) {
  return (VectorTask){.operation = operation, .count = vector->length, .step = 1, .alpha = alpha};
}

static int ComputeInPlace(CeedVector vector, VectorOperation operation, CeedScalar alpha) {
  return Compute(vector->object.ceed, TaskOver(vector, operation, alpha),
                 (Operands){.w = vector, .is_overwritten = operation == VECTOR_FILL});
}

int CeedVectorSetValue(CeedVector vector, CeedScalar value) {
  REQUIRE_HANDLE(vector);
  return ComputeInPlace(vector, VECTOR_FILL, value);
}

int CeedVectorScale(CeedVector vector, CeedScalar alpha) {
  REQUIRE_HANDLE(vector);
  return ComputeInPlace(vector, VECTOR_SCALE, alpha);
}

int CeedVectorFilter(CeedVector vector, CeedScalar threshold) {
  REQUIRE_HANDLE(vector);
  return ComputeInPlace(vector, VECTOR_FILTER, threshold);
}

int CeedVectorReciprocal(CeedVector vector) {
  REQUIRE_HANDLE(vector);
  return ComputeInPlace(vector, VECTOR_RECIPROCAL, 0);
}

int CeedVectorNorm(CeedVector vector, CeedNormType type, CeedScalar *norm) {
  static const VectorOperation operations[] = {
      [CEED_NORM_1] = VECTOR_NORM_1, [CEED_NORM_2] = VECTOR_NORM_2, [CEED_NORM_MAX] = VECTOR_NORM_MAX};
  REQUIRE_ARGUMENTS(vector, norm);
  Ceed ceed = vector->object.ceed;
  REQUIRE((unsigned)type <= CEED_NORM_MAX, CEED_ERROR_MINOR, "%d is not a CeedNormType", (int)type);
  double result = 0;
  VectorTask task = TaskOver(vector, operations[type], 0);
  task.result = &result;
  TRY(Compute(ceed, task, (Operands){.x = vector}));
  *norm = (CeedScalar)result;
  return 0;
}

static int CheckOneCeed(CeedVector a, CeedVector b) {
  if (a->object.ceed == b->object.ceed) return 0;
  return FAIL(CEED_ERROR_INCOMPATIBLE, "The vectors must be created by the same Ceed");
}

static int Combine(CeedVector y, CeedScalar alpha, CeedScalar beta, CeedVector x) {
  if (x->length != y->length)
    return FAIL(CEED_ERROR_UNSUPPORTED, "Cannot add vectors of different lengths: x has %td entries and y has %td",
                x->length, y->length);
  if (x == y) return FAIL(CEED_ERROR_UNSUPPORTED, "x and y must be different vectors");
  TRY(CheckOneCeed(x, y));
  VectorTask task = TaskOver(y, VECTOR_AXPBY, alpha);
  task.beta = beta;
  return Compute(y->object.ceed, task, (Operands){.w = y, .x = x});
}

int CeedVectorAXPY(CeedVector y, CeedScalar alpha, CeedVector x) {
  REQUIRE_HANDLE(y);
  REQUIRE_HANDLE(x);
  return Combine(y, alpha, 1, x);
}

int CeedVectorAXPBY(CeedVector y, CeedScalar alpha, CeedScalar beta, CeedVector x) {
  REQUIRE_HANDLE(y);
  REQUIRE_HANDLE(x);
  return Combine(y, alpha, beta, x);
}

int CeedVectorPointwiseMult(CeedVector w, CeedVector x, CeedVector y) {
  REQUIRE_HANDLE(w);
  REQUIRE_HANDLE(x);
  REQUIRE_HANDLE(y);
  Ceed ceed = w->object.ceed;
  REQUIRE(x->length >= w->length && y->length >= w->length, CEED_ERROR_UNSUPPORTED,
          "Cannot multiply vectors of lengths %td and %td into a longer one of length %td", x->length, y->length,
          w->length);
  TRY(CheckOneCeed(w, x));
  TRY(CheckOneCeed(w, y));
  const Operands operands = {.w = w, .x = x, .y = y, .is_overwritten = true};
  return Compute(ceed, TaskOver(w, VECTOR_MULTIPLY, 0), operands);
}

// Sets the count and step of a task over start, start + step, ... short of stop.
static int SetRange(VectorTask *task, CeedSize start, CeedSize stop, CeedSize step, CeedSize length) {
  if (start < 0 || start > length || stop < -1 || stop > length)
    return FAIL(CEED_ERROR_ACCESS, "The range from %td to %td does not lie within %td entries", start, stop, length);
  if (step < 1) return FAIL(CEED_ERROR_MINOR, "The step must be positive, not %td", step);
  if (stop == -1) stop = length;
  task->count = start < stop ? (stop - start - 1) / step + 1 : 0;
  task->step = task->count > 1 ? step : 1;
  return 0;
}

int CeedVectorSetValueStrided(CeedVector vector, CeedSize start, CeedSize stop, CeedSize step, CeedScalar value) {
  REQUIRE_HANDLE(vector);
  Ceed ceed = vector->object.ceed;
  VectorTask task = {.operation = VECTOR_FILL, .alpha = value};
  TRY(SetRange(&task, start, stop, step, vector->length));
  return Compute(ceed, task, (Operands){.w = vector, .start = start});
}

// For a target on a device that the source is not on.
static int CopyThroughHost(const VectorTask *task, CeedSize start, CeedVector source, CeedVector target) {
  TRY(BeginTask(target, ACCESS_UPDATE, source, NULL));
  if (!task->count) return 0;
  CeedScalar *from, *to;
  TRY(StorageAccess(&source->values.storage, CEED_MEM_HOST, ACCESS_READ, &from));
  TRY(StorageAccess(&target->values.storage, CEED_MEM_HOST, ACCESS_UPDATE, &to));
  for (CeedSize i = 0; i < task->count; i++) to[start + i * task->step] = from[start + i * task->step];
  return 0;
}

int CeedVectorCopyStrided(CeedVector source, CeedSize start, CeedSize stop, CeedSize step, CeedVector target) {
  REQUIRE_HANDLE(source);
  REQUIRE_HANDLE(target);
  Ceed ceed = source->object.ceed, home = target->object.ceed;
  VectorTask task = {.operation = VECTOR_COPY};
  TRY(SetRange(&task, start, stop, step, Min(source->length, target->length)));
  TRY(RefuseAliasing(source, target));
  if (EngineOf(home)->side == CEED_MEM_DEVICE && !SharesDevice(home, ceed))
    return CopyThroughHost(&task, start, source, target);
  return Compute(home, task, (Operands){.w = target, .x = source, .start = start});
}

int CeedVectorCopy(CeedVector source, CeedVector target) {
  REQUIRE_HANDLE(source);
  REQUIRE_HANDLE(target);
  Ceed ceed = source->object.ceed;
  REQUIRE(source->length == target->length, CEED_ERROR_INCOMPATIBLE,
          "Cannot copy a vector of length %td into one of length %td", source->length, target->length);
  TRY(RefuseAliasing(source, target));
  TRY(BeginTask(target, ACCESS_OVERWRITE, source, NULL));
  if (!source->length) return 0;
  const CeedMemType side = SharesDevice(ceed, target->object.ceed) ? CEED_MEM_DEVICE : CEED_MEM_HOST;
  CeedScalar *array;
  TRY(StorageAccess(&source->values.storage, side, ACCESS_READ, &array));
  return StorageSet(&target->values.storage, side, CEED_COPY_VALUES, array);
}
