// Lagrange and Chebyshev matrices, computed in extended precision.
#include "math/polynomial.h"

#include <stdlib.h>

#include "base/memory.h"
#include "math/quadrature.h"

typedef struct {
  Wide value, slope;
} ValueAndSlope;

// At a node, one factor is exactly 0 or all are exactly 1.
static ValueAndSlope EvaluateLagrange(CeedInt nodes, const Wide *places, CeedInt node, Wide x) {
  ValueAndSlope sample = {1, 0};
  for (CeedInt other = 0; other < nodes; other++) {
    if (other == node) continue;
    const Wide gap = places[node] - places[other], offset = x - places[other];
    sample.slope = (sample.slope * offset + sample.value) / gap;
    sample.value *= offset / gap;
  }
  if (sample.value == 0) sample.value = 0;  // not -0
  return sample;
}

int LagrangeMatrices(CeedQuadMode mode, CeedInt points, CeedInt nodes, CeedScalar *interp, CeedScalar *derivative) {
  Wide *places;
  TRY(NEW(nodes, &places));
  for (CeedInt n = 0; n < nodes; n++) places[n] = QuadraturePoint(CEED_GAUSS_LOBATTO, nodes, n).place;

  const CeedSize last = (CeedSize)points * nodes - 1;
  Wide x = 0;
  for (CeedSize i = 0; i <= last - i; i++) {
    if (i % nodes == 0) x = QuadraturePoint(mode, points, i / nodes).place;
    const ValueAndSlope sample = EvaluateLagrange(nodes, places, i % nodes, x);
    interp[last - i] = interp[i] = (CeedScalar)sample.value;
    derivative[last - i] = (CeedScalar)-sample.slope;
    derivative[i] = i == last - i ? 0 : (CeedScalar)sample.slope;
  }
  free(places);
  return 0;
}

int CollocatedDerivative(CeedInt points, CeedInt nodes, const CeedScalar *interp, const CeedScalar *derivative,
                         CeedScalar *result) {
  Wide *inverse;
  TRY(WidePseudoinverse(points, nodes, interp, &inverse));
  for (CeedSize i = 0; i < points; i++) {
    for (CeedSize j = 0; j < points; j++) {
      Wide sum = 0;
      for (CeedSize n = 0; n < nodes; n++) sum += derivative[i * nodes + n] * inverse[n * points + j];
      result[i * points + j] = (CeedScalar)sum;
    }
  }
  free(inverse);
  return 0;
}

static void EvaluateChebyshev(CeedInt count, Wide x, Wide *values) {
  values[0] = 1;
  if (count > 1) values[1] = x;
  for (CeedInt k = 2; k < count; k++) values[k] = 2 * x * values[k - 1] - values[k - 2];
}

int ChebyshevCoefficients(CeedInt points, CeedInt nodes, const CeedScalar *places, const CeedScalar *interp,
                          CeedScalar *result) {
  for (CeedInt i = 0; i < points; i++)
    for (CeedInt j = 0; j < i; j++)
      if (places[i] == places[j])
        return FAIL(CEED_ERROR_UNSUPPORTED, "Quadrature points %d and %d coincide at %g", j, i, (double)places[i]);

  const size_t count = (size_t)points * nodes;
  Wide *coefficients = Widen(count, interp), *vandermonde = NULL;
  int status = coefficients ? NEW((size_t)points * points, &vandermonde) : CEED_ERROR_MAJOR;
  for (CeedSize i = 0; !status && i < points; i++) EvaluateChebyshev(points, places[i], vandermonde + i * points);
  if (!status) status = WideSolve(points, points, vandermonde, nodes, coefficients);
  if (!status) Narrow(count, coefficients, result);
  free(coefficients);
  free(vandermonde);
  return status;
}
