// Analyses a restriction, once, into runs and singles.
#include <stdlib.h>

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
