// Runs plans on a device. These are the engine's methods, called with the device entered.
#pragma once

#include "gpu/device.h"

typedef struct GpuProgram GpuProgram;

int GpuProgramCreate(Device *device, const Plan *plan, GpuProgram **program);
// Starts to compile what GpuProgramCreate would, and leaves any failure for that to report.
void GpuProgramForesee(Device *device, const Plan *plan);
int GpuProgramRun(Device *device, GpuProgram *program, const Arguments *arguments);
void GpuProgramDescribe(const GpuProgram *program, Detail detail, Text *text);
void GpuProgramDestroy(Device *device, GpuProgram *program);
