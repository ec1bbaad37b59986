// Runs a traced QFunction, and judges what it leaves.
#pragma once

#include "scalar.h"

namespace sheaf_tracer {

enum { CONFIRMED_EVERY = 61 };

template <Role role, int size>
struct TracedField {
  enum { IS_INPUT = role != OUTPUT, LENGTH = size * POINTS };
  Scalar values[LENGTH];
  Real expected[LENGTH];  // of an input, what it was given; of an output, its answer at a scale of 1

  // Active values are marks, or else `scale` times numbers of both signs and no pattern.
  SHEAF_TRACED void Fill(Place &place, bool marks, Real scale, unsigned &seed) {
    const Real *source = role == PASSIVE ? *place.in++ + place.first : nullptr;
    SHEAF_TRACER_UNROLL
    for (int i = 0; i < LENGTH; i++) {
      if (role == PASSIVE) values[i].value = source[i / POINTS * place.count + i % POINTS];
      if (role == ACTIVE)
        values[i].value = marks ? Mark() : scale * Real(int(seed = seed * 1664525 + 1013904223) * 0x1p-30);
      if (role == OUTPUT) values[i].value = NAN;
      if (role != OUTPUT) expected[i] = values[i].value;
    }
  }

  SHEAF_TRACED void Judge(bool marks, Real scale) {
    SHEAF_TRACER_UNROLL
    for (int i = 0; i < LENGTH; i++) {
      const Real value = values[i].value;
      if (role != OUTPUT && SameBytes<Bits>(value) != SameBytes<Bits>(expected[i])) Stop(VERDICT_HAS_EFFECT);
      if (role == OUTPUT && marks && !IsMark(value) && value != 0) Spoil(IsPassive(value), VERDICT_AFFINE);
      if (role == OUTPUT && !marks && scale == 1) expected[i] = value;
      if (role == OUTPUT && !marks && value != scale * expected[i]) Stop(VERDICT_NOT_HOMOGENEOUS);
    }
  }
};

template <class Function, class... Fields>
SHEAF_TRACED void Evaluate(void *context, Place place, bool marks, Real scale, Fields &...fields) {
  unsigned seed = 1;
  (fields.Fill(place, marks, scale, seed), ...);
  Scalar *const all[] = {fields.values...};
  if (Function::Call(context, POINTS, all, all + (0 + ... + Fields::IS_INPUT))) Stop(VERDICT_HAS_EFFECT);
  (fields.Judge(marks, scale), ...);
}

// A way to read a mark as an integer may be too roundabout for jit/punning.h to find. So at some points the verdict is
// confirmed with numbers, at scales that are powers of two, which a linear function passes on exactly.
template <class Function, class... Fields>
SHEAF_TRACED void Confirm(void *context, Place place, Fields... fields) {
  constexpr Real LARGE = sizeof(Real) == 8 ? 0x1p200 : 0x1p20;
  SHEAF_TRACER_ROLL
  for (int k = 0; k < 5; k++) {
    const Real scale = k == 0 ? 1 : k == 1 ? -1 : k == 2 ? LARGE : k == 3 ? -LARGE : 1 / LARGE;
    Evaluate<Function>(context, place, false, scale, fields...);
  }
}

template <class Function, class... Fields>
SHEAF_TRACED void Follow(void *context, Place place, Fields... fields) {
  Evaluate<Function>(context, place, true, 1, fields...);
}

// Has a QFunction's signature, with the passive fields as inputs and the verdict as the output.
template <class Function, class... Fields>
SHEAF_TRACED int Prove(void *context, CeedInt count, const Real *const *in, Real *const *out) {
  const Verdict verdict = Attempt([=]() SHEAF_TRACER_WORK {
    for (CeedSize first = 0; first < count; first += POINTS) Follow<Function>(context, {in, count, first}, Fields()...);
    for (CeedSize first = 0; first < count && !HasStopped(); first += POINTS * CONFIRMED_EVERY)
      Confirm<Function>(context, {in, count, first}, Fields()...);
  });
  Real answer = verdict != VERDICT_LINEAR;
  for (int v = 1; v < verdict; v++) answer *= VERDICT_BASE;
  for (CeedSize point = 0; point < count; point++) out[0][point] = answer;
  return 0;
}

}  // namespace sheaf_tracer
