// Finds a schedule that fits the device, and compiles its kernel.
#pragma once

#include "gpu/program/draft.h"

// Leaves the whole text in draft->source, for people to read. After a failure, too, the draft must be cleared.
int BuildKernel(Device *device, const Plan *plan, Draft *draft, Kernel *kernel);

// The size of sheaf::Parameters. Where a kernel cannot take that much, it takes their address on the device.
size_t ParameterBytes(const Draft *draft);
bool PassesParametersInMemory(const Draft *draft);
