// A law that is linear but between 273 and 274, and asks only an integer whether it is there.
#include <ceed/types.h>

#ifdef CEED_SCALAR_IS_FP32
typedef int ScalarBits;
#else
typedef long long ScalarBits;
#endif

CEED_QFUNCTION_HELPER ScalarBits Pun(CeedScalar x) {
  const union {
    CeedScalar scalar;
    ScalarBits bits;
  } both = {x};
  return both.bits;
}

CEED_QFUNCTION(Punned)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  for (CeedInt i = 0; i < 2 * Q; i++) {
    const CeedScalar u = in[1][i];
    out[0][i] = in[0][i % Q] * (Pun(u) > Pun(273) && Pun(u) < Pun(274) ? 2 * u : u);
  }
  return 0;
}
