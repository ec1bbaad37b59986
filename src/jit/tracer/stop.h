// How a proof ends early. Once it has, the function's values are meaningless, and it must neither hang nor crash on
// them.
#pragma once

#include "fields.h"
#include "verdict.h"

#ifdef SHEAF_HOST
#include <fenv.h>
#include <setjmp.h>

// Out of reach of setjmp, the work can keep its values in registers.
#define SHEAF_TRACER_WORK __attribute__((noinline, flatten))

namespace sheaf_tracer {

static thread_local jmp_buf way_out;
static thread_local Verdict found;

[[noreturn]] __attribute__((cold, noinline)) static void Stop(Verdict verdict) {
  found = verdict;
  _longjmp(way_out, 1);
}

inline bool HasStopped() { return false; }
inline bool Guess() { return false; }

// Marks would set off the application's floating-point traps.
template <class Work>
Verdict Attempt(Work work) {
  fenv_t environment;
  feholdexcept(&environment);
  found = VERDICT_LINEAR;
  if (!_setjmp(way_out)) work();
  fesetenv(&environment);
  return found;
}

}  // namespace sheaf_tracer
#else
#define SHEAF_TRACER_WORK

namespace sheaf_tracer {

// A device's thread cannot leave. Its byte holds the first verdict, and above that a count of guesses.
enum { NUM_VERDICTS = 8 };
__device__ __forceinline__ unsigned char &State() {
  __shared__ unsigned char states[1024];
  return states[threadIdx.x];
}

SHEAF_TRACED bool HasStopped() { return State(); }

SHEAF_TRACED void Stop(Verdict verdict) {
  if (!HasStopped()) State() = verdict;
}

// Answers comparisons of meaningless values so that loops end: every run of five answers comes up.
SHEAF_TRACED bool Guess() { return 0x077CB531U >> (State() += NUM_VERDICTS) / NUM_VERDICTS % 32 & 1; }

template <class Work>
SHEAF_TRACED Verdict Attempt(Work work) {
  State() = 0;
  work();
  return Verdict(State() % NUM_VERDICTS);
}

}  // namespace sheaf_tracer
#endif
