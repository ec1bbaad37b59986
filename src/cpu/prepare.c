// Turns a plan into a program: makes its ports and workers, and lays out a worker's scratch.
#include <dlfcn.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cpu/assembler.h"

// Nodes that are points go to their slabs; others lie as [component][bundle][node].
static int CreatePortRoute(const Program *program, Port *port, bool is_in_slabs) {
  const Restriction *restriction = &port->channel->restriction;
  const CeedSize size = restriction->elem_size, slab_points = is_in_slabs ? Min(program->slab_points, size) : size;
  if (size * restriction->num_comp > INT32_MAX / 2 / program->num_bundles)
    return FAIL(CEED_ERROR_UNSUPPORTED, "An element with %td nodes of %d components is too large", size,
                restriction->num_comp);
  CeedInt *slots;
  TRY(NEW(size * restriction->num_comp, &slots));
  for (CeedSize node = 0; node < size; node++) {
    const CeedSize slab = node / slab_points, length = Min(slab_points, size - slab * slab_points);
    for (CeedSize comp = 0; comp < restriction->num_comp; comp++)
      slots[comp * size + node] = port->channel->is_stacked
                                      ? (CeedInt)((comp * size + node) * program->num_bundles)
                                      : (CeedInt)(slab * port->transform.values.step +
                                                  comp * program->num_bundles * length + node % slab_points);
  }
  const int status = RouteCreate(restriction, slots, slab_points, &port->route);
  free(slots);
  return status;
}

static int PreparePort(Program *program, Port *port, bool is_destination) {
  const CeedTransposeMode direction = port < program->outputs ? CEED_NOTRANSPOSE : CEED_TRANSPOSE;
  const Restriction *restriction = &port->channel->restriction;
  TRY(RestrictionAnalyse(restriction, &port->analysis));
  port->transform.channel = port->channel;
  if (!is_destination) TransformLayOut(program, port->channel, direction, &port->transform);
  const bool is_direct = port->transform.is_direct;
  port->slots = is_direct ? port->transform.values.start : -1;
  port->is_ragged = is_direct && program->plan->is_at_points;
  TRY(BandsCreate(program, restriction, direction, &port->bands));
  return port->is_ragged ? 0 : CreatePortRoute(program, port, is_direct);
}

static bool NeedsPlaces(const Plan *plan) {
  bool has_basis = false;
  for (int c = 0; c < plan->in.num_channels; c++) has_basis |= plan->in.channels[c].basis != NULL;
  for (int c = 0; c < plan->out.num_channels; c++) has_basis |= plan->out.channels[c].basis != NULL;
  for (int b = 0; b < plan->num_blocks; b++) has_basis |= plan->blocks[b].rows->basis || plan->blocks[b].columns->basis;
  return plan->is_at_points && has_basis;
}

static int PreparePorts(Program *program) {
  const Plan *plan = program->plan;
  const int num_inputs = plan->in.num_channels + NeedsPlaces(plan);
  const int num_outputs = plan->out.num_channels + (plan->goal == GOAL_MATRICES ? 0 : plan->num_blocks);
  TRY(NEW(num_inputs + num_outputs, &program->channels));
  TRY(NEW(num_inputs + num_outputs, &program->inputs));
  program->outputs = program->inputs + num_inputs;
  program->num_inputs = num_inputs;
  program->num_outputs = num_outputs;
  if (num_inputs > plan->in.num_channels) program->places = &program->inputs[num_inputs - 1];
  const Channel places = {.operand = plan->places_operand, .restriction = plan->places, .has_values = true};
  for (int p = 0; p < num_inputs + num_outputs; p++) {
    const int o = p - num_inputs;
    program->channels[p] = p < plan->in.num_channels    ? plan->in.channels[p]
                           : o < 0                      ? places
                           : o < plan->out.num_channels ? plan->out.channels[o]
                                                        : (Channel){.restriction = plan->blocks[o].destination};
    if (HoldsConstants(plan, &program->channels[p])) program->channels[p].restriction.elem_size = 1;
    program->inputs[p].channel = &program->channels[p];
    TRY(PreparePort(program, &program->inputs[p], o >= plan->out.num_channels));
  }
  for (Port *port = program->outputs; port < program->outputs + num_outputs; port++)
    for (Port *other = program->outputs + num_outputs - 1; other > port; other--)
      if (other->channel->operand == port->channel->operand) port->sibling = other;
  return 0;
}

