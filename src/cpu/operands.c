// Finds the vectors of one run, and decides which are packed, and how outputs are zeroed and added to.
#include "base/concurrency.h"
#include "base/status.h"
#include "cpu/program.h"

enum { MAX_DOUBLINGS = 5 };

static bool IsPackedFor(const Program *program, const Port *port, const Storage *storage) {
  const Packing *a = &storage->packing, *b = &port->packing;
  return storage->engine == &program->engine->engine && a->num_batches && a->num_batches == b->num_batches &&
         a->num_groups == b->num_groups && a->lanes == b->lanes && a->num_comp == b->num_comp &&
         a->num_points == b->num_points && a->slab_points == b->slab_points;
}

static bool CanPackFor(const Program *program, const Port *port, const Storage *storage) {
  return port->packing.num_batches && storage->engine == &program->engine->engine && StorageCanPack(storage);
}

// Packing pays only if it lasts. It waits for two reads with no other use between, and twice as many each time that it
// has been undone, so that users who disagree about a vector soon leave it plain.
static void ConsiderPacking(const Program *program, const Port *port, Storage *storage) {
  if (!CanPackFor(program, port, storage) || storage->packing.num_batches) return;
  if (++storage->num_quiet_reads < 2 << storage->num_packings || StorageAllowPacking(storage, port->packing)) return;
  StorageRepack(storage, port->packing);
  storage->num_packings += storage->num_packings < MAX_DOUBLINGS;
}

static int BindInputs(Program *program, Storage *const *inputs) {
  for (Port *port = program->inputs; port < program->outputs; port++) {
    Storage *storage = inputs[port->channel.operand];
    const bool stays =
        CanPackFor(program, port, storage) && (!storage->packing.num_batches || IsPackedFor(program, port, storage));
    port->vector = storage->sides[CEED_MEM_HOST].data;
    if (!stays) TRY(StorageAccess(storage, CEED_MEM_HOST, ACCESS_READ, &port->vector));
  }
  return 0;
}

static int Zero(Program *program, CeedScalar *vector, CeedSize first, CeedSize end) {
  const VectorTask task = {.operation = VECTOR_FILL, .count = end - first, .step = 1, .w = vector + first};
  return first < end ? CpuCompute(&program->engine->engine, &task) : 0;
}

// A port that overwrites the start of a vector may leave it packed, unless that has been tried and undone.
static int BindStored(Program *program, Port *port, Storage *storage) {
  const Restriction *restriction = &port->channel.restriction;
  const bool was_packed = IsPackedFor(program, port, storage);
  storage->packing = (Packing){0};
  TRY(StorageAccess(storage, CEED_MEM_HOST, ACCESS_OVERWRITE, &port->vector));
  port->scattering = SCATTER_STORE;
  if (CanPackFor(program, port, storage) && (was_packed || !storage->num_packings) &&
      !StorageAllowPacking(storage, port->packing)) {
    storage->packing = port->packing;
    storage->num_packings += !was_packed;
    port->num_packed = port->packing.num_batches;
  }
  return Zero(program, port->vector, (CeedSize)restriction->num_elem * restriction->elem_size * restriction->num_comp,
              StorageLength(storage));
}

static int BindOutput(Program *program, int operand, Output output, bool is_in_region) {
  Port *first = FirstPort(program, operand);
  Storage *storage = output.storage;
  const bool is_zeroed = output.is_overwritten && program->plan->goal != GOAL_MATRICES;
  if (first && first->is_distinct && first->is_onto && is_zeroed) return BindStored(program, first, storage);
  if (first && !first->is_distinct) ProvideFootprint(program, first, storage);
  CeedScalar *vector;
  if (is_zeroed) storage->packing = (Packing){0};
  TRY(StorageAccess(storage, CEED_MEM_HOST, output.is_overwritten ? ACCESS_OVERWRITE : ACCESS_UPDATE, &vector));
  program->matrices = vector;
  for (Port *port = first; port; port = port->sibling) {
    port->vector = vector;
    port->scattering = is_in_region && !output.is_overwritten ? SCATTER_ATOMIC : SCATTER_ADD;
  }
  if (!is_zeroed) return 0;
  if (first) first->num_zeroed = Min(first->footprint.length, StorageLength(storage));
  return Zero(program, vector, first ? first->num_zeroed : 0, StorageLength(storage));
}

int BindOperands(Program *program, const Arguments *arguments) {
  const bool is_in_region = IsInParallelRegion();
  const bool writes_context =
      arguments->context && arguments->is_context_writable && !program->engine->is_context_shared;
  program->num_parts = is_in_region || writes_context ? 1 : program->num_workers;
  program->why_serial = is_in_region ? "called inside a parallel region" : "the QFunction may write its context";
  program->context = arguments->context;

  // One vector may serve several ports, so all of them have their say before any looks at how it lies.
  for (Port *port = program->inputs; port < program->outputs; port++)
    ConsiderPacking(program, port, arguments->inputs[port->channel.operand]);
  TRY(BindInputs(program, arguments->inputs));
  for (int p = 0; p < program->num_outputs; p++) program->outputs[p].num_packed = program->outputs[p].num_zeroed = 0;
  for (int operand = 0; operand < program->plan->out.num_operands; operand++)
    TRY(BindOutput(program, operand, arguments->outputs[operand], is_in_region));
  for (Port *port = program->inputs; port < program->outputs; port++)
    port->num_packed =
        IsPackedFor(program, port, arguments->inputs[port->channel.operand]) ? port->packing.num_batches : 0;
  ChooseFeeds(program, arguments->inputs);
  program->has_run = true;
  return 0;
}
