// Binds a kernel's ports to storage, and launches it.
#include "gpu/program/fused.h"

#include <stdlib.h>

#include "base/memory.h"
#include "gpu/kernels/parameters.h"
#include "gpu/program/build.h"
#include "gpu/program/ordered.h"

enum { GLOBAL_SCRATCH_BYTES = 256 << 20, GLOBAL_BLOCKS_PER_MULTIPROCESSOR = 4 };

typedef struct {
  SheafLaunch launch;
  SheafPort ports[];
} Parameters;

typedef struct {
  Binding binding;
  void *table;
  OrderedSum sum;
} PortState;

typedef struct {
  CeedScalar *data;
  bool is_fresh;  // holds nothing yet, so that its first writer must overwrite
} Target;

struct Fused {
  const Plan *plan;
  Schedule schedule;
  char *source;
  Kernel kernel;
  unsigned num_blocks;
  int num_ports;
  PortState *ports;
  Target *targets;
  size_t parameter_bytes;
  Parameters *parameters;
  void *device_parameters;  // if they are too large to pass
};

static bool ArePointsInOrder(const Restriction *restriction) {
  const CeedInt *offsets = RestrictionOffsets(restriction);
  for (CeedInt listed = offsets[0]; listed < offsets[restriction->num_elem]; listed++)
    if (offsets[listed] != listed - offsets[0]) return false;
  return true;
}

