// A CeedBasis: the arrays that the user gave, the plan's Basis made from them, and the jobs that apply it alone.
#pragma once

#include "api/transfer.h"

struct CeedBasis_private {
  struct CeedObject_private object;
  CeedFESpace space;
  CeedElemTopology topology;
  bool is_tensor;
  CeedInt dim, num_comp, num_nodes, num_points;
  CeedInt nodes_1d, points_1d;  // tensor only

  // As given, so one-dimensional for a tensor basis.
  CeedScalar *interp, *derivative, *places, *weights;
  CeedScalar *full_interp, *full_derivative, *collocated;  // tensor only; built on first use

  Basis lowered;  // dense for a tensor basis in more than three dimensions
  CeedTensorContract contract;
  JobCache jobs;
};

// What plans see of a basis; it lives as long as the basis. NULL for CEED_BASIS_NONE.
static inline const Basis *BasisOf(CeedBasis basis) { return basis->object.ceed ? &basis->lowered : NULL; }

// The one derivative that the basis's space has.
static inline CeedEvalMode DerivativeMode(CeedBasis basis) {
  if (basis->space == CEED_FE_SPACE_H1) return CEED_EVAL_GRAD;
  return basis->space == CEED_FE_SPACE_HDIV ? CEED_EVAL_DIV : CEED_EVAL_CURL;
}

// Refuses anything but a tensor basis.
int RequireTensorBasis(CeedBasis basis);
// Whether the basis can evaluate `mode`; never true of CEED_EVAL_NONE.
bool BasisHasMode(CeedBasis basis, CeedEvalMode mode);
// The number of values of each component at a point.
CeedInt BasisNumValues(CeedBasis basis, CeedEvalMode mode);
// For one element. At points the basis must be a tensor one; otherwise `num_points` is not used.
CeedSize BasisFlops(CeedBasis basis, CeedTransposeMode t_mode, CeedEvalMode mode, bool is_at_points,
                    CeedInt num_points);

// Sets `full_interp` or `full_derivative` of a tensor basis, unless it is set.
int BasisExpand(CeedBasis basis, bool is_derivative);
// A tensor basis's one-dimensional arrays, borrowed, in the form that BasisEntry and BasisWeight take in any dimension.
Basis BasisFactors(CeedBasis basis);
