// The engine's own SIMD kernels, compiled again at run time with their sizes as constants.
#pragma once

#include "cpu/program.h"

// Gives the steps of an apply such kernels, where they gain by it. Does without if they cannot be compiled.
void SpecialiseSteps(Program *program, const JitSettings *jit);
