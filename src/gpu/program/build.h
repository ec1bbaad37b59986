// Finds a schedule that fits the device, and compiles its kernel.
#pragma once

#include "gpu/program/draft.h"

// Drafts the kernel and starts to compile it. After a failure, too, the draft must be cleared.
int StartKernel(Device *device, const Plan *plan, bool is_reordered, Draft *draft);
// A kernel that is short of registers gets another draft, whose bindings differ only in their tables. Leaves the whole
// text in draft->source, for people to read.
int FinishKernel(Device *device, Draft *draft, Kernel *kernel, Kernel *zeroing);

// The size of sheaf::Parameters. Where a kernel cannot take that much, it takes their address on the device.
size_t ParameterBytes(const Draft *draft);
bool PassesParametersInMemory(const Draft *draft);
