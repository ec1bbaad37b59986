// Binds a kernel's arrays to storage, and launches it.
#include "gpu/program/fused.h"

#include <stdlib.h>

#include "base/integers.h"
#include "base/memory.h"
#include "gpu/kernels/parameters.h"
#include "gpu/program/build.h"
#include "gpu/program/ordered.h"
#include "gpu/program/reordering.h"
#include "plan/analysis.h"

enum { GLOBAL_SCRATCH_BYTES = 256 << 20, GLOBAL_BLOCKS_PER_MULTIPROCESSOR = 4 };

typedef struct {
  SheafLaunch launch;
  SheafBinding bindings[];
} Parameters;

typedef struct {
  Binding binding;
  void *table;
  OrderedSum sum;
} BindingState;

typedef struct {
  CeedScalar *data;
  bool is_fresh;  // holds nothing yet, so that its first writer must overwrite
} OutputState;

struct Fused {
  const Plan *plan;
  Schedule schedule;
  bool has_families;
  char *source;
  Kernel kernel, zeroing;  // the second may have no handle
  unsigned num_blocks;
  int num_bindings;
  BindingState *states;
  OutputState *outputs;
  void *elements;  // if they are reordered
  size_t parameter_bytes;
  Parameters *parameters;
  void *device_parameters;  // if they are too large to pass
  Kernel courier;           // which takes them there
};

// Fills in what stays the same from run to run, but for the table.
static int OpenBinding(Device *device, BindingState *state, SheafBinding *array) {
  const Binding *binding = &state->binding;
  array->first_entry = binding->first_entry;
  if (!binding->restriction) return 0;

  const bool is_ordered = binding->use == USE_ORDERED;
  const Restriction view = is_ordered ? OrderedLayout(binding->restriction) : *binding->restriction;
  array->node_stride = view.node_stride;
  array->comp_stride = view.comp_stride;
  array->elem_stride = view.elem_stride;
  Analysis analysis = {0};
  if (view.kind == RESTRICTION_POINTS) TRY(RestrictionAnalyse(&view, &analysis));
  array->is_consecutive = is_ordered || analysis.is_in_order;
  if (view.kind != RESTRICTION_STRIDED) TRY(StorageAccess(view.offsets, CEED_MEM_DEVICE, ACCESS_READ, &array->offsets));
  if (binding->restriction->elements)
    TRY(StorageAccess(binding->restriction->elements, CEED_MEM_DEVICE, ACCESS_READ, &array->elements));
  if (view.orientation != ORIENTATION_NONE)
    TRY(StorageAccess(view.orientations, CEED_MEM_DEVICE, ACCESS_READ, &array->orientations));
  if (is_ordered) {
    TRY(OrderedSumCreate(device, binding->restriction, &state->sum));
    array->data = state->sum.partial;
    array->is_overwritten = true;
  }
  return 0;
}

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
  TRY(NEW(draft->num_bindings, &fused->states));
  fused->num_bindings = draft->num_bindings;
  for (int p = 0; p < fused->num_bindings; p++) {
    fused->states[p].binding = draft->bindings[p];
    TRY(OpenBinding(device, &fused->states[p], &fused->parameters->bindings[p]));
  }
  if (PassesParametersInMemory(draft)) {
    TRY(DeviceAllocate(device, fused->parameter_bytes, &fused->device_parameters));
    TRY(DeviceCompile(device, &(KernelSource){.text = "#include <sheaf/courier.h>", .entry = "SheafDeliver"},
                      &fused->courier));
  }
  return 0;
}

// The work that grows with the mesh is done while the kernel compiles.
static int Build(Device *device, Draft *draft, Fused *fused) {
  const Restriction *guide;
  TRY(ChooseReordering(device, fused->plan, &guide));
  TRY(StartKernel(device, fused->plan, guide, draft));
  TRY(OpenBindings(device, draft, fused));
  if (guide) TRY(UploadReordering(device, guide, &fused->elements));
  fused->parameters->launch.elements = fused->elements;
  TRY(FinishKernel(device, draft, &fused->kernel, &fused->zeroing));
  for (int b = 0; b < fused->num_bindings; b++) {
    TRY(TableUpload(device, &draft->bindings[b].table, &fused->states[b].table));
    fused->parameters->bindings[b].table = fused->states[b].table;
  }
  return SizeGrid(device, draft, fused);
}

void FusedForesee(Device *device, const Plan *plan) {
  const Restriction *guide;
  Draft draft = {0};
  if (!ChooseReordering(device, plan, &guide)) StartKernel(device, plan, guide, &draft);
  DraftClear(&draft);
}

