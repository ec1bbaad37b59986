// A QFunction in a C++ header.
#pragma once

#include "power.h"

CEED_QFUNCTION(Cube)(void *, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  for (CeedInt i = 0; i < Q; i++) out[0][i] = Power<3>(in[0][i]);
  return 0;
}
