// Applies a QFunction on its own, as an operator whose elements are single points.
#include <stdlib.h>

#include "api/qfunction.h"
#include "api/vector.h"
#include "base/memory.h"
#include "plan/lower.h"

struct PointJob {
  Job job;
  bool is_lowered;
  CeedInt num_points;
  Term *terms;  // the inputs, then the outputs
  Storage **inputs;
  Output *outputs;
};

void QFunctionDropPointJob(CeedQFunction qfunction) {
  PointJob *kept = qfunction->point_job;
  if (!kept) return;
  JobClear(&kept->job);
  free(kept->terms);
  free(kept->inputs);
  free(kept->outputs);
  free(kept);
  qfunction->point_job = NULL;
}

static int AllocatePointJob(CeedQFunction qfunction) {
  TRY(NEW(1, &qfunction->point_job));
  PointJob *kept = qfunction->point_job;
  int status = NEW(qfunction->inputs.count + qfunction->outputs.count, &kept->terms);
  if (!status) status = NEW(qfunction->inputs.count, &kept->inputs);
  if (!status) status = NEW(qfunction->outputs.count, &kept->outputs);
  if (status) QFunctionDropPointJob(qfunction);
  return status;
}

// The position of `vector` among the first `count` of `vectors`, or `count`.
static CeedInt Find(CeedVector vector, const CeedVector *vectors, CeedInt count) {
  CeedInt i = 0;
  while (i < count && vectors[i] != vector) i++;
  return i;
}

static int CheckVectors(Ceed ceed, const FieldList *list, CeedInt num_points, const CeedVector *vectors,
                        Access access) {
  for (CeedInt i = 0; i < list->count; i++) {
    CeedQFunctionField field = list->fields[i];
    if (!vectors || !IsVector(vectors[i]))
      return FAIL(CEED_ERROR_BACKEND, "Field \"%s\" needs a vector, but has NULL or a sentinel", field->name);
    if (vectors[i]->length < (CeedSize)field->size * num_points)
      return FAIL(CEED_ERROR_DIMENSION, "Field \"%s\" has size %d at %d points, but its vector has only %td entries",
                  field->name, field->size, num_points, vectors[i]->length);
    TRY(ABOUT(VectorCheck(ceed, vectors[i], access), "field \"%s\"", field->name));
  }
  return 0;
}

static int CheckArguments(CeedQFunction qfunction, CeedInt num_points, const CeedVector *u, const CeedVector *v) {
  if (num_points < 0) return FAIL(CEED_ERROR_DIMENSION, "The number of points cannot be negative: %d", num_points);
  if (num_points % qfunction->vector_length)
    return FAIL(CEED_ERROR_DIMENSION, "The number of points, %d, is not a multiple of the vector length, %d",
                num_points, qfunction->vector_length);
  TRY(CheckVectors(qfunction->object.ceed, &qfunction->inputs, num_points, u, ACCESS_READ));
  TRY(CheckVectors(qfunction->object.ceed, &qfunction->outputs, num_points, v, ACCESS_OVERWRITE));
  for (CeedInt o = 0; o < qfunction->outputs.count; o++)
    if (Find(v[o], u, qfunction->inputs.count) < qfunction->inputs.count || Find(v[o], v, o) < o)
      return FAIL(CEED_ERROR_ACCESS,
                  "Cannot grant CeedVector array access, output \"%s\" shares another field's vector",
                  qfunction->outputs.fields[o]->name);
  return 0;
}

// Describes the fields of one side; true if they share vectors as they did before.
static bool UpdateTerms(const FieldList *list, CeedInt num_points, const CeedVector *vectors, Term *terms) {
  bool is_same = true;
  for (int i = 0, num_operands = 0; i < list->count; i++) {
    const CeedInt first = Find(vectors[i], vectors, i), size = list->fields[i]->size;
    const int operand = first < i ? terms[first].operand : num_operands++;
    is_same &= operand == terms[i].operand;
    terms[i] = (Term){.mode = CEED_EVAL_NONE,
                      .size = size,
                      .operand = operand,
                      .is_active = true,
                      .restriction = RestrictionStrided(num_points, 1, size, 0, num_points, 1)};
  }
  return is_same;
}

static int UpdatePlan(CeedQFunction qfunction, CeedInt num_points, const CeedVector *u, const CeedVector *v) {
  PointJob *kept = qfunction->point_job;
  Term *output_terms = kept->terms + qfunction->inputs.count;
  const bool has_same_inputs = UpdateTerms(&qfunction->inputs, num_points, u, kept->terms);
  UpdateTerms(&qfunction->outputs, num_points, v, output_terms);
  if (kept->is_lowered && has_same_inputs && kept->num_points == num_points) return 0;

  JobClear(&kept->job);
  kept->is_lowered = false;
  Function function;
  TRY(QFunctionDescribe(qfunction->object.ceed, qfunction, &function));
  const Problem problem = {.num_elem = num_points,
                           .num_points = 1,
                           .function = &function,
                           .num_inputs = qfunction->inputs.count,
                           .num_outputs = qfunction->outputs.count,
                           .inputs = kept->terms,
                           .outputs = output_terms};
  TRY(LowerApply(&problem, &kept->job.plan));
  kept->is_lowered = true;
  kept->num_points = num_points;
  return 0;
}

// Overwriting would zero whatever follows the field's values, so a longer vector is cleared in part and added to.
static int PrepareOutput(CeedVector vector, CeedSize num_values, Output *output) {
  output->storage = VectorStorage(vector, ACCESS_OVERWRITE);
  output->is_overwritten = vector->length == num_values || !StorageHasData(output->storage);
  return output->is_overwritten ? 0 : CeedVectorSetValueStrided(vector, 0, num_values, 1, 0);
}

int CeedQFunctionApply(CeedQFunction qfunction, CeedInt num_points, CeedVector *u, CeedVector *v) {
  REQUIRE_HANDLE(qfunction);
  Ceed ceed = qfunction->object.ceed;
  TRY(CheckArguments(qfunction, num_points, u, v));
  qfunction->is_immutable = true;
  if (!qfunction->point_job) TRY(AllocatePointJob(qfunction));
  TRY(UpdatePlan(qfunction, num_points, u, v));

  PointJob *kept = qfunction->point_job;
  for (CeedInt i = 0; i < qfunction->inputs.count; i++) kept->inputs[kept->terms[i].operand] = &u[i]->values.storage;
  Arguments arguments = {.inputs = kept->inputs, .outputs = kept->outputs};
  TRY(QFunctionAcquireContext(ceed, qfunction, &arguments));
  int status = 0;
  for (CeedInt o = 0; o < qfunction->outputs.count && !status; o++)
    status = PrepareOutput(v[o], (CeedSize)qfunction->outputs.fields[o]->size * num_points, &kept->outputs[o]);
  if (!status) status = JobRun(&kept->job, EngineOf(ceed), &arguments);
  return QFunctionReleaseContext(qfunction, &arguments, status);
}
