// Runs the tracer at every point of a problem, and sums its verdicts over each element.
#include <stdlib.h>

#include "base/status.h"
#include "compress/study.h"
#include "jit/host.h"

static int RunTracer(const Study *study, Problem problem, Arguments arguments, bool converts_implicitly,
                     double *verdict) {
  Engine *engine = study->engine;
  Trace trace = study->probe.fields;
  Function function = study->function;
  trace.converts_implicitly = converts_implicitly, function.trace = &trace;
  Term terms[MAX_TERMS];
  int count = 0;
  for (int t = 0; t < problem.num_inputs; t++)
    if (!problem.inputs[t].is_active) terms[count++] = problem.inputs[t];
  const Term output = SummedOutput(study, problem.num_elem);
  problem.function = &function, problem.inputs = terms, problem.num_inputs = count;
  problem.outputs = &output, problem.num_outputs = 1;

  Job job = {0};
  Storage sums = StorageMake(engine, problem.num_elem * sizeof(CeedScalar));
  VectorTask task = {VECTOR_NORM_MAX, problem.num_elem, 1, .result = verdict};
  arguments.outputs = &(Output){&sums, true};
  int status = LowerApply(&problem, &job.plan);
  if (!status) status = JobRun(&job, engine, &arguments);
  if (!status) status = StorageAccess(&sums, engine->side, ACCESS_READ, &task.x);
  if (!status) status = engine->methods->compute(engine, &task);
  JobClear(&job);
  StorageClear(&sums);
  return status;
}

int ProveLinear(const Study *study, const Problem *problem, Storage *const *inputs, Storage *context) {
  Arguments arguments = {inputs, .context_bytes = context->bytes};
  TRY(StorageAccess(context, study->engine->side, ACCESS_UPDATE, &arguments.context));
  double verdict;
  const int status = RunTracer(study, *problem, arguments, false, &verdict);
  if (status && status != CEED_ERROR_BACKEND) return status;
  if (status) {
    Text first = {0};
    AppendGist(FailureMessage(), &first);
    const bool has_failed = RunTracer(study, *problem, arguments, true, &verdict);
    if (has_failed) RecordFailure("the QFunction cannot be traced: %s", first.data ? first.data : "");
    free(first.data);
    if (has_failed) return status;
  }
  return verdict == 0 ? 0 : FAIL(CEED_ERROR_UNSUPPORTED, "the QFunction %s", VerdictReason(verdict));
}
