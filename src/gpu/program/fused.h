// A plan as one kernel, followed on the deterministic policy by an ordered sum for each scatter that needs one.
#pragma once

#include "gpu/device.h"

typedef struct Fused Fused;

// With no function, an apply copies each input field to the output field of the same number.
// After a failure, too, *fused must be destroyed.
int FusedCreate(Device *device, const Plan *plan, Fused **fused);
// Starts to compile its kernel.
void FusedForesee(Device *device, const Plan *plan);
int FusedRun(Device *device, Fused *fused, const Arguments *arguments);
void FusedDescribe(const Fused *fused, Detail detail, Text *text);
void FusedDestroy(Device *device, Fused *fused);  // ignores NULL