// Fills in everything that stays the same from run to run.
static int OpenPort(Device *device, PortState *state, SheafPort *port) {
  const Binding *binding = &state->binding;
  TRY(TableUpload(device, &binding->table, &state->table));
  port->table = state->table;
  port->first_entry = binding->first_entry;
  if (!binding->restriction) return 0;

  const bool is_ordered = binding->use == USE_ORDERED;
  const Restriction view = is_ordered ? OrderedLayout(binding->restriction) : *binding->restriction;
  port->node_stride = view.node_stride;
  port->comp_stride = view.comp_stride;
  port->elem_stride = view.elem_stride;
  port->is_in_order = view.kind == RESTRICTION_POINTS && (is_ordered || ArePointsInOrder(&view));
  if (view.kind != RESTRICTION_STRIDED) TRY(StorageAccess(view.offsets, CEED_MEM_DEVICE, ACCESS_READ, &port->offsets));
  if (view.orientation != ORIENTATION_NONE)
    TRY(StorageAccess(view.orientations, CEED_MEM_DEVICE, ACCESS_READ, &port->orientations));
  if (is_ordered) {
    TRY(OrderedSumCreate(device, binding->restriction, &state->sum));
    port->data = state->sum.partial;
    port->is_overwritten = true;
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

static int OpenPorts(Device *device, const Draft *draft, Fused *fused) {
  fused->parameter_bytes = ParameterBytes(draft);
  fused->parameters = AllocateZeroed(1, fused->parameter_bytes);
  if (!fused->parameters) return CEED_ERROR_MAJOR;
  fused->parameters->launch.num_elem = fused->plan->num_elem;
  TRY(NEW(fused->plan->out.num_operands, &fused->targets));
  TRY(NEW(draft->num_bindings, &fused->ports));
  fused->num_ports = draft->num_bindings;
  for (int p = 0; p < fused->num_ports; p++) {
    fused->ports[p].binding = draft->bindings[p];
    TRY(OpenPort(device, &fused->ports[p], &fused->parameters->ports[p]));
  }
  if (PassesParametersInMemory(draft)) TRY(DeviceAllocate(device, fused->parameter_bytes, &fused->device_parameters));
  return SizeGrid(device, draft, fused);
}

int FusedCreate(Device *device, const Plan *plan, const JitSettings *jit, Fused **fused) {
  TRY(NEW(1, fused));
  (*fused)->plan = plan;
  Draft draft = {0};
  int status = BuildKernel(device, plan, jit, &draft, &(*fused)->kernel);
  if (!status) status = OpenPorts(device, &draft, *fused);
  (*fused)->schedule = draft.schedule;
  (*fused)->source = draft.source.data;
  draft.source.data = NULL;
  DraftClear(&draft);
  return status;
}

// How many of the vector's leading entries the first of its writers can overwrite. Zeros are needed for the rest.
static CeedSize CountCovered(const Fused *fused, int operand) {
  for (const PortState *state = fused->ports; state < fused->ports + fused->num_ports; state++) {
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

static int OpenTarget(Device *device, Fused *fused, int operand, const Output *output) {
  Target *target = &fused->targets[operand];
  target->is_fresh = output->is_overwritten;
  TRY(StorageAccess(output->storage, CEED_MEM_DEVICE, target->is_fresh ? ACCESS_OVERWRITE : ACCESS_UPDATE,
                    &target->data));
  if (!target->is_fresh || fused->plan->goal == GOAL_MATRICES) return 0;
  const CeedSize covered = CountCovered(fused, operand);
  const size_t rest = output->storage->bytes - covered * sizeof(CeedScalar);
  return rest ? DeviceZero(device, target->data + covered, rest) : 0;
}

int FusedRun(Device *device, Fused *fused, const Arguments *arguments) {
  Parameters *parameters = fused->parameters;
  parameters->launch.context = arguments->context;
  for (int p = 0; p < fused->num_ports; p++) {
    const Binding *binding = &fused->ports[p].binding;
    if (binding->use == USE_READ)
      TRY(StorageAccess(arguments->inputs[binding->operand], CEED_MEM_DEVICE, ACCESS_READ, &parameters->ports[p].data));
  }
  for (int operand = 0; operand < fused->plan->out.num_operands; operand++)
    TRY(OpenTarget(device, fused, operand, &arguments->outputs[operand]));
  for (int p = 0; p < fused->num_ports; p++) {
    const Binding *binding = &fused->ports[p].binding;
    if (binding->use <= USE_READ || binding->use == USE_ORDERED) continue;
    parameters->ports[p].data = fused->targets[binding->operand].data;
    parameters->ports[p].is_overwritten = fused->targets[binding->operand].is_fresh;
  }

  void *argument = parameters;
  if (fused->device_parameters) {
    TRY(device->engine.methods->copy(&device->engine, CEED_MEM_DEVICE, fused->device_parameters, CEED_MEM_HOST,
                                     parameters, fused->parameter_bytes));
    argument = &fused->device_parameters;
  }
  TRY(DeviceLaunch(device, &fused->kernel, fused->num_blocks, fused->schedule.threads, &argument));

  for (PortState *state = fused->ports; state < fused->ports + fused->num_ports; state++) {
    if (state->binding.use != USE_ORDERED) continue;
    Target *target = &fused->targets[state->binding.operand];
    TRY(OrderedSumRun(device, &state->sum, target->data, target->is_fresh));
    target->is_fresh = false;
  }
  return 0;
}

void FusedDescribe(const Fused *fused, Detail detail, Text *text) {
  if (detail == DETAIL_SOURCE) {
    TextAppend(text, "%s", fused->source);
    return;
  }
  int uses[USE_MATRICES + 1] = {0};
  for (int p = 0; p < fused->num_ports; p++) uses[fused->ports[p].binding.use]++;
  SchedulePrint(&fused->schedule, text);
  TextAppend(text, ", %d registers", fused->kernel.num_registers);
  if (fused->kernel.local_bytes) TextAppend(text, " and %d bytes of local memory", fused->kernel.local_bytes);
  TextAppend(text, uses[USE_ORDERED] ? ", ordered sums" : uses[USE_ATOMIC] ? ", atomic sums" : ", direct stores");
}

void FusedDestroy(Device *device, Fused *fused) {
  if (!fused) return;
  for (int p = 0; p < fused->num_ports; p++) {
    DeviceFree(device, fused->ports[p].table);
    OrderedSumClear(device, &fused->ports[p].sum);
  }
  if (fused->parameters) DeviceFree(device, fused->parameters->launch.scratch);
  DeviceFree(device, fused->device_parameters);
  free(fused->parameters);
  free(fused->source);
  free(fused->targets);
  free(fused->ports);
  free(fused);
}
