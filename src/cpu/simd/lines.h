// Products by small matrices of any shape, a line at a time, and by sparse ones.
#pragma once

#include "cpu/simd/product.h"

INLINE Lanes RowTimes(const CeedScalar *row, int count, const Lanes *x) {
  Lanes sum = count ? row[0] * x[0] : (Lanes){0};
  UNROLL
  for (int j = 1; j < count; j++) sum += row[j] * x[j];
  return sum;
}

INLINE void SweepLine(int depth, bool is_halved, const Product *p, const Lanes *from, Lanes *to) {
  const int num_even = (depth + 1) / 2, num_odd = depth / 2;
  const CeedSize step = p->to_strides[0];
  Lanes x[MAX_LINE];
  UNROLL
  for (int j = 0; j < depth; j++) x[j] = from[j * p->from_strides[0]];
  const CeedScalar *row = p->matrix;
  if (!is_halved) {
    for (CeedSize i = 0; i < p->rows; i++, row += depth, to += step)
      *to = p->adds ? *to + RowTimes(row, depth, x) : RowTimes(row, depth, x);
    return;
  }
  Lanes odd[MAX_LINE / 2];
  UNROLL
  for (int j = 0; j < num_odd; j++) odd[j] = x[j] - x[depth - 1 - j], x[j] += x[depth - 1 - j];
  const CeedScalar sign = (CeedScalar)p->symmetry;
  Lanes *mirror = to + (p->rows - 1) * step;
  for (CeedSize left = p->rows; left > 0; left -= 2, row += depth, to += step, mirror -= step) {
    const Lanes of_even = RowTimes(row, num_even, x), of_odd = RowTimes(row + num_even, num_odd, odd);
    *to = p->adds ? *to + (of_even + of_odd) : of_even + of_odd;
    if (left > 1) *mirror = p->adds ? *mirror + sign * (of_even - of_odd) : sign * (of_even - of_odd);
  }
}

// A depth of 0 stands for any that is too long to keep in registers.
INLINE void SweepLines(int depth, bool is_halved, const Product *product, Lanes *from, Lanes *to, Stream *stream) {
  const Product p = *product;
  Stream ahead = *stream;
  for (CeedSize outer = 0; outer < p.repeats[1]; outer++)
    for (CeedSize inner = 0; inner < p.repeats[0]; inner++) {
      Lanes *source = from + outer * p.from_strides[3] + inner * p.from_strides[2];
      Lanes *target = to + outer * p.to_strides[3] + inner * p.to_strides[2];
      if (!depth) Multiply(product, (CeedScalar *)source, (CeedScalar *)target, stream);
      if (depth) Prefetch(&ahead);
      for (CeedSize k = 0; depth && k < p.columns; k++, source += p.from_strides[1], target += p.to_strides[1])
        SweepLine(depth, is_halved, &p, source, target);
    }
  if (depth) *stream = ahead;
}

static void SweepAnyLines(const Product *product, CeedScalar *from, CeedScalar *to, Stream *stream) {
#define CASE(depth)                                                          \
  case depth:                                                                \
    if ((depth) > 1 && product->symmetry) {                                  \
      SweepLines(depth, true, product, (Lanes *)from, (Lanes *)to, stream);  \
    } else {                                                                 \
      SweepLines(depth, false, product, (Lanes *)from, (Lanes *)to, stream); \
    }                                                                        \
    return;
  // clang-format off
  switch (product->depth) {
    CASE(1) CASE(2) CASE(3) CASE(4) CASE(5) CASE(6) CASE(7) CASE(8) CASE(9) CASE(10) CASE(11) CASE(12) CASE(13) CASE(14) CASE(15)
    default: SweepLines(0, false, product, (Lanes *)from, (Lanes *)to, stream);
  }
  // clang-format on
#undef CASE
}

static void Pick(const Product *product, CeedScalar *from, CeedScalar *to, Stream *stream) {
  const Product p = *product;
  for (CeedSize k = 0; k < p.columns; k++) {
    const Lanes *source = (Lanes *)from + k * p.from_strides[1];
    Lanes *target = (Lanes *)to + k * p.to_strides[1];
    Prefetch(stream);
    for (CeedSize i = 0; !p.starts && i < p.rows; i++)
      target[i * p.to_strides[0]] = p.matrix[i] * source[p.indices[i] * p.from_strides[0]];
    for (CeedSize i = 0; p.starts && i < p.rows; i++, target += p.to_strides[0]) {
      Lanes sum = p.adds ? *target : (Lanes){0};
      for (CeedInt e = p.starts[i]; e < p.starts[i + 1]; e++)
        sum += p.matrix[e] * source[p.indices[e] * p.from_strides[0]];
      *target = sum;
    }
  }
}

static void Place(const Product *product, CeedScalar *from, CeedScalar *to, Stream *stream) {
  const Product p = *product;
  for (CeedSize k = 0; k < p.columns; k++) {
    const Lanes *source = (Lanes *)from + k * p.from_strides[1];
    Lanes *target = (Lanes *)to + k * p.to_strides[1];
    Prefetch(stream);
    for (CeedSize i = 0; i < p.rows; i++) target[p.indices[i]] = p.matrix[i] * source[i];
  }
}
