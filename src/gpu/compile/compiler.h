// Runs NVRTC or hiprtc.
#pragma once

#include "gpu/device.h"
#include "gpu/vendor/vendor.h"
#include "jit/file.h"
#include "jit/unit.h"

// Clear the unit even after a failure.
int BuildDeviceUnit(const Vendor *vendor, const KernelSource *source, const JitSettings *jit, Unit *unit);
// Names the code that Compile would give: the unit, the options, and the very build of the compiler.
Digest CompilationKey(const Vendor *vendor, const Target *target, const Unit *unit);
// `subject` names what is compiled, for an error.
int Compile(const Vendor *vendor, const Target *target, const Unit *unit, const char *subject, Bytes *code);
