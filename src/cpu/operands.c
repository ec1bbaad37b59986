// Finds the vectors of one run, and decides which are packed, and how outputs are zeroed and added to.
#include "base/concurrency.h"
#include "base/status.h"
#include "cpu/port.h"

enum { STRETCH_SHIFT = 8 };  // a stretch is shorter than what one lock covers

static void CountPackedInputs(Program *program, Storage *const *inputs) {
  for (Port *port = program->inputs; port < program->outputs; port++)
    port->num_packed = CountPacked(program, port, inputs[port->channel->operand]);
}

int BindInputs(Program *program, const Arguments *arguments, bool may_pack) {
  const bool is_in_region = IsInParallelRegion();
  program->context = arguments->context;
  program->may_write_context =
      arguments->context && arguments->is_context_writable && !program->engine->is_context_shared;
  program->num_parts = is_in_region || program->may_write_context ? 1 : program->tour.num_workers;
  program->why_serial = is_in_region ? "called inside a parallel region" : "the QFunction may write its context";

  // One vector may serve several ports, so all of them have their say before any looks at how it lies.
  for (Port *port = program->inputs; may_pack && port < program->outputs; port++)
    ConsiderPacking(program, port, arguments->inputs[port->channel->operand]);
  for (Port *port = program->inputs; port < program->outputs; port++) {
    Storage *storage = arguments->inputs[port->channel->operand];
    port->vector = storage->sides[CEED_MEM_HOST].data;
    if (!SuitsPort(program, port, storage)) TRY(StorageAccess(storage, CEED_MEM_HOST, ACCESS_READ, &port->vector));
  }
  CountPackedInputs(program, arguments->inputs);
  return 0;
}

static int Zero(Program *program, CeedScalar *vector, CeedSize first, CeedSize end) {
  const VectorTask task = {.operation = VECTOR_FILL, .count = end - first, .step = 1, .w = vector + first};
  return first < end ? CpuCompute(&program->engine->engine, &task) : 0;
}

// A port that overwrites the start of a vector may leave it packed.
static int BindStored(Program *program, Port *port, Storage *storage) {
  const bool was_packed = CountPacked(program, port, storage);
  StorageDiscard(storage);
  TRY(StorageAccess(storage, CEED_MEM_HOST, ACCESS_OVERWRITE, &port->vector));
  port->move = MOVE_STORE;
  PackAsWritten(program, port, storage, was_packed);
  port->num_packed = CountPacked(program, port, storage);
  return Zero(program, port->vector, port->analysis.last + 1, StorageLength(storage));
}

static int BindOutput(Program *program, int operand, Output output) {
  Port *first = FirstPort(program, operand);
  Storage *storage = output.storage;
  const bool is_zeroed = output.is_overwritten && program->plan->goal != GOAL_MATRICES;
  const bool is_distinct = first && IsDistinct(program, first);
  if (is_distinct && first->analysis.is_onto && is_zeroed) return BindStored(program, first, storage);
  if (first && !is_distinct) ProvideLines(program, first, storage);
  CeedScalar *vector;
  if (is_zeroed) StorageDiscard(storage);
  TRY(StorageAccess(storage, CEED_MEM_HOST, output.is_overwritten ? ACCESS_OVERWRITE : ACCESS_UPDATE, &vector));
  program->matrices = vector;
  for (Port *port = first; port; port = port->sibling) {
    port->vector = vector;
    port->move = MOVE_ADD;
    port->is_locked = !output.is_overwritten && IsInParallelRegion();
    if (!port->is_locked || port->stretches.pieces) continue;
    port->stretches.shift = STRETCH_SHIFT;
    FootprintCreate(&program->tour, port->channel, 1, &port->stretches);  // without it, a batch takes every lock
  }
  if (!is_zeroed) return 0;
  if (first) first->num_zeroed = Min(first->lines.length, StorageLength(storage));
  return Zero(program, vector, first ? first->num_zeroed : 0, StorageLength(storage));
}

// An input that is numbered like an output reaches the same lines.
static bool IsLikeOutput(const Program *program, const Port *input) {
  for (const Port *port = program->outputs; port < program->outputs + program->num_outputs; port++)
    if (SharesLines(input, port)) return true;
  return false;
}

int BindOutputs(Program *program, const Arguments *arguments) {
  for (Port *port = program->outputs; port < program->outputs + program->num_outputs; port++)
    port->num_packed = port->num_zeroed = port->is_locked = 0;
  for (int operand = 0; operand < program->plan->out.num_operands; operand++)
    TRY(BindOutput(program, operand, arguments->outputs[operand]));
  CountPackedInputs(program, arguments->inputs);  // an input that is also added to is plain now
  for (Port *port = program->inputs; port < program->outputs; port++)
    if (port->channel->restriction.kind != RESTRICTION_STRIDED && !IsLikeOutput(program, port))
      ProvideLines(program, port, arguments->inputs[port->channel->operand]);
  return 0;
}
