/// @file
/// Bases evaluate the values at an element's nodes at its quadrature points. Matrices are row-major.
#ifndef CEED_INTERFACE_BASIS_H
#define CEED_INTERFACE_BASIS_H

#include <ceed/interface/handles.h>

/// The basis of an operator field with CEED_EVAL_NONE, whose values are already at the points.
CEED_EXTERN const CeedBasis CEED_BASIS_NONE;

/// Products of the Lagrange polynomials on nodes_1d >= 2 Lobatto points of [-1, 1], evaluated at the points of a rule.
/// Nodes and points are numbered with coordinate 0 fastest.
CEED_EXTERN int CeedBasisCreateTensorH1Lagrange(Ceed ceed, CeedInt dim, CeedInt num_comp, CeedInt nodes_1d,
                                                CeedInt points_1d, CeedQuadMode quad_mode, CeedBasis *basis);
/// Products of any one-dimensional functions, given by points_1d x nodes_1d matrices. The arrays are copied, and NULL
/// stands for zeros. Each of the two sizes is at most 1024.
CEED_EXTERN int CeedBasisCreateTensorH1(Ceed ceed, CeedInt dim, CeedInt num_comp, CeedInt nodes_1d, CeedInt points_1d,
                                        const CeedScalar *interp_1d, const CeedScalar *grad_1d,
                                        const CeedScalar *q_ref_1d, const CeedScalar *q_weight_1d, CeedBasis *basis);
/// Bases given by full matrices, as [value][point][node], and by `q_ref`, as [coordinate][point]. A gradient, an H(div)
/// or H(curl) function and a curl in three dimensions have a value for each coordinate; the rest have one. The arrays
/// are copied, and NULL stands for zeros.
CEED_EXTERN int CeedBasisCreateH1(Ceed ceed, CeedElemTopology topology, CeedInt num_comp, CeedInt num_nodes,
                                  CeedInt num_points, const CeedScalar *interp, const CeedScalar *grad,
                                  const CeedScalar *q_ref, const CeedScalar *q_weights, CeedBasis *basis);
CEED_EXTERN int CeedBasisCreateHdiv(Ceed ceed, CeedElemTopology topology, CeedInt num_comp, CeedInt num_nodes,
                                    CeedInt num_points, const CeedScalar *interp, const CeedScalar *div,
                                    const CeedScalar *q_ref, const CeedScalar *q_weights, CeedBasis *basis);
CEED_EXTERN int CeedBasisCreateHcurl(Ceed ceed, CeedElemTopology topology, CeedInt num_comp, CeedInt num_nodes,
                                     CeedInt num_points, const CeedScalar *interp, const CeedScalar *curl,
                                     const CeedScalar *q_ref, const CeedScalar *q_weights, CeedBasis *basis);
/// A basis that takes the nodes of `from` to the nodes of `to`, by least squares at the quadrature points, which the
/// two must share. It is in H^1, and is a tensor basis if both are.
CEED_EXTERN int CeedBasisCreateProjection(CeedBasis from, CeedBasis to, CeedBasis *projection);
/// Destroys *copy, which must be NULL or live, and makes it a new reference to `basis`.
CEED_EXTERN int CeedBasisReferenceCopy(CeedBasis basis, CeedBasis *copy);
/// Drops a reference and sets the handle to NULL.
CEED_EXTERN int CeedBasisDestroy(CeedBasis *basis);
/// Whether a matrix that is symmetric or antisymmetric about its centre may be applied in halves, which changes only
/// rounding. An operator that has already run keeps its way.
CEED_EXTERN int CeedBasisSetUseEvenOdd(CeedBasis basis, bool uses_even_odd);

/// Overwrites v with u evaluated at the points or, for CEED_TRANSPOSE, taken back to the nodes. On the CPU the layouts
/// are [component][node][element] and [value][component][point][element]; on a GPU the last two indices change places.
/// CEED_EVAL_WEIGHT needs no u, and gives one number for each point. The transpose zeroes any excess length of v.
CEED_EXTERN int CeedBasisApply(CeedBasis basis, CeedInt num_elem, CeedTransposeMode t_mode, CeedEvalMode eval_mode,
                               CeedVector u, CeedVector v);
/// The same, adding to v; for CEED_TRANSPOSE only.
CEED_EXTERN int CeedBasisApplyAdd(CeedBasis basis, CeedInt num_elem, CeedTransposeMode t_mode, CeedEvalMode eval_mode,
                                  CeedVector u, CeedVector v);
