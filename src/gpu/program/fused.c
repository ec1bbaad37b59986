// Binds a kernel's arrays to storage, and launches it.
#include "gpu/program/fused.h"

#include <stdlib.h>

#include "base/integers.h"
#include "base/memory.h"
#include "gpu/lists/reordering.h"
#include "gpu/lists/zeroing.h"
#include "gpu/program/bound.h"
#include "gpu/program/build.h"

enum { GLOBAL_SCRATCH_BYTES = 256 << 20, GLOBAL_BLOCKS_PER_MULTIPROCESSOR = 4 };

typedef struct {
  SheafLaunch launch;
  SheafBinding bindings[];
} Parameters;

typedef struct {
  CeedScalar *data;
  bool is_fresh;  // holds nothing yet, so that its first writer must overwrite
} OutputState;

struct Fused {
  const Plan *plan;
  Schedule schedule;
  bool has_families, has_joint_probes;
  char *source;
  Kernel kernel;
  Zeroing zeroing;
  unsigned num_blocks;
  int num_bindings;
  Bound *bound;
  OutputState *outputs;
  void *elements;  // if they are reordered
  size_t parameter_bytes;
  Parameters *parameters;
  void *device_parameters;  // if they are too large to pass
  Kernel courier;           // which takes them there
};

static int SizeGrid(Device *device, const Draft *draft, Fused *fused) {
  const Schedule *schedule = &draft->schedule;
  fused->num_blocks = (fused->plan->num_elem - 1) / schedule->slots + 1;
  if (!schedule->is_in_global_memory) return 0;
  const size_t bytes = draft->scratch_size * sizeof(CeedScalar);
  const unsigned resident = device->facts.num_multiprocessors * GLOBAL_BLOCKS_PER_MULTIPROCESSOR;
  if (fused->num_blocks > resident) fused->num_blocks = resident;
  if (fused->num_blocks * bytes > GLOBAL_SCRATCH_BYTES) fused->num_blocks = GLOBAL_SCRATCH_BYTES / bytes + 1;
  void *scratch;
  TRY(DeviceAllocate(device, fused->num_blocks * bytes, &scratch));
  fused->parameters->launch.scratch = scratch;
  return 0;
}

static int OpenBindings(Device *device, const Draft *draft, Fused *fused) {
  fused->parameter_bytes = DivideUp(ParameterBytes(draft), sizeof(SheafParcel)) * sizeof(SheafParcel);
  fused->parameters = AllocateZeroed(1, fused->parameter_bytes);
  if (!fused->parameters) return CEED_ERROR_MAJOR;
  fused->parameters->launch.num_elem = fused->plan->num_elem;
  TRY(NEW(fused->plan->out.num_operands, &fused->outputs));
  TRY(NEW(draft->num_bindings, &fused->bound));
  fused->num_bindings = draft->num_bindings;
  for (int b = 0; b < fused->num_bindings; b++)
    TRY(BindRestriction(&draft->bindings[b], &fused->parameters->bindings[b]));
  if (PassesParametersInMemory(draft)) {
    TRY(DeviceAllocate(device, fused->parameter_bytes, &fused->device_parameters));
    TRY(DeviceCompile(device, &(KernelSource){.text = "#include <sheaf/courier.h>", .entry = "SheafDeliver"},
                      &fused->courier));
  }
  return 0;
}

// Starts to compile the plan's kernel, and beside it those that make its lists.
static int Start(Device *device, const Plan *plan, const Restriction **guide, Draft *draft) {
  TRY(ChooseReordering(device, plan, guide));
  TRY(StartKernel(device, plan, *guide, draft));
  for (int b = 0; b < draft->num_bindings; b++) BoundForesee(device, &draft->bindings[b]);
  if (draft->is_paced) PacingForesee(device);
  return 0;
}

