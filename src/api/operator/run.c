// Prepares and runs one job of a plain operator, and times it if SHEAF_REPORT asks for that.
#include "api/context.h"
#include "api/library.h"
#include "api/operator/operator.h"
#include "base/clock.h"

// The job is prepared.
static int Run(CeedOperator op, const Output *outputs) {
  Ceed ceed = op->object.ceed;
  Arguments arguments = {.inputs = op->inputs, .outputs = outputs};
  if (!op->job->plan.has_function) return JobRun(op->job, EngineOf(ceed), &arguments);
  Engine *engine = EngineOf(ceed);
  const Goal goal = op->job->plan.goal;
  Storage *context = op->qfunction->context ? &op->qfunction->context->contents.storage : NULL;
  const uint64_t context_version = context && engine->side == CEED_MEM_DEVICE ? StorageVersion(context) : 0;
  TRY(QFunctionAcquireContext(ceed, op->qfunction, &arguments));
  const Problem problem = ProblemOf(op, &op->job->plan.function);
  const int status = engine->methods->why_uncompressed && goal != GOAL_JACOBIAN && goal != GOAL_MATRICES
                         ? CompressionRun(&op->compression, &problem, op->job, &arguments,
                                          engine->side == CEED_MEM_DEVICE ? context : NULL, context_version)
                         : JobRun(op->job, engine, &arguments);
  return QFunctionReleaseContext(op->qfunction, &arguments, status);
}

static int Wait(Ceed ceed) {
  Engine *engine = EngineOf(ceed);
  if (engine->methods->wait) TRY(engine->methods->wait(engine));
  return 0;
}

static int RunMeasured(CeedOperator op, const Output *outputs) {
  Ceed ceed = op->object.ceed;
  Tally tally = {.num_compilations = op->job->num_preparations, .compile_seconds = op->job->prepare_seconds};
  op->job->num_preparations = 0, op->job->prepare_seconds = 0;
  TRY(Wait(ceed));
  const double compiled_before = EngineOf(ceed)->compile_seconds, start = Seconds();
  TRY(Run(op, outputs));
  TRY(Wait(ceed));
  const double compile_seconds = EngineOf(ceed)->compile_seconds - compiled_before;
  tally.compile_seconds += compile_seconds;
  tally.seconds = Seconds() - start - compile_seconds;
  TallyRun(op, outputs, tally);
  return 0;
}

int ReserveStorage(Ceed ceed, Storage *storage) {
  if (storage) TRY(StorageReserve(storage, EngineOf(ceed)->side));
  return 0;
}

int PrepareAhead(CeedOperator op, const Output *outputs) {
  const Plan *plan = &op->job->plan;
  for (int i = 0; i < plan->in.num_operands; i++) TRY(ReserveStorage(op->object.ceed, op->inputs[i]));
  for (int o = 0; o < plan->out.num_operands; o++) TRY(ReserveStorage(op->object.ceed, outputs[o].storage));
  return JobPrepare(op->job, EngineOf(op->object.ceed));
}

int RunJob(CeedOperator op, const Output *outputs) {
  TRY(JobPrepare(op->job, EngineOf(op->object.ceed)));
  return op->object.ceed->is_measured ? RunMeasured(op, outputs) : Run(op, outputs);
}
