// Stand-ins for the usual ways of reading a scalar's bytes as an integer, which stop the proof at a mark.
#pragma once

#include "scalar.h"

#ifdef SHEAF_HOST
#include <stdint.h>
#ifndef SHEAF_WITHOUT_STD
#include <cstdint>  // later, they would meet the macros of begin.h
#include <cstring>
#endif
#endif

namespace sheaf_tracer {

// For the fixed-width integers that are as wide as a scalar.
template <class Integer>
struct Word {
  Integer value;

  Word() = default;
  template <class T, If<is_number<T>> = 0>
  SHEAF_TRACED constexpr Word(T x) : value(Integer(x)) {}
  template <class T>
  SHEAF_TRACED constexpr Word(const Word<T> &x) : value(Integer(T(x))) {}
  SHEAF_TRACED constexpr operator Integer() const {
    return Bits(value) == MARK ? (Stop(VERDICT_CONVERTED), Integer(0)) : value;
  }

  // clang-format off
#define SHEAF_UPDATE(symbol) \
  template <class T> SHEAF_TRACED constexpr Word &operator symbol##=(T x) { return *this = Integer(*this) symbol x; }
  SHEAF_UPDATE(+) SHEAF_UPDATE(-) SHEAF_UPDATE(*) SHEAF_UPDATE(/) SHEAF_UPDATE(%)
  SHEAF_UPDATE(&) SHEAF_UPDATE(|) SHEAF_UPDATE(^) SHEAF_UPDATE(<<) SHEAF_UPDATE(>>)
  SHEAF_TRACED constexpr Word &operator++() { return *this += 1; }
  SHEAF_TRACED constexpr Word &operator--() { return *this -= 1; }
  SHEAF_TRACED constexpr Word operator++(int) { return ++*this - 1; }
  SHEAF_TRACED constexpr Word operator--(int) { return --*this + 1; }
  // clang-format on
};

template <class T>
constexpr bool holds_scalars = is_same<T, Scalar>;
template <class T, size_t length>
constexpr bool holds_scalars<T[length]> = holds_scalars<T>;

// Marks may be copied into scalars, or into a structure of the type that they came from.
template <class To, class From>
SHEAF_TRACED void *SheafTracedCopy(To *to, const From *from, size_t bytes) {
  constexpr bool keeps_type = holds_scalars<To> || (is_same<To, From> && __is_class(To));
  for (size_t at = 0; !keeps_type && at + sizeof(Bits) <= bytes; at += sizeof(Bits)) {
    Bits bits;
    memcpy(&bits, (const char *)from + at, sizeof bits);
    if (bits == MARK) Stop(VERDICT_CONVERTED);
  }
  return memcpy((void *)to, (const void *)from, bytes);
}

}  // namespace sheaf_tracer

#ifdef CEED_SCALAR_IS_FP32
using SheafTracedSigned = sheaf_tracer::Word<int32_t>;
using SheafTracedUnsigned = sheaf_tracer::Word<uint32_t>;
#else
using SheafTracedSigned = sheaf_tracer::Word<int64_t>;
using SheafTracedUnsigned = sheaf_tracer::Word<uint64_t>;
#endif
using sheaf_tracer::SheafTracedCopy;
namespace std {
using ::SheafTracedCopy, ::SheafTracedSigned, ::SheafTracedUnsigned;
}
