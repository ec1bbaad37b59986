// Quadrature points by Newton's method on Legendre polynomials.
#include "math/quadrature.h"

#include <float.h>
#include <math.h>

enum { MAX_NEWTON_STEPS = 32 };
static const Wide PI = 3.141592653589793238462643383279502884L;

typedef struct {
  Wide value, slope, curvature;
} Legendre;

// For degree >= 1 and |x| < 1.
static Legendre EvaluateLegendre(CeedInt degree, Wide x) {
  Wide previous = 1, value = x;
  for (CeedInt k = 1; k < degree; k++) {
    const Wide next = ((2.0L * k + 1) * x * value - k * previous) / (k + 1);
    previous = value;
    value = next;
  }
  const Wide gap = (1 - x) * (1 + x), slope = degree * (previous - x * value) / gap;
  return (Legendre){value, slope, (2 * x * slope - degree * (degree + 1.0L) * value) / gap};
}

// Gauss points are the roots of the polynomial, and inner Lobatto points those of its slope.
static Wide RefineRoot(CeedQuadMode mode, CeedInt degree, Wide x) {
  for (int i = 0; i < MAX_NEWTON_STEPS; i++) {
    const Legendre at = EvaluateLegendre(degree, x);
    const Wide step = mode == CEED_GAUSS ? at.value / at.slope : at.slope / at.curvature;
    x -= step;
    if (fabsl(step) <= 4 * LDBL_EPSILON) break;
  }
  return x;
}

static RulePoint GaussPoint(CeedInt count, CeedInt index) {
  const Wide guess = -cosl(PI * (index + 0.75L) / (count + 0.5L));
  const Wide x = index == count - 1 - index ? 0 : RefineRoot(CEED_GAUSS, count, guess);
  const Wide slope = EvaluateLegendre(count, x).slope;
  return (RulePoint){x, 2 / ((1 - x) * (1 + x) * slope * slope)};
}

static RulePoint LobattoPoint(CeedInt count, CeedInt index) {
  const Wide end_weight = 2 / (count * (count - 1.0L));
  if (index == 0) return (RulePoint){-1, end_weight};
  const Wide guess = -cosl(PI * (index + 0.25L) / (count - 0.5L));
  const Wide x = index == count - 1 - index ? 0 : RefineRoot(CEED_GAUSS_LOBATTO, count - 1, guess);
  const Wide value = EvaluateLegendre(count - 1, x).value;
  return (RulePoint){x, end_weight / (value * value)};
}

RulePoint QuadraturePoint(CeedQuadMode mode, CeedInt count, CeedInt index) {
  const CeedInt mirror = count - 1 - index, lower = index < mirror ? index : mirror;
  RulePoint point = mode == CEED_GAUSS ? GaussPoint(count, lower) : LobattoPoint(count, lower);
  if (index > mirror) point.place = -point.place;
  return point;
}

void QuadratureRule(CeedQuadMode mode, CeedInt count, CeedScalar *places, CeedScalar *weights) {
  for (CeedInt i = 0; i < count; i++) {
    const RulePoint point = QuadraturePoint(mode, count, i);
    places[i] = (CeedScalar)point.place;
    if (weights) weights[i] = (CeedScalar)point.weight;
  }
}
