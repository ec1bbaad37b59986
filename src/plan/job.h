// A plan together with the program that runs it: the one way in which the interface starts work on elements.
#pragma once

#include "plan/engine.h"

// What may differ between the calls that one slot of a cache serves.
typedef struct {
  CeedSize variant;    // whatever the owner varies, such as a number of elements
  const void *kernel;  // the function's `cuda_kernel`
} JobKey;

// Lower into `plan`, then run any number of times.
typedef struct {
  JobKey key;
  Plan plan;
  Storage indices[2];  // index arrays that were made for this plan alone
  CeedSize length;     // assembly: what the result needs
  Engine *engine;
  void *program;
  int num_preparations;  // these two grow until the owner takes them for its report
  double prepare_seconds;
} Job;

// The jobs that an object keeps between calls, in slots of its own numbering. It starts as zeros.
//
// A job is stale once its slot is asked for with another key. Whatever else a plan depends on, the owner clears the
// cache before changing it.
typedef struct {
  int num_slots;
  Job **slots;
} JobCache;

// Gives the job in a slot. One that is new, or was stale, has no plan yet.
int JobCacheFind(JobCache *cache, int slot, JobKey key, Job **job);
void JobCacheClear(JobCache *cache);

static inline bool JobHasPlan(const Job *job) { return job->plan.in.fields; }
// Makes the program, unless the job has one. The plan must have elements.
int JobPrepare(Job *job, Engine *engine);
// For an engine that foresees: starts on the program, unless the job has one. A NULL job must follow the last.
void JobForesee(Job *job, Engine *engine);
// Prepares on first use, and again after a failure to do so.
int JobRun(Job *job, Engine *engine, const Arguments *arguments);
// After this the plan may be changed, and the next run prepares it again.
void JobReleaseProgram(Job *job);
// For a job that is prepared.
void JobDescribe(const Job *job, Detail detail, Text *text);
// Leaves the job with its key alone.
void JobClear(Job *job);

// Sets every scalar of the storage to 0, on the engine's side.
int EngineZero(Engine *engine, Storage *storage);
// The same for scalars `first` up to `end`. The others are kept if `access` keeps them.
int EngineZeroRange(Engine *engine, Storage *storage, Access access, CeedSize first, CeedSize end);
