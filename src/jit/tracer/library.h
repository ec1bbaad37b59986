// The C and C++ libraries, for traced scalars. Math functions take passive values only.
#pragma once

#include "scalar.h"

namespace sheaf_tracer {

template <class T>
SHEAF_TRACED auto Argument(const T &x) {
  if constexpr (is_traced<T>)
    return RequirePassive(x.value, VERDICT_NONLINEAR);
  else
    return x;
}

template <class T>
SHEAF_TRACED auto Result(T x) {
  if constexpr (is_same<T, float> || is_same<T, double>)
    return Scalar(x);
  else
    return x;
}

SHEAF_TRACED int Effect() { return Stop(VERDICT_HAS_EFFECT), 0; }

}  // namespace sheaf_tracer

// clang-format off
#define SHEAF_MATH(name) \
  template <class... T, sheaf_tracer::IfTraced<T...> = 0> \
  SHEAF_TRACED auto name(const T &...x) { return sheaf_tracer::Result(::name(sheaf_tracer::Argument(x)...)); } \
  namespace std { using ::name; }
SHEAF_MATH(abs) SHEAF_MATH(fabs) SHEAF_MATH(fmax) SHEAF_MATH(fmin) SHEAF_MATH(fdim) SHEAF_MATH(fmod)
SHEAF_MATH(remainder) SHEAF_MATH(copysign) SHEAF_MATH(ceil) SHEAF_MATH(floor) SHEAF_MATH(trunc) SHEAF_MATH(round)
SHEAF_MATH(lround) SHEAF_MATH(rint) SHEAF_MATH(nearbyint) SHEAF_MATH(ldexp) SHEAF_MATH(exp) SHEAF_MATH(exp2)
SHEAF_MATH(expm1) SHEAF_MATH(log) SHEAF_MATH(log2) SHEAF_MATH(log10) SHEAF_MATH(log1p) SHEAF_MATH(pow) SHEAF_MATH(sqrt)
SHEAF_MATH(cbrt) SHEAF_MATH(hypot) SHEAF_MATH(isfinite) SHEAF_MATH(isinf) SHEAF_MATH(isnan) SHEAF_MATH(signbit)
SHEAF_MATH(erf) SHEAF_MATH(erfc) SHEAF_MATH(lgamma) SHEAF_MATH(tgamma) SHEAF_MATH(sin) SHEAF_MATH(cos) SHEAF_MATH(tan)
SHEAF_MATH(asin) SHEAF_MATH(acos) SHEAF_MATH(atan) SHEAF_MATH(atan2) SHEAF_MATH(sinh) SHEAF_MATH(cosh) SHEAF_MATH(tanh)
SHEAF_MATH(asinh) SHEAF_MATH(acosh) SHEAF_MATH(atanh)
    // clang-format on

    template <class A, class B, class C, sheaf_tracer::IfTraced<A, B, C> = 0>
    SHEAF_TRACED sheaf_tracer::Scalar fma(const A &a, const B &b, const C &c) {
  return sheaf_tracer::Scalar(a) * b + c;
}

namespace std {
using ::fma;

#ifndef SHEAF_WITHOUT_STD
// For arguments that had one type before it was traced.
#define SHEAF_CHOICE(name)                                                                                          \
  template <class A, class B, sheaf_tracer::IfTraced<A, B> = 0, sheaf_tracer::If<!sheaf_tracer::is_same<A, B>> = 0> \
  SHEAF_TRACED constexpr sheaf_tracer::Scalar name(const A &a, const B &b) {                                        \
    return std::name<sheaf_tracer::Scalar>(sheaf_tracer::Scalar(a), sheaf_tracer::Scalar(b));                       \
  }
SHEAF_CHOICE(min)
SHEAF_CHOICE(max)

#ifdef SHEAF_HOST
template <>
class numeric_limits<sheaf_tracer::Scalar> : public numeric_limits<sheaf_tracer::Real> {};
template <>
class numeric_limits<sheaf_tracer::Builtin> : public numeric_limits<sheaf_tracer::Real> {};
#endif
#endif
}  // namespace std