int FusedCreate(Device *device, const Plan *plan, Fused **fused) {
  TRY(NEW(1, fused));
  (*fused)->plan = plan;
  Draft draft = {0};
  const int status = Build(device, &draft, *fused);
  (*fused)->schedule = draft.schedule;
  (*fused)->has_families = draft.has_families;
  (*fused)->source = draft.source.data;
  draft.source.data = NULL;
  DraftClear(&draft);
  return status;
}

// How many of the vector's leading entries the first of its writers can overwrite. Zeros are needed for the rest.
static CeedSize CountCovered(const Fused *fused, int operand) {
  for (const BindingState *state = fused->states; state < fused->states + fused->num_bindings; state++) {
    const Binding *binding = &state->binding;
    if (binding->use <= USE_READ || binding->operand != operand) continue;
    const Restriction *restriction = binding->restriction;
    bool is_onto;
    if (binding->use == USE_STORE && StridesAreDistinct(restriction, &is_onto) && is_onto)
      return (CeedSize)restriction->num_elem * restriction->elem_size * restriction->num_comp;
    return binding->use == USE_ORDERED ? OrderedSumCovers(&state->sum) : 0;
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
  CeedSize count = (CeedSize)(output->storage->bytes / sizeof(CeedScalar)) - covered;
  CeedScalar *rest = written->data + covered;
  if (!count) return 0;
  if (!fused->zeroing.handle) return DeviceZero(device, rest, count * sizeof *rest);
  // Few blocks, which leave room for those of the plan.
  const unsigned num_blocks =
      Min(DivideUp(count, 4 * SHEAF_ZEROING_THREADS), (CeedSize)2 * device->facts.num_multiprocessors);
  *follows_zeroing = !fused->device_parameters;
  return DeviceLaunchEarly(device, &fused->zeroing, num_blocks, SHEAF_ZEROING_THREADS, (void *[]){&rest, &count});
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
  bool follows_zeroing = false;
  for (int p = 0; p < fused->num_bindings; p++) {
    const Binding *binding = &fused->states[p].binding;
    if (binding->use == USE_READ)
      TRY(StorageAccess(arguments->inputs[binding->operand], CEED_MEM_DEVICE, ACCESS_READ,
                        &parameters->bindings[p].data));
  }
  for (int operand = 0; operand < fused->plan->out.num_operands; operand++)
    TRY(OpenOutput(device, fused, operand, &arguments->outputs[operand], &follows_zeroing));
  for (int p = 0; p < fused->num_bindings; p++) {
    const Binding *binding = &fused->states[p].binding;
    if (binding->use <= USE_READ || binding->use == USE_ORDERED) continue;
    parameters->bindings[p].data = fused->outputs[binding->operand].data;
    parameters->bindings[p].is_overwritten = fused->outputs[binding->operand].is_fresh;
    parameters->bindings[p].has_fast_atomics =
        DeviceHasFastAtomics(device, arguments->outputs[binding->operand].storage);
  }

  void *argument = parameters;
  if (fused->device_parameters) {
    TRY(DeliverParameters(device, fused));
    argument = &fused->device_parameters;
  }
  TRY((follows_zeroing ? DeviceLaunchEarly : DeviceLaunch)(device, &fused->kernel, fused->num_blocks,
                                                           fused->schedule.threads, &argument));

  for (BindingState *state = fused->states; state < fused->states + fused->num_bindings; state++) {
    if (state->binding.use != USE_ORDERED) continue;
    OutputState *written = &fused->outputs[state->binding.operand];
    TRY(OrderedSumRun(device, &state->sum, written->data, written->is_fresh));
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
  for (int p = 0; p < fused->num_bindings; p++) uses[fused->states[p].binding.use]++;
  SchedulePrint(&fused->schedule, text);
  if (fused->has_families) TextAppend(text, ", a tile for each stage");
  TextAppend(text, ", %d registers", fused->kernel.num_registers);
  if (fused->kernel.local_bytes) TextAppend(text, " and %d bytes of local memory", fused->kernel.local_bytes);
  TextAppend(text, uses[USE_ORDERED] ? ", ordered sums" : uses[USE_ATOMIC] ? ", atomic sums" : ", direct stores");
  if (fused->zeroing.handle) TextAppend(text, ", overlapped zeroing");
}

void FusedDestroy(Device *device, Fused *fused) {
  if (!fused) return;
  for (int p = 0; p < fused->num_bindings; p++) {
    DeviceFree(device, fused->states[p].table);
    OrderedSumClear(device, &fused->states[p].sum);
  }
  if (fused->parameters) DeviceFree(device, fused->parameters->launch.scratch);
  DeviceFree(device, fused->elements);
  DeviceFree(device, fused->device_parameters);
  free(fused->parameters);
  free(fused->source);
  free(fused->outputs);
  free(fused->states);
  free(fused);
}
