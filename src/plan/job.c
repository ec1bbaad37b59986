// Prepares a plan on first use and runs it. Plans with no elements end here, so engines never see one.
#include "plan/job.h"

#include "base/clock.h"
#include "base/status.h"

int EngineZeroRange(Engine *engine, Storage *storage, Access access, CeedSize first, CeedSize end) {
  VectorTask task = {.operation = VECTOR_FILL, .count = end - first, .step = 1};
  TRY(StorageAccess(storage, engine->side, access, &task.w));
  if (!task.count) return 0;
  task.w += first;
  return engine->methods->compute(engine, &task);
}

int EngineZero(Engine *engine, Storage *storage) {
  storage->packing = (Packing){0};  // zeros are the same in any order
  return EngineZeroRange(engine, storage, ACCESS_OVERWRITE, 0, (CeedSize)(storage->bytes / sizeof(CeedScalar)));
}

void JobReleaseProgram(Job *job) {
  if (job->program) job->engine->methods->release(job->engine, job->program);
  job->program = NULL;
}

static int RunEmpty(const Plan *plan, Engine *engine, const Arguments *arguments) {
  for (int operand = 0; operand < plan->out.num_operands; operand++) {
    const Output *output = &arguments->outputs[operand];
    if (output->is_overwritten && (plan->goal != GOAL_MATRICES || !StorageHasData(output->storage)))
      TRY(EngineZero(engine, output->storage));
  }
  return 0;
}

int JobPrepare(Job *job, Engine *engine) {
  if (job->program) return 0;
  job->engine = engine;
  TRY(PlanStages(&job->plan, engine->repertoire));
  const double compiled_before = engine->compile_seconds, start = Seconds();
  const int status = engine->methods->prepare(engine, &job->plan, engine->jit, &job->program);
  engine->compile_seconds = compiled_before + (Seconds() - start);  // covers any kernels compiled meanwhile
  if (status) JobReleaseProgram(job);
  return status;
}

int JobRun(Job *job, Engine *engine, const Arguments *arguments) {
  if (!job->plan.num_elem) return RunEmpty(&job->plan, engine, arguments);
  TRY(JobPrepare(job, engine));
  return engine->methods->run(engine, job->program, arguments);
}

void JobDescribe(const Job *job, Detail detail, Text *text) {
  if (job->engine->methods->describe) job->engine->methods->describe(job->engine, job->program, detail, text);
}

void JobClear(Job *job) {
  JobReleaseProgram(job);
  PlanClear(&job->plan);
  *job = (Job){0};
}
