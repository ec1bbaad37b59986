// Between a vector and the lanes: gather, scatter and orientation.
#pragma once

#include "cpu/simd/each_lane.h"
#include "cpu/simd/prefetch.h"

enum { RUNS_PER_PREFETCH = 4 };

INLINE void MoveValue(Move action, CeedScalar *const at[LANES], CeedSize shift, Lanes *slot) {
  if (action == MOVE_GATHER) {
    *slot = LoadEach(at, shift);
  } else {
    StoreEach(at, shift, *slot, action == MOVE_ADD);
  }
}

INLINE void MoveRun(Move action, CeedScalar *const at[LANES], CeedSize length, const CeedInt *slot, Lanes *slots) {
  CeedSize i = 0;
  do {
    if (action == MOVE_GATHER) {
      LoadPairs(at, i, &slots[slot[i]], &slots[slot[i + 1]]);
    } else {
      StorePairs(at, i, slots[slot[i]], slots[slot[i + 1]], action == MOVE_ADD);
    }
    i += 2;
  } while (i + 1 < length);
  if (i < length) MoveValue(action, at, i, &slots[slot[i]]);
}

// Where one bundle's elements lie: at `starts` if they are strided, and otherwise at `offsets`.
typedef struct {
  bool is_strided;
  CeedSize node_stride, starts[LANES];
  const CeedInt *offsets[LANES];
} Addresses;

INLINE void LocateNode(const Addresses *bundle, CeedScalar *vector, CeedSize node, CeedScalar *at[LANES]) {
  UNROLL
  for (int lane = 0; lane < LANES; lane++)
    at[lane] = bundle->is_strided ? vector + node * bundle->node_stride + bundle->starts[lane]
                                  : vector + bundle->offsets[lane][node] * bundle->node_stride;
}

INLINE void MoveRuns(Move action, const Route *route, const Addresses *bundle, CeedScalar *vector, Lanes *slots,
                     Stream *stream) {
  const CeedInt *slot = route->slots;
  for (const Segment *run = route->runs, *end = run + route->num_runs; run < end;) {
    Prefetch(stream);
    for (const Segment *last = end - run > RUNS_PER_PREFETCH ? run + RUNS_PER_PREFETCH : end; run < last;
         slot += run++->count) {
      CeedScalar *at[LANES];
      LocateNode(bundle, Opaque(vector + run->shift), run->node, at);
      MoveRun(action, at, run->count, slot, slots);
    }
  }
}

INLINE void MoveSingles(Move action, const Route *route, const Addresses *bundle, CeedScalar *vector, Lanes *slots,
                        Stream *stream) {
  for (const Segment *singles = route->singles, *end = singles + route->num_singles; singles < end; singles++) {
    Prefetch(stream);
    CeedScalar *shifted = Opaque(vector + singles->shift), *at[LANES];
    const CeedSize step = singles->step, last = singles->node + singles->count * step;
    Lanes *slot = slots + singles->slot;
    for (CeedSize node = singles->node; node < last; node += step, slot += step) {
      LocateNode(bundle, shifted, node, at);
      MoveValue(action, at, 0, slot);
    }
  }
}

INLINE void MoveBundles(Move action, bool is_strided, CeedSize node_stride, const Route *route, const CeedInt *elements,
                        CeedInt num_bundles, CeedScalar *vector, Lanes *slots, Stream *stream) {
  const CeedInt *offsets = is_strided ? NULL : RestrictionOffsets(&route->restriction);
  const CeedInt *listed = RestrictionElements(&route->restriction);
  const CeedSize elem_stride = is_strided ? route->restriction.elem_stride : route->restriction.elem_size;
  for (CeedInt g = 0; g < num_bundles; g++, elements += LANES, slots += route->bundle_stride) {
    Addresses bundle;
    bundle.is_strided = is_strided, bundle.node_stride = node_stride;
    UNROLL
    for (int lane = 0; lane < LANES; lane++) {
      bundle.starts[lane] = (listed ? listed[elements[lane]] : elements[lane]) * elem_stride;
      bundle.offsets[lane] = is_strided ? NULL : offsets + bundle.starts[lane];
    }
    MoveRuns(action, route, &bundle, vector, slots, stream);
    MoveSingles(action, route, &bundle, vector, slots, stream);
  }
}

// Where elements are adjacent in the vector, as in the arrays of a basis on its own, each value of the whole batch is
// one stretch. Those are too many for the core to see coming.
INLINE void MoveStretches(Move action, const Route *route, CeedInt first_elem, CeedInt num_bundles, CeedScalar *vector,
                          Lanes *slots) {
  const CeedSize node_stride = route->restriction.node_stride, bundle_stride = route->bundle_stride;
  for (const Segment *singles = route->singles; singles < route->singles + route->num_singles; singles++)
    for (CeedSize i = 0; i < singles->count * singles->step; i += singles->step) {
      CeedScalar *at = vector + first_elem + (singles->node + i) * node_stride + singles->shift;
      Lanes *slot = slots + singles->slot + i;
      for (CeedSize g = 0; g < num_bundles; g++, at += LANES, slot += bundle_stride) {
        PrefetchAt((uintptr_t)at + (num_bundles + 1) * sizeof(Lanes) - 1);  // for the next batch
        if (action == MOVE_GATHER) *slot = LoadUnaligned(at);
        if (action != MOVE_GATHER) StoreUnaligned(at, action == MOVE_ADD ? LoadUnaligned(at) + *slot : *slot);
      }
    }
}

