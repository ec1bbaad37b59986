// Between a vector and the lanes: gather, scatter and orientation.
#pragma once

#include "cpu/simd/lanes.h"

typedef enum { MOVE_GATHER, MOVE_STORE, MOVE_ADD } MoveAction;

INLINE void MoveValues(MoveAction action, bool is_pair, CeedScalar *const at[LANES], Lanes *slots, Move move) {
  if (action == MOVE_GATHER && is_pair) {
    LoadPairs(at, 0, &slots[move.slots[0]], &slots[move.slots[1]]);
  } else if (action == MOVE_GATHER) {
    slots[move.slots[0]] = LoadEach(at, 0);
  } else if (is_pair) {
    StorePairs(at, slots[move.slots[0]], slots[move.slots[1]], action == MOVE_ADD);
  } else {
    StoreEach(at, 0, slots[move.slots[0]], action == MOVE_ADD);
  }
}

INLINE void MoveByOffsets(MoveAction action, bool is_pair, CeedSize scale, const Route *route, const CeedInt *elements,
                          CeedScalar *vector, Lanes *slots) {
  const CeedSize comp_stride = route->restriction.comp_stride;
  const CeedInt *offsets[LANES];
  UNROLL
  for (int lane = 0; lane < LANES; lane++)
    offsets[lane] = RestrictionOffsets(&route->restriction) + (CeedSize)elements[lane] * route->restriction.elem_size;
  const Move *end = route->moves + (is_pair ? route->num_pairs : route->num_moves);
  for (const Move *move = route->moves + (is_pair ? 0 : route->num_pairs); move < end; move++) {
    CeedScalar *at[LANES], *component = vector + move->comp * comp_stride;
    UNROLL
    for (int lane = 0; lane < LANES; lane++) at[lane] = component + offsets[lane][move->node] * scale;
    MoveValues(action, is_pair, at, slots, *move);
  }
}

INLINE void MoveByStrides(MoveAction action, bool is_pair, const Route *route, const CeedInt *elements,
                          CeedScalar *vector, Lanes *slots) {
  const CeedSize node_stride = route->restriction.node_stride, comp_stride = route->restriction.comp_stride;
  CeedScalar *starts[LANES];
  bool is_contiguous = !is_pair;
  UNROLL
  for (int lane = 0; lane < LANES; lane++) {
    starts[lane] = vector + elements[lane] * route->restriction.elem_stride;
    is_contiguous = is_contiguous && starts[lane] - starts[0] == lane;
  }
  const Move *end = route->moves + (is_pair ? route->num_pairs : route->num_moves);
  for (const Move *move = route->moves + (is_pair ? 0 : route->num_pairs); move < end; move++) {
    CeedScalar *at[LANES];
    UNROLL
    for (int lane = 0; lane < LANES; lane++)
      at[lane] = starts[lane] + move->node * node_stride + move->comp * comp_stride;
    Lanes *slot = &slots[move->slots[0]];
    if (!is_contiguous) {
      MoveValues(action, is_pair, at, slots, *move);
    } else if (action == MOVE_GATHER) {
      *slot = LoadUnaligned(at[0]);
    } else {
      StoreUnaligned(at[0], action == MOVE_ADD ? LoadUnaligned(at[0]) + *slot : *slot);
    }
  }
}

INLINE void MoveGroups(MoveAction action, const Route *route, const CeedInt *elements, CeedInt num_groups,
                       CeedScalar *vector, Lanes *slots) {
  for (CeedInt group = 0; group < num_groups; group++, elements += LANES, slots += route->group_stride)
    if (route->restriction.kind == RESTRICTION_STRIDED) {
      MoveByStrides(action, true, route, elements, vector, slots);
      MoveByStrides(action, false, route, elements, vector, slots);
    } else if (route->restriction.node_stride == 1) {
      MoveByOffsets(action, true, 1, route, elements, vector, slots);
      MoveByOffsets(action, false, 1, route, elements, vector, slots);
    } else {
      MoveByOffsets(action, true, route->restriction.node_stride, route, elements, vector, slots);
      MoveByOffsets(action, false, route->restriction.node_stride, route, elements, vector, slots);
    }
}

static void Gather(const Route *route, const Batch *batch, const CeedScalar *vector, CeedScalar *slots) {
  MoveGroups(MOVE_GATHER, route, batch->elements, batch->num_groups, (CeedScalar *)vector, (Lanes *)slots);
}

static void Scatter(const Route *route, const Batch *batch, CeedScalar *vector, const CeedScalar *slots, bool adds) {
  if (adds) {
    MoveGroups(MOVE_ADD, route, batch->elements, batch->num_elem / LANES, vector, (Lanes *)slots);
  } else {
    MoveGroups(MOVE_STORE, route, batch->elements, batch->num_elem / LANES, vector, (Lanes *)slots);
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
