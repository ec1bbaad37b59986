// The gallery's copies and scalings, of as many values at each point as the context's first CeedInt says.
#ifndef SHEAF_GALLERY_COPY_H
#define SHEAF_GALLERY_COPY_H

#include <ceed/types.h>

// On a device, fields stay in registers only if loops over them unroll, which takes a count known when compiling.
#ifdef SHEAF_OUTPUT_SIZE
#define SHEAF_FOR_VALUES(s, size)                     \
  SHEAF_UNROLL_UP_TO(SHEAF_OUTPUT_SIZE, 256)          \
  for (CeedInt s = 0; (s) < SHEAF_OUTPUT_SIZE; (s)++) \
    if ((s) < (size))
#else
#define SHEAF_FOR_VALUES(s, size) for (CeedInt s = 0; (s) < (size); (s)++)
#endif

// out[0] = in[0] times in[1], whose values lie `factor_stride` apart.
CEED_QFUNCTION_HELPER int ScaleValues(const CeedInt size, const CeedSize factor_stride, const CeedSize Q,
                                      const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar *values = in[0], *factors = in[1];
  CeedScalar *scaled = out[0];
  SHEAF_FOR_VALUES(s, size) {
    CeedPragmaSIMD
    for (CeedSize q = 0; q < Q; q++) scaled[s * Q + q] = values[s * Q + q] * factors[s * factor_stride + q];
  }
  return 0;
}

CEED_QFUNCTION_HELPER int CopyValues(const CeedInt size, const CeedSize Q, const CeedScalar *const *in,
                                     CeedScalar *const *out) {
  const CeedScalar *values = in[0];
  CeedScalar *copies = out[0];
  SHEAF_FOR_VALUES(s, size) {
    CeedPragmaSIMD
    for (CeedSize q = 0; q < Q; q++) copies[s * Q + q] = values[s * Q + q];
  }
  return 0;
}

CEED_QFUNCTION(Identity)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  return CopyValues(*(const CeedInt *)ctx, Q, in, out);
}

CEED_QFUNCTION(IdentityScalar)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  (void)ctx;
  return CopyValues(1, Q, in, out);
}

CEED_QFUNCTION(Scale)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  return ScaleValues(*(const CeedInt *)ctx, Q, Q, in, out);
}

CEED_QFUNCTION(ScaleScalar)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  return ScaleValues(*(const CeedInt *)ctx, 0, Q, in, out);
}

#endif
