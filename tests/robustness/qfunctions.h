// QFunctions for the tests in this folder.
#include <ceed.h>
#include <math.h>

// The product of the inputs, with the sign of the context's first scalar.
CEED_QFUNCTION(SignedProduct)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar sign = *(const CeedScalar *)ctx > 0 ? 1 : -1;
  for (CeedInt i = 0; i < Q; i++) out[0][i] = sign * in[0][i] * in[1][i];
  return 0;
}

// Fails for an input outside (1, 4).
CEED_QFUNCTION(Divide)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  int status = 0;
  for (CeedInt i = 0; i < Q; i++) {
    status |= !(in[0][i] > 1 && in[0][i] < 4 && in[1][i] > 1 && in[1][i] < 4);
    out[0][i] = 1 / (in[0][i] * in[1][i]);
  }
  return status;
}

// Diffusion on a surface in space. The inputs are the gradients of u and of the coordinates, and the weights.
CEED_QFUNCTION(SurfaceDiffusion)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  for (CeedInt i = 0; i < Q; i++) {
    CeedScalar metric[3] = {0, 0, 0};
    for (CeedInt c = 0; c < 3; c++) {
      const CeedScalar along = in[1][c * Q + i], across = in[1][(3 + c) * Q + i];
      metric[0] += along * along;
      metric[1] += along * across;
      metric[2] += across * across;
    }
    const CeedScalar scale = in[2][i] / sqrt(metric[0] * metric[2] - metric[1] * metric[1]);
    out[0][i] = scale * (metric[2] * in[0][i] - metric[1] * in[0][Q + i]);
    out[0][Q + i] = scale * (metric[0] * in[0][Q + i] - metric[1] * in[0][i]);
  }
  return 0;
}
