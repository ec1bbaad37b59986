// All that the mesh code asks of the library, so that its target need not link the rest.
#include <ceed.h>

#include "math/quadrature.h"

int CeedLobattoQuadrature(CeedInt num_points, CeedScalar *q_ref_1d, CeedScalar *q_weight_1d) {
  QuadratureRule(CEED_GAUSS_LOBATTO, num_points, q_ref_1d, q_weight_1d);
  return 0;
}
