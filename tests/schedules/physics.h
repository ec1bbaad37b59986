// What the gallery lacks.
#include <ceed/types.h>

// Weighs the values and the curl of a field, each by a number of its own.
CEED_QFUNCTION(Maxwell)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  for (CeedInt field = 0; field < 2; field++)
    for (CeedInt d = 0; d < 3; d++)
      for (CeedInt q = 0; q < Q; q++) out[field][d * Q + q] = in[2][field * Q + q] * in[field][d * Q + q];
  return 0;
}
