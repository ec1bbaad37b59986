// Under memcheck, a QFunction gets a copy of its context that is followed by poison: bytes that are a NaN in either
// precision, at any alignment. Arithmetic carries its payload into the outputs, where it is recognised.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { POISON_BYTE = 0xff, NUM_POISON_BYTES = 4096 };

static inline bool IsPoisoned(double value) {
  const float narrow = (float)value;  // keeps the leading bits of a payload
  uint32_t bits;
  memcpy(&bits, &narrow, sizeof bits);
  return bits << 1 == UINT32_MAX << 1;
}
