// Sweeps of a symmetric one-dimensional matrix, in half the multiplications, for the usual numbers of nodes and points.
#pragma once

#include "cpu/simd/prefetch.h"

enum { MAX_UNROLLED = 4 };

// A matrix with A(rows - 1 - i, columns - 1 - j) = symmetry A(i, j). For each of its leading rows, `entries` holds what
// multiplies the even part of a line, then the odd part. As many as there is room for are kept in registers.
typedef struct {
  int rows, columns, num_kept;
  Symmetry symmetry;
  const CeedScalar *entries;
} Halves;

INLINE Lanes ReadEntry(const CeedScalar *entries, int index) {
  return ENTRY_COPIES > 1 ? ((const Lanes *)entries)[index] : Broadcast(entries[index]);
}

INLINE Halves LoadHalves(int rows, int columns, Symmetry symmetry, const CeedScalar *entries, Lanes kept[REGISTERS]) {
  const int count = (rows + 1) / 2 * columns, room = REGISTERS - columns - 3;
  const int num_kept = count < room ? count : room;
  UNROLL
  for (int i = 0; i < num_kept; i++) kept[i] = ReadEntry(entries, i);
  return (Halves){rows, columns, num_kept, symmetry, entries};
}

INLINE Lanes Dot(Halves a, const Lanes *kept, int first, int count, const Lanes *x) {
  Lanes sum = {0};
  UNROLL
  for (int j = 0; j < count; j++) {
    const Lanes entry = first + j < a.num_kept ? kept[first + j] : ReadEntry(a.entries, first + j);
    sum = j ? sum + entry * x[j] : entry * x[j];
  }
  return sum;
}

// to = A from. The two lines may be the same.
INLINE void Line(Halves a, const Lanes *kept, const Lanes *from, CeedSize from_step, Lanes *to, CeedSize to_step,
                 bool adds) {
  const int num_even = (a.columns + 1) / 2, num_odd = a.columns / 2, num_leading = (a.rows + 1) / 2;
  Lanes even[(MAX_LINE + 1) / 2], odd[MAX_LINE / 2];
  UNROLL
  for (int j = 0; j < num_odd; j++) {
    const Lanes left = InRegister(from[j * from_step]), right = InRegister(from[(a.columns - 1 - j) * from_step]);
    even[j] = left + right, odd[j] = left - right;
  }
  if (a.columns % 2) even[num_odd] = InRegister(from[num_odd * from_step]);
  UNROLL
  for (int i = 0; i < num_leading; i++) {
    const Lanes of_even = Dot(a, kept, i * a.columns, num_even, even);
    const Lanes of_odd = Dot(a, kept, i * a.columns + num_even, num_odd, odd);
    Lanes *left = &to[i * to_step], *right = &to[(a.rows - 1 - i) * to_step];
    const bool is_middle = 2 * i + 1 == a.rows, is_even = a.symmetry == SYMMETRY_EVEN;
    const Lanes first = !is_middle ? of_even + of_odd : is_even ? of_even : of_odd;
    const Lanes last = is_even ? of_even - of_odd : of_odd - of_even;
    *left = adds ? *left + first : first;
    if (!is_middle) *right = adds ? *right + last : last;
  }
}

// Lines side by side: how far apart the entries of one are, and how far apart they start.
typedef struct {
  Lanes *first;
  CeedSize step, next;
} Lines;

// Takes `count` lines from `in` to `out` or, going back, the other way.
INLINE void Sweep(Halves a, const Lanes *kept, int count, bool is_back, Lines in, Lines out, bool adds) {
  const Lines from = is_back ? out : in, to = is_back ? in : out;
  if (a.rows <= MAX_UNROLLED && a.columns <= MAX_UNROLLED) {
    UNROLL
    for (int i = 0; i < count; i++)
      Line(a, kept, from.first + i * from.next, from.step, to.first + i * to.next, to.step, adds);
  } else {
    for (int i = 0; i < count; i++)
      Line(a, kept, from.first + i * from.next, from.step, to.first + i * to.next, to.step, adds);
  }
}

// Along z, in place.
INLINE void InterpColumns(Halves a, const Lanes *kept, int q, Lanes *values, CeedSize plane_stride, Stream *stream) {
  for (Lanes *row = values; row < values + q * q; row += q) {
    if (q > MAX_UNROLLED) Prefetch(stream);
    Sweep(a, kept, q, false, (Lines){row, plane_stride, 1}, (Lines){row, plane_stride, 1}, false);
  }
}

