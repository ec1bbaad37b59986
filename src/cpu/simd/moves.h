// Between a vector and the lanes: gather, scatter and orientation.
#pragma once

#include "cpu/simd/lanes.h"

enum { RUNS_PER_PREFETCH = 4 };

typedef enum { MOVE_GATHER, MOVE_STORE, MOVE_ADD } MoveAction;

INLINE void MoveValue(MoveAction action, CeedScalar *const at[LANES], CeedSize shift, Lanes *slot) {
  if (action == MOVE_GATHER) {
    *slot = LoadEach(at, shift);
  } else {
    StoreEach(at, shift, *slot, action == MOVE_ADD);
  }
}

INLINE void MoveRun(MoveAction action, CeedScalar *const at[LANES], CeedSize length, const CeedInt *slot,
                    Lanes *slots) {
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

// Where one group's elements lie: at `starts` if they are strided, and otherwise at `offsets`.
typedef struct {
  bool is_strided;
  CeedSize node_stride, comp_stride, starts[LANES];
  const CeedInt *offsets[LANES];
} Addresses;

INLINE void LocateRun(const Addresses *group, CeedScalar *vector, Run run, CeedScalar *at[LANES]) {
  vector += run.comp * group->comp_stride;
  UNROLL
  for (int lane = 0; lane < LANES; lane++)
    at[lane] = group->is_strided ? vector + run.node * group->node_stride + group->starts[lane]
                                 : vector + group->offsets[lane][run.node] * group->node_stride;
}

INLINE void MoveGroup(MoveAction action, bool is_strided, CeedSize node_stride, const Route *route,
                      const CeedInt *elements, CeedScalar *vector, Lanes *slots, Stream *stream) {
  const Restriction *restriction = &route->restriction;
  Addresses group;
  group.is_strided = is_strided, group.node_stride = node_stride, group.comp_stride = restriction->comp_stride;
  bool is_contiguous = is_strided;
  UNROLL
  for (int lane = 0; lane < LANES; lane++) {
    group.starts[lane] = elements[lane] * restriction->elem_stride;
    group.offsets[lane] =
        is_strided ? NULL : RestrictionOffsets(restriction) + (CeedSize)elements[lane] * restriction->elem_size;
    is_contiguous = is_contiguous && group.starts[lane] - group.starts[0] == lane;
  }
  const CeedInt *slot = route->slots;
  const Run *run = route->runs, *first_single = run + route->num_long_runs, *end = run + route->num_runs;
  CeedScalar *at[LANES];
  for (unsigned count = 0; run < first_single; slot += run++->length) {
    if (count++ % RUNS_PER_PREFETCH == 0) Prefetch(stream);
    LocateRun(&group, vector, *run, at);
    MoveRun(action, at, run->length, slot, slots);
  }
  Prefetch(stream);
  for (; run < end; run++, slot++) {
    LocateRun(&group, vector, *run, at);
    if (!is_contiguous) {
      MoveValue(action, at, 0, &slots[*slot]);
    } else if (action == MOVE_GATHER) {
      slots[*slot] = LoadUnaligned(at[0]);
    } else {
      StoreUnaligned(at[0], action == MOVE_ADD ? LoadUnaligned(at[0]) + slots[*slot] : slots[*slot]);
    }
  }
  Prefetch(stream);
}

INLINE void MoveGroups(MoveAction action, const Route *route, const CeedInt *elements, CeedInt num_groups,
                       CeedScalar *vector, Lanes *slots, Stream *stream) {
  const CeedSize node_stride = route->restriction.node_stride;
  for (CeedInt group = 0; group < num_groups; group++, elements += LANES, slots += route->group_stride) {
    if (route->restriction.kind == RESTRICTION_STRIDED) {
      MoveGroup(action, true, node_stride, route, elements, vector, slots, stream);
    } else if (node_stride == 1) {
      MoveGroup(action, false, 1, route, elements, vector, slots, stream);
    } else {
      MoveGroup(action, false, node_stride, route, elements, vector, slots, stream);
    }
  }
}

static void Gather(const Route *route, const Batch *batch, const CeedScalar *vector, CeedScalar *slots,
                   Stream *stream) {
  MoveGroups(MOVE_GATHER, route, batch->elements, batch->num_groups, (CeedScalar *)vector, (Lanes *)slots, stream);
}

static void Scatter(const Route *route, const Batch *batch, CeedScalar *vector, const CeedScalar *slots, bool adds,
                    Stream *stream) {
  if (adds) {
    MoveGroups(MOVE_ADD, route, batch->elements, batch->num_elem / LANES, vector, (Lanes *)slots, stream);
  } else {
    MoveGroups(MOVE_STORE, route, batch->elements, batch->num_elem / LANES, vector, (Lanes *)slots, stream);
  }
}

static void GatherPoints(const Restriction *restriction, const Batch *batch, CeedInt first_point, CeedInt num_points,
                         const CeedScalar *vector, CeedScalar *slots) {
  const Restriction view = *restriction;
  CeedInt last[LANES];
  for (int lane = 0; lane < LANES; lane++) {
    const CeedInt size = RestrictionElemSize(&view, batch->elements[lane]);
    last[lane] = (batch->counts[lane] < size ? batch->counts[lane] : size) - 1;
  }
  for (CeedInt point = first_point; point < first_point + num_points; point++) {
    CeedScalar *at[LANES];
    UNROLL
    for (int lane = 0; lane < LANES; lane++)
      at[lane] = (CeedScalar *)vector +
                 RestrictionIndex(&view, batch->elements[lane], point < last[lane] ? point : last[lane]);
    Lanes *to = (Lanes *)slots + (point - first_point);
    CeedSize comp = 0;
    for (; view.comp_stride == 1 && comp + 1 < view.num_comp; comp += 2)
      LoadPairs(at, comp, &to[comp * num_points], &to[(comp + 1) * num_points]);
    for (; comp < view.num_comp; comp++) to[comp * num_points] = LoadEach(at, comp * view.comp_stride);
  }
}

static void Orient(const CeedInt8 *bands, CeedInt num_bands, CeedSize size, CeedSize step, CeedSize count,
                   CeedSize stride, CeedScalar *values) {
  for (CeedSize index = 0; index < count; index++) {
    Lanes *line = (Lanes *)values + index * stride;
    if (num_bands == 1) {
      for (CeedSize row = 0; row < size; row++) line[row * step] *= LoadBytes(bands + row * LANES);
      continue;
    }
    Lanes before = {0}, here = line[0];
    for (CeedSize row = 0; row < size; row++) {
      const CeedInt8 *entries = bands + 3 * row * LANES;
      const Lanes after = row + 1 < size ? line[(row + 1) * step] : (Lanes){0};
      line[row * step] =
          LoadBytes(entries) * before + LoadBytes(entries + LANES) * here + LoadBytes(entries + 2 * LANES) * after;
      before = here, here = after;
    }
  }
}