INLINE void MoveBatch(Move action, const Route *route, const Batch *batch, CeedInt num_bundles, CeedScalar *vector,
                      Lanes *slots, Stream *stream) {
  const CeedSize node_stride = route->restriction.node_stride;
  const CeedInt *elements = batch->elements;
  if (route->restriction.kind != RESTRICTION_STRIDED && node_stride == 1) {
    MoveBundles(action, false, 1, route, elements, num_bundles, vector, slots, stream);
  } else if (route->restriction.kind != RESTRICTION_STRIDED) {
    MoveBundles(action, false, node_stride, route, elements, num_bundles, vector, slots, stream);
  } else if (route->restriction.elem_stride == 1 && !route->num_runs && batch->is_consecutive &&
             !route->restriction.elements) {
    MoveStretches(action, route, elements[0], num_bundles, vector, slots);
  } else {
    MoveBundles(action, true, node_stride, route, elements, num_bundles, vector, slots, stream);
  }
}

static void Gather(const Route *route, const Batch *batch, const CeedScalar *vector, CeedScalar *slots,
                   Stream *stream) {
  MoveBatch(MOVE_GATHER, route, batch, batch->num_bundles, (CeedScalar *)vector, (Lanes *)slots, stream);
}

static void Scatter(const Route *route, const Batch *batch, CeedScalar *vector, const CeedScalar *slots, Move move,
                    Stream *stream) {
  if (move == MOVE_ADD) {
    MoveBatch(MOVE_ADD, route, batch, batch->num_elem / LANES, vector, (Lanes *)slots, stream);
  } else {
    MoveBatch(MOVE_STORE, route, batch, batch->num_elem / LANES, vector, (Lanes *)slots, stream);
  }
}

static void GatherPoints(const Restriction *restriction, const Batch *batch, CeedInt first_point, CeedInt num_points,
                         const CeedScalar *vector, CeedScalar *slots) {
  const Restriction view = *restriction;
  const CeedInt *offsets = view.kind == RESTRICTION_STRIDED ? NULL : RestrictionOffsets(&view);
  CeedSize firsts[LANES];  // in the offsets, or else in the vector
  CeedInt last[LANES];
  for (int lane = 0; lane < LANES; lane++) {
    const CeedInt elem = batch->elements[lane], size = RestrictionElemSize(&view, elem);
    firsts[lane] =
        view.kind == RESTRICTION_POINTS ? offsets[elem] : elem * (offsets ? view.elem_size : view.elem_stride);
    last[lane] = (batch->counts[lane] < size ? batch->counts[lane] : size) - 1;
  }
  for (CeedInt point = first_point; point < first_point + num_points; point++) {
    CeedScalar *at[LANES];
    UNROLL
    for (int lane = 0; lane < LANES; lane++) {
      const CeedSize own = point < last[lane] ? point : last[lane];
      at[lane] = (CeedScalar *)vector +
                 (offsets ? offsets[firsts[lane] + own] * view.node_stride : firsts[lane] + own * view.node_stride);
    }
    Lanes *to = (Lanes *)slots + (point - first_point);
    CeedSize comp = 0;
    for (; view.comp_stride == 1 && comp + 1 < view.num_comp; comp += 2)
      LoadPairs(at, comp, &to[comp * num_points], &to[(comp + 1) * num_points]);
    for (; comp < view.num_comp; comp++) to[comp * num_points] = LoadEach(at, comp * view.comp_stride);
  }
}

static void Compact(const CeedInt *starts, CeedSize count, CeedScalar *vectors, CeedScalar *scalars, bool expands) {
  for (CeedSize i = 0; expands && i < count; i++) ((Lanes *)vectors)[i] = LoadUnaligned(scalars + starts[i]);
  for (CeedSize i = 0; !expands && i < count; i++) StoreUnaligned(scalars + starts[i], ((Lanes *)vectors)[i]);
}

static void Orient(const BandRow *rows, const CeedInt8 *factors, CeedSize size, CeedSize step, CeedSize count,
                   CeedSize stride, CeedScalar *values) {
  for (CeedSize index = 0; index < count; index++) {
    const CeedInt8 *next = factors;
    Lanes *value = (Lanes *)values + index * stride, before = {0};
    for (const BandRow *row = rows; row < rows + size; row++, value += step) {
      const Lanes here = *value;
      next += row->has_before * LANES;
      Lanes sum = LoadBytes(next) * here;
      if (row->has_before) sum += LoadBytes(next - LANES) * before;
      if (row->has_after) next += LANES, sum += LoadBytes(next) * value[step];
      *value = sum, before = here, next += LANES;
    }
  }
}