// The host's work that grows with the mesh is done while they compile.
static int Build(Device *device, Draft *draft, Fused *fused) {
  const Restriction *guide;
  TRY(Start(device, fused->plan, &guide, draft));
  TRY(OpenBindings(device, draft, fused));
  if (guide) TRY(UploadReordering(device, guide, &fused->elements));
  fused->parameters->launch.elements = fused->elements;
  TRY(FinishKernel(device, draft, &fused->kernel, &fused->zeroing.kernel));
  for (int b = 0; b < fused->num_bindings; b++)
    TRY(BoundCreate(device, draft, b, fused->bound, &fused->parameters->bindings[b]));
  if (draft->is_paced && !fused->device_parameters)
    TRY(ZeroingSetPace(device, fused->plan, &fused->kernel, draft->schedule.slots, draft->schedule.threads,
                       &fused->zeroing));
  return SizeGrid(device, draft, fused);
}

void FusedForesee(Device *device, const Plan *plan) {
  const Restriction *guide;
  Draft draft = {0};
  Start(device, plan, &guide, &draft);
  DraftClear(&draft);
}

int FusedCreate(Device *device, const Plan *plan, Fused **fused) {
  TRY(NEW(1, fused));
  (*fused)->plan = plan;
  Draft draft = {0};
  const int status = Build(device, &draft, *fused);
  (*fused)->schedule = draft.schedule;
  (*fused)->has_families = draft.has_families;
  (*fused)->has_joint_probes = draft.has_joint_probes;
  (*fused)->source = draft.source.data;
  draft.source.data = NULL;
  DraftClear(&draft);
  return status;
}

// How many of the vector's leading entries the first of its writers can overwrite. Zeros are needed for the rest.
static CeedSize CountCovered(const Fused *fused, int operand) {
  for (const Bound *bound = fused->bound; bound < fused->bound + fused->num_bindings; bound++) {
    const Binding *binding = &bound->binding;
    if (binding->use <= USE_READ || binding->operand != operand) continue;
    const Restriction *restriction = binding->restriction;
    bool is_onto;
    if (binding->use == USE_STORE && StridesAreDistinct(restriction, &is_onto) && is_onto)
      return (CeedSize)restriction->num_elem * restriction->elem_size * restriction->num_comp;
    return bound->sum.covered;
  }
  return 0;
}

static int OpenOutput(Device *device, Fused *fused, int operand, const Output *output, bool *follows_zeroing) {
  OutputState *written = &fused->outputs[operand];
  written->is_fresh = output->is_overwritten;
  TRY(StorageAccess(output->storage, CEED_MEM_DEVICE, written->is_fresh ? ACCESS_OVERWRITE : ACCESS_UPDATE,
                    &written->data));
  if (!written->is_fresh || fused->plan->goal == GOAL_MATRICES) return 0;
  const CeedSize covered = CountCovered(fused, operand);
  const CeedSize count = (CeedSize)(output->storage->bytes / sizeof(CeedScalar)) - covered;
  if (!count) return 0;
  *follows_zeroing = fused->zeroing.kernel.handle && !fused->device_parameters;
  return ZeroingRun(device, &fused->zeroing, written->data + covered, count, &fused->parameters->launch);
}

// By way of launches, which unlike copies from the host need no wait, and which a graph can capture.
static int DeliverParameters(Device *device, const Fused *fused) {
  for (size_t done = 0; done < fused->parameter_bytes; done += sizeof(SheafParcel)) {
    char *address = (char *)fused->device_parameters + done;
    TRY(DeviceLaunch(device, &fused->courier, 1, SHEAF_PARCEL_WORDS,
                     (void *[]){&address, (char *)fused->parameters + done}));
  }
  return 0;
}

