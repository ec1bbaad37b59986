// Proves a QFunction linear in its active inputs, by compiling its source around the class of tracer/scalar.h.
//
// Where a Function has a Trace, engines run the proof in its place. Its inputs are the passive fields alone, in order,
// and its one output, of size 1, stands for a Verdict. One other than VERDICT_LINEAR may spread to other points of the
// same call. Preparing fails, with the reason, if the source cannot be traced. The proof is blind to the context being
// written, so give it a copy, and compare that afterwards.
#pragma once

#include "jit/tracer/verdict.h"
#include "plan/plan.h"

// The fields of the function that is traced.
typedef struct Trace {
  int num_inputs, num_outputs;
  const CeedInt *sizes;   // of the inputs, then the outputs
  const bool *is_active;  // of the inputs
  // No class compiles both `condition ? x : 0` and `int k = x`. Try without this first, and then with it.
  bool converts_implicitly;
} Trace;

// Completes "The QFunction ...", from the largest of the elements' sums.
const char *VerdictReason(double largest_sum);

// Whether an aligned word of these bytes points into the process's memory, where a change would go unseen.
bool MayHoldAddress(const void *bytes, size_t size);
