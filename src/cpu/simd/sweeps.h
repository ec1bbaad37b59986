// Sweeps of a symmetric one-dimensional matrix, in half the multiplications, for the usual numbers of nodes and points.
#pragma once

#include "cpu/simd/lanes.h"

enum { MAX_LINE = 15 };

// to = A from, where A(rows - 1 - i, columns - 1 - j) = symmetry A(i, j). The two lines may be the same.
// For each of the leading rows, `halves` holds what multiplies the even part of `from`, then the odd part.
INLINE void Line(const CeedScalar *halves, int rows, int columns, Symmetry symmetry, const Lanes *from,
                 CeedSize from_step, Lanes *to, CeedSize to_step, bool adds) {
  const int num_even = (columns + 1) / 2, num_odd = columns / 2;
  Lanes even[(MAX_LINE + 1) / 2], odd[MAX_LINE / 2];
  UNROLL
  for (int j = 0; j < num_odd; j++) {
    const Lanes left = from[j * from_step], right = from[(columns - 1 - j) * from_step];
    even[j] = left + right, odd[j] = left - right;
  }
  if (columns % 2) even[num_odd] = from[num_odd * from_step];
  UNROLL
  for (int i = 0; i < (rows + 1) / 2; i++, halves += columns) {
    Lanes a = halves[0] * even[0], b = halves[num_even] * odd[0];
    UNROLL
    for (int j = 1; j < num_even; j++) a += halves[j] * even[j];
    UNROLL
    for (int j = 1; j < num_odd; j++) b += halves[num_even + j] * odd[j];
    Lanes *left = &to[i * to_step], *right = &to[(rows - 1 - i) * to_step];
    const bool is_middle = 2 * i + 1 == rows;
    const Lanes first = !is_middle ? a + b : symmetry == SYMMETRY_EVEN ? a : b;
    const Lanes last = symmetry == SYMMETRY_EVEN ? a - b : b - a;
    *left = adds ? *left + first : first;
    if (!is_middle) *right = adds ? *right + last : last;
  }
}

INLINE void Interp(int p, int q, const Sweeps *sweeps, const Lanes *nodes, Lanes *values, Stream *stream) {
  const Sweeps s = *sweeps;
  Stream ahead = *stream;
  Lanes half_done[MAX_LINE * MAX_LINE];
  for (CeedSize c = 0; c < s.count; c++, values += s.stride) {
    for (int z = 0; z < (s.dim == 3 ? p : 1); z++, nodes += p * p) {
      Prefetch(&ahead);
      for (int y = 0; y < p; y++) Line(s.interp, q, p, SYMMETRY_EVEN, nodes + y * p, 1, half_done + y * q, 1, false);
      Prefetch(&ahead);
      for (int x = 0; x < q; x++)
        Line(s.interp, q, p, SYMMETRY_EVEN, half_done + x, q, values + z * s.plane_stride + x, q, false);
    }
    for (Lanes *row = values; s.dim == 3 && row < values + q * q; row += q) {
      Prefetch(&ahead);
      for (int x = 0; x < q; x++)
        Line(s.interp, q, p, SYMMETRY_EVEN, row + x, s.plane_stride, row + x, s.plane_stride, false);
    }
  }
  *stream = ahead;
}

INLINE void InterpBack(int p, int q, const Sweeps *sweeps, Lanes *nodes, Lanes *values, Stream *stream) {
  const Sweeps s = *sweeps;
  Stream ahead = *stream;
  Lanes half_done[MAX_LINE * MAX_LINE];
  for (CeedSize c = 0; c < s.count; c++, values += s.stride) {
    for (Lanes *row = values; s.dim == 3 && row < values + q * q; row += q) {
      Prefetch(&ahead);
      for (int x = 0; x < q; x++)
        Line(s.interp, p, q, SYMMETRY_EVEN, row + x, s.plane_stride, row + x, s.plane_stride, false);
    }
    for (int z = 0; z < (s.dim == 3 ? p : 1); z++, nodes += p * p) {
      Prefetch(&ahead);
      for (int x = 0; x < q; x++)
        Line(s.interp, p, q, SYMMETRY_EVEN, values + z * s.plane_stride + x, q, half_done + x, q, false);
      Prefetch(&ahead);
      for (int y = 0; y < p; y++) Line(s.interp, p, q, SYMMETRY_EVEN, half_done + y * q, 1, nodes + y * p, 1, false);
    }
  }
  *stream = ahead;
}

// One line of a derivative, or of its transpose.
INLINE void Slope(int q, bool is_back, const CeedScalar *halves, Lanes *values, CeedSize values_step, Lanes *slopes,
                  CeedSize slopes_step, bool adds) {
  if (is_back) {
    Line(halves, q, q, SYMMETRY_ODD, slopes, slopes_step, values, values_step, adds);
  } else {
    Line(halves, q, q, SYMMETRY_ODD, values, values_step, slopes, slopes_step, false);
  }
}

