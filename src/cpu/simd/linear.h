// The pointwise step of a compressed operator: a sparse matrix that is the same at all points of an element.
#pragma once

#include "cpu/simd/prefetch.h"

enum { TERMS_AT_ONCE = 4 };

INLINE void AddTerms(int count, bool adds, const LinearMap *map, CeedInt first, CeedSize num_bundles,
                     CeedSize num_points, CeedScalar *const *values, const Lanes *constants, Lanes *sums) {
  const Lanes *inputs[TERMS_AT_ONCE], *factors[TERMS_AT_ONCE];
  UNROLL
  for (int t = 0; t < count; t++)
    inputs[t] = (const Lanes *)values[map->inputs[first + t]],
    factors[t] = constants + map->constants[first + t] * num_bundles;
  for (CeedSize bundle = 0, at = 0; bundle < num_bundles; bundle++) {
    Lanes kept[TERMS_AT_ONCE];
    UNROLL
    for (int t = 0; t < count; t++) kept[t] = factors[t][bundle];
    for (const CeedSize end = at + num_points; at < end; at++) {
      Lanes sum = adds ? sums[at] : (Lanes){0};
      UNROLL
      for (int t = 0; t < count; t++) sum = t || adds ? sum + kept[t] * inputs[t][at] : kept[t] * inputs[t][at];
      sums[at] = sum;
    }
  }
}

INLINE void SumRow(const LinearMap *map, CeedInt o, CeedSize num_bundles, CeedSize num_points,
                   CeedScalar *const *values, const Lanes *constants) {
  Lanes *sums = (Lanes *)values[map->num_in + o];
  const CeedInt first = map->starts[o], end = map->starts[o + 1], count = (end - first) % TERMS_AT_ONCE;
  if (count == 0) AddTerms(0, false, map, first, num_bundles, num_points, values, constants, sums);
  if (count == 1) AddTerms(1, false, map, first, num_bundles, num_points, values, constants, sums);
  if (count == 2) AddTerms(2, false, map, first, num_bundles, num_points, values, constants, sums);
  if (count == 3) AddTerms(3, false, map, first, num_bundles, num_points, values, constants, sums);
  for (CeedInt next = first + count; next < end; next += TERMS_AT_ONCE)
    AddTerms(TERMS_AT_ONCE, true, map, next, num_bundles, num_points, values, constants, sums);
}

static void ApplyMap(const LinearMap *given, CeedSize num_bundles, CeedSize num_points, CeedScalar *const *values,
                     const CeedScalar *constants, Stream *stream) {
  const LinearMap map = *given;
  Stream ahead = *stream;
  for (CeedInt o = 0; o < map.num_out; o++) {
    Prefetch(&ahead);
    if (num_points > 1) SumRow(&map, o, num_bundles, num_points, values, (const Lanes *)constants);
    if (num_points == 1 && num_bundles > 1) SumRow(&map, o, num_bundles, 1, values, (const Lanes *)constants);
    if (num_points == 1 && num_bundles == 1) SumRow(&map, o, 1, 1, values, (const Lanes *)constants);
  }
  *stream = ahead;
}
