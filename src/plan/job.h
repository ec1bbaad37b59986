// A plan together with the program that runs it: the one way in which the interface starts work on elements.
#pragma once

#include "plan/engine.h"

// Starts as zeros; lower into `plan`, then run any number of times. A job must not move once it has run.
typedef struct {
  Plan plan;
  Engine *engine;
  void *program;
} Job;

// Makes the program, unless the job has one. The plan must have elements.
int JobPrepare(Job *job, Engine *engine);
// Prepares on first use, and again after a failure to do so.
int JobRun(Job *job, Engine *engine, const Arguments *arguments);
// After this the plan may be changed, and the next run prepares it again.
void JobReleaseProgram(Job *job);
// For a job that is prepared.
void JobDescribe(const Job *job, Detail detail, Text *text);
// Returns the job to zeros.
void JobClear(Job *job);

// Sets every scalar of the storage to 0, on the engine's side.
int EngineZero(Engine *engine, Storage *storage);
// The same for scalars `first` up to `end`. The others are kept if `access` keeps them.
int EngineZeroRange(Engine *engine, Storage *storage, Access access, CeedSize first, CeedSize end);
