// Runs a script on /cpu/self/ref, then again on another resource with the same random numbers.
#pragma once

#include "operators/fixture.h"

// Each vector that the script observes must hold the same values both times. Held objects are destroyed.
void ReplayOn(const char *resource, void (*script)(Ceed));
// The same on the resource under test, unless that is a GPU or a reference.
void ReplayOnSimd(void (*script)(Ceed));
void Observe(CeedVector vector);
// Applies an operator `count` times, to the same input, and observes the last result.
void ObserveApplies(CeedOperator op, CeedVector in, int count);

// Skips the test unless the resource under test selects the SIMD engine.
void RequireSimd(void);
Ceed OpenCeed(const char *resource);
