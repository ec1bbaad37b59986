// Prepares and runs one job of a plain operator, and times it if SHEAF_REPORT asks for that.
#include "api/library.h"
#include "api/operator/operator.h"
#include "base/clock.h"

// The job is prepared, or has no elements.
static int Run(CeedOperator op, KeptJob *kept, const Output *outputs) {
  Ceed ceed = op->object.ceed;
  const bool calls_function = !kept->reads_jacobian || kept->job.plan.goal == GOAL_JACOBIAN;
  Arguments arguments = {.inputs = op->inputs, .outputs = outputs};
  if (calls_function) TRY(QFunctionAcquireContext(ceed, op->qfunction, &arguments));
  const int status = JobRun(&kept->job, EngineOf(ceed), &arguments);
  return calls_function ? QFunctionReleaseContext(op->qfunction, &arguments, status) : status;
}

static int Wait(Ceed ceed) {
  Engine *engine = EngineOf(ceed);
  if (engine->methods->wait) TRY(engine->methods->wait(engine));
  return 0;
}

static int RunMeasured(CeedOperator op, KeptJob *kept, const Output *outputs) {
  Ceed ceed = op->object.ceed;
  Tally tally = kept->preparation;
  kept->preparation = (Tally){0};
  TRY(Wait(ceed));
  const double compiled_before = EngineOf(ceed)->compile_seconds, start = Seconds();
  TRY(Run(op, kept, outputs));
  TRY(Wait(ceed));
  const double compile_seconds = EngineOf(ceed)->compile_seconds - compiled_before;
  tally.compile_seconds += compile_seconds;
  tally.seconds = Seconds() - start - compile_seconds;
  TallyRun(op, kept, outputs, tally);
  return 0;
}

int PrepareKeptJob(CeedOperator op, KeptJob *kept) {
  if (!op->num_elem || kept->job.program) return 0;
  Ceed ceed = op->object.ceed;
  const double compiled_before = EngineOf(ceed)->compile_seconds;
  TRY(JobPrepare(&kept->job, EngineOf(ceed)));
  kept->preparation.num_compilations++;
  kept->preparation.compile_seconds += EngineOf(ceed)->compile_seconds - compiled_before;
  return 0;
}

int ReserveStorage(Ceed ceed, Storage *storage) {
  if (storage) TRY(StorageReserve(storage, EngineOf(ceed)->side));
  return 0;
}

int PrepareAhead(CeedOperator op, KeptJob *kept, const Output *outputs) {
  const Plan *plan = &kept->job.plan;
  for (int i = 0; i < plan->in.num_operands; i++) TRY(ReserveStorage(op->object.ceed, op->inputs[i]));
  for (int o = 0; o < plan->out.num_operands; o++) TRY(ReserveStorage(op->object.ceed, outputs[o].storage));
  return PrepareKeptJob(op, kept);
}

int RunKeptJob(CeedOperator op, KeptJob *kept, const Output *outputs) {
  TRY(PrepareKeptJob(op, kept));
  return op->object.ceed->is_measured ? RunMeasured(op, kept, outputs) : Run(op, kept, outputs);
}
