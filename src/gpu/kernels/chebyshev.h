// Chebyshev polynomials of the first kind.
#pragma once

#include <sheaf/common.h>

namespace sheaf {

// T_k and its derivative at x, for k = 0, 1, ... in turn.
struct Recurrence {
  Scalar x, value = 1, slope = 0, previous_value = 0, previous_slope = 0;
  int degree = 0;

  SHEAF_INLINE explicit Recurrence(Scalar place) : x(place) {}

  SHEAF_INLINE void Next() {
    const Scalar next_value = degree ? 2 * x * value - previous_value : x;
    const Scalar next_slope = degree == 0 ? 1 : degree == 1 ? 4 * x : 2 * x * slope + (2 * value - previous_slope);
    previous_value = value, previous_slope = slope;
    value = next_value, slope = next_slope;
    degree++;
  }
};

// The first N polynomials at one place. These operations skip the terms that T_0 = 1 and T_1' = 1 make trivial.
template <int N>
struct Polynomials {
  Scalar values[N], slopes[N];

  SHEAF_INLINE explicit Polynomials(Scalar x) {
    Recurrence term(x);
    SHEAF_UNROLL
    for (int k = 0; k < N; k++, term.Next()) values[k] = term.value, slopes[k] = term.slope;
  }

  SHEAF_INLINE Scalar Value(const Scalar (&series)[N]) const {
    Scalar sum = series[0];
    SHEAF_UNROLL
    for (int k = 1; k < N; k++) sum += series[k] * values[k];
    return sum;
  }

  SHEAF_INLINE Scalar Slope(const Scalar (&series)[N]) const {
    Scalar sum = N > 1 ? series[Min(1, N - 1)] : 0;
    SHEAF_UNROLL
    for (int k = 2; k < N; k++) sum += series[k] * slopes[k];
    return sum;
  }

  // sum + value T_k + slope T_k'
  template <bool HasSlope>
  SHEAF_INLINE Scalar AddTerm(Scalar sum, int k, Scalar value, Scalar slope) const {
    sum = k ? sum + value * values[k] : sum + value;
    return !HasSlope || k == 0 ? sum : k == 1 ? sum + slope : sum + slope * slopes[k];
  }
};

}  // namespace sheaf
