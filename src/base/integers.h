// Arithmetic on sizes and counts.
#pragma once

#include <ceed/types.h>

static inline CeedSize Min(CeedSize a, CeedSize b) { return a < b ? a : b; }
static inline CeedSize Max(CeedSize a, CeedSize b) { return a > b ? a : b; }
static inline CeedSize DivideUp(CeedSize a, CeedSize b) { return (a + b - 1) / b; }

static inline CeedSize Power(CeedSize base, CeedInt exponent) {
  CeedSize power = 1;
  while (exponent-- > 0) power *= base;
  return power;
}
