/// @file
/// The space of a basis, and what is derived from its matrices.
#ifndef CEED_QUERY_BASIS_H
#define CEED_QUERY_BASIS_H

#include <ceed/interface/basis.h>

/// The space decides the derivative that a basis has: the gradient, the divergence or the curl.
typedef enum { CEED_FE_SPACE_H1 = 1, CEED_FE_SPACE_HDIV = 2, CEED_FE_SPACE_HCURL = 3 } CeedFESpace;
/// The name of each space.
CEED_EXTERN const char *const CeedFESpaces[];

/// The space, and whether the basis is a product of one-dimensional ones.
CEED_EXTERN int CeedBasisGetFESpace(CeedBasis basis, CeedFESpace *space);
CEED_EXTERN int CeedBasisIsTensor(CeedBasis basis, bool *is_tensor);
/// Whether it is a tensor basis whose nodes are its quadrature points.
CEED_EXTERN int CeedBasisIsCollocated(CeedBasis basis, bool *is_collocated);
/// The number of values that a mode gives for each component at a point.
CEED_EXTERN int CeedBasisGetNumQuadratureComponents(CeedBasis basis, CeedEvalMode eval_mode, CeedInt *num_values);
/// The dimension of an element shape.
CEED_EXTERN int CeedBasisGetTopologyDimension(CeedElemTopology topology, CeedInt *dim);

/// Tensor bases with no fewer points than nodes: fills the points_1d x points_1d matrix that takes values at the points
/// to derivatives there.
CEED_EXTERN int CeedBasisGetCollocatedGrad(CeedBasis basis, CeedScalar *collocated_grad_1d);
/// Lends that matrix for as long as the basis lives.
CEED_EXTERN int CeedBasisGetCollocatedGrad1D(CeedBasis basis, const CeedScalar **collocated_grad_1d);
/// Whether the basis has that matrix, and is not collocated itself.
CEED_EXTERN int CeedBasisHasCollocatedGrad(CeedBasis basis, bool *has_collocated_grad);
/// Tensor bases with distinct points: fills the points_1d x nodes_1d matrix that takes values at the nodes to
/// coefficients of the Chebyshev polynomials T_0, T_1, and so on.
CEED_EXTERN int CeedBasisGetChebyshevInterp1D(CeedBasis basis, CeedScalar *chebyshev_interp_1d);
/// The nominal number of floating-point operations for one element. `num_points` is used only at points.
CEED_EXTERN int CeedBasisGetFlopsEstimate(CeedBasis basis, CeedTransposeMode t_mode, CeedEvalMode eval_mode,
                                          bool is_at_points, CeedInt num_points, CeedSize *flops);
/// Gives a contraction that belongs to the basis.
CEED_EXTERN int CeedBasisGetTensorContract(CeedBasis basis, CeedTensorContract *contract);
/// Adds a reference.
CEED_EXTERN int CeedBasisReference(CeedBasis basis);

#endif
