// Takes a batch between a vector and its slots: by the kernels where they apply, and otherwise by plain loops.
#include <string.h>

#include "base/concurrency.h"
#include "base/memory.h"
#include "cpu/program.h"

static void OrientPort(const Worker *worker, const Port *port) {
  const Restriction *restriction = &port->channel.restriction;
  const CeedSize size = restriction->elem_size, num_groups = worker->batch.num_groups;
  for (CeedInt group = 0; group < num_groups; group++)
    ApplyBands(worker, restriction, port->bands, group, 1, restriction->num_comp, num_groups * size,
               Scratch(worker, port->slots + group * size));
}

CeedSize PortSize(const Port *port, const Batch *batch) {
  const Restriction *restriction = &port->channel.restriction;
  if (port->is_ragged) return (CeedSize)restriction->num_comp * batch->num_points;
  return Max((CeedSize)restriction->num_comp * batch->num_groups * restriction->elem_size,
             port->transform.method == METHOD_DIRECT ? port->transform.values_size : 0);
}

void GatherPort(Worker *worker, const Port *port) {
  const Program *program = worker->program;
  const Batch *batch = &worker->batch;
  const Restriction *restriction = &port->channel.restriction;
  if (!port->is_ragged)
    program->kernels->gather(&port->route, batch, port->vector, Scratch(worker, port->slots), &worker->stream);
  for (CeedInt first = 0; port->is_ragged && first < batch->num_points; first += program->slab_points)
    program->kernels->gather_points(restriction, batch, first, Min(program->slab_points, batch->num_points - first),
                                    port->vector,
                                    Scratch(worker, port->slots + (CeedSize)first * restriction->num_comp));
  if (port->bands) OrientPort(worker, port);
}

bool IsPlainGather(const Program *program) {
  if (!IsCopy(program->plan) || program->num_inputs != 1 || program->outputs->scattering != SCATTER_STORE) return false;
  const Restriction *from = &program->inputs->channel.restriction, *to = &program->outputs->channel.restriction;
  return from->kind == RESTRICTION_OFFSETS && from->orientation == ORIENTATION_NONE && from->node_stride == 1 &&
         to->node_stride == 1 && !program->inputs->channel.basis && !program->outputs->channel.basis;
}

void GatherPlainly(const Program *program, const Batch *batch) {
  const Restriction from = program->inputs->channel.restriction, to = program->outputs->channel.restriction;
  for (CeedSize elem = batch->elements[0]; elem < batch->elements[0] + batch->num_elem; elem++) {
    const CeedInt *offsets = RestrictionOffsets(&from) + elem * from.elem_size;
    for (CeedSize comp = 0; comp < from.num_comp; comp++) {
      const CeedScalar *vector = program->inputs->vector + comp * from.comp_stride;
      CeedScalar *values = program->outputs->vector + elem * to.elem_stride + comp * to.comp_stride;
      for (CeedSize node = 0; node < from.elem_size; node += LINE_ENTRIES)
        PrefetchAt((uintptr_t)(values + node) + PAGE);
#pragma GCC unroll 4
      for (CeedSize node = 0; node < from.elem_size; node++) values[node] = vector[offsets[node]];
    }
  }
}

// What to do with each scalar that the kernels leave to plain loops: list it, or put it in the vector.
typedef struct {
  Delivery *list;
  Scattering scattering;
  CeedScalar *vector;
  const CeedScalar *slots;
} Sink;

static inline void Deliver(Sink *sink, CeedSize index, CeedSize source) {
  if (sink->list) {
    *sink->list++ = (Delivery){index, source};
  } else if (sink->scattering == SCATTER_ATOMIC) {
    AtomicAdd(&sink->vector[index], sink->slots[source]);
  } else {
    sink->vector[index] =
        sink->scattering == SCATTER_ADD ? sink->vector[index] + sink->slots[source] : sink->slots[source];
  }
}

