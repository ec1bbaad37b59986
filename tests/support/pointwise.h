// QFunctions for the tests of QFunctions themselves.
#include <ceed.h>

typedef struct {
  double factor;
  CeedInt count;
} Tally;

// out[0] = factor a + b, in two components; out[1] = the product of b's components.
CEED_QFUNCTION(Blend)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar factor = ctx ? (CeedScalar)((const Tally *)ctx)->factor : 1;
  for (CeedInt i = 0; i < Q; i++) {
    for (CeedInt c = 0; c < 2; c++) out[0][c * Q + i] = factor * in[0][c * Q + i] + in[1][c * Q + i];
    out[1][i] = in[1][i] * in[1][Q + i];
  }
  return 0;
}

// Copies its input and leaves a mark in the context.
CEED_QFUNCTION(Mark)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  ((Tally *)ctx)->count = 7;
  for (CeedInt i = 0; i < Q; i++) out[0][i] = in[0][i];
  return 0;
}

enum { MANY_FIELDS = 20 };

CEED_QFUNCTION(WeighMany)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  for (CeedInt i = 0; i < Q; i++)
    for (CeedInt f = 0; f < MANY_FIELDS; f++) out[f][i] = (CeedScalar)f * in[MANY_FIELDS - 1 - f][i];
  return 0;
}
