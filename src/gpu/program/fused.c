// Binds a kernel's arrays to storage, and launches it.
#include "gpu/program/fused.h"

#include <stdlib.h>

#include "base/integers.h"
#include "base/memory.h"
#include "gpu/kernels/parameters.h"
#include "gpu/program/build.h"
#include "gpu/program/ordered.h"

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
  char *source;
  Kernel kernel;
  unsigned num_blocks;
  int num_bindings;
  BindingState *states;
  OutputState *outputs;
  size_t parameter_bytes;
  Parameters *parameters;
  void *device_parameters;  // if they are too large to pass
  Kernel courier;           // which takes them there
};

static bool ArePointsConsecutive(const Restriction *restriction) {
  const CeedInt *offsets = RestrictionOffsets(restriction);
  for (CeedInt listed = offsets[0]; listed < offsets[restriction->num_elem]; listed++)
    if (offsets[listed] != listed - offsets[0]) return false;
  return true;
}

// Fills in everything that stays the same from run to run.
static int OpenBinding(Device *device, BindingState *state, SheafBinding *array) {
  const Binding *binding = &state->binding;
  TRY(TableUpload(device, &binding->table, &state->table));
  array->table = state->table;
  array->first_entry = binding->first_entry;
  if (!binding->restriction) return 0;

  const bool is_ordered = binding->use == USE_ORDERED;
  const Restriction view = is_ordered ? OrderedLayout(binding->restriction) : *binding->restriction;
  array->node_stride = view.node_stride;
  array->comp_stride = view.comp_stride;
  array->elem_stride = view.elem_stride;
  array->is_consecutive = view.kind == RESTRICTION_POINTS && (is_ordered || ArePointsConsecutive(&view));
  if (view.kind != RESTRICTION_STRIDED) TRY(StorageAccess(view.offsets, CEED_MEM_DEVICE, ACCESS_READ, &array->offsets));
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
  return SizeGrid(device, draft, fused);
}

int FusedCreate(Device *device, const Plan *plan, Fused **fused) {
  TRY(NEW(1, fused));
  (*fused)->plan = plan;
  Draft draft = {0};
  int status = BuildKernel(device, plan, &draft, &(*fused)->kernel);
  if (!status) status = OpenBindings(device, &draft, *fused);
  (*fused)->schedule = draft.schedule;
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

static int OpenOutput(Device *device, Fused *fused, int operand, const Output *output) {
  OutputState *written = &fused->outputs[operand];
  written->is_fresh = output->is_overwritten;
  TRY(StorageAccess(output->storage, CEED_MEM_DEVICE, written->is_fresh ? ACCESS_OVERWRITE : ACCESS_UPDATE,
                    &written->data));
  if (!written->is_fresh || fused->plan->goal == GOAL_MATRICES) return 0;
  const CeedSize covered = CountCovered(fused, operand);
  const size_t rest = output->storage->bytes - covered * sizeof(CeedScalar);
  return rest ? DeviceZero(device, written->data + covered, rest) : 0;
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
  for (int p = 0; p < fused->num_bindings; p++) {
    const Binding *binding = &fused->states[p].binding;
    if (binding->use == USE_READ)
      TRY(StorageAccess(arguments->inputs[binding->operand], CEED_MEM_DEVICE, ACCESS_READ,
                        &parameters->bindings[p].data));
  }
  for (int operand = 0; operand < fused->plan->out.num_operands; operand++)
    TRY(OpenOutput(device, fused, operand, &arguments->outputs[operand]));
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
  TRY(DeviceLaunch(device, &fused->kernel, fused->num_blocks, fused->schedule.threads, &argument));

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
  TextAppend(text, ", %d registers", fused->kernel.num_registers);
  if (fused->kernel.local_bytes) TextAppend(text, " and %d bytes of local memory", fused->kernel.local_bytes);
  TextAppend(text, uses[USE_ORDERED] ? ", ordered sums" : uses[USE_ATOMIC] ? ", atomic sums" : ", direct stores");
}

void FusedDestroy(Device *device, Fused *fused) {
  if (!fused) return;
  for (int p = 0; p < fused->num_bindings; p++) {
    DeviceFree(device, fused->states[p].table);
    OrderedSumClear(device, &fused->states[p].sum);
  }
  if (fused->parameters) DeviceFree(device, fused->parameters->launch.scratch);
  DeviceFree(device, fused->device_parameters);
  free(fused->parameters);
  free(fused->source);
  free(fused->outputs);
  free(fused->states);
  free(fused);
}