INLINE void AlongZ(int q, bool is_back, const Sweeps *sweeps, Lanes *values, Lanes *slopes, Stream *stream) {
  const Sweeps s = *sweeps;
  Stream ahead = *stream;
  for (CeedSize c = 0; c < s.count; c++, values += s.stride, slopes += s.stride)
    for (int row = 0; row < q * q; row += q) {
      Prefetch(&ahead);
      for (int at = row; at < row + q; at++)
        Slope(q, is_back, s.slope, values + at, s.plane_stride, slopes + at, s.slope_plane_stride, true);
    }
  *stream = ahead;
}

INLINE void InPlanes(int q, bool is_back, const CeedScalar *halves, CeedSize count, Lanes *values, Lanes *slopes,
                     bool adds, Stream *stream) {
  Stream ahead = *stream;
  for (CeedSize plane = 0; plane < count; plane++, values += q * q, slopes += q * q) {
    Prefetch(&ahead);
    if (is_back && adds) {
      for (int y = 0; y < q; y++) Slope(q, is_back, halves, values + y * q, 1, slopes + y * q, 1, true);
    } else {
      for (int y = 0; y < q; y++) Slope(q, is_back, halves, values + y * q, 1, slopes + y * q, 1, false);
    }
    Prefetch(&ahead);
    for (int x = 0; x < q; x++) Slope(q, is_back, halves, values + x, q, slopes + count * q * q + x, q, true);
  }
  *stream = ahead;
}

// clang-format off
// Points along an axis, and pairs of nodes and points: up to two more points than nodes, or the nodes of a geometry.
#define POINT_COUNTS(X) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
#define SHAPES(X) \
  X(2, 2) X(2, 3) X(2, 4) X(2, 5) X(2, 6) X(2, 7) X(2, 8) X(2, 9) X(2, 10) X(2, 11) X(2, 12) X(2, 13) X(2, 14) \
  X(3, 3) X(3, 4) X(3, 5) X(3, 6) X(3, 7) X(3, 8) X(3, 9) X(3, 10) X(3, 11) X(3, 12) X(3, 13) X(3, 14) \
  X(4, 4) X(4, 5) X(4, 6)  X(5, 5) X(5, 6) X(5, 7)  X(6, 6) X(6, 7) X(6, 8)  X(7, 7) X(7, 8) X(7, 9) \
  X(8, 8) X(8, 9) X(8, 10)  X(9, 9) X(9, 10) X(9, 11)  X(10, 10) X(10, 11) X(10, 12) \
  X(11, 11) X(11, 12) X(11, 13)  X(12, 12) X(12, 13) X(12, 14)  X(13, 13) X(13, 14) X(13, 15)

#define DEFINE_INTERP(p, q) \
  static void Interp##p##_##q(const Sweeps *sweeps, CeedScalar *nodes, CeedScalar *values, Stream *stream) { \
    Interp(p, q, sweeps, (Lanes *)nodes, (Lanes *)values, stream); \
  } \
  static void InterpBack##p##_##q(const Sweeps *sweeps, CeedScalar *nodes, CeedScalar *values, Stream *stream) { \
    InterpBack(p, q, sweeps, (Lanes *)nodes, (Lanes *)values, stream); \
  }
#define DEFINE_SLOPES(q, is_back) \
  static void AlongZ##q##_##is_back(const Sweeps *sweeps, CeedScalar *values, CeedScalar *slopes, Stream *stream) { \
    AlongZ(q, is_back, sweeps, (Lanes *)values, (Lanes *)slopes, stream); \
  } \
  static void InPlanes##q##_##is_back(const Sweeps *sweeps, CeedSize count, CeedScalar *values, CeedScalar *slopes, \
                                      bool adds, Stream *stream) { \
    InPlanes(q, is_back, sweeps->slope, count, (Lanes *)values, (Lanes *)slopes, adds, stream); \
  }
#define DEFINE_BOTH_SLOPES(q) DEFINE_SLOPES(q, 0) DEFINE_SLOPES(q, 1)
#define LIST_INTERP(p, q) {p, q, {Interp##p##_##q, InterpBack##p##_##q}},
#define LIST_SLOPES(q) [q] = {{AlongZ##q##_0, AlongZ##q##_1}, {InPlanes##q##_0, InPlanes##q##_1}},
SHAPES(DEFINE_INTERP)
POINT_COUNTS(DEFINE_BOTH_SLOPES)
// clang-format on

static InterpKernel *FindInterp(CeedInt nodes_1d, CeedInt points_1d, CeedTransposeMode direction) {
  static const struct {
    CeedInt nodes_1d, points_1d;
    InterpKernel *kernels[2];
  } table[] = {SHAPES(LIST_INTERP)};
  for (size_t i = 0; i < sizeof table / sizeof *table; i++)
    if (table[i].nodes_1d == nodes_1d && table[i].points_1d == points_1d) return table[i].kernels[direction];
  return NULL;
}

static const SlopeKernels *FindSlopes(CeedInt points_1d) {
  static const SlopeKernels table[] = {POINT_COUNTS(LIST_SLOPES)};
  return points_1d >= 2 && points_1d <= MAX_LINE ? &table[points_1d] : NULL;
}
