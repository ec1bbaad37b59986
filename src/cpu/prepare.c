// Turns a plan into a program: makes its ports and workers, and lays out a worker's scratch.
#include <stdlib.h>

#include "base/memory.h"
#include "cpu/blocks.h"

enum { MIN_THREAD_BATCHES = 4 };

CeedSize Reserve(Program *program, CeedSize size) {
  // The gap keeps arrays whose sizes are powers of two out of each other's cache sets.
  const CeedSize start = program->scratch_size, line = CACHE_LINE / (program->lanes * sizeof(CeedScalar));
  program->scratch_size += (DivideUp(size, line) + 3) * line;
  return start;
}

// Nodes that are points go to their slabs; others lie as [component][group][node].
static int CreatePortRoute(const Program *program, Port *port, bool is_in_slabs) {
  const Restriction *restriction = &port->channel.restriction;
  const CeedSize size = restriction->elem_size, slab_points = is_in_slabs ? program->slab_points : size;
  if (size * restriction->num_comp > INT32_MAX / 2 / program->num_groups)
    return FAIL(CEED_ERROR_UNSUPPORTED, "An element with %td nodes of %d components is too large", size,
                restriction->num_comp);
  CeedInt *slots;
  TRY(NEW(size * restriction->num_comp, &slots));
  for (CeedSize node = 0; node < size; node++) {
    const CeedSize slab = node / slab_points, length = Min(slab_points, size - slab * slab_points);
    for (CeedSize comp = 0; comp < restriction->num_comp; comp++)
      slots[comp * size + node] =
          (CeedInt)(slab * port->transform.values.step + comp * program->num_groups * length + node % slab_points);
  }
  const int status = RouteCreate(restriction, slots, slab_points, &port->route);
  free(slots);
  return status;
}

static Packing PackingFor(const Program *program, const Channel *channel) {
  const Restriction *r = &channel->restriction;
  const bool is_plain = r->kind == RESTRICTION_STRIDED && (r->node_stride == 1 || r->elem_size == 1) &&
                        (r->comp_stride == r->elem_size || r->num_comp == 1) &&
                        r->elem_stride == (CeedSize)r->elem_size * r->num_comp;
  const Plan *plan = program->plan;
  if (!is_plain || channel->basis || plan->is_at_points || IsCopy(plan)) return (Packing){0};
  return (Packing){.num_batches = r->num_elem / (program->num_groups * program->lanes),
                   .num_groups = program->num_groups,
                   .lanes = program->lanes,
                   .num_comp = r->num_comp,
                   .num_points = r->elem_size,
                   .slab_points = program->slab_points};
}

static int PrepareChannel(Program *program, Port *port, CeedTransposeMode direction) {
  const Channel *channel = &port->channel;
  TRY(TransformCreate(program, channel, direction, &port->transform));
  const bool is_direct = port->transform.method == METHOD_DIRECT;
  port->slots = is_direct ? port->transform.values.start : -1;
  port->is_ragged = is_direct && program->plan->is_at_points;
  port->packing = PackingFor(program, channel);
  TRY(BandsCreate(program, &channel->restriction, direction, &port->bands));
  return port->is_ragged ? 0 : CreatePortRoute(program, port, is_direct);
}

static int PrepareDestination(Program *program, Port *port, const Restriction *destination) {
  port->channel.restriction = *destination;
  port->slots = -1;
  TRY(BandsCreate(program, destination, CEED_TRANSPOSE, &port->bands));
  return CreatePortRoute(program, port, false);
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
  TRY(NEW(num_inputs + num_outputs, &program->inputs));
  program->outputs = program->inputs + num_inputs;
  program->num_inputs = num_inputs;
  program->num_outputs = num_outputs;
  const Channel places = {.operand = plan->places_operand, .restriction = plan->places, .has_values = true};
  for (int p = 0; p < num_inputs; p++) {
    program->inputs[p].channel = p < plan->in.num_channels ? plan->in.channels[p] : places;
    TRY(PrepareChannel(program, &program->inputs[p], CEED_NOTRANSPOSE));
  }
  if (num_inputs > plan->in.num_channels) program->places = &program->inputs[num_inputs - 1];
  for (int p = 0; p < plan->out.num_channels; p++) {
    program->outputs[p].channel = plan->out.channels[p];
    TRY(PrepareChannel(program, &program->outputs[p], CEED_TRANSPOSE));
  }
  for (int p = plan->out.num_channels; p < num_outputs; p++)
    TRY(PrepareDestination(program, &program->outputs[p], &plan->blocks[p].destination));

  for (Port *port = program->outputs; port < program->outputs + num_outputs; port++)
    for (Port *other = program->outputs + num_outputs - 1; other > port; other--)
      if (other->channel.operand == port->channel.operand) port->sibling = other;
  return 0;
}

