// Applies a QFunction on its own, as an operator whose elements are single points, or by one plain call.
#include <stdlib.h>

#include "api/library.h"
#include "api/qfunction.h"
#include "api/vector.h"
#include "base/memory.h"
#include "plan/lower.h"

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

static void DescribeSide(const FieldList *list, CeedInt num_points, const CeedVector *vectors, Term *terms) {
  for (int i = 0, num_operands = 0; i < list->count; i++) {
    const CeedInt first = Find(vectors[i], vectors, i), size = list->fields[i]->size;
    terms[i] = (Term){.mode = CEED_EVAL_NONE,
                      .size = size,
                      .operand = first < i ? terms[first].operand : num_operands++,
                      .is_active = true,
                      .restriction = RestrictionStrided(num_points, 1, size, 0, num_points, 1)};
  }
}

static int Lower(CeedQFunction qfunction, CeedInt num_points, const CeedVector *u, const CeedVector *v, Plan *plan) {
  const CeedInt num_inputs = qfunction->inputs.count, num_outputs = qfunction->outputs.count;
  Function function;
  Term *terms;
  TRY(QFunctionDescribe(qfunction->object.ceed, qfunction, &function));
  if (!qfunction->input_operands) TRY(NEW(num_inputs, &qfunction->input_operands));
  if (!qfunction->output_operands) TRY(NEW(num_outputs, &qfunction->output_operands));
  TRY(NEW(num_inputs + num_outputs, &terms));
  DescribeSide(&qfunction->inputs, num_points, u, terms);
  DescribeSide(&qfunction->outputs, num_points, v, terms + num_inputs);
  const Problem problem = {.num_elem = num_points,
                           .num_points = 1,
                           .function = &function,
                           .num_inputs = num_inputs,
                           .num_outputs = num_outputs,
                           .inputs = terms,
                           .outputs = terms + num_inputs};
  const int status = LowerApply(&problem, plan);
  free(terms);
  return status;
}

static int OperandOf(const PlanSide *side, int field) { return side->channels[side->fields[field].channel].operand; }

static bool SharesAsPlanned(const PlanSide *side, const CeedVector *vectors) {
  for (int i = 0; i < side->num_fields; i++)
    for (int j = 0; j < i; j++)
      if ((vectors[i] == vectors[j]) != (OperandOf(side, i) == OperandOf(side, j))) return false;
  return true;
}

// Overwriting would zero whatever follows the field's values, so a longer vector is cleared in part and added to.
static int PrepareOutput(CeedVector vector, CeedSize num_values, Output *output) {
  output->storage = VectorStorage(vector, ACCESS_OVERWRITE);
  output->is_overwritten = vector->length == num_values || !StorageHasData(output->storage);
  return output->is_overwritten ? 0 : CeedVectorSetValueStrided(vector, 0, num_values, 1, 0);
}

static int RunAsJob(CeedQFunction qfunction, CeedInt num_points, CeedVector *u, CeedVector *v, Arguments *arguments) {
  Job *job;
  TRY(JobCacheFind(&qfunction->jobs, 0, (JobKey){num_points, qfunction->cuda_kernel}, &job));
  if (!SharesAsPlanned(&job->plan.in, u)) JobClear(job);
  if (!JobHasPlan(job)) TRY(Lower(qfunction, num_points, u, v, &job->plan));
  for (CeedInt i = 0; i < qfunction->inputs.count; i++)
    qfunction->input_operands[OperandOf(&job->plan.in, i)] = &u[i]->values.storage;
  for (CeedInt o = 0; o < qfunction->outputs.count; o++)
    TRY(PrepareOutput(v[o], (CeedSize)qfunction->outputs.fields[o]->size * num_points, &qfunction->output_operands[o]));
  arguments->inputs = qfunction->input_operands;
  arguments->outputs = qfunction->output_operands;
  return JobRun(job, EngineOf(qfunction->object.ceed), arguments);
}

// The vectors have the function's own layout, so an engine adds only threads, a compiler or memcheck's watch.
static bool NeedsEngine(CeedQFunction qfunction, CeedInt num_points) {
  enum { MAX_UNTHREADED_POINTS = 4096 };
  Ceed ceed = qfunction->object.ceed;
  return ceed->engine->side == CEED_MEM_DEVICE || ceed->options.is_compiling || ceed->options.checks_outputs ||
         !qfunction->call || !num_points || num_points > MAX_UNTHREADED_POINTS ||
         qfunction->inputs.count > CEED_FIELD_MAX || qfunction->outputs.count > CEED_FIELD_MAX;
}

static int CallOnce(CeedQFunction qfunction, CeedInt num_points, CeedVector *u, CeedVector *v, void *context) {
  const CeedScalar *in[CEED_FIELD_MAX];
  CeedScalar *out[CEED_FIELD_MAX];
  for (CeedInt i = 0; i < qfunction->inputs.count; i++)
    TRY(StorageAccess(&u[i]->values.storage, CEED_MEM_HOST, ACCESS_READ, &in[i]));
  for (CeedInt o = 0; o < qfunction->outputs.count; o++) {
    Storage *storage = VectorStorage(v[o], ACCESS_UPDATE);
    if (!StorageHasData(storage)) TRY(EngineZero(storage->engine, storage));
    TRY(StorageAccess(storage, CEED_MEM_HOST, ACCESS_UPDATE, &out[o]));
  }
  const int status = qfunction->call(context, num_points, in, out);
  return status
             ? FAIL(status, "QFunction '%s' returned %d", qfunction->kernel_name ? qfunction->kernel_name : "", status)
             : 0;
}

int CeedQFunctionApply(CeedQFunction qfunction, CeedInt num_points, CeedVector *u, CeedVector *v) {
  REQUIRE_HANDLE(qfunction);
  TRY(CheckArguments(qfunction, num_points, u, v));
  qfunction->is_immutable = true;
  Arguments arguments = {0};
  TRY(QFunctionAcquireContext(qfunction->object.ceed, qfunction, &arguments));
  const int status = NeedsEngine(qfunction, num_points) ? RunAsJob(qfunction, num_points, u, v, &arguments)
                                                        : CallOnce(qfunction, num_points, u, v, arguments.context);
  return QFunctionReleaseContext(qfunction, &arguments, status);
}
