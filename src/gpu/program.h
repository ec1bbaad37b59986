// Runs plans on a device. These are the engine's methods, called with the device entered.
#pragma once

#include "gpu/device.h"

typedef struct GpuProgram GpuProgram;

int GpuProgramCreate(Device *device, const Plan *plan, GpuProgram **program);
int GpuProgramRun(Device *device, GpuProgram *program, const Arguments *arguments);
bool GpuProgramIsFused(const GpuProgram *program);
void GpuProgramDescribe(const GpuProgram *program, Detail detail, Text *text);
void GpuProgramDestroy(Device *device, GpuProgram *program);
