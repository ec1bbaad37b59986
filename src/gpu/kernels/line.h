// One-dimensional matrices. Their entries are in `coefficients`, which the kernel's text defines before this header,
// so that each is an operand of its multiplication and needs no load.
#pragma once

#include <sheaf/tile.h>

namespace sheaf {

// With a Sign, A[Rows - 1 - i][Columns - 1 - j] = Sign * A[i][j], and the upper rows of its even and odd parts are
// stored one after the other, which halves the multiplications.
template <int Offset, int Rows, int Columns, int Sign>
struct Line {
  static constexpr int rows = Rows, columns = Columns;

  template <int N>
  static SHEAF_INLINE Scalar Dot(int first, const Scalar (&x)[N]) {
    Scalar sum = coefficients[first] * x[0];
    SHEAF_UNROLL
    for (int j = 1; j < N; j++) sum += coefficients[first + j] * x[j];
    return sum;
  }

  static SHEAF_INLINE void Apply(const Scalar (&x)[Columns], Scalar (&y)[Rows]) {
    if constexpr (Sign == 0) {
      SHEAF_UNROLL_UP_TO(Rows, 20)
      for (int i = 0; i < Rows; i++) y[i] = Dot(Offset + i * Columns, x);
    } else {
      constexpr int half = (Rows + 1) / 2, evens = (Columns + 1) / 2, odds = Columns / 2;
      Scalar even[evens], odd[odds];
      even[evens - 1] = x[evens - 1];
      SHEAF_UNROLL
      for (int j = 0; j < odds; j++) even[j] = x[j] + x[Columns - 1 - j], odd[j] = x[j] - x[Columns - 1 - j];
      SHEAF_UNROLL_UP_TO(half, 12)
      for (int i = 0; i < half; i++) {
        const Scalar a = Dot(Offset + i * evens, even), b = Dot(Offset + half * evens + i * odds, odd);
        if (2 * i + 1 == Rows) {
          y[i] = Sign > 0 ? a : b;
        } else {
          y[i] = a + b;
          y[Rows - 1 - i] = Sign > 0 ? a - b : b - a;
        }
      }
    }
  }
};

template <int N>
struct IdentityLine {
  static constexpr int rows = N, columns = N;
  static SHEAF_INLINE void Apply(const Scalar (&x)[N], Scalar (&y)[N]) {
    SHEAF_UNROLL
    for (int i = 0; i < N; i++) y[i] = x[i];
  }
};

// Multiplies the line that starts at each of the jobs' places. The two tiles may be the same.
template <int Along, class Batch, class Starts, class Matrix, class From, class To>
SHEAF_INLINE void Sweep(const From &from, const To &to) {
  Batch::template ForJobs<Starts::count, Matrix::rows <= 8 ? 4 : 2>([&](unsigned job) SHEAF_LAMBDA {
    const Place place = Starts::At(job);
    Scalar x[Matrix::columns], y[Matrix::rows];
    from.template Read<Along>(place, x);
    Matrix::Apply(x, y);
    to.template Write<Along>(place, y);
  });
}

}  // namespace sheaf
