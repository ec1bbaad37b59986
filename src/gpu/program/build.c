// Drafts a kernel until its schedule fits, and writes the entry point that follows the user's file.
#include "gpu/program/build.h"

#include <stdlib.h>

#include "base/status.h"
#include "gpu/kernels/parameters.h"

enum { MOST_PARAMETER_BYTES = 4000, MOST_SCRATCH_SCALARS = 1 << 28 };

size_t ParameterBytes(const Draft *draft) {
  return sizeof(SheafLaunch) + (draft->num_bindings + !draft->num_bindings) * sizeof(SheafBinding);
}

bool PassesParametersInMemory(const Draft *draft) { return ParameterBytes(draft) > MOST_PARAMETER_BYTES; }

static bool HasSource(const Plan *plan) { return plan->has_function && !plan->function.linear; }

static void AppendEntry(const Draft *draft, Text *text) {
  const Schedule *schedule = &draft->schedule;
  const bool is_indirect = PassesParametersInMemory(draft);
  TextAppend(text, "struct SheafFunction {\n");
  if (HasSource(draft->plan))
    TextAppend(text,
               "  static SHEAF_INLINE void Call(void *sheaf_context, CeedScalar *const *sheaf_in, CeedScalar *const "
               "*sheaf_out) {\n"
               "    ::%s(sheaf_context, 1, sheaf_in, sheaf_out);\n  }\n",
               draft->plan->function.name);
  TextAppend(text,
             "};\nextern \"C\" __global__ void SHEAF_BOUNDS(%d, %d) SheafPlan(const sheaf::Parameters %ssheaf_p) {\n"
             "  sheaf::RunBatches<SheafFunction, %td>(%ssheaf_p);\n}\n",
             schedule->threads, schedule->min_blocks, is_indirect ? "*" : "",
             schedule->is_in_global_memory ? draft->scratch_size : 0, is_indirect ? "*" : "");
}

// With no `kernel`, this only starts the compilation.
static int Compile(Device *device, const Draft *draft, Kernel *kernel) {
  const Plan *plan = draft->plan;
  Text entry = {0};
  AppendEntry(draft, &entry);
  const KernelSource source = {
      .preamble = draft->source.data,
      .text = entry.data,
      .entry = "SheafPlan",
      .function = HasSource(plan) ? &plan->function : NULL,
      .shared_bytes = draft->schedule.is_in_global_memory ? 0 : (int)(draft->scratch_size * sizeof(CeedScalar))};
  int status = entry.status;
  if (!status && kernel) status = DeviceCompile(device, &source, kernel);
  if (!status && !kernel) DeviceCompileAhead(device, &source);
  free(entry.data);
  return status;
}

static int DraftToFit(Device *device, const Plan *plan, Schedule schedule, Draft *draft) {
  do {
    DraftClear(draft);
    TRY(DraftKernel(plan, &schedule, device, draft));
  } while (ScheduleFit(&schedule, plan, &device->facts, draft->scratch_size * sizeof(CeedScalar)));
  if (draft->scratch_size <= MOST_SCRATCH_SCALARS) return 0;
  return FAIL(CEED_ERROR_UNSUPPORTED, "One element needs %td scalars of scratch; the limit on a GPU is %d",
              draft->scratch_size, MOST_SCRATCH_SCALARS);
}

int StartKernel(Device *device, const Plan *plan, bool is_reordered, Draft *draft) {
  Schedule schedule = ScheduleChoose(plan, &device->facts);
  schedule.is_reordered = is_reordered;
  TRY(DraftToFit(device, plan, schedule, draft));
  return Compile(device, draft, NULL);
}

int FinishKernel(Device *device, Draft *draft, Kernel *kernel, Kernel *zeroing) {
  TRY(Compile(device, draft, kernel));
  for (Schedule schedule = draft->schedule; ScheduleRelax(&schedule, draft->plan, &device->facts, kernel);
       schedule = draft->schedule) {
    schedule.is_reordered = draft->schedule.is_reordered;
    TRY(DraftToFit(device, draft->plan, schedule, draft));
    TRY(Compile(device, draft, kernel));
  }
  if (draft->has_zeroing) TRY(DeviceFindSibling(device, kernel, "SheafZero", zeroing));
  TextAppend(&draft->source, "// The QFunction's file is included here.\n");
  AppendEntry(draft, &draft->source);
  return draft->source.status;
}