/// Tensor bases of up to three dimensions: the same at num_points[e] arbitrary points of each element, for the
/// polynomial that takes the basis's values at its quadrature points. With every element padded to the most points,
/// `x_ref` is [coordinate][element][point], and the layouts are [component][element][node] and
/// [value][component][element][point]. CEED_EVAL_WEIGHT fills v with ones.
CEED_EXTERN int CeedBasisApplyAtPoints(CeedBasis basis, CeedInt num_elem, const CeedInt *num_points,
                                       CeedTransposeMode t_mode, CeedEvalMode eval_mode, CeedVector x_ref, CeedVector u,
                                       CeedVector v);
/// The same, adding to v; for CEED_TRANSPOSE only.
CEED_EXTERN int CeedBasisApplyAddAtPoints(CeedBasis basis, CeedInt num_elem, const CeedInt *num_points,
                                          CeedTransposeMode t_mode, CeedEvalMode eval_mode, CeedVector x_ref,
                                          CeedVector u, CeedVector v);

/// Gives a new reference to the Ceed, which the caller destroys.
CEED_EXTERN int CeedBasisGetCeed(CeedBasis basis, Ceed *ceed);
/// Gives the Ceed without a new reference.
CEED_EXTERN Ceed CeedBasisReturnCeed(CeedBasis basis);
/// The shape and the sizes of a whole element.
CEED_EXTERN int CeedBasisGetDimension(CeedBasis basis, CeedInt *dim);
CEED_EXTERN int CeedBasisGetTopology(CeedBasis basis, CeedElemTopology *topology);
CEED_EXTERN int CeedBasisGetNumComponents(CeedBasis basis, CeedInt *num_comp);
CEED_EXTERN int CeedBasisGetNumNodes(CeedBasis basis, CeedInt *num_nodes);
CEED_EXTERN int CeedBasisGetNumQuadraturePoints(CeedBasis basis, CeedInt *num_points);
/// Tensor bases only: the sizes in one dimension.
CEED_EXTERN int CeedBasisGetNumNodes1D(CeedBasis basis, CeedInt *nodes_1d);
CEED_EXTERN int CeedBasisGetNumQuadraturePoints1D(CeedBasis basis, CeedInt *points_1d);

/// The quadrature rule, which is one-dimensional for a tensor basis. These arrays and those below belong to the basis.
CEED_EXTERN int CeedBasisGetQRef(CeedBasis basis, const CeedScalar **q_ref);
CEED_EXTERN int CeedBasisGetQWeights(CeedBasis basis, const CeedScalar **q_weights);
/// The full matrices, as [value][point][node], or NULL for a derivative that the space lacks.
CEED_EXTERN int CeedBasisGetInterp(CeedBasis basis, const CeedScalar **interp);
CEED_EXTERN int CeedBasisGetGrad(CeedBasis basis, const CeedScalar **grad);
CEED_EXTERN int CeedBasisGetDiv(CeedBasis basis, const CeedScalar **div);
CEED_EXTERN int CeedBasisGetCurl(CeedBasis basis, const CeedScalar **curl);
/// Tensor bases only: the one-dimensional matrices.
CEED_EXTERN int CeedBasisGetInterp1D(CeedBasis basis, const CeedScalar **interp_1d);
CEED_EXTERN int CeedBasisGetGrad1D(CeedBasis basis, const CeedScalar **grad_1d);

/// Prints the sizes and the arrays.
CEED_EXTERN int CeedBasisView(CeedBasis basis, FILE *stream);
/// The indentation of the view, two spaces to a tab.
CEED_EXTERN int CeedBasisSetNumViewTabs(CeedBasis basis, CeedInt num_tabs);
CEED_EXTERN int CeedBasisGetNumViewTabs(CeedBasis basis, CeedInt *num_tabs);

/// The Gauss (at least 1 point) and Lobatto (at least 2) rules on [-1, 1], in ascending order. The weights may be NULL.
CEED_EXTERN int CeedGaussQuadrature(CeedInt num_points, CeedScalar *q_ref_1d, CeedScalar *q_weight_1d);
CEED_EXTERN int CeedLobattoQuadrature(CeedInt num_points, CeedScalar *q_ref_1d, CeedScalar *q_weight_1d);

#endif
