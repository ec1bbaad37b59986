#ifndef CEED_INTERFACE_BASIS_H
#define CEED_INTERFACE_BASIS_H

#include <ceed/interface/handles.h>

CEED_EXTERN const CeedBasis CEED_BASIS_NONE;
CEED_EXTERN const CeedBasis CEED_BASIS_COLLOCATED;
CEED_EXTERN int CeedBasisCreateTensorH1Lagrange(Ceed, CeedInt dim, CeedInt num_comp, CeedInt P, CeedInt Q, CeedQuadMode,
                                                CeedBasis *);
CEED_EXTERN int CeedBasisCreateTensorH1(Ceed, CeedInt dim, CeedInt num_comp, CeedInt P_1d, CeedInt Q_1d,
                                        const CeedScalar *interp_1d, const CeedScalar *grad_1d,
                                        const CeedScalar *q_ref_1d, const CeedScalar *q_weight_1d, CeedBasis *);
CEED_EXTERN int CeedBasisCreateH1(Ceed, CeedElemTopology, CeedInt num_comp, CeedInt num_nodes, CeedInt nqpts,
                                  const CeedScalar *interp, const CeedScalar *grad, const CeedScalar *q_ref,
                                  const CeedScalar *q_weights, CeedBasis *);
CEED_EXTERN int CeedBasisCreateHdiv(Ceed, CeedElemTopology, CeedInt num_comp, CeedInt num_nodes, CeedInt nqpts,
                                    const CeedScalar *interp, const CeedScalar *div, const CeedScalar *q_ref,
                                    const CeedScalar *q_weights, CeedBasis *);
CEED_EXTERN int CeedBasisCreateHcurl(Ceed, CeedElemTopology, CeedInt num_comp, CeedInt num_nodes, CeedInt nqpts,
                                     const CeedScalar *interp, const CeedScalar *curl, const CeedScalar *q_ref,
                                     const CeedScalar *q_weights, CeedBasis *);
CEED_EXTERN int CeedBasisCreateProjection(CeedBasis basis_from, CeedBasis basis_to, CeedBasis *);
CEED_EXTERN int CeedBasisReferenceCopy(CeedBasis, CeedBasis *);
CEED_EXTERN int CeedBasisSetNumViewTabs(CeedBasis, CeedInt num_tabs);
CEED_EXTERN int CeedBasisGetNumViewTabs(CeedBasis, CeedInt *num_tabs);
CEED_EXTERN int CeedBasisView(CeedBasis, FILE *);
CEED_EXTERN int CeedBasisApply(CeedBasis, CeedInt num_elem, CeedTransposeMode, CeedEvalMode, CeedVector u,
                               CeedVector v);
CEED_EXTERN int CeedBasisApplyAdd(CeedBasis, CeedInt num_elem, CeedTransposeMode, CeedEvalMode, CeedVector u,
                                  CeedVector v);
CEED_EXTERN int CeedBasisApplyAtPoints(CeedBasis, CeedInt num_elem, const CeedInt *num_points, CeedTransposeMode,
                                       CeedEvalMode, CeedVector x_ref, CeedVector u, CeedVector v);
CEED_EXTERN int CeedBasisApplyAddAtPoints(CeedBasis, CeedInt num_elem, const CeedInt *num_points, CeedTransposeMode,
                                          CeedEvalMode, CeedVector x_ref, CeedVector u, CeedVector v);
CEED_EXTERN int CeedBasisGetCeed(CeedBasis, Ceed *);
CEED_EXTERN Ceed CeedBasisReturnCeed(CeedBasis);
CEED_EXTERN int CeedBasisGetDimension(CeedBasis, CeedInt *dim);
CEED_EXTERN int CeedBasisGetTopology(CeedBasis, CeedElemTopology *);
CEED_EXTERN int CeedBasisGetNumComponents(CeedBasis, CeedInt *num_comp);
CEED_EXTERN int CeedBasisGetNumNodes(CeedBasis, CeedInt *P);
CEED_EXTERN int CeedBasisGetNumNodes1D(CeedBasis, CeedInt *P_1d);
CEED_EXTERN int CeedBasisGetNumQuadraturePoints(CeedBasis, CeedInt *Q);
CEED_EXTERN int CeedBasisGetNumQuadraturePoints1D(CeedBasis, CeedInt *Q_1d);
CEED_EXTERN int CeedBasisGetQRef(CeedBasis, const CeedScalar **q_ref);
CEED_EXTERN int CeedBasisGetQWeights(CeedBasis, const CeedScalar **q_weights);
CEED_EXTERN int CeedBasisGetInterp(CeedBasis, const CeedScalar **interp);
CEED_EXTERN int CeedBasisGetInterp1D(CeedBasis, const CeedScalar **interp_1d);
CEED_EXTERN int CeedBasisGetGrad(CeedBasis, const CeedScalar **grad);
CEED_EXTERN int CeedBasisGetGrad1D(CeedBasis, const CeedScalar **grad_1d);
CEED_EXTERN int CeedBasisGetDiv(CeedBasis, const CeedScalar **div);
CEED_EXTERN int CeedBasisGetCurl(CeedBasis, const CeedScalar **curl);
CEED_EXTERN int CeedBasisDestroy(CeedBasis *);
CEED_EXTERN int CeedGaussQuadrature(CeedInt Q, CeedScalar *q_ref_1d, CeedScalar *q_weight_1d);
CEED_EXTERN int CeedLobattoQuadrature(CeedInt Q, CeedScalar *q_ref_1d, CeedScalar *q_weight_1d);

#endif
