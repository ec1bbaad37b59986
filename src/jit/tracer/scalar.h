// A class that stands in for CeedScalar, with the same bytes, so that contexts keep their layout. A passive value is
// itself. An active one, which is any linear combination of the active inputs, is the mark: a signalling NaN, which
// arithmetic that bypasses the class turns into another. Whatever would not be linear in a mark stops the proof. If
// nothing does, no branch has depended on an active input, so the trace holds for all of them.
#pragma once

#include "stop.h"

namespace sheaf_tracer {

template <bool condition, class T = int>
struct Enable {};
template <class T>
struct Enable<true, T> {
  using Type = T;
};
template <bool condition>
using If = typename Enable<condition>::Type;

template <class A, class B>
constexpr bool is_same = false;
template <class A>
constexpr bool is_same<A, A> = true;

template <class T, bool is_class = __is_class(T) || __is_union(T), class = Real>
constexpr bool is_number = false;
template <class T>
constexpr bool is_number<T, false, decltype(Real(T()))> = true;

#ifdef CEED_SCALAR_IS_FP32
using Bits = unsigned;
constexpr Bits MARK = 0x7F95EAF1;
#else
using Bits = unsigned long long;
constexpr Bits MARK = 0x7FF5EAF15EAF15EA;
#endif

template <class To, class From>
SHEAF_TRACED To SameBytes(From from) {
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

SHEAF_TRACED Real Mark() { return SameBytes<Real>(MARK); }
SHEAF_TRACED bool IsMark(Real x) { return SameBytes<Bits>(x) == MARK; }
SHEAF_TRACED constexpr bool IsPassive(Real x) { return x == x; }

// Stops, for `verdict` if a mark is to blame, and gives a value that is neither passive nor active.
SHEAF_TRACED Real Spoil(bool has_mark, Verdict verdict) {
  Stop(has_mark ? verdict : VERDICT_NOT_A_NUMBER);
  return NAN;
}

SHEAF_TRACED constexpr Real RequirePassive(Real x, Verdict verdict) {
  return IsPassive(x) ? x : Spoil(IsMark(x), verdict);
}

// Stands in for the built-in type that CeedScalar names, and may not be used while it holds a mark. So a cast, a union
// or a cast pointer that would let an active value out of sight stops the proof.
struct Builtin {
  Real value;

  Builtin() = default;
  template <class T, If<is_number<T>> = 0>
  SHEAF_TRACED constexpr Builtin(T x) : value(Real(x)) {}

  // Implicit conversions make `condition ? x : 0` ambiguous, and explicit ones refuse `int k = x`.
  template <class T, If<is_number<T>> = 0>
#ifndef SHEAF_CONVERTS_IMPLICITLY
  explicit
#endif
      SHEAF_TRACED constexpr
      operator T() const {
    return T(IsPassive(RequirePassive(value, VERDICT_CONVERTED)) ? value : 0);
  }
};

struct Scalar : Builtin {
  Scalar() = default;
  template <class T, If<is_number<T>> = 0>
  SHEAF_TRACED constexpr Scalar(T x) : Builtin(x) {}
  SHEAF_TRACED constexpr Scalar(const Builtin &x) : Builtin(RequirePassive(x.value, VERDICT_CONVERTED)) {}
};

template <class T>
constexpr bool is_traced = is_same<T, Scalar> || is_same<T, Builtin>;
template <class... T>
using IfTraced = If<(is_traced<T> || ...) && ((is_traced<T> || is_number<T>)&&...)>;

SHEAF_TRACED Real ActiveSum(Real a, Real b) {
  const Real other = IsMark(a) ? b : a;
  if ((IsMark(a) || IsMark(b)) && (IsMark(other) || other == 0)) return Mark();
  return Spoil((IsMark(a) || IsMark(b)) && IsPassive(other), VERDICT_AFFINE);
}

SHEAF_TRACED Real ActiveQuotient(Real a, Real b) {
  return IsMark(a) && IsPassive(b) ? Mark() : Spoil(IsMark(b), VERDICT_NONLINEAR);
}

SHEAF_TRACED Real ActiveProduct(Real a, Real b) { return IsMark(a) ? ActiveQuotient(a, b) : ActiveQuotient(b, a); }

SHEAF_TRACED bool ActiveComparison(Real a, Real b) {
  Spoil(IsMark(a) || IsMark(b), VERDICT_COMPARED);
  return Guess();
}

#define SHEAF_OPERATOR(Result, symbol, Active)                            \
  template <class A, class B, IfTraced<A, B> = 0>                         \
  SHEAF_TRACED constexpr Result operator symbol(const A &a, const B &b) { \
    const Real x = Scalar(a).value, y = Scalar(b).value;                  \
    return IsPassive(x) && IsPassive(y) ? x symbol y : Active(x, y);      \
  }
#define SHEAF_ARITHMETIC(symbol, Active)                           \
  SHEAF_OPERATOR(Scalar, symbol, Active)                           \
  template <class A, class B, IfTraced<A, B> = 0>                  \
  SHEAF_TRACED constexpr A &operator symbol##=(A &a, const B &b) { \
    return a = A(a symbol b);                                      \
  }
SHEAF_ARITHMETIC(+, ActiveSum)
SHEAF_ARITHMETIC(-, ActiveSum)
SHEAF_ARITHMETIC(*, ActiveProduct)
SHEAF_ARITHMETIC(/, ActiveQuotient)
SHEAF_OPERATOR(bool, <, ActiveComparison)
SHEAF_OPERATOR(bool, >, ActiveComparison)
SHEAF_OPERATOR(bool, <=, ActiveComparison)
SHEAF_OPERATOR(bool, >=, ActiveComparison)
SHEAF_OPERATOR(bool, ==, ActiveComparison)
SHEAF_OPERATOR(bool, !=, ActiveComparison)

template <class A, IfTraced<A> = 0>
SHEAF_TRACED constexpr Scalar operator+(const A &a) {
  return a;
}

template <class A, IfTraced<A> = 0>
SHEAF_TRACED constexpr Scalar operator-(const A &a) {
  return -1 * a;
}

#define SHEAF_STEP(symbol, step)                        \
  template <class A, IfTraced<A> = 0>                   \
  SHEAF_TRACED constexpr A &operator symbol(A &a) {     \
    return a += step;                                   \
  }                                                     \
  template <class A, IfTraced<A> = 0>                   \
  SHEAF_TRACED constexpr A operator symbol(A &a, int) { \
    const A before = a;                                 \
    return a += step, before;                           \
  }
SHEAF_STEP(++, 1)
SHEAF_STEP(--, -1)

}  // namespace sheaf_tracer