static Sink WalkRoute(const Program *program, const Route *route, const Batch *batch, CeedInt first_elem, Sink sink) {
  const Restriction restriction = route->restriction;
  const CeedSize lanes = program->lanes;
  for (CeedInt e = first_elem; e < batch->num_elem; e++) {
    const CeedSize lane = e / lanes * route->group_stride * lanes + e % lanes;
    const CeedInt elem = batch->elements[e];
    const CeedInt *slot = route->slots;
    for (const Run *run = route->runs, *end = run + route->num_runs; run < end; run++) {
      const CeedSize index = RestrictionIndex(&restriction, elem, run->node) + run->shift;
      for (CeedInt i = 0; i < run->length; i++) Deliver(&sink, index + i, *slot++ * lanes + lane);
    }
    for (const Singles *singles = route->singles; singles < route->singles + route->num_singles; singles++)
      for (CeedInt i = 0; i < singles->count * singles->step; i += singles->step)
        Deliver(&sink, RestrictionIndex(&restriction, elem, singles->node + i) + singles->shift,
                (singles->slot + i) * lanes + lane);
  }
  return sink;
}

static Sink WalkPoints(const Program *program, Restriction restriction, const Batch *batch, Sink sink) {
  const CeedSize lanes = program->lanes;
  for (CeedInt lane = 0; lane < batch->num_elem; lane++) {
    const CeedInt elem = batch->elements[lane];
    const CeedSize count = Min(batch->counts[lane], RestrictionElemSize(&restriction, elem));
    for (CeedSize first = 0; first < count; first += program->slab_points) {
      const CeedSize length = Min(program->slab_points, batch->num_points - first);
      for (CeedSize point = 0; point < Min(length, count - first); point++) {
        const CeedSize index = RestrictionIndex(&restriction, elem, (CeedInt)(first + point));
        for (CeedSize comp = 0; comp < restriction.num_comp; comp++)
          Deliver(&sink, index + comp * restriction.comp_stride,
                  (first * restriction.num_comp + comp * length + point) * lanes + lane);
      }
    }
  }
  return sink;
}

static Sink WalkPort(const Program *program, const Port *port, const Batch *batch, Sink sink) {
  return port->is_ragged ? WalkPoints(program, port->channel.restriction, batch, sink)
                         : WalkRoute(program, &port->route, batch, 0, sink);
}

CeedSize ListDeliveries(const Program *program, const Port *port, CeedSize batch, Delivery *deliveries) {
  SelectBatch(program, batch, &program->workers->batch);
  return WalkPort(program, port, &program->workers->batch, (Sink){.list = deliveries}).list - deliveries;
}

int AllocateDeliveries(const Program *program, const Port *first, Delivery **deliveries) {
  const Batch fullest = {.num_groups = program->num_groups, .num_points = program->plan->num_points};
  CeedSize size = 0;
  for (const Port *port = first; port; port = port->sibling) size = Max(size, PortSize(port, &fullest));
  return NEW_ALIGNED(size * program->lanes, deliveries);
}

static void ScatterRoute(Worker *worker, const Route *route, Sink sink) {
  const Program *program = worker->program;
  const Batch *batch = &worker->batch;
  program->kernels->scatter(route, batch, sink.vector, sink.slots, sink.scattering == SCATTER_ADD, &worker->stream);
  const CeedInt num_done = batch->num_elem & -program->lanes;
  if (num_done < batch->num_elem) WalkRoute(program, route, batch, num_done, sink);
}

void RouteStore(Worker *worker, const Route *route, CeedScalar *vector, const CeedScalar *slots) {
  ScatterRoute(worker, route, (Sink){.scattering = SCATTER_STORE, .vector = vector, .slots = slots});
}

void ScatterPort(Worker *worker, const Port *port) {
  const Program *program = worker->program;
  const Batch *batch = &worker->batch;
  const Sink sink = {.scattering = port->scattering, .vector = port->vector, .slots = Scratch(worker, port->slots)};
  if (port->bands) OrientPort(worker, port);
  if (program->num_parts > 1 && port->held.starts && port->held.starts[batch->index] >= 0) {
    memcpy(port->held.values + port->held.starts[batch->index], sink.slots,
           PortSize(port, batch) * program->lanes * sizeof *sink.slots);
  } else if (port->is_ragged || port->scattering == SCATTER_ATOMIC) {
    WalkPort(program, port, batch, sink);
  } else {
    ScatterRoute(worker, &port->route, sink);
  }
}
