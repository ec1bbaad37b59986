// The gallery's mass operator: qdata = w det J, and v = qdata u.
#ifndef SHEAF_GALLERY_MASS_H
#define SHEAF_GALLERY_MASS_H

#include "jacobian.h"

CEED_QFUNCTION_HELPER int BuildMass(const int dim, const CeedSize Q, const CeedScalar *const *in,
                                    CeedScalar *const *out) {
  const CeedScalar *dx = in[0], *weights = in[1];
  CeedScalar *qdata = out[0];
  CeedPragmaSIMD
  for (CeedSize q = 0; q < Q; q++) {
    CeedScalar adjugate[3][3];
    qdata[q] = weights[q] * InvertJacobian(dim, Q, dx + q, adjugate);
  }
  return 0;
}

CEED_QFUNCTION_HELPER int ApplyMass(const int num_comp, const CeedSize Q, const CeedScalar *const *in,
                                    CeedScalar *const *out) {
  const CeedScalar *u = in[0], *qdata = in[1];
  CeedScalar *v = out[0];
  CeedPragmaSIMD
  for (CeedSize q = 0; q < Q; q++) {
    for (int c = 0; c < num_comp; c++) v[c * Q + q] = qdata[q] * u[c * Q + q];
  }
  return 0;
}

CEED_QFUNCTION(Mass1DBuild)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  (void)ctx;
  return BuildMass(1, Q, in, out);
}

CEED_QFUNCTION(Mass2DBuild)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  (void)ctx;
  return BuildMass(2, Q, in, out);
}

CEED_QFUNCTION(Mass3DBuild)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  (void)ctx;
  return BuildMass(3, Q, in, out);
}

CEED_QFUNCTION(MassApply)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  (void)ctx;
  return ApplyMass(1, Q, in, out);
}

CEED_QFUNCTION(Vector3MassApply)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  (void)ctx;
  return ApplyMass(3, Q, in, out);
}

#endif