// Ports take turns in one array of nodes.
static void ReserveNodes(Program *program) {
  const int num_outputs = program->num_outputs;
  CeedSize size = 0;
  for (Port *port = program->inputs; port < program->outputs + num_outputs; port++)
    if (port->slots < 0) size = Max(size, PortSize(port, &(Batch){.num_bundles = program->num_bundles}));
  program->nodes = Reserve(program, size);
  for (Port *port = program->inputs; port < program->outputs + num_outputs; port++)
    if (port->slots < 0) port->slots = program->nodes;
}

static int PrepareWorkers(Program *program) {
  const LinearMap *map = program->plan->function.linear;
  const int num_fields = program->plan->in.num_fields + program->plan->out.num_fields;
  TRY(NEW_ALIGNED(program->tour.num_workers, &program->workers));
  for (int w = 0; w < program->tour.num_workers; w++) program->workers[w] = (Worker){.program = program};
  for (Worker *worker = program->workers; worker < program->workers + program->tour.num_workers; worker++) {
    // Aligned blocks share no cache line, and their pages are left for the worker's own thread to touch.
    worker->scratch = AllocateAligned(program->scratch_size, program->lanes * sizeof(CeedScalar));
    if (!worker->scratch) return CEED_ERROR_MAJOR;
    TRY(NEW_ALIGNED(program->tour.width, &worker->batch.elements));
    TRY(NEW_ALIGNED(2 * num_fields, &worker->fields));
    TRY(NEW_ALIGNED(SlabSize(program), &worker->starts));
    if (map) TRY(NEW_ALIGNED(map->num_in + map->num_out, &worker->values));
    TRY(NEW_ALIGNED(program->num_terms, &worker->term_lengths));
  }
  return 0;
}

static int PrepareSums(Program *program) {
  for (int operand = 0; program->tour.num_workers > 1 && operand < program->plan->out.num_operands; operand++) {
    Port *first = FirstPort(program, operand);
    if (first && !IsDistinct(program, first)) TRY(HeldCreate(program, first));
  }
  return 0;
}

int CpuPrepare(Engine *engine, const Plan *plan, const JitSettings *jit, void **opaque) {
  if (plan->has_function && !plan->function.call && !plan->function.linear && !plan->function.trace &&
      !plan->function.probe)
    return FAIL(CEED_ERROR_BACKEND, "QFunction '%s' has no host function to call", plan->function.name);
  CpuEngine *cpu = (CpuEngine *)engine;
  Program *program;
  TRY(NEW(1, &program));
  *opaque = program;
  *program = (Program){.plan = plan,
                       .engine = cpu,
                       .kernels = cpu->kernels,
                       .lanes = cpu->kernels->lanes,
                       .function.call = plan->function.call};
  TRY(ChooseBatches(program));
  TRY(PreparePorts(program));
  ChooseAcross(program);
  ReserveNodes(program);
  TRY(PreparePointwise(program));
  TRY(AssemblersCreate(program));
  program->arrays = Reserve(program, program->arrays_size);
  for (int i = 0; i < 2; i++) program->work[i] = Reserve(program, program->work_size);
  for (Port *port = program->inputs; port < program->outputs + program->num_outputs; port++)
    TRY((port->transform.is_across ? AcrossStepsCreate : StepsCreate)(program, &port->transform));
  TRY(CheckScratch(program));
  TRY(NEW(2 * (program->num_inputs + program->num_outputs), &program->feeds));
  TRY(PrepareWorkers(program));
  TRY(PrepareSums(program));
  if (!cpu->is_compiling || !plan->has_function || plan->function.linear) return 0;
  return CompiledCreate(plan, SlabSize(program) * program->lanes, jit, &cpu->memo, &program->function);
}

void CpuRelease(Engine *engine, void *opaque) {
  (void)engine;
  Program *program = opaque;
  for (int p = 0; p < program->num_inputs + program->num_outputs; p++) {
    Port *port = &program->inputs[p];
    RouteClear(&port->route);
    StepsClear(&port->transform);
    FootprintClear(&port->lines);
    FootprintClear(&port->stretches);
    BandsClear(&port->bands);
    FREE_ALL(port->held_starts, port->held_values, port->deliveries, port->first_deliveries);
  }
  for (Worker *w = program->workers; w && w < program->workers + program->tour.num_workers; w++)
    FREE_ALL(w->scratch, w->batch.elements, w->fields, w->values, w->starts, w->term_lengths);
  AssemblersClear(program);
  CompiledClear(&program->function);
  if (program->step_library) dlclose(program->step_library);
  FREE_ALL(program->tour.elements, program->channels, program->inputs, program->fields, program->feeds,
           program->workers, program);
}
