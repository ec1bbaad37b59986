// Arithmetic on sizes and counts.
#pragma once

#include <ceed/types.h>

static inline CeedSize Min(CeedSize a, CeedSize b) { return a < b ? a : b; }
static inline CeedSize Max(CeedSize a, CeedSize b) { return a > b ? a : b; }
static inline CeedSize DivideUp(CeedSize a, CeedSize b) { return (a + b - 1) / b; }