int FusedRun(Device *device, Fused *fused, const Arguments *arguments) {
  Parameters *parameters = fused->parameters;
  parameters->launch.context = arguments->context;
  parameters->launch.pace = NULL;
  bool follows_zeroing = false;
  for (int p = 0; p < fused->num_bindings; p++) {
    const Binding *binding = &fused->bound[p].binding;
    if (binding->use == USE_READ)
      TRY(StorageAccess(arguments->inputs[binding->operand], CEED_MEM_DEVICE, ACCESS_READ,
                        &parameters->bindings[p].data));
  }
  for (int operand = 0; operand < fused->plan->out.num_operands; operand++)
    TRY(OpenOutput(device, fused, operand, &arguments->outputs[operand], &follows_zeroing));
  for (int p = 0; p < fused->num_bindings; p++) {
    const Binding *binding = &fused->bound[p].binding;
    if (binding->use <= USE_READ) continue;
    SheafBinding *array = &parameters->bindings[p];
    array->data = fused->outputs[binding->operand].data;
    array->is_overwritten = fused->outputs[binding->operand].is_fresh;
    array->staged = OrderedSumLists(&fused->bound[p].sum, array->is_overwritten)->staged;
    if (binding->use == USE_ATOMIC || array->staged)
      array->has_fast_atomics = DeviceHasFastAtomics(device, arguments->outputs[binding->operand].storage);
  }

  void *argument = parameters;
  if (fused->device_parameters) {
    TRY(DeliverParameters(device, fused));
    argument = &fused->device_parameters;
  }
  TRY((follows_zeroing ? DeviceLaunchEarly : DeviceLaunch)(device, &fused->kernel, fused->num_blocks,
                                                           fused->schedule.threads, &argument));

  for (Bound *bound = fused->bound; bound < fused->bound + fused->num_bindings; bound++) {
    if (bound->binding.use != USE_ORDERED) continue;
    OutputState *written = &fused->outputs[bound->binding.operand];
    TRY(OrderedSumRun(device, &bound->sum, written->data, written->is_fresh));
    written->is_fresh = false;
  }
  return 0;
}

void FusedDescribe(const Fused *fused, Detail detail, Text *text) {
  if (detail == DETAIL_SOURCE) {
    TextAppend(text, "%s", fused->source);
    return;
  }
  int uses[USE_MATRICES + 1] = {0};
  bool has_patterns = false, is_merged = false, has_direct = false;
  for (const Bound *bound = fused->bound; bound < fused->bound + fused->num_bindings; bound++) {
    uses[bound->binding.use]++;
    has_patterns |= bound->binding.has_patterns, is_merged |= bound->binding.num_mergers > 0;
    has_direct |= bound->sum.lists->staged != NULL;
  }
  SchedulePrint(&fused->schedule, text);
  if (fused->has_families) TextAppend(text, ", a tile for each stage");
  if (fused->has_joint_probes) TextAppend(text, ", components probed together");
  TextAppend(text, ", %d registers", fused->kernel.num_registers);
  if (fused->kernel.local_bytes) TextAppend(text, " and %d bytes of local memory", fused->kernel.local_bytes);
  if (has_patterns) TextAppend(text, ", offsets by pattern");
  if (is_merged) TextAppend(text, ", sums within the block");
  TextAppend(text, uses[USE_ORDERED] ? ", ordered sums" : uses[USE_ATOMIC] ? ", atomic sums" : ", direct stores");
  if (has_direct) TextAppend(text, " of what is shared");
  if (fused->zeroing.kernel.handle && (uses[USE_ATOMIC] || has_direct))
    TextAppend(text, fused->zeroing.pace ? ", paced zeroing" : ", overlapped zeroing");
}

void FusedDestroy(Device *device, Fused *fused) {
  if (!fused) return;
  for (int b = 0; b < fused->num_bindings; b++) BoundClear(device, &fused->bound[b]);
  ZeroingClear(device, &fused->zeroing);
  if (fused->parameters) DeviceFree(device, fused->parameters->launch.scratch);
  DeviceFree(device, fused->elements);
  DeviceFree(device, fused->device_parameters);
  free(fused->parameters);
  free(fused->source);
  free(fused->outputs);
  free(fused->bound);
  free(fused);
}