// Ports take turns in one array of nodes.
static void ReserveNodes(Program *program) {
  const int num_outputs = program->num_outputs;
  CeedSize size = 0;
  for (Port *port = program->inputs; port < program->outputs + num_outputs; port++)
    if (port->slots < 0) size = Max(size, PortSize(port, &(Batch){.num_groups = program->num_groups}));
  program->nodes = Reserve(program, size);
  for (Port *port = program->inputs; port < program->outputs + num_outputs; port++)
    if (port->slots < 0) port->slots = program->nodes;
}

CeedSize BatchBytes(const Program *program) {
  const Batch fullest = {.num_groups = program->num_groups, .num_points = program->plan->num_points};
  CeedSize size = 1;
  for (int p = 0; p < program->num_inputs + program->num_outputs; p++) size += PortSize(&program->inputs[p], &fullest);
  return size * program->lanes * (CeedSize)sizeof(CeedScalar);
}

static int PrepareWorkers(Program *program) {
  const int num_fields = program->plan->in.num_fields + program->plan->out.num_fields;
  const int count = (int)Max(1, Min(program->engine->num_threads, program->num_batches / MIN_THREAD_BATCHES));
  TRY(NEW_ALIGNED(count, &program->workers));
  while (program->num_workers < count) {
    Worker *worker = &program->workers[program->num_workers++];
    *worker = (Worker){.program = program};
    // Aligned blocks share no cache line, and their pages are left for the worker's own thread to touch.
    worker->scratch = AllocateAligned(program->scratch_size, program->lanes * sizeof(CeedScalar));
    if (!worker->scratch) return CEED_ERROR_MAJOR;
    TRY(NEW_ALIGNED(program->num_groups * program->lanes, &worker->batch.elements));
    TRY(NEW_ALIGNED(2 * num_fields, &worker->fields));
    TRY(NEW_ALIGNED(program->num_terms, &worker->term_lengths));
  }
  return 0;
}

static int PrepareSums(Program *program) {
  for (int operand = 0; operand < program->plan->out.num_operands; operand++) {
    Port *first = FirstPort(program, operand);
    if (!first) continue;
    const Restriction *restriction = &first->channel.restriction;
    first->is_distinct = !first->sibling && restriction->kind == RESTRICTION_STRIDED && !program->plan->is_at_points &&
                         StridesAreDistinct(restriction, &first->is_onto);
    if (!first->is_distinct && program->num_workers > 1) TRY(HeldCreate(program, first));
  }
  return 0;
}

int CpuPrepare(Engine *engine, const Plan *plan, const JitSettings *jit, void **opaque) {
  (void)jit;
  if (plan->has_function && !plan->function.call)
    return FAIL(CEED_ERROR_BACKEND, "QFunction '%s' has no host function to call", plan->function.name);
  CpuEngine *cpu = (CpuEngine *)engine;
  Program *program;
  TRY(NEW(1, &program));
  *opaque = program;
  *program = (Program){
      .plan = plan, .engine = cpu, .kernels = cpu->kernels, .lanes = cpu->kernels->lanes, .num_elem = plan->num_elem};
  TRY(ChooseBatches(program));
  TRY(PreparePorts(program));
  ReserveNodes(program);
  TRY(PreparePointwise(program));
  TRY(PrepareBlocks(program));
  for (int i = 0; i < 2; i++) program->work[i] = Reserve(program, program->work_size);
  for (Port *port = program->inputs; port < program->outputs + program->num_outputs; port++)
    TRY(PlanProducts(program, &port->transform));
  TRY(NEW(2 * (program->num_inputs + program->num_outputs), &program->feeds));
  TRY(PrepareWorkers(program));
  return PrepareSums(program);
}

void CpuRelease(Engine *engine, void *opaque) {
  (void)engine;
  Program *program = opaque;
  for (int p = 0; p < program->num_inputs + program->num_outputs; p++) {
    Port *port = &program->inputs[p];
    RouteClear(&port->route);
    free(port->bands);
    HeldClear(&port->held);
    FootprintClear(&port->footprint);
    free(port->transform.steps);
    free(port->transform.sweeps.interp);
    free(port->transform.sweeps.slope);
  }
  for (int w = 0; w < program->num_workers; w++) {
    Worker *worker = &program->workers[w];
    free(worker->scratch);
    free(worker->batch.elements);
    free(worker->fields);
    free(worker->term_lengths);
  }
  ReleaseBlocks(program);
  void *blocks[] = {program->order, program->inputs, program->bindings, program->feeds, program->workers, program};
  for (size_t b = 0; b < sizeof blocks / sizeof *blocks; b++) free(blocks[b]);
}
