// A plan's function, compiled from its source for this processor. The application's pointer stays the truth: the
// compiled code is used only while nothing suggests that the two differ.
#pragma once

#include "jit/host.h"

enum { SAMPLE_POINTS = 32 };

typedef struct {
  const Plan *plan;
  PointFunction call;        // what the engine is to call: the pointer, once there is a reason
  Text reason;               // why the compiled code is not used
  bool may_write_elsewhere;  // than to its outputs
  bool is_failure_an_error;

  // Made without optimisation. How far it is from the fast code measures the function's rounding.
  PointFunction plain;
  void *libraries[2];

  CeedInt num_sampled;  // points
  CeedScalar *values;   // the sample's inputs, and its outputs from each of the three functions
  CeedScalar **fields;
  size_t context_bytes;
  char *contexts;  // a copy for each of them, and the last that was searched for addresses
} Compiled;

// Fails for lack of memory, for a proof or probe that cannot be compiled, or if the settings make that an error. Most
// calls will have `usual_count` points. Clear it even after a failure.
int CompiledCreate(const Plan *plan, CeedSize usual_count, const JitSettings *jit, Memo *memo, Compiled *compiled);
void CompiledClear(Compiled *compiled);
// Appends a few words for a report.
void CompiledDescribe(const Compiled *compiled, Text *text);

static inline bool NeedsSample(const Compiled *compiled) { return compiled->plain && !compiled->reason.length; }

// Compares the compiled code with the pointer at SAMPLE_POINTS of the `count` points of `inputs`, from `first` on, and
// changes nothing of the application's. Probed inputs are not read. After a mismatch, the pointer is used for good.
void CompiledSample(Compiled *compiled, const Arguments *arguments, CeedScalar *const *inputs, CeedSize count,
                    CeedSize first);
// Fails if the pointer is used and the settings make that an error.
int CompiledStatus(const Compiled *compiled);

// For this folder's own files.
int CreateSample(Compiled *compiled);
// Makes the message of the last failure the reason.
void Decline(Compiled *compiled);
// Fails if a library has state, or reads some.
int Inspect(Bytes library);
