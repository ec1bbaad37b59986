// Runs plans on a device.
#include "gpu/program.h"

#include "base/status.h"

int GpuProgramCreate(Device *device, const Plan *plan, const JitSettings *jit, GpuProgram **program) {
  (void)device, (void)plan, (void)jit, (void)program;
  return FAIL(CEED_ERROR_UNSUPPORTED, "Backend does not implement plans");
}

int GpuProgramRun(Device *device, GpuProgram *program, const Arguments *arguments) {
  (void)device, (void)program, (void)arguments;
  return FAIL(CEED_ERROR_UNSUPPORTED, "Backend does not implement plans");
}

void GpuProgramDestroy(Device *device, GpuProgram *program) { (void)device, (void)program; }
