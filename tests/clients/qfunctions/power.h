// A template for QFunctions to share.
#pragma once

#include <ceed/types.h>

template <int N>
CEED_QFUNCTION_HELPER CeedScalar Power(CeedScalar x) {
  CeedScalar power = 1;
  for (int i = 0; i < N; i++) power *= x;
  return power;
}
