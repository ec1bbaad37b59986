// Random operators. Each seed gives one problem. On /cpu/self/ref its results must match a dense model; on any other
// resource they must match /cpu/self/ref.
//
// SHEAF_TEST_SEED chooses the first seed, and has each problem printed before it runs. SHEAF_TEST_COUNT chooses how
// many problems each test tries.
#pragma once

#include "harness.h"

typedef enum {
  FAMILY_USUAL,  // one tensor space and stored point data, as most applications have, at larger sizes
  FAMILY_TENSOR,
  FAMILY_DENSE,  // non-tensor H1, H(div) and H(curl)
  FAMILY_POINTS,
  FAMILY_NO_BASIS,
  FAMILY_MIXED,  // tensor and non-tensor bases together
  FAMILY_MANY_FIELDS,
  FAMILY_COMPOSITE
} Family;

void CheckRandomOperators(Ceed ceed, Family family, int count_on_cpu, int count_on_gpu);
