// Takes a batch between a vector and its slots: by the kernels where they apply, and otherwise by plain loops.
#include <string.h>

#include "cpu/port.h"

static void OrientPort(const Worker *worker, const Port *port) {
  const Restriction *restriction = &port->channel->restriction;
  const CeedSize size = restriction->elem_size, num_bundles = worker->batch.num_bundles;
  for (CeedInt bundle = 0; bundle < num_bundles; bundle++)
    ApplyBands(worker, restriction, &port->bands, bundle, 1, restriction->num_comp, num_bundles * size,
               Scratch(worker, port->slots + bundle * size));
}

CeedSize PortSize(const Port *port, const Batch *batch) {
  const Restriction *restriction = &port->channel->restriction;
  if (port->is_ragged) return (CeedSize)restriction->num_comp * batch->num_points;
  return Max((CeedSize)restriction->num_comp * batch->num_bundles * restriction->elem_size,
             port->transform.is_direct ? port->transform.values_size : 0);
}

void GatherPort(Worker *worker, const Port *port) {
  const Program *program = worker->program;
  const Batch *batch = &worker->batch;
  const Restriction *restriction = &port->channel->restriction;
  if (!port->is_ragged)
    program->kernels->gather(&port->route, batch, port->vector, Scratch(worker, port->slots), &worker->stream);
  for (CeedInt first = 0; port->is_ragged && first < batch->num_points; first += program->slab_points)
    program->kernels->gather_points(restriction, batch, first, Min(program->slab_points, batch->num_points - first),
                                    port->vector,
                                    Scratch(worker, port->slots + (CeedSize)first * restriction->num_comp));
  if (port->bands.rows) OrientPort(worker, port);
}

// Walks the values that the kernels leave to plain loops, from an element of the batch on. Each is listed in `list`, or
// if that is NULL moved to the vector. These return the end of the list.
static inline Delivery *Deliver(Delivery *list, Move move, CeedScalar *vector, const CeedScalar *slots, Delivery one) {
  if (list) *list++ = one;
  if (!list) vector[one.index] = move == MOVE_ADD ? vector[one.index] + slots[one.source] : slots[one.source];
  return list;
}

static Delivery *WalkRoute(const Route *route, CeedSize lanes, const Batch *batch, CeedInt first_elem, Delivery *list,
                           Move move, CeedScalar *vector, const CeedScalar *slots) {
  const Restriction restriction = route->restriction;
  for (CeedInt e = first_elem; e < batch->num_elem; e++) {
    const CeedSize lane = e / lanes * route->bundle_stride * lanes + e % lanes;
    const CeedInt elem = batch->elements[e];
    const CeedInt *slot = route->slots;
    for (const Segment *run = route->runs, *end = run + route->num_runs; run < end; run++) {
      const CeedSize index = RestrictionIndex(&restriction, elem, run->node) + run->shift;
      for (CeedInt i = 0; i < run->count; i++)
        list = Deliver(list, move, vector, slots, (Delivery){index + i, *slot++ * lanes + lane});
    }
    for (const Segment *singles = route->singles; singles < route->singles + route->num_singles; singles++)
      for (CeedInt i = 0; i < singles->count * singles->step; i += singles->step) {
        const CeedSize index = RestrictionIndex(&restriction, elem, singles->node + i) + singles->shift;
        list = Deliver(list, move, vector, slots, (Delivery){index, (singles->slot + i) * lanes + lane});
      }
  }
  return list;
}

static Delivery *WalkPoints(const Program *program, const Port *port, const Batch *batch, Delivery *list,
                            const CeedScalar *slots) {
  const Restriction restriction = port->channel->restriction;
  const CeedSize lanes = program->lanes;
  for (CeedInt lane = 0; lane < batch->num_elem; lane++) {
    const CeedInt elem = batch->elements[lane];
    const CeedSize count = Min(batch->counts[lane], RestrictionElemSize(&restriction, elem));
    for (CeedSize first = 0; first < count; first += program->slab_points) {
      const CeedSize length = Min(program->slab_points, batch->num_points - first);
      for (CeedSize point = 0; point < Min(length, count - first); point++) {
        const CeedSize index = RestrictionIndex(&restriction, elem, (CeedInt)(first + point));
        for (CeedSize comp = 0; comp < restriction.num_comp; comp++) {
          const CeedSize source = (first * restriction.num_comp + comp * length + point) * lanes + lane;
          list = Deliver(list, port->move, port->vector, slots,
                         (Delivery){index + comp * restriction.comp_stride, source});
        }
      }
    }
  }
  return list;
}

CeedSize ListDeliveries(const Program *program, const Port *port, const Batch *batch, Delivery *deliveries) {
  if (port->is_ragged) return WalkPoints(program, port, batch, deliveries, NULL) - deliveries;
  return WalkRoute(&port->route, program->lanes, batch, 0, deliveries, MOVE_ADD, NULL, NULL) - deliveries;
}

void ScatterRoute(Worker *worker, const Route *route, Move move, CeedScalar *vector, const CeedScalar *slots) {
  const Program *program = worker->program;
  const Batch *batch = &worker->batch;
  program->kernels->scatter(route, batch, vector, slots, move, &worker->stream);
  const CeedInt num_done = batch->num_elem & -program->lanes;
  if (num_done < batch->num_elem) WalkRoute(route, program->lanes, batch, num_done, NULL, move, vector, slots);
}

void LockBatch(Worker *worker, const Port *port) {
  const Footprint *stretches = &port->stretches;
  const CeedSize batch = worker->batch.index, bytes = (CeedSize)sizeof(CeedScalar) << stretches->shift;
  if (!stretches->pieces) LockSetFill(&worker->locks);
  for (CeedSize i = stretches->pieces ? stretches->spans[batch].end : 0; i && i > stretches->spans[batch].start; i--) {
    const uintptr_t start = (uintptr_t)port->vector + stretches->pieces[i - 1] * bytes;
    LockSetAdd(&worker->locks, start);
    LockSetAdd(&worker->locks, start + bytes - 1);
  }
  LocksTake(&worker->locks);
}

void ScatterPort(Worker *worker, const Port *port) {
  const Program *program = worker->program;
  const Batch *batch = &worker->batch;
  const CeedScalar *slots = Scratch(worker, port->slots);
  if (port->bands.rows) OrientPort(worker, port);
  if (port->is_locked) LockBatch(worker, port);
  if (program->num_parts > 1 && port->held_starts && port->held_starts[batch->index] >= 0) {
    memcpy(port->held_values + port->held_starts[batch->index], slots,
           PortSize(port, batch) * program->lanes * sizeof *slots);
  } else if (port->is_ragged) {
    WalkPoints(program, port, batch, NULL, slots);
  } else {
    ScatterRoute(worker, &port->route, port->move, port->vector, slots);
  }
  if (port->is_locked) LocksRelease(&worker->locks);
}
