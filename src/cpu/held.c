// Lets threads add into one vector with no locks, and with the same result every time.
//
// In each round, a cache line of the vector belongs to the first thread that reaches it. A batch that reaches another
// thread's line holds its results back, and once all batches are done the threads add those in, in a fixed order.
#include <stdlib.h>

#include "base/memory.h"
#include "cpu/program.h"
#include "plan/pattern.h"

enum { COURIER_ENTRIES = 512 };  // the threads take turns at runs of this many entries

static int Courier(const Program *program, Delivery delivery) {
  return (int)(delivery.index / COURIER_ENTRIES % program->num_workers);
}

// `owners` holds 1 more than the last turn to own each line, or 0.
static bool Claim(const Program *program, const Port *port, CeedSize batch, int turn, uint16_t *owners,
                  Delivery *list) {
  const int num_earlier_turns = turn - turn % program->num_workers;
  bool is_held = false;
  for (CeedSize i = 0, count = ListDeliveries(program, port, batch, list); i < count; i++) {
    uint16_t *owner = &owners[(size_t)list[i].index / LINE_ENTRIES];
    if (*owner <= num_earlier_turns) *owner = (uint16_t)(turn + 1);
    is_held |= *owner != turn + 1;
  }
  return is_held;
}

static int PlanDeliveries(const Program *program, Port *port, Delivery *list) {
  Held *held = &port->held;
  CeedSize num_values = 0;
  // Counts are made two places up and summed into starts one place up, which filling the list then moves down.
  TRY(NEW(program->num_workers + 2, &held->first_deliveries));
  for (CeedSize batch = 0; batch < program->num_batches; batch++) {
    if (held->starts[batch] < 0) continue;
    for (CeedSize i = 0, count = ListDeliveries(program, port, batch, list); i < count; i++)
      held->first_deliveries[Courier(program, list[i]) + 2]++;
    held->starts[batch] = num_values;
    num_values += PortSize(port, &program->workers->batch) * program->lanes;
  }
  for (int part = 2; part < program->num_workers + 2; part++)
    held->first_deliveries[part] += held->first_deliveries[part - 1];
  TRY(NEW_ALIGNED(num_values, &held->values));
  TRY(NEW_ALIGNED(held->first_deliveries[program->num_workers + 1], &held->deliveries));
  for (CeedSize batch = 0; batch < program->num_batches; batch++) {
    if (held->starts[batch] < 0) continue;
    for (CeedSize i = 0, count = ListDeliveries(program, port, batch, list); i < count; i++)
      held->deliveries[held->first_deliveries[Courier(program, list[i]) + 1]++] =
          (Delivery){list[i].index, held->starts[batch] + list[i].source};
  }
  return 0;
}

static int PlanHolding(const Program *program, Port *first, uint16_t *owners, Delivery *list) {
  for (Port *port = first; port; port = port->sibling) TRY(NEW(program->num_batches, &port->held.starts));
  for (int turn = 0; turn < NumTurns(program); turn++)
    for (Range range = BatchesOfTurn(program, turn); range.first < range.end; range.first++)
      for (Port *port = first; port; port = port->sibling)
        port->held.starts[range.first] = Claim(program, port, range.first, turn, owners, list) ? 0 : -1;
  for (Port *port = first; port; port = port->sibling) TRY(PlanDeliveries(program, port, list));
  return 0;
}

int HeldCreate(const Program *program, Port *first) {
  CeedSize length = 0;
  for (Port *port = first; port; port = port->sibling) length = Max(length, LastIndex(&port->channel.restriction) + 1);
  uint16_t *owners = NULL;
  Delivery *list = NULL;
  int status = NEW(DivideUp(length, LINE_ENTRIES), &owners);
  if (!status) status = AllocateDeliveries(program, first, &list);
  if (!status) status = PlanHolding(program, first, owners, list);
  free(owners);
  free(list);
  return status;
}

void HeldClear(Held *held) {
  free(held->starts);
  free(held->values);
  free(held->deliveries);
  free(held->first_deliveries);
}

static void DeliverPart(void *opaque, int part) {
  const Program *program = opaque;
  for (const Port *port = program->outputs; port < program->outputs + program->num_outputs; port++) {
    const Held held = port->held;
    if (!held.starts) continue;
    for (CeedSize i = held.first_deliveries[part]; i < held.first_deliveries[part + 1]; i++)
      port->vector[held.deliveries[i].index] += held.values[held.deliveries[i].source];
  }
}

void DeliverHeld(Program *program) {
  bool has_any = false;
  for (const Port *port = program->outputs; port < program->outputs + program->num_outputs; port++)
    has_any |= port->held.starts && port->held.first_deliveries[program->num_workers];
  if (has_any) RunParts(program->num_workers, DeliverPart, program);
}
