// A plan whose function is a compiled kernel: one kernel brings the inputs to the points, the user's kernel runs on
// them, and a third takes its outputs away.
#pragma once

#include "gpu/device.h"

typedef struct Split Split;

// After a failure, too, *split must be destroyed.
int SplitCreate(Device *device, const Plan *plan, Split **split);
int SplitRun(Device *device, Split *split, const Arguments *arguments);
void SplitDescribe(const Split *split, Detail detail, Text *text);
void SplitDestroy(Device *device, Split *split);  // ignores NULL
