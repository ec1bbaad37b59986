// The arrays of a basis, and those derived from them.
#include <math.h>
#include <stdlib.h>

#include "api/basis.h"
#include "base/memory.h"
#include "math/polynomial.h"

Basis BasisFactors(CeedBasis basis) {
  return (Basis){.is_tensor = true,
                 .dim = basis->dim,
                 .interp = {.rows = basis->points_1d, .columns = basis->nodes_1d, .entries = basis->interp},
                 .derivative = {.rows = basis->points_1d, .columns = basis->nodes_1d, .entries = basis->derivative},
                 .weights = basis->weights};
}

int BasisExpand(CeedBasis basis, bool is_derivative) {
  CeedScalar **full = is_derivative ? &basis->full_derivative : &basis->full_interp;
  if (*full) return 0;
  const CeedInt num_directions = is_derivative ? basis->dim : 1;
  TRY(NEW((size_t)num_directions * basis->num_points * basis->num_nodes, full));
  const Basis factors = BasisFactors(basis);
  CeedScalar *entry = *full;
  for (CeedInt direction = 0; direction < num_directions; direction++)
    for (CeedInt point = 0; point < basis->num_points; point++)
      for (CeedInt node = 0; node < basis->num_nodes; node++)
        *entry++ = BasisEntry(&factors, is_derivative, direction, point, node);
  return 0;
}

static int GetMatrix(CeedBasis basis, CeedEvalMode mode, const CeedScalar **matrix) {
  REQUIRE_ARGUMENTS(basis, matrix);
  const bool is_derivative = mode != CEED_EVAL_INTERP;
  if (!BasisHasMode(basis, mode)) {
    *matrix = NULL;
  } else if (basis->is_tensor) {
    TRY(BasisExpand(basis, is_derivative));
    *matrix = is_derivative ? basis->full_derivative : basis->full_interp;
  } else {
    *matrix = is_derivative ? basis->derivative : basis->interp;
  }
  return 0;
}

int CeedBasisGetInterp(CeedBasis basis, const CeedScalar **interp) {
  return GetMatrix(basis, CEED_EVAL_INTERP, interp);
}
int CeedBasisGetGrad(CeedBasis basis, const CeedScalar **grad) { return GetMatrix(basis, CEED_EVAL_GRAD, grad); }
int CeedBasisGetDiv(CeedBasis basis, const CeedScalar **div) { return GetMatrix(basis, CEED_EVAL_DIV, div); }
int CeedBasisGetCurl(CeedBasis basis, const CeedScalar **curl) { return GetMatrix(basis, CEED_EVAL_CURL, curl); }

int CeedBasisGetQRef(CeedBasis basis, const CeedScalar **q_ref) {
  REQUIRE_ARGUMENTS(basis, q_ref);
  *q_ref = basis->places;
  return 0;
}

int CeedBasisGetQWeights(CeedBasis basis, const CeedScalar **q_weights) {
  REQUIRE_ARGUMENTS(basis, q_weights);
  *q_weights = basis->weights;
  return 0;
}

int CeedBasisGetInterp1D(CeedBasis basis, const CeedScalar **interp_1d) {
  REQUIRE_ARGUMENTS(basis, interp_1d);
  TRY(RequireTensorBasis(basis));
  *interp_1d = basis->interp;
  return 0;
}

int CeedBasisGetGrad1D(CeedBasis basis, const CeedScalar **grad_1d) {
  REQUIRE_ARGUMENTS(basis, grad_1d);
  TRY(RequireTensorBasis(basis));
  *grad_1d = basis->derivative;
  return 0;
}

int CeedBasisGetCollocatedGrad(CeedBasis basis, CeedScalar *collocated_grad_1d) {
  REQUIRE_ARGUMENTS(basis, collocated_grad_1d);
  TRY(RequireTensorBasis(basis));
  return CollocatedDerivative(basis->points_1d, basis->nodes_1d, basis->interp, basis->derivative, collocated_grad_1d);
}

int CeedBasisGetCollocatedGrad1D(CeedBasis basis, const CeedScalar **collocated_grad_1d) {
  REQUIRE_ARGUMENTS(basis, collocated_grad_1d);
  if (!basis->collocated) {
    CeedScalar *matrix;
    TRY(NEW(basis->points_1d * basis->points_1d, &matrix));
    const int status = CeedBasisGetCollocatedGrad(basis, matrix);
    if (status) return free(matrix), status;
    basis->collocated = matrix;
  }
  *collocated_grad_1d = basis->collocated;
  return 0;
}

int CeedBasisHasCollocatedGrad(CeedBasis basis, bool *has_collocated_grad) {
  REQUIRE_ARGUMENTS(basis, has_collocated_grad);
  bool is_collocated;
  TRY(CeedBasisIsCollocated(basis, &is_collocated));
  *has_collocated_grad = false;
  if (!basis->is_tensor || basis->points_1d < basis->nodes_1d || is_collocated) return 0;
  const int status = CeedBasisGetCollocatedGrad1D(basis, &(const CeedScalar *){NULL});
  *has_collocated_grad = !status;
  return status == CEED_ERROR_UNSUPPORTED ? 0 : status;  // the rank is deficient
}

int CeedBasisGetChebyshevInterp1D(CeedBasis basis, CeedScalar *chebyshev_interp_1d) {
  REQUIRE_ARGUMENTS(basis, chebyshev_interp_1d);
  TRY(RequireTensorBasis(basis));
  return ChebyshevCoefficients(basis->points_1d, basis->nodes_1d, basis->places, basis->interp, chebyshev_interp_1d);
}

int CeedBasisIsCollocated(CeedBasis basis, bool *is_collocated) {
  REQUIRE_ARGUMENTS(basis, is_collocated);
  const CeedInt size = basis->nodes_1d;
  *is_collocated = basis->is_tensor && basis->points_1d == size;
  for (CeedInt i = 0; *is_collocated && i < size * size; i++)
    *is_collocated = fabs(basis->interp[i] - (i % (size + 1) == 0)) <= 10 * CEED_EPSILON;
  return 0;
}
