// Dot products and updates, several in one pass over memory.
#include <sheaf.h>

#include "api/vector.h"
#include "base/integers.h"

static Access OutputAccess(const SheafVectorStep *step) { return step->beta == 0 ? ACCESS_OVERWRITE : ACCESS_UPDATE; }

// Checks a vector of steps[index], and reserves it, so that no step fails once one has written.
static int CheckOperand(const SheafVectorStep *steps, CeedInt index, CeedVector vector, Access access) {
  CeedVector first = steps->x;
  if (!IsVector(vector)) return FAIL(CEED_ERROR_MINOR, "A CeedVector is needed, but NULL or a sentinel was given");
  if (vector->object.ceed != first->object.ceed)
    return FAIL(CEED_ERROR_INCOMPATIBLE, "The vectors must be created by the same Ceed");
  if (vector->length != first->length)
    return FAIL(CEED_ERROR_DIMENSION, "The vectors have different lengths, %td and %td", first->length, vector->length);
  Storage *storage = &vector->values.storage;
  bool has_data = StorageHasData(storage);
  for (CeedInt i = 0; !has_data && i < index; i++) {
    has_data = steps[i].w == vector;
    if (has_data) access = ACCESS_OVERWRITE;  // an earlier step provides it
  }
  TRY(GuardedCheck(&vector->values, access));
  return StorageReserve(storage, storage->engine->side);
}

static int CheckStep(const SheafVectorStep *steps, CeedInt index) {
  const SheafVectorStep *step = &steps[index];
  if (!step->w == !step->dot) return FAIL(CEED_ERROR_MINOR, "Step %d must name either w or dot", index);
  TRY(ABOUT(CheckOperand(steps, index, step->x, ACCESS_READ), "x of step %d", index));
  if (step->y || step->dot) TRY(ABOUT(CheckOperand(steps, index, step->y, ACCESS_READ), "y of step %d", index));
  if (step->w) TRY(ABOUT(CheckOperand(steps, index, step->w, OutputAccess(step)), "w of step %d", index));
  return 0;
}

static int TaskOf(const SheafVectorStep *step, CeedMemType side, VectorTask *task) {
  *task = (VectorTask){.operation = VECTOR_DOT, .count = step->x->length, .step = 1, .result = step->dot};
  TRY(StorageAccess(VectorStorage(step->x, ACCESS_READ), side, ACCESS_READ, &task->x));
  if (step->y) TRY(StorageAccess(VectorStorage(step->y, ACCESS_READ), side, ACCESS_READ, &task->y));
  if (!step->w) return 0;
  task->operation = VECTOR_UPDATE;
  task->alpha = step->alpha;
  task->beta = step->beta;
  return StorageAccess(VectorStorage(step->w, OutputAccess(step)), side, OutputAccess(step), &task->w);
}

static int Fuse(CeedInt num_steps, const SheafVectorStep *steps) {
  for (CeedInt i = 0; i < num_steps; i++) TRY(CheckStep(steps, i));
  Engine *engine = EngineOf(steps->x->object.ceed);
  for (CeedSize first = 0; first < num_steps; first += MAX_FUSED_TASKS) {
    VectorTask tasks[MAX_FUSED_TASKS];
    for (CeedSize i = 0; i < Min(num_steps - first, MAX_FUSED_TASKS); i++) {
      TRY(TaskOf(&steps[first + i], engine->side, &tasks[i]));
      if (i) tasks[i - 1].next = &tasks[i];
    }
    TRY(engine->methods->compute(engine, tasks));
  }
  return 0;
}

int SheafVectorFuse(CeedInt num_steps, const SheafVectorStep *steps) {
  if (!num_steps) return 0;
  REQUIRE_POINTERS(steps);
  REQUIRE(num_steps > 0, CEED_ERROR_MINOR, "The number of steps cannot be %d", num_steps);
  REQUIRE_HANDLE(steps->x);
  return ReportTo(steps->x, Fuse(num_steps, steps));
}

int SheafVectorDot(CeedVector x, CeedVector y, double *dot) {
  REQUIRE_ARGUMENTS(x, dot);
  return Fuse(1, &(SheafVectorStep){.x = x, .y = y, .dot = dot});
}