INLINE void Interp(int p, int q, bool is_back, const Product *product, Lanes *nodes, Lanes *values, Stream *stream) {
  const CeedSize *strides = is_back ? product->from_strides : product->to_strides;
  const CeedSize count = product->columns, plane_stride = strides[0], stride = strides[1];
  const bool is_cube = product->dim == 3;
  Stream ahead = *stream;
  Lanes kept[REGISTERS], half_done[MAX_LINE * MAX_LINE];
  const Halves a = LoadHalves(is_back ? p : q, is_back ? q : p, SYMMETRY_EVEN, product->matrix, kept);
  const Lines half_rows = {half_done, 1, q}, half_columns = {half_done, q, 1};
  for (CeedSize c = 0; c < count; c++, values += stride) {
    if (q <= MAX_UNROLLED) Prefetch(&ahead);
    if (is_back && is_cube) InterpColumns(a, kept, q, values, plane_stride, &ahead);
    for (int z = 0; z < (is_cube ? p : 1); z++, nodes += p * p) {
      const Lines columns = {values + z * plane_stride, q, 1};
      if (q >= MAX_UNROLLED) Prefetch(&ahead);
      if (is_back) Sweep(a, kept, q, true, half_columns, columns, false);
      if (is_back && q > MAX_UNROLLED) Prefetch(&ahead);
      Sweep(a, kept, p, is_back, (Lines){nodes, 1, p}, half_rows, false);
      if (!is_back && q > MAX_UNROLLED) Prefetch(&ahead);
      if (!is_back) Sweep(a, kept, q, false, half_columns, columns, false);
    }
    if (!is_back && is_cube) InterpColumns(a, kept, q, values, plane_stride, &ahead);
  }
  *stream = ahead;
}

INLINE void AlongZ(int q, bool is_back, const Product *product, Lanes *values, Lanes *slopes, Stream *stream) {
  const CeedSize count = product->columns, stride = product->from_strides[1];
  const CeedSize plane_stride = (is_back ? product->to_strides : product->from_strides)[0];
  const CeedSize slope_plane_stride = (is_back ? product->from_strides : product->to_strides)[0];
  Stream ahead = *stream;
  Lanes kept[REGISTERS];
  const Halves a = LoadHalves(q, q, SYMMETRY_ODD, product->matrix, kept);
  for (CeedSize c = 0; c < count; c++, values += stride, slopes += stride)
    for (int row = 0; row < q * q; row += q) {
      if (q >= MAX_UNROLLED || !row) Prefetch(&ahead);
      Sweep(a, kept, q, is_back, (Lines){values + row, plane_stride, 1}, (Lines){slopes + row, slope_plane_stride, 1},
            is_back);
    }
  *stream = ahead;
}

INLINE void InPlanes(int q, bool is_back, const Product *product, Lanes *values, Lanes *slopes, Stream *stream) {
  const CeedSize count = product->columns;
  const bool adds = product->adds;
  Stream ahead = *stream;
  Lanes kept[REGISTERS];
  const Halves a = LoadHalves(q, q, SYMMETRY_ODD, product->matrix, kept);
  for (CeedSize plane = 0; plane < count; plane++, values += q * q, slopes += q * q) {
    if (q > 2 || plane % 2) Prefetch(&ahead);
    if (is_back && adds) {
      Sweep(a, kept, q, is_back, (Lines){values, 1, q}, (Lines){slopes, 1, q}, true);
    } else {
      Sweep(a, kept, q, is_back, (Lines){values, 1, q}, (Lines){slopes, 1, q}, false);
    }
    if (q >= MAX_UNROLLED) Prefetch(&ahead);
    Sweep(a, kept, q, is_back, (Lines){values, q, 1}, (Lines){slopes + count * q * q, q, 1}, is_back);
  }
  *stream = ahead;
}

