// CeedPragmaSIMD must have the first loop vectorised, and draw no warning on the second, which cannot be.
#include <ceed/types.h>
#include <math.h>

void Multiply(CeedInt Q, const CeedScalar *u, const CeedScalar *d, CeedScalar *v) {
  CeedPragmaSIMD
  for (CeedInt i = 0; i < Q; i++)
    for (int c = 0; c < 3; c++)
      v[c * Q + i] = d[c * Q + i] * u[i] + d[(c + 3) * Q + i] * u[Q + i] + d[(c + 6) * Q + i] * u[2 * Q + i];
}

void Root(CeedInt Q, const CeedScalar *u, CeedScalar *v) {
  CeedPragmaSIMD
  for (CeedInt i = 0; i < Q; i++) v[i] = sqrt(u[i]);
}
