// The flop estimates of a basis. Programs compare these totals, so they count libCEED's algorithms and not Sheaf's.
#include "api/basis.h"

// A tensor basis with p nodes and r points along each axis, where t is 1 for the transpose.
typedef struct {
  CeedInt dim, p, r;
  CeedSize num_comp, t;
} TensorSizes;

static CeedSize SweepFlops(TensorSizes s) {
  CeedSize flops = 0;
  for (CeedInt d = 0; d < s.dim; d++) flops += 2 * s.num_comp * CeedIntPow(s.p, s.dim - d) * CeedIntPow(s.r, d + 1);
  return flops;
}

// Summing the series of one component at one point.
static CeedSize SeriesFlops(TensorSizes s) {
  CeedSize flops = s.t * CeedIntPow(s.r, s.dim);
  for (CeedInt d = 0; d < s.dim; d++)
    flops += 2 * (CeedSize)(CeedIntPow(s.r, s.dim - 1) / CeedIntPow(s.p, d)) * CeedIntPow(s.r, d + 1);
  return flops;
}

// Evaluating the Chebyshev polynomials at one point.
static CeedSize PolynomialFlops(TensorSizes s, bool is_gradient, bool is_on_device) {
  const CeedSize r = s.r, t = s.t, values = 3 * r - 5, slopes = 8 * r - 15;
  if (is_on_device && s.dim == 3) {
    if (!is_gradient) return r * (values + s.num_comp * (2 * values + 2 * r * r + (3 - t) * r + t));
    return r * (values + slopes + s.num_comp * (6 * r * r + 3 * (3 - t) * r + 4 * values + 2 * slopes + t));
  }
  return (is_on_device ? s.num_comp : 1) * s.dim * (is_gradient ? slopes + (s.dim - 1) * values : values);
}

CeedSize BasisFlops(CeedBasis basis, CeedTransposeMode t_mode, CeedEvalMode mode, bool is_at_points,
                    CeedInt num_points) {
  if (mode == CEED_EVAL_NONE) return 0;
  if (!basis->is_tensor) {
    if (mode == CEED_EVAL_WEIGHT) return 0;
    return (CeedSize)basis->num_nodes * basis->num_points * basis->num_comp * BasisNumValues(basis, mode);
  }
  if (mode == CEED_EVAL_WEIGHT) return is_at_points ? num_points : (CeedSize)basis->dim * basis->num_points;

  const bool is_transpose = t_mode == CEED_TRANSPOSE, is_gradient = mode == CEED_EVAL_GRAD;
  const TensorSizes sizes = {basis->dim, is_transpose ? basis->points_1d : basis->nodes_1d, basis->points_1d,
                             basis->num_comp, is_transpose};
  if (!is_at_points) return (is_gradient ? 2 : 1) * SweepFlops(sizes);
  const CeedSize polynomials = PolynomialFlops(sizes, is_gradient, HasDeviceLayouts(basis->object.ceed));
  return SweepFlops(sizes) + num_points * (sizes.num_comp * SeriesFlops(sizes) + polynomials);
}

int CeedBasisGetFlopsEstimate(CeedBasis basis, CeedTransposeMode t_mode, CeedEvalMode eval_mode, bool is_at_points,
                              CeedInt num_points, CeedSize *flops) {
  REQUIRE_ARGUMENTS(basis, flops);
  REQUIRE(basis->is_tensor || !is_at_points, CEED_ERROR_INCOMPATIBLE,
          "Only a tensor CeedBasis has a flop estimate at points");
  REQUIRE(!basis->is_tensor || eval_mode == CEED_EVAL_NONE || BasisHasMode(basis, eval_mode), CEED_ERROR_INCOMPATIBLE,
          "A tensor CeedBasis has no divergence or curl, and no flop estimate for them");
  *flops = BasisFlops(basis, t_mode, eval_mode, is_at_points, num_points);
  return 0;
}
