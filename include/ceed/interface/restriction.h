#ifndef CEED_INTERFACE_RESTRICTION_H
#define CEED_INTERFACE_RESTRICTION_H

#include <ceed/interface/handles.h>

CEED_EXTERN const CeedElemRestriction CEED_ELEMRESTRICTION_NONE;
CEED_EXTERN const CeedInt CEED_STRIDES_BACKEND[3];
CEED_EXTERN int CeedElemRestrictionCreate(Ceed, CeedInt num_elem, CeedInt elem_size, CeedInt num_comp,
                                          CeedInt comp_stride, CeedSize l_size, CeedMemType, CeedCopyMode,
                                          const CeedInt *offsets, CeedElemRestriction *);
CEED_EXTERN int CeedElemRestrictionCreateOriented(Ceed, CeedInt num_elem, CeedInt elem_size, CeedInt num_comp,
                                                  CeedInt comp_stride, CeedSize l_size, CeedMemType, CeedCopyMode,
                                                  const CeedInt *offsets, const bool *orients, CeedElemRestriction *);
CEED_EXTERN int CeedElemRestrictionCreateCurlOriented(Ceed, CeedInt num_elem, CeedInt elem_size, CeedInt num_comp,
                                                      CeedInt comp_stride, CeedSize l_size, CeedMemType, CeedCopyMode,
                                                      const CeedInt *offsets, const CeedInt8 *curl_orients,
                                                      CeedElemRestriction *);
CEED_EXTERN int CeedElemRestrictionCreateStrided(Ceed, CeedInt num_elem, CeedInt elem_size, CeedInt num_comp,
                                                 CeedSize l_size, const CeedInt strides[3], CeedElemRestriction *);
CEED_EXTERN int CeedElemRestrictionCreateAtPoints(Ceed, CeedInt num_elem, CeedInt num_points, CeedInt num_comp,
                                                  CeedSize l_size, CeedMemType, CeedCopyMode, const CeedInt *offsets,
                                                  CeedElemRestriction *);
CEED_EXTERN int CeedElemRestrictionCreateBlocked(Ceed, CeedInt num_elem, CeedInt elem_size, CeedInt block_size,
                                                 CeedInt num_comp, CeedInt comp_stride, CeedSize l_size, CeedMemType,
                                                 CeedCopyMode, const CeedInt *offsets, CeedElemRestriction *);
CEED_EXTERN int CeedElemRestrictionCreateBlockedOriented(Ceed, CeedInt num_elem, CeedInt elem_size, CeedInt block_size,
                                                         CeedInt num_comp, CeedInt comp_stride, CeedSize l_size,
                                                         CeedMemType, CeedCopyMode, const CeedInt *offsets,
                                                         const bool *orients, CeedElemRestriction *);
CEED_EXTERN int CeedElemRestrictionCreateBlockedCurlOriented(Ceed, CeedInt num_elem, CeedInt elem_size,
                                                             CeedInt block_size, CeedInt num_comp, CeedInt comp_stride,
                                                             CeedSize l_size, CeedMemType, CeedCopyMode,
                                                             const CeedInt *offsets, const CeedInt8 *curl_orients,
                                                             CeedElemRestriction *);
CEED_EXTERN int CeedElemRestrictionCreateBlockedStrided(Ceed, CeedInt num_elem, CeedInt elem_size, CeedInt block_size,
                                                        CeedInt num_comp, CeedSize l_size, const CeedInt strides[3],
                                                        CeedElemRestriction *);
CEED_EXTERN int CeedElemRestrictionCreateUnsignedCopy(CeedElemRestriction, CeedElemRestriction *);
CEED_EXTERN int CeedElemRestrictionCreateUnorientedCopy(CeedElemRestriction, CeedElemRestriction *);
CEED_EXTERN int CeedElemRestrictionReferenceCopy(CeedElemRestriction, CeedElemRestriction *);
CEED_EXTERN int CeedElemRestrictionCreateVector(CeedElemRestriction, CeedVector *lvec, CeedVector *evec);
CEED_EXTERN int CeedElemRestrictionApply(CeedElemRestriction, CeedTransposeMode, CeedVector u, CeedVector ru,
                                         CeedRequest *);
CEED_EXTERN int CeedElemRestrictionApplyAtPointsInElement(CeedElemRestriction, CeedInt elem, CeedTransposeMode,
                                                          CeedVector u, CeedVector ru, CeedRequest *);
CEED_EXTERN int CeedElemRestrictionApplyBlock(CeedElemRestriction, CeedInt block, CeedTransposeMode, CeedVector u,
                                              CeedVector ru, CeedRequest *);
CEED_EXTERN int CeedElemRestrictionGetCeed(CeedElemRestriction, Ceed *);
CEED_EXTERN Ceed CeedElemRestrictionReturnCeed(CeedElemRestriction);
CEED_EXTERN int CeedElemRestrictionGetCompStride(CeedElemRestriction, CeedInt *comp_stride);
CEED_EXTERN int CeedElemRestrictionGetNumElements(CeedElemRestriction, CeedInt *num_elem);
CEED_EXTERN int CeedElemRestrictionGetElementSize(CeedElemRestriction, CeedInt *elem_size);
CEED_EXTERN int CeedElemRestrictionGetNumPoints(CeedElemRestriction, CeedInt *num_points);
CEED_EXTERN int CeedElemRestrictionGetNumPointsInElement(CeedElemRestriction, CeedInt elem, CeedInt *num_points);
CEED_EXTERN int CeedElemRestrictionGetMaxPointsInElement(CeedElemRestriction, CeedInt *max_points);
CEED_EXTERN int CeedElemRestrictionGetMinPointsInElement(CeedElemRestriction, CeedInt *min_points);
CEED_EXTERN int CeedElemRestrictionGetMinMaxPointsInElement(CeedElemRestriction, CeedInt *min_points,
                                                            CeedInt *max_points);
CEED_EXTERN int CeedElemRestrictionGetLVectorSize(CeedElemRestriction, CeedSize *l_size);
CEED_EXTERN int CeedElemRestrictionGetEVectorSize(CeedElemRestriction, CeedSize *e_size);
CEED_EXTERN int CeedElemRestrictionGetNumComponents(CeedElemRestriction, CeedInt *num_comp);
CEED_EXTERN int CeedElemRestrictionGetNumBlocks(CeedElemRestriction, CeedInt *num_block);
CEED_EXTERN int CeedElemRestrictionGetBlockSize(CeedElemRestriction, CeedInt *block_size);
CEED_EXTERN int CeedElemRestrictionGetMultiplicity(CeedElemRestriction, CeedVector mult);
CEED_EXTERN int CeedElemRestrictionSetNumViewTabs(CeedElemRestriction, CeedInt num_tabs);
CEED_EXTERN int CeedElemRestrictionGetNumViewTabs(CeedElemRestriction, CeedInt *num_tabs);
CEED_EXTERN int CeedElemRestrictionView(CeedElemRestriction, FILE *);
CEED_EXTERN int CeedElemRestrictionDestroy(CeedElemRestriction *);

#endif
