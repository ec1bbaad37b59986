// A plan is one fused kernel, unless it has many blocks to assemble or its function comes as a compiled kernel.
#include "gpu/program.h"

#include <stdlib.h>

#include "base/memory.h"
#include "gpu/program/fused.h"
#include "gpu/program/split.h"

// The time to compile a kernel grows faster than its length, and each block adds a copy of the function.
enum { BLOCKS_PER_KERNEL = 4 };

typedef struct {
  Plan plan;  // with some of the blocks
  Fused *fused;
} Slice;

struct GpuProgram {
  int num_slices;
  Slice *slices;
  Split *split;
};

static bool IsSplit(const Device *device, const Plan *plan) {
  return plan->has_function && plan->function.cuda_kernel && device->facts.runs_cuda_kernels;
}

void GpuProgramForesee(Device *device, const Plan *plan) {
  if (!IsSplit(device, plan) && plan->num_blocks <= BLOCKS_PER_KERNEL) FusedForesee(device, plan);
}

int GpuProgramCreate(Device *device, const Plan *plan, GpuProgram **created) {
  TRY(NEW(1, created));
  GpuProgram *program = *created;
  if (IsSplit(device, plan)) return SplitCreate(device, plan, &program->split);
  TRY(NEW(plan->num_blocks / BLOCKS_PER_KERNEL + 1, &program->slices));
  for (int first = 0; !first || first < plan->num_blocks; first += BLOCKS_PER_KERNEL) {
    Slice *slice = &program->slices[program->num_slices++];
    slice->plan = *plan;
    if (plan->num_blocks > BLOCKS_PER_KERNEL) {
      slice->plan.blocks += first;
      slice->plan.num_blocks =
          plan->num_blocks - first < BLOCKS_PER_KERNEL ? plan->num_blocks - first : BLOCKS_PER_KERNEL;
    }
    TRY(FusedCreate(device, &slice->plan, &slice->fused));
  }
  return 0;
}

int GpuProgramRun(Device *device, GpuProgram *program, const Arguments *arguments) {
  if (program->split) return SplitRun(device, program->split, arguments);
  TRY(FusedRun(device, program->slices->fused, arguments));
  for (int p = 1; p < program->num_slices; p++) {
    Arguments adding = *arguments;
    adding.outputs = &(Output){.storage = arguments->outputs->storage};
    TRY(FusedRun(device, program->slices[p].fused, &adding));
  }
  return 0;
}

void GpuProgramDescribe(const GpuProgram *program, Detail detail, Text *text) {
  if (program->split) SplitDescribe(program->split, detail, text);
  if (detail == DETAIL_SCHEDULE && program->num_slices > 1)
    TextAppend(text, "%d kernels (too many blocks for one), the first with ", program->num_slices);
  for (int p = 0; p < program->num_slices && (!p || detail == DETAIL_SOURCE); p++)
    FusedDescribe(program->slices[p].fused, detail, text);
}

void GpuProgramDestroy(Device *device, GpuProgram *program) {
  SplitDestroy(device, program->split);
  for (int p = 0; p < program->num_slices; p++) FusedDestroy(device, program->slices[p].fused);
  free(program->slices);
  free(program);
}
