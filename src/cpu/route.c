// Restrictions: analyses them once into routes, and takes a batch along them.
#include <stdlib.h>
#include <string.h>

#include "base/concurrency.h"
#include "base/memory.h"
#include "cpu/program.h"

enum { MOST_SINGLES = 16 };  // in a list, for which the kernels take one step of prefetching

// Marks each node that the next node follows at `distance` in every element.
static void FindNeighbours(const Restriction *restriction, CeedSize distance, bool *is_followed) {
  const CeedSize size = restriction->elem_size;
  const bool is_strided = restriction->kind == RESTRICTION_STRIDED;
  for (CeedSize node = 0; node + 1 < size; node++)
    is_followed[node] = restriction->node_stride == (is_strided ? distance : 1);
  for (CeedSize elem = 0; !is_strided && elem < restriction->num_elem; elem++) {
    const CeedInt *offsets = RestrictionOffsets(restriction) + elem * size;
    for (CeedSize node = 0; node + 1 < size; node++) is_followed[node] &= offsets[node + 1] - offsets[node] == distance;
  }
}

typedef struct {
  CeedInt node, comp;
} Value;

// Value i of an element, where `together` components lie side by side at each node.
static Value ValueAt(CeedInt size, CeedInt together, CeedInt i) {
  return (Value){.node = i / together % size, .comp = together > 1 ? i % together : i / size};
}

static void AddSingle(Route *route, CeedInt node, CeedSize shift, CeedInt slot) {
  if (route->num_singles) {
    Singles *last = &route->singles[route->num_singles - 1];
    const CeedInt distance = node - last->node, step = last->count > 1 ? last->step : distance;
    if (shift == last->shift && step > 0 && distance == last->count * step && slot - last->slot == distance &&
        last->count < MOST_SINGLES) {
      last->step = step;
      last->count++;
      return;
    }
  }
  route->singles[route->num_singles++] = (Singles){node, slot, 1, 1, shift};
}

static void ListValues(Route *route, const CeedInt *slots, const bool *is_followed, CeedInt together) {
  const CeedInt size = route->restriction.elem_size, count = size * route->restriction.num_comp;
  CeedInt *next_slot = route->slots;
  for (CeedInt first = 0, last = 0; first < count; first = ++last) {
    while ((last + 1) % together || is_followed[ValueAt(size, together, last).node]) last++;
    const Value start = ValueAt(size, together, first);
    const CeedSize shift = start.comp * route->restriction.comp_stride;
    if (last == first) {
      AddSingle(route, start.node, shift, slots[start.comp * size + start.node]);
      continue;
    }
    route->runs[route->num_runs++] = (Run){start.node, last + 1 - first, shift};
    for (CeedInt i = first; i <= last; i++) {
      const Value value = ValueAt(size, together, i);
      *next_slot++ = slots[value.comp * size + value.node];
    }
  }
}

int RouteCreate(const Restriction *restriction, const CeedInt *slots, CeedSize group_stride, Route *route) {
  *route = (Route){.restriction = *restriction, .group_stride = group_stride};
  const size_t count = (size_t)restriction->elem_size * restriction->num_comp;
  TRY(NEW(count / 2, &route->runs));
  TRY(NEW(count, &route->slots));
  TRY(NEW(count, &route->singles));
  bool *is_followed;
  TRY(NEW(restriction->elem_size, &is_followed));
  const CeedInt together = restriction->comp_stride == 1 ? restriction->num_comp : 1;
  FindNeighbours(restriction, together, is_followed);
  ListValues(route, slots, is_followed, together);
  free(is_followed);
  return 0;
}

void RouteClear(Route *route) {
  free(route->runs);
  free(route->slots);
  free(route->singles);
}

static CeedInt NumBands(const Restriction *restriction) {
  return restriction->orientation == ORIENTATION_SIGNS ? 1 : 3;
}

int BandsCreate(const Program *program, const Restriction *restriction, CeedTransposeMode direction, CeedInt8 **bands) {
  if (restriction->orientation == ORIENTATION_NONE) return 0;
  const CeedSize size = restriction->elem_size, lanes = program->lanes, num_bands = NumBands(restriction);
  const CeedSize num_lanes = program->num_batches * program->num_groups * lanes;
  TRY(NEW(num_lanes * size * num_bands, bands));
  for (CeedSize position = 0; position < num_lanes; position++) {
    const CeedInt elem = ElementAt(program, position);
    CeedInt8 *entry = *bands + (position - position % lanes) * size * num_bands + position % lanes;
    for (CeedInt row = 0; row < size; row++)
      for (CeedSize column = row - num_bands / 2; column <= row + num_bands / 2; column++, entry += lanes)
        if (column >= 0 && column < size)
          *entry = (CeedInt8)(direction == CEED_TRANSPOSE ? RestrictionOrientation(restriction, elem, column, row)
                                                          : RestrictionOrientation(restriction, elem, row, column));
  }
  return 0;
}

void ApplyBands(const Worker *worker, const Restriction *restriction, const CeedInt8 *bands, CeedInt group,
                CeedSize step, CeedSize count, CeedSize stride, CeedScalar *values) {
  const Program *program = worker->program;
  if (!bands) return;
  const CeedSize size = restriction->elem_size, position = worker->batch.index * program->num_groups + group;
  program->kernels->orient(bands + position * size * NumBands(restriction) * program->lanes, NumBands(restriction),
                           size, step, count, stride, values);
}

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
