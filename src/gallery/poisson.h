// The gallery's Poisson operator: qdata holds the symmetric S = w det(J) J^-1 J^-T, and dv = S du.
#ifndef SHEAF_GALLERY_POISSON_H
#define SHEAF_GALLERY_POISSON_H

#include "jacobian.h"

// Voigt order: the diagonal, then (1, 2), (0, 2), (0, 1) as far as they exist.
CEED_QFUNCTION_HELPER int VoigtIndex(const int dim, const int j, const int k) {
  return j == k ? j : 3 * (dim - 1) - j - k;
}

CEED_QFUNCTION_HELPER int BuildPoisson(const int dim, const CeedSize Q, const CeedScalar *const *in,
                                       CeedScalar *const *out) {
  const CeedScalar *dx = in[0], *weights = in[1];
  CeedScalar *qdata = out[0];
  CeedPragmaSIMD
  for (CeedSize q = 0; q < Q; q++) {
    CeedScalar adjugate[3][3];
    const CeedScalar scale = weights[q] / InvertJacobian(dim, Q, dx + q, adjugate);
    for (int j = 0; j < dim; j++) {
      for (int k = 0; k < dim; k++) {
        CeedScalar sum = adjugate[j][0] * adjugate[k][0];
        for (int i = 1; i < dim; i++) sum += adjugate[j][i] * adjugate[k][i];
        if (k <= j) qdata[VoigtIndex(dim, j, k) * Q + q] = scale * sum;
      }
    }
  }
  return 0;
}

CEED_QFUNCTION_HELPER int ApplyPoisson(const int dim, const int num_comp, const CeedSize Q, const CeedScalar *const *in,
                                       CeedScalar *const *out) {
  const CeedScalar *du = in[0], *qdata = in[1];
  CeedScalar *dv = out[0];
  for (int c = 0; c < num_comp; c++) {
    CeedPragmaSIMD
    for (CeedSize q = 0; q < Q; q++) {
      CeedScalar flux[3];
      for (int j = 0; j < dim; j++) {
        flux[j] = qdata[VoigtIndex(dim, j, 0) * Q + q] * du[c * Q + q];
        for (int k = 1; k < dim; k++) flux[j] += qdata[VoigtIndex(dim, j, k) * Q + q] * du[(k * num_comp + c) * Q + q];
      }
      for (int j = 0; j < dim; j++) dv[(j * num_comp + c) * Q + q] = flux[j];
    }
  }
  return 0;
}

CEED_QFUNCTION(Poisson1DBuild)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  (void)ctx;
  return BuildPoisson(1, Q, in, out);
}

CEED_QFUNCTION(Poisson2DBuild)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  (void)ctx;
  return BuildPoisson(2, Q, in, out);
}

CEED_QFUNCTION(Poisson3DBuild)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  (void)ctx;
  return BuildPoisson(3, Q, in, out);
}

CEED_QFUNCTION(Poisson1DApply)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  (void)ctx;
  return ApplyPoisson(1, 1, Q, in, out);
}

CEED_QFUNCTION(Poisson2DApply)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  (void)ctx;
  return ApplyPoisson(2, 1, Q, in, out);
}

CEED_QFUNCTION(Poisson3DApply)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  (void)ctx;
  return ApplyPoisson(3, 1, Q, in, out);
}

CEED_QFUNCTION(Vector3Poisson1DApply)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  (void)ctx;
  return ApplyPoisson(1, 3, Q, in, out);
}

CEED_QFUNCTION(Vector3Poisson2DApply)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  (void)ctx;
  return ApplyPoisson(2, 3, Q, in, out);
}

CEED_QFUNCTION(Vector3Poisson3DApply)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  (void)ctx;
  return ApplyPoisson(3, 3, Q, in, out);
}

#endif