INLINE void AlongAxis(int rows, int depth, Symmetry symmetry, bool adds, const Product *product, Lanes *from, Lanes *to,
                      Stream *stream) {
  const Product p = *product;
  Stream ahead = *stream;
  Lanes kept[REGISTERS];
  const Halves a = LoadHalves(rows, depth, symmetry, p.matrix, kept);
  for (CeedSize outer = 0; outer < p.repeats[1]; outer++)
    for (CeedSize inner = 0; inner < p.repeats[0]; inner++) {
      const Lanes *source = from + outer * p.from_strides[3] + inner * p.from_strides[2];
      Lanes *target = to + outer * p.to_strides[3] + inner * p.to_strides[2];
      Prefetch(&ahead);
      for (CeedSize k = 0; k < p.columns; k++, source += p.from_strides[1], target += p.to_strides[1])
        Line(a, kept, source, p.from_strides[0], target, p.to_strides[0], adds);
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

// Along one axis: the open and closed bases of vector elements up to degree 6, both ways, and their derivatives.
#define LINES_OF(X, n, less, least) X(n, n, EVEN) X(n, less, EVEN) X(less, n, EVEN) X(n, least, EVEN) X(least, n, EVEN) X(n, n, ODD)
#define AXIS_SHAPES(X) X(3, 3, EVEN) X(3, 2, EVEN) X(2, 3, EVEN) X(3, 3, ODD) \
  LINES_OF(X, 4, 3, 2) LINES_OF(X, 5, 4, 3) LINES_OF(X, 6, 5, 4) LINES_OF(X, 7, 6, 5)

#define DEFINE_AXIS(rows, depth, SIGN) \
  static void Axis##rows##_##depth##SIGN(const Product *product, CeedScalar *from, CeedScalar *to, Stream *stream) { \
    if (SYMMETRY_##SIGN == SYMMETRY_ODD && product->adds) { \
      AlongAxis(rows, depth, SYMMETRY_##SIGN, true, product, (Lanes *)from, (Lanes *)to, stream); \
    } else { \
      AlongAxis(rows, depth, SYMMETRY_##SIGN, SYMMETRY_##SIGN == SYMMETRY_EVEN && product->adds, product, (Lanes *)from, (Lanes *)to, stream); \
    } \
  }
#define LIST_AXIS(rows, depth, SIGN) [rows][depth][SYMMETRY_##SIGN == SYMMETRY_ODD] = Axis##rows##_##depth##SIGN,
#define DEFINE_BOTH_WAYS(Name, Body, ...) \
  static void Name(const Product *product, CeedScalar *from, CeedScalar *to, Stream *stream) { \
    Body(__VA_ARGS__, false, product, (Lanes *)from, (Lanes *)to, stream); \
  } \
  static void Name##Back(const Product *product, CeedScalar *from, CeedScalar *to, Stream *stream) { \
    Body(__VA_ARGS__, true, product, (Lanes *)to, (Lanes *)from, stream); \
  }
#define DEFINE_INTERP(p, q) DEFINE_BOTH_WAYS(Interp##p##_##q, Interp, p, q)
#define DEFINE_SLOPES(q) DEFINE_BOTH_WAYS(InPlanes##q, InPlanes, q) DEFINE_BOTH_WAYS(AlongZ##q, AlongZ, q)
#define LIST_INTERP(p, q) {p, q, {Interp##p##_##q, Interp##p##_##q##Back}},
#define LIST_SLOPES(q) [q] = {{InPlanes##q, InPlanes##q##Back}, {AlongZ##q, AlongZ##q##Back}},
AXIS_SHAPES(DEFINE_AXIS)
SHAPES(DEFINE_INTERP)
POINT_COUNTS(DEFINE_SLOPES)
// clang-format on

static ProductKernel *FindInterp(CeedInt nodes_1d, CeedInt points_1d, CeedTransposeMode direction) {
  static const struct {
    CeedInt nodes_1d, points_1d;
    ProductKernel *kernels[2];
  } table[] = {SHAPES(LIST_INTERP)};
  for (size_t i = 0; i < sizeof table / sizeof *table; i++)
    if (table[i].nodes_1d == nodes_1d && table[i].points_1d == points_1d) return table[i].kernels[direction];
  return NULL;
}

static ProductKernel *FindSlopes(CeedInt points_1d, bool is_along_z, CeedTransposeMode direction) {
  static ProductKernel *const table[][2][2] = {POINT_COUNTS(LIST_SLOPES)};
  return points_1d <= MAX_LINE ? table[points_1d][is_along_z][direction] : NULL;
}

static ProductKernel *FindSweep(CeedInt rows, CeedInt depth, Symmetry symmetry) {
  static ProductKernel *const table[8][8][2] = {AXIS_SHAPES(LIST_AXIS)};
  return rows < 8 && depth < 8 ? table[rows][depth][symmetry == SYMMETRY_ODD] : NULL;
}
