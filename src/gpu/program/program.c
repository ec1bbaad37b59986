// Every plan is fused, unless its function comes as a compiled kernel.
#include "gpu/program.h"

#include <stdlib.h>

#include "base/memory.h"
#include "gpu/program/fused.h"
#include "gpu/program/split.h"

struct GpuProgram {
  Fused *fused;
  Split *split;
};

int GpuProgramCreate(Device *device, const Plan *plan, const JitSettings *jit, GpuProgram **program) {
  TRY(NEW(1, program));
  if (plan->has_function && plan->function.cuda_kernel && device->facts.runs_cuda_kernels)
    return SplitCreate(device, plan, &(*program)->split);
  return FusedCreate(device, plan, jit, &(*program)->fused);
}

int GpuProgramRun(Device *device, GpuProgram *program, const Arguments *arguments) {
  return program->split ? SplitRun(device, program->split, arguments) : FusedRun(device, program->fused, arguments);
}

void GpuProgramDescribe(const GpuProgram *program, Detail detail, Text *text) {
  if (program->split) {
    SplitDescribe(program->split, detail, text);
  } else {
    FusedDescribe(program->fused, detail, text);
  }
}

void GpuProgramDestroy(Device *device, GpuProgram *program) {
  SplitDestroy(device, program->split);
  FusedDestroy(device, program->fused);
  free(program);
}
