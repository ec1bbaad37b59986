// Lets threads add into one vector with no locks, and with the same result every time.
//
// A batch that reaches a cache line of another thread's holds its results back, and once all batches are done the
// threads add those in, in a fixed order.
#include <stdlib.h>

#include "base/memory.h"
#include "cpu/port.h"

enum { COURIER_ENTRIES = 512 };  // the threads take turns at runs of this many entries

static int Courier(const Program *program, Delivery delivery) {
  return (int)(delivery.index / COURIER_ENTRIES % program->tour.num_workers);
}

static int PlanDeliveries(const Program *program, const bool *is_held, Port *port, Delivery **list) {
  const Tour *tour = &program->tour;
  Batch *batch = &program->workers->batch;
  const Batch fullest = {.num_bundles = program->num_bundles, .num_points = program->plan->num_points};
  TRY(RESIZE(PortSize(port, &fullest) * program->lanes, list));
  TRY(NEW(tour->num_batches, &port->held_starts));
  // Counts are made two places up and summed into starts one place up, which filling the list then moves down.
  TRY(NEW(tour->num_workers + 2, &port->first_deliveries));
  CeedSize num_values = 0;
  for (CeedSize index = 0; index < tour->num_batches; index++) {
    port->held_starts[index] = is_held[index] ? num_values : -1;
    if (!is_held[index]) continue;
    SelectBatch(program, index, batch);
    for (CeedSize i = 0, count = ListDeliveries(program, port, batch, *list); i < count; i++)
      port->first_deliveries[Courier(program, (*list)[i]) + 2]++;
    num_values += PortSize(port, batch) * program->lanes;
  }
  for (int part = 2; part < tour->num_workers + 2; part++)
    port->first_deliveries[part] += port->first_deliveries[part - 1];
  TRY(NEW_ALIGNED(num_values, &port->held_values));
  TRY(NEW_ALIGNED(port->first_deliveries[tour->num_workers + 1], &port->deliveries));
  for (CeedSize index = 0; index < tour->num_batches; index++) {
    if (!is_held[index]) continue;
    SelectBatch(program, index, batch);
    for (CeedSize i = 0, count = ListDeliveries(program, port, batch, *list); i < count; i++)
      port->deliveries[port->first_deliveries[Courier(program, (*list)[i]) + 1]++] =
          (Delivery){(*list)[i].index, port->held_starts[index] + (*list)[i].source};
  }
  return 0;
}

int HeldCreate(const Program *program, Port *first) {
  bool *is_held;
  Delivery *list = NULL;
  TRY(NEW(program->tour.num_batches, &is_held));
  int status = FindTrespassers(&program->tour, first->channel, NumLaterChannels(program, first), LINE_SHIFT, is_held);
  for (Port *port = first; port && !status; port = port->sibling)
    status = PlanDeliveries(program, is_held, port, &list);
  free(is_held);
  free(list);
  return status;
}

static void DeliverPart(void *opaque, int part) {
  const Program *program = opaque;
  for (const Port *port = program->outputs; port < program->outputs + program->num_outputs; port++) {
    if (!port->held_starts) continue;
    for (CeedSize i = port->first_deliveries[part]; i < port->first_deliveries[part + 1]; i++)
      port->vector[port->deliveries[i].index] += port->held_values[port->deliveries[i].source];
  }
}

void DeliverHeld(Program *program) {
  bool has_any = false;
  for (const Port *port = program->outputs; port < program->outputs + program->num_outputs; port++)
    has_any |= port->held_starts && port->first_deliveries[program->tour.num_workers];
  if (has_any) RunParts(program->tour.num_workers, DeliverPart, program);
}
