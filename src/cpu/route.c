// Turns a restriction into runs, which move two values at a time, and singles.
#include <stdlib.h>

#include "base/memory.h"
#include "cpu/port.h"

enum { MOST_SINGLES = 16 };  // in a segment, for which the kernels take one step of prefetching

static void AddSingle(Route *route, CeedInt node, CeedSize shift, CeedInt slot) {
  if (route->num_singles) {
    Segment *last = &route->singles[route->num_singles - 1];
    const CeedInt distance = node - last->node, step = last->count > 1 ? last->step : distance;
    if (shift == last->shift && step > 0 && distance == last->count * step && slot - last->slot == distance &&
        last->count < MOST_SINGLES) {
      last->step = step;
      last->count++;
      return;
    }
  }
  route->singles[route->num_singles++] = (Segment){node, slot, 1, 1, shift};
}

// Whether the next node lies `distance` beyond this one in every element.
static bool IsFollowed(const Restriction *restriction, const Analysis *analysis, CeedInt node, CeedInt distance) {
  return node + 1 < restriction->elem_size &&
         restriction->node_stride * (analysis->steps ? analysis->steps[node] : 1) == distance;
}

int RouteCreate(const Restriction *restriction, const CeedInt *slots, CeedSize bundle_stride, Route *route) {
  *route = (Route){.restriction = *restriction, .bundle_stride = bundle_stride};
  const CeedInt size = restriction->elem_size, count = size * restriction->num_comp;
  Analysis analysis;
  TRY(RestrictionAnalyse(restriction, &analysis));
  TRY(NEW_ALIGNED(count / 2, &route->runs));
  TRY(NEW_ALIGNED(count, &route->slots));
  TRY(NEW_ALIGNED(count, &route->singles));
  // Components that lie side by side go together.
  const CeedInt together = restriction->comp_stride == 1 ? restriction->num_comp : 1;
  CeedInt *next_slot = route->slots;
  for (CeedInt comp = 0; comp < restriction->num_comp; comp += together)
    for (CeedInt first = 0, last = 0; first < size; first = ++last) {
      while (IsFollowed(restriction, &analysis, last, together)) last++;
      const CeedSize shift = comp * restriction->comp_stride;
      if (last == first && together == 1) {
        AddSingle(route, first, shift, slots[comp * size + first]);
        continue;
      }
      route->runs[route->num_runs++] = (Segment){.node = first, .count = (last + 1 - first) * together, .shift = shift};
      for (CeedInt node = first; node <= last; node++)
        for (CeedInt c = comp; c < comp + together; c++) *next_slot++ = slots[c * size + node];
    }
  return 0;
}

void RouteClear(Route *route) {
  free(route->runs);
  free(route->slots);
  free(route->singles);
}
