// The QFunction of the first operator. It has a file to itself, because a GPU compiles that file at run time.
#include <ceed/types.h>

CEED_QFUNCTION(Mass)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar *weight = in[0], *dx = in[1], *u = in[2];
  (void)ctx;
  for (CeedInt q = 0; q < Q; q++) out[0][q] = weight[q] * dx[q] * u[q];
  return 0;
}
