// Who writes which part of an output vector, and when.
//
// The vector is cut into chunks. The first batch to reach a chunk zeroes it, so that it is still in the cache when it
// is added to, and that batch's thread owns it. A batch that reaches another thread's chunk holds its results back, and
// once all batches are done the threads add those in, in a fixed order.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cpu/program.h"

enum { CHUNK = 64 };

// The state of one analysis.
typedef struct {
  Program *program;
  Batch *batch;
  CeedSize num_chunks;
  CeedInt *first_batches;  // for each chunk
  Delivery *list;
} Analysis;

static CeedSize List(const Analysis *analysis, const Port *port, CeedSize batch) {
  SelectBatch(analysis->program, batch, analysis->batch);
  return ListDeliveries(analysis->program, port, analysis->batch, analysis->list);
}

static int Courier(const Program *program, Delivery delivery) {
  return (int)(delivery.index / CHUNK % program->num_workers);
}

// Finds the first batch of each chunk, and the batches of each port that reach an earlier thread's chunks.
static void Visit(const Analysis *analysis, Port *port, CeedSize batch, CeedSize first_of_part) {
  bool is_held = false;
  for (CeedSize i = 0, count = List(analysis, port, batch); i < count; i++) {
    CeedInt *first = &analysis->first_batches[(size_t)analysis->list[i].index / CHUNK];
    if (*first < 0) *first = (CeedInt)batch;
    is_held |= *first < first_of_part;
  }
  if (port->held.starts) port->held.starts[batch] = is_held ? 0 : -1;
}

// Turns counts at [i + 2] into starts at [i + 1], which filling the items in then moves to [i].
static void CountsToStarts(CeedSize count, CeedSize *starts) {
  for (CeedSize i = 2; i < count + 2; i++) starts[i] += starts[i - 1];
}

static int PlanDeliveries(const Analysis *analysis, Port *port) {
  const Program *program = analysis->program;
  Held *held = &port->held;
  CeedSize num_values = 0;
  TRY(NEW(program->num_workers + 2, &held->first_deliveries));
  for (CeedSize batch = 0; batch < program->num_batches; batch++) {
    if (held->starts[batch] < 0) continue;
    for (CeedSize i = 0, count = List(analysis, port, batch); i < count; i++)
      held->first_deliveries[Courier(program, analysis->list[i]) + 2]++;
    held->starts[batch] = num_values;
    num_values += PortSize(port, analysis->batch) * program->lanes;
  }
  CountsToStarts(program->num_workers, held->first_deliveries);
  TRY(NEW_ALIGNED(num_values, &held->values));
  TRY(NEW_ALIGNED(held->first_deliveries[program->num_workers + 1], &held->deliveries));
  for (CeedSize batch = 0; batch < program->num_batches; batch++)
    for (CeedSize i = 0, count = held->starts[batch] < 0 ? 0 : List(analysis, port, batch); i < count; i++) {
      const Delivery delivery = {analysis->list[i].index, held->starts[batch] + analysis->list[i].source};
      held->deliveries[held->first_deliveries[Courier(program, delivery) + 1]++] = delivery;
    }
  return 0;
}

static int SortChunks(const Analysis *analysis, Schedule *schedule) {
  const CeedSize num_batches = analysis->program->num_batches, num_chunks = analysis->num_chunks;
  CeedInt *first_batches = analysis->first_batches;
  TRY(NEW(num_batches + 2, &schedule->first_chunks));
  TRY(NEW(num_chunks, &schedule->chunks));
  for (CeedSize chunk = 0; chunk < num_chunks; chunk++) {
    // Any batch may zero a chunk that none reaches.
    if (first_batches[chunk] < 0) first_batches[chunk] = (CeedInt)(chunk / DivideUp(num_chunks, num_batches));
    schedule->first_chunks[first_batches[chunk] + 2]++;
  }
  CountsToStarts(num_batches, schedule->first_chunks);
  for (CeedSize chunk = 0; chunk < num_chunks; chunk++)
    schedule->chunks[schedule->first_chunks[first_batches[chunk] + 1]++] = chunk;
  return 0;
}

static int Analyse(Analysis *analysis, int operand) {
  Program *program = analysis->program;
  Port *const ports = program->outputs, *const end = ports + program->num_outputs;
  const Batch fullest = {.num_groups = program->num_groups, .num_points = program->plan->num_points};
  CeedSize size = 0;
  for (Port *port = ports; port < end; port++) {
    size = Max(size, PortSize(port, &fullest));
    if (port->channel.operand == operand && program->num_workers > 1)
      TRY(NEW(program->num_batches, &port->held.starts));
  }
  TRY(NEW_ALIGNED(size * program->lanes, &analysis->list));
  TRY(NEW_ALIGNED(analysis->num_chunks, &analysis->first_batches));
  memset(analysis->first_batches, -1, analysis->num_chunks * sizeof *analysis->first_batches);
  for (int part = 0; part < program->num_workers; part++) {
    const CeedSize first = PartStart(program->num_batches, program->num_workers, part);
    for (CeedSize batch = first; batch < PartStart(program->num_batches, program->num_workers, part + 1); batch++)
      for (Port *port = ports; port < end; port++)
        if (port->channel.operand == operand) Visit(analysis, port, batch, first);
  }
  for (Port *port = ports; port < end; port++)
    if (port->channel.operand == operand && port->held.starts) TRY(PlanDeliveries(analysis, port));
  return SortChunks(analysis, &program->schedules[operand]);
}

int ScheduleCreate(Program *program, int operand, CeedSize length) {
  Analysis analysis = {.program = program, .batch = &program->workers->batch, .num_chunks = DivideUp(length, CHUNK)};
  program->schedules[operand].length = length;
  const int status = Analyse(&analysis, operand);
  if (status) ScheduleClear(program, operand);
  free(analysis.first_batches);
  free(analysis.list);
  return status;
}

void ScheduleClear(Program *program, int operand) {
  Schedule *schedule = &program->schedules[operand];
  free(schedule->chunks);
  free(schedule->first_chunks);
  *schedule = (Schedule){0};
  for (int p = 0; p < program->num_outputs; p++) {
    Held *held = &program->outputs[p].held;
    if (program->outputs[p].channel.operand != operand) continue;
    free(held->starts);
    free(held->values);
    free(held->deliveries);
    free(held->first_deliveries);
    *held = (Held){0};
  }
}

void ZeroChunks(const Schedule *schedule, CeedSize batch) {
  if (!schedule->num_zeroed) return;
  const CeedSize *chunk = schedule->chunks + schedule->first_chunks[batch];
  const CeedSize *last = schedule->chunks + schedule->first_chunks[batch + 1];
  for (; chunk < last; chunk++) {
    const CeedSize first = *chunk * CHUNK;
    while (chunk + 1 < last && chunk[1] == chunk[0] + 1) chunk++;
    const CeedSize end = Min((*chunk + 1) * CHUNK, schedule->num_zeroed);
    if (first < end) memset(schedule->vector + first, 0, (end - first) * sizeof(CeedScalar));
  }
}

void DeliverHeld(void *opaque, int part) {
  const Program *program = opaque;
  for (const Port *port = program->outputs; port < program->outputs + program->num_outputs; port++) {
    const Held held = port->held;
    if (!held.starts) continue;
    for (CeedSize i = held.first_deliveries[part]; i < held.first_deliveries[part + 1]; i++)
      port->vector[held.deliveries[i].index] += held.values[held.deliveries[i].source];
  }
}
