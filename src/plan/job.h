// A plan together with the program that runs it: the one way in which the interface starts work on elements.
#pragma once

#include "plan/engine.h"

// Starts as zeros; lower into `plan`, then run any number of times. A job must not move once it has run.
typedef struct {
  Plan plan;
  Engine *engine;
  void *program;
} Job;

// Prepares the program on first use, and again after a failure to do so. `jit` may be NULL if the plan has no function.
int JobRun(Job *job, Engine *engine, const JitSettings *jit, const Arguments *arguments);
// After this the plan may be changed, and the next run prepares it again.
void JobReleaseProgram(Job *job);
// Returns the job to zeros.
void JobClear(Job *job);

// Sets every scalar of the storage to 0, on the engine's side.
int EngineZero(Engine *engine, Storage *storage);
