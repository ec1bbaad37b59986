// Prepares a plan on first use and runs it. Plans with no elements end here, so engines never see one.
#include "plan/job.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"

int EngineZeroRange(Engine *engine, Storage *storage, Access access, CeedSize first, CeedSize end) {
  VectorTask task = {.operation = VECTOR_FILL, .count = end - first, .step = 1};
  TRY(StorageAccess(storage, engine->side, access, &task.w));
  if (!task.count) return 0;
  task.w += first;
  return engine->methods->compute(engine, &task);
}

int EngineZero(Engine *engine, Storage *storage) {
  StorageDiscard(storage);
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
  if (status) return JobReleaseProgram(job), status;
  job->num_preparations++;
  job->prepare_seconds += engine->compile_seconds - compiled_before;
  return 0;
}

void JobForesee(Job *job, Engine *engine) {
  if (job && (job->program || !job->plan.num_elem || PlanStages(&job->plan, engine->repertoire))) return;
  const double start = Seconds();
  engine->methods->foresee(engine, job ? &job->plan : NULL);
  engine->compile_seconds += Seconds() - start;
  if (job) job->prepare_seconds += Seconds() - start;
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
  for (int i = 0; i < 2; i++) StorageClear(&job->indices[i]);
  *job = (Job){.key = job->key};
}

int JobCacheFind(JobCache *cache, int slot, JobKey key, Job **job) {
  if (slot >= cache->num_slots) TRY(RESIZE(slot + 1, &cache->slots));
  while (slot >= cache->num_slots) cache->slots[cache->num_slots++] = NULL;
  if (!cache->slots[slot]) TRY(NEW(1, &cache->slots[slot]));
  *job = cache->slots[slot];
  if ((*job)->key.variant != key.variant || (*job)->key.kernel != key.kernel) JobClear(*job);
  (*job)->key = key;
  return 0;
}

void JobCacheClear(JobCache *cache) {
  for (int slot = 0; slot < cache->num_slots; slot++) {
    if (cache->slots[slot]) JobClear(cache->slots[slot]);
    free(cache->slots[slot]);
  }
  free(cache->slots);
  *cache = (JobCache){0};
}
