// Chebyshev series at points that differ from lane to lane, and the transpose.
#pragma once

#include "cpu/simd/lanes.h"

enum { MAX_FIXED_LENGTH = 5 };

// The polynomials at one point, and their derivatives. An axis that the series lacks has only T_0.
typedef struct {
  int lengths[3];
  Lanes *values[3], *slopes[3];
} Polynomials;

INLINE Polynomials Tabulate(int dim, int length, const Lanes *place, CeedSize stride, Lanes *work) {
  Polynomials t;
  UNROLL
  for (int axis = 0; axis < 3; axis++) {
    Lanes *value = t.values[axis] = work + 2 * axis * length, *slope = t.slopes[axis] = value + length;
    t.lengths[axis] = axis < dim ? length : 1;
    value[0] = Broadcast(1), slope[0] = Broadcast(0);
    if (t.lengths[axis] == 1) continue;
    const Lanes x = place[axis * stride], twice = x + x;
    value[1] = x, slope[1] = Broadcast(1);
#pragma GCC unroll 8
    for (int k = 2; k < length; k++) {
      value[k] = twice * value[k - 1] - value[k - 2];
      slope[k] = twice * slope[k - 1] + (value[k - 1] + value[k - 1] - slope[k - 2]);
    }
  }
  return t;
}

// Gives the value, then the three derivatives.
INLINE void SumSeries(const Polynomials *t, const Lanes *terms, Lanes result[4]) {
  const int size_x = t->lengths[0], size_y = t->lengths[1];
  result[0] = result[1] = result[2] = result[3] = (Lanes){0};
  for (int z = 0; z < t->lengths[2]; z++) {
    Lanes plane = {0}, plane_dx = {0}, plane_dy = {0};
#pragma GCC unroll 4
    for (int y = 0; y < size_y; y++, terms += size_x) {
      Lanes line = terms[0], line_dx = size_x > 1 ? terms[1] : (Lanes){0};
#pragma GCC unroll 8
      for (int x = 1; x < size_x; x++) {
        line += terms[x] * t->values[0][x];
        if (x > 1) line_dx += terms[x] * t->slopes[0][x];
      }
      plane += line * t->values[1][y], plane_dx += line_dx * t->values[1][y], plane_dy += line * t->slopes[1][y];
    }
    result[0] += plane * t->values[2][z], result[1] += plane_dx * t->values[2][z];
    result[2] += plane_dy * t->values[2][z], result[3] += plane * t->slopes[2][z];
  }
}

INLINE void AddToSeries(const Polynomials *t, bool has_slopes, Lanes *terms, const Lanes given[4]) {
  const int size_x = t->lengths[0], size_y = t->lengths[1];
  for (int z = 0; z < t->lengths[2]; z++) {
    Lanes plane = given[0] * t->values[2][z];
    if (has_slopes) plane += given[3] * t->slopes[2][z];
    const Lanes plane_dx = given[1] * t->values[2][z], plane_dy = given[2] * t->values[2][z];
#pragma GCC unroll 4
    for (int y = 0; y < size_y; y++, terms += size_x) {
      Lanes line = plane * t->values[1][y];
      if (has_slopes) line += plane_dy * t->slopes[1][y];
      const Lanes line_dx = plane_dx * t->values[1][y];
      terms[0] += line;
#pragma GCC unroll 8
      for (int x = 1; x < size_x; x++) {
        const Lanes sum = terms[x] + line * t->values[0][x];
        terms[x] = has_slopes ? sum + line_dx * t->slopes[0][x] : sum;
      }
    }
  }
}

INLINE void SeriesAtPoints(int dim, int length, bool is_back, bool has_slopes, const Series *series, Lanes *work) {
  const Series s = *series;
  const CeedSize size = (CeedSize)length * (dim > 1 ? length : 1) * (dim > 2 ? length : 1);
  const CeedSize axis_stride = (CeedSize)s.count * s.num_points;
  Lanes *values = (Lanes *)s.values, *derivatives = (Lanes *)s.derivatives;
  Integers counts;
  memcpy(&counts, s.counts, sizeof counts);
  for (CeedInt point = 0; point < s.num_points; point++) {
    const Polynomials t = Tabulate(dim, length, (const Lanes *)s.places + point, s.num_points, work);
    const Mask is_real = __builtin_convertvector(counts > s.first_point + point, Mask);
    Lanes *terms = (Lanes *)s.coefficients;
    for (CeedSize at = point; at < axis_stride; at += s.num_points, terms += size) {
      Lanes jet[4] = {{0}, {0}, {0}, {0}};
      if (!is_back) SumSeries(&t, terms, jet);
      UNROLL
      for (int k = 0; k < 4; k++) {
        if (k ? !has_slopes || k > dim : !values) continue;
        Lanes *entry = k ? &derivatives[(k - 1) * axis_stride + at] : &values[at];
        if (is_back) jet[k] = Select(is_real, *entry, jet[k]);
        if (!is_back) *entry = jet[k];
      }
      if (is_back) AddToSeries(&t, has_slopes, terms, jet);
    }
  }
}

INLINE void SeriesOfShape(int dim, int length, const Series *series, CeedTransposeMode direction, Lanes *work) {
  if (direction == CEED_TRANSPOSE && series->derivatives) SeriesAtPoints(dim, length, true, true, series, work);
  if (direction == CEED_TRANSPOSE && !series->derivatives) SeriesAtPoints(dim, length, true, false, series, work);
  if (direction != CEED_TRANSPOSE && series->derivatives) SeriesAtPoints(dim, length, false, true, series, work);
  if (direction != CEED_TRANSPOSE && !series->derivatives) SeriesAtPoints(dim, length, false, false, series, work);
}

static void EvaluateSeries(const Series *series, CeedTransposeMode direction) {
  Lanes work[6 * MAX_FIXED_LENGTH];
  const CeedInt dim = series->dim, length = series->length;
  if (dim == 3 && length == 2) {
    SeriesOfShape(3, 2, series, direction, work);
  } else if (dim == 3 && length == 3) {
    SeriesOfShape(3, 3, series, direction, work);
  } else if (dim == 3 && length == 4) {
    SeriesOfShape(3, 4, series, direction, work);
  } else if (dim == 3 && length == 5) {
    SeriesOfShape(3, 5, series, direction, work);
  } else if (dim == 2 && length == 2) {
    SeriesOfShape(2, 2, series, direction, work);
  } else if (dim == 2 && length == 3) {
    SeriesOfShape(2, 3, series, direction, work);
  } else {
    SeriesOfShape(dim, length, series, direction, (Lanes *)series->work);
  }
}
