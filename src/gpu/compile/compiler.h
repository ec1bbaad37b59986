// Runs NVRTC or hiprtc.
#pragma once

#include "jit/file.h"
#include "jit/unit.h"

// Names the code that Compile would give: the unit, the options, and the very build of the compiler.
Digest CompilationKey(const Vendor *vendor, const Target *target, const Unit *unit);
// `subject` names what is compiled, for an error.
int Compile(const Vendor *vendor, const Target *target, const Unit *unit, const char *subject, Bytes *code);
