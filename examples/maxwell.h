// The QFunctions of the Maxwell cavity. In: weight, J = dx/dr, and a quantity in the element's own coordinates r.
#include <ceed/types.h>

// The physical curl is the element's, divided by det J.
CEED_QFUNCTION(CurlCurl)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar *weight = in[0], *J = in[1], *curl = in[2];
  (void)ctx;
  for (CeedInt q = 0; q < Q; q++) out[0][q] = weight[q] * curl[q] / (J[q] * J[3 * Q + q] - J[Q + q] * J[2 * Q + q]);
  return 0;
}

// The physical field is J^-T E, so this multiplies E by weight det J (J^T J)^-1.
CEED_QFUNCTION(VectorMass)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar *weight = in[0], *J = in[1], *E = in[2];
  (void)ctx;
  for (CeedInt q = 0; q < Q; q++) {
    const CeedScalar xr = J[q], yr = J[Q + q], xs = J[2 * Q + q], ys = J[3 * Q + q];
    const CeedScalar scale = weight[q] / (xr * ys - yr * xs), mixed = xr * xs + yr * ys;
    out[0][q] = scale * ((xs * xs + ys * ys) * E[q] - mixed * E[Q + q]);
    out[0][Q + q] = scale * ((xr * xr + yr * yr) * E[Q + q] - mixed * E[q]);
  }
  return 0;
}
