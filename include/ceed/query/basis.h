#ifndef CEED_QUERY_BASIS_H
#define CEED_QUERY_BASIS_H

#include <ceed/interface/basis.h>

typedef enum { CEED_FE_SPACE_H1 = 1, CEED_FE_SPACE_HDIV = 2, CEED_FE_SPACE_HCURL = 3 } CeedFESpace;
CEED_EXTERN const char *const CeedFESpaces[];
CEED_EXTERN int CeedBasisGetCollocatedGrad(CeedBasis, CeedScalar *colo_grad_1d);
CEED_EXTERN int CeedBasisGetChebyshevInterp1D(CeedBasis, CeedScalar *chebyshev_interp_1d);
CEED_EXTERN int CeedBasisIsTensor(CeedBasis, bool *is_tensor);
CEED_EXTERN int CeedBasisIsCollocated(CeedBasis, bool *is_collocated);
CEED_EXTERN int CeedBasisReference(CeedBasis);
CEED_EXTERN int CeedBasisGetNumQuadratureComponents(CeedBasis, CeedEvalMode, CeedInt *q_comp);
CEED_EXTERN int CeedBasisGetFlopsEstimate(CeedBasis, CeedTransposeMode, CeedEvalMode, bool is_at_points,
                                          CeedInt num_points, CeedSize *flops);
CEED_EXTERN int CeedBasisGetFESpace(CeedBasis, CeedFESpace *);
CEED_EXTERN int CeedBasisGetTopologyDimension(CeedElemTopology, CeedInt *dim);
CEED_EXTERN int CeedBasisGetTensorContract(CeedBasis, CeedTensorContract *);

#endif
