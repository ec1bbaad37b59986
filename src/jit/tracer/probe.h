// Reads a linear QFunction's matrix with unit inputs: see jit/probe.h. No branch depends on a point, so that a host can
// vectorise it all. `Shape` holds the members of the Probe, and calls the function.
#pragma once

#include "fields.h"

namespace sheaf_tracer {

#ifdef SHEAF_HOST
using Count = CeedSize;  // as wide as a double, for the vectors' sake
#else
using Count = int;
#endif

// Every one of the POINTS is the same point.
template <Role role, int size>
struct ProbedField {
  enum { IS_INPUT = role != OUTPUT };
  Real values[size * POINTS];

  // `unit` counts down to the active value that is 1.
  SHEAF_TRACED void Fill(Place &place, int &unit) {
    const Real *source = role == PASSIVE ? *place.in++ + place.first : nullptr;
    SHEAF_TRACER_UNROLL
    for (int i = 0; i < size * POINTS; i++)
      values[i] = role == PASSIVE ? source[i / POINTS * place.count] : role == ACTIVE ? Real(i / POINTS == unit) : NAN;
    if (role == ACTIVE) unit -= size;
  }

  SHEAF_TRACED void Read(Real *&row) const {
    SHEAF_TRACER_UNROLL
    for (int i = 0; i < size; i++)
      if (role == OUTPUT) *row++ = values[i * POINTS];
  }
};

// Gives what the function returns.
template <class Shape, class... Fields>
SHEAF_TRACED int ReadRow(void *context, Place place, int unit, Real *row, Fields... fields) {
  (fields.Fill(place, unit), ...);
  Real *const all[] = {fields.values...};
  const int status = Shape::Call(context, POINTS, all, all + (0 + ... + Fields::IS_INPUT));
  (fields.Read(row), ...);
  return status;
}

template <class Shape>
SHEAF_TRACED Real Grade(const Real d[][Shape::NUM_OUT], bool has_failed, Real weight, const Real *constants,
                        CeedSize stride) {
  Real roots[Shape::NUM_IN];
  SHEAF_PROBE_LOOP
  for (int i = 0; i < Shape::NUM_IN; i++) roots[i] = Shape::Mate(i) < 0 ? 0 : sqrt(fabs(d[i][Shape::Mate(i)]));
  // Counts of the entries that rule out each grade. Compilers would turn flags into branches.
  Count not_zero = 0, not_constant = 0, not_symmetric = has_failed;
  SHEAF_PROBE_LOOP
  for (int i = 0; i < Shape::NUM_IN; i++) {
    SHEAF_PROBE_LOOP
    for (int o = 0; o < Shape::NUM_OUT; o++) {
      const int mate = Shape::InputMate(o), constant = Shape::ConstantOf(i * Shape::NUM_OUT + o);
      const Real size = fabs(d[i][o]), diagonal = mate < 0 ? 0 : roots[i] * roots[mate];
      const auto is_off = [=](Real other) {
        const Real error = fabs(d[i][o] - other), tolerance = Real(Shape::TOLERANCE);
        return !(error <= tolerance * size) & !(error <= tolerance * diagonal);
      };
      const Real expected = constant < 0 ? 0 : weight * constants[constant * stride];
      not_zero += size != 0;
      not_constant += is_off(expected);
      not_symmetric += !(size < Real(INFINITY));
      if (Shape::ASKS_SYMMETRY && i < mate) not_symmetric += is_off(d[mate][Shape::Mate(i)]);
    }
  }
  constexpr Real BASE = Shape::GRADE_BASE;
  const bool is_other = not_symmetric != 0, is_nonzero = !is_other & (not_zero != 0), varies = not_constant != 0;
  return int(is_other) * BASE * BASE + int(is_nonzero & varies) * BASE + int(is_nonzero & !varies);
}

// Has a QFunction's signature.
template <class Shape, class... Fields>
SHEAF_TRACED int Probe(void *context, CeedInt count, const Real *const *in, Real *const *out) {
  const Real *weights = in[Shape::NUM_PASSIVE];
  const Real *constants = Shape::GRADES && Shape::NUM_CONSTANTS ? in[Shape::NUM_PASSIVE + 1] : weights;
  CeedPragmaSIMD
  for (CeedInt point = 0; point < count; point++) {
    Real d[Shape::NUM_IN][Shape::NUM_OUT];
    int status = 0;
    SHEAF_PROBE_LOOP
    for (int i = 0; i < Shape::NUM_IN; i++) status |= ReadRow<Shape>(context, {in, count, point}, i, d[i], Fields()...);
    if constexpr (Shape::GRADES) {
      out[0][point] = Grade<Shape>(d, status, weights[point], constants + point, count);
    } else {
      SHEAF_PROBE_LOOP
      for (int c = 0; c < Shape::NUM_CONSTANTS; c++) {
        const int entry = Shape::FirstEntry(c);
        out[0][c * CeedSize(count) + point] = d[entry / Shape::NUM_OUT][entry % Shape::NUM_OUT] / weights[point];
      }
    }
  }
  return 0;
}

}  // namespace sheaf_tracer
