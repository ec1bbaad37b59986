// Prepares a plan on first use and runs it. Plans with no elements end here, so engines never see one.
#include "plan/job.h"

#include "base/status.h"

int EngineZero(Engine *engine, Storage *storage) {
  VectorTask task = {.operation = VECTOR_FILL, .count = (CeedSize)(storage->bytes / sizeof(CeedScalar)), .step = 1};
  storage->packing = (Packing){0};  // zeros are the same in any order
  TRY(StorageAccess(storage, engine->side, ACCESS_OVERWRITE, &task.w));
  return task.count ? engine->methods->compute(engine, &task) : 0;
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

int JobRun(Job *job, Engine *engine, const JitSettings *jit, const Arguments *arguments) {
  const Plan *plan = &job->plan;
  if (!plan->num_elem) return RunEmpty(plan, engine, arguments);
  if (!job->program) {
    job->engine = engine;
    const int status = engine->methods->prepare(engine, plan, jit ? jit : &(JitSettings){0}, &job->program);
    if (status) {
      JobReleaseProgram(job);
      return status;
    }
  }
  return engine->methods->run(engine, job->program, arguments);
}

void JobClear(Job *job) {
  JobReleaseProgram(job);
  PlanClear(&job->plan);
  *job = (Job){0};
}
