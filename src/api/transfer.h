// A transfer is a job with one input field, one output field and no function: a restriction or a basis applied alone.
#pragma once

#include "api/object.h"
#include "plan/job.h"
#include "plan/lower.h"

// E-vectors, and the vectors that a basis takes and gives, have one set of layouts on the CPU and another on a GPU.
static inline bool HasDeviceLayouts(Ceed ceed) { return EngineOf(ceed)->side == CEED_MEM_DEVICE; }

static inline Term PlainTerm(Restriction restriction) {
  return (Term){.mode = CEED_EVAL_NONE, .size = restriction.num_comp, .restriction = restriction};
}

// `places` is NULL unless the transfer is at points.
int TransferLower(Job *job, CeedInt num_points, const Restriction *places, Term from, Term to);

typedef struct {
  CeedVector input, places;  // NULL if the job has none
  CeedVector output;
  CeedSize num_overwritten;  // leading entries of the output; the job adds to the rest, so 0 is a plain addition
} TransferVectors;

// The caller has checked the lengths.
int TransferRun(Ceed ceed, Job *job, TransferVectors vectors);
