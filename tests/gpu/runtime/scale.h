// A QFunction that multiplies by the number in its context.
#include <ceed/types.h>

CEED_QFUNCTION(Scale)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  for (CeedInt q = 0; q < Q; q++) out[0][q] = *(const CeedScalar *)ctx * in[0][q];
  return 0;
}
