/// @file
/// Restrictions gather the values of each element (the E-vector) from a vector of unknowns (the L-vector).
#ifndef CEED_INTERFACE_RESTRICTION_H
#define CEED_INTERFACE_RESTRICTION_H

#include <ceed/interface/handles.h>

/// The restriction of an operator field that has no vector, such as the quadrature weights.
CEED_EXTERN const CeedElemRestriction CEED_ELEMRESTRICTION_NONE;
/// Strides that leave the layout to the library, which picks the fastest. CeedElemRestrictionGetLLayout tells which.
CEED_EXTERN const CeedInt CEED_STRIDES_BACKEND[3];

/// Component c of node n of element e is entry offsets[e * elem_size + n] + c * comp_stride of the L-vector.
/// Offsets may repeat, are checked against l_size, and must not change afterwards. If the call fails, an array given
/// with CEED_OWN_POINTER is still the caller's.
CEED_EXTERN int CeedElemRestrictionCreate(Ceed ceed, CeedInt num_elem, CeedInt elem_size, CeedInt num_comp,
                                          CeedInt comp_stride, CeedSize l_size, CeedMemType mem_type,
                                          CeedCopyMode copy_mode, const CeedInt *offsets,
                                          CeedElemRestriction *restriction);
/// The same, negating each node whose entry of `orients` is true.
CEED_EXTERN int CeedElemRestrictionCreateOriented(Ceed ceed, CeedInt num_elem, CeedInt elem_size, CeedInt num_comp,
                                                  CeedInt comp_stride, CeedSize l_size, CeedMemType mem_type,
                                                  CeedCopyMode copy_mode, const CeedInt *offsets, const bool *orients,
                                                  CeedElemRestriction *restriction);
/// The same, multiplying each element's values by a tridiagonal matrix. `curl_orients` has three factors for each node:
/// those of the node before it, itself and the node after it.
CEED_EXTERN int CeedElemRestrictionCreateCurlOriented(Ceed ceed, CeedInt num_elem, CeedInt elem_size, CeedInt num_comp,
                                                      CeedInt comp_stride, CeedSize l_size, CeedMemType mem_type,
                                                      CeedCopyMode copy_mode, const CeedInt *offsets,
                                                      const CeedInt8 *curl_orients, CeedElemRestriction *restriction);
/// Component c of node n of element e is entry n * strides[0] + c * strides[1] + e * strides[2].
CEED_EXTERN int CeedElemRestrictionCreateStrided(Ceed ceed, CeedInt num_elem, CeedInt elem_size, CeedInt num_comp,
                                                 CeedSize l_size, const CeedInt strides[3],
                                                 CeedElemRestriction *restriction);
/// Each element has its own number of points. Positions offsets[e] up to offsets[e + 1] of `offsets` itself list the
/// points of element e, so offsets[0] is num_elem + 1. Component c of point i is entry i * num_comp + c.
CEED_EXTERN int CeedElemRestrictionCreateAtPoints(Ceed ceed, CeedInt num_elem, CeedInt num_points, CeedInt num_comp,
                                                  CeedSize l_size, CeedMemType mem_type, CeedCopyMode copy_mode,
                                                  const CeedInt *offsets, CeedElemRestriction *restriction);

/// CPU only: these interleave the elements of each block in the E-vector, as [block][component][node][element].
/// The last block is filled with repeats of the last element, which the transpose ignores. Arrays are given in the
/// ordinary order.
CEED_EXTERN int CeedElemRestrictionCreateBlocked(Ceed ceed, CeedInt num_elem, CeedInt elem_size, CeedInt block_size,
                                                 CeedInt num_comp, CeedInt comp_stride, CeedSize l_size,
                                                 CeedMemType mem_type, CeedCopyMode copy_mode, const CeedInt *offsets,
                                                 CeedElemRestriction *restriction);
CEED_EXTERN int CeedElemRestrictionCreateBlockedOriented(Ceed ceed, CeedInt num_elem, CeedInt elem_size,
                                                         CeedInt block_size, CeedInt num_comp, CeedInt comp_stride,
                                                         CeedSize l_size, CeedMemType mem_type, CeedCopyMode copy_mode,
                                                         const CeedInt *offsets, const bool *orients,
                                                         CeedElemRestriction *restriction);
CEED_EXTERN int CeedElemRestrictionCreateBlockedCurlOriented(Ceed ceed, CeedInt num_elem, CeedInt elem_size,
                                                             CeedInt block_size, CeedInt num_comp, CeedInt comp_stride,
                                                             CeedSize l_size, CeedMemType mem_type,
                                                             CeedCopyMode copy_mode, const CeedInt *offsets,
                                                             const CeedInt8 *curl_orients,
                                                             CeedElemRestriction *restriction);
CEED_EXTERN int CeedElemRestrictionCreateBlockedStrided(Ceed ceed, CeedInt num_elem, CeedInt elem_size,
                                                        CeedInt block_size, CeedInt num_comp, CeedSize l_size,
                                                        const CeedInt strides[3], CeedElemRestriction *restriction);

/// A restriction that shares the arrays of another, but drops the signs of its orientations.
CEED_EXTERN int CeedElemRestrictionCreateUnsignedCopy(CeedElemRestriction restriction, CeedElemRestriction *copy);
/// A restriction that shares the arrays of another, but ignores its orientations.
CEED_EXTERN int CeedElemRestrictionCreateUnorientedCopy(CeedElemRestriction restriction, CeedElemRestriction *copy);
/// Destroys *copy, which must be NULL or live, and makes it a new reference to `restriction`.
CEED_EXTERN int CeedElemRestrictionReferenceCopy(CeedElemRestriction restriction, CeedElemRestriction *copy);
/// Drops a reference and sets the handle to NULL. The last one is refused while an array is lent out.
CEED_EXTERN int CeedElemRestrictionDestroy(CeedElemRestriction *restriction);

/// Makes vectors of the two sizes, with no data. Either output may be NULL.
CEED_EXTERN int CeedElemRestrictionCreateVector(CeedElemRestriction restriction, CeedVector *l_vector,
                                                CeedVector *e_vector);
/// CEED_NOTRANSPOSE overwrites the E-vector v from the L-vector u. CEED_TRANSPOSE adds the E-vector u into the L-vector
/// v. Entries beyond those needed are left alone.
CEED_EXTERN int CeedElemRestrictionApply(CeedElemRestriction restriction, CeedTransposeMode t_mode, CeedVector u,
                                         CeedVector v, CeedRequest *request);
/// CPU only: the same for one block, with an E-vector that holds only that block.
CEED_EXTERN int CeedElemRestrictionApplyBlock(CeedElemRestriction restriction, CeedInt block, CeedTransposeMode t_mode,
                                              CeedVector u, CeedVector v, CeedRequest *request);
/// CPU only: the same for the points of one element, held as [component][point].
CEED_EXTERN int CeedElemRestrictionApplyAtPointsInElement(CeedElemRestriction restriction, CeedInt elem,
                                                          CeedTransposeMode t_mode, CeedVector u, CeedVector v,
                                                          CeedRequest *request);
/// Overwrites an L-vector with the transpose of the restriction of ones: the number of uses of each entry, unless the
/// restriction is curl-oriented.
CEED_EXTERN int CeedElemRestrictionGetMultiplicity(CeedElemRestriction restriction, CeedVector multiplicity);

/// Gives a new reference to the Ceed, which the caller destroys.
CEED_EXTERN int CeedElemRestrictionGetCeed(CeedElemRestriction restriction, Ceed *ceed);
/// Gives the Ceed without a new reference.
CEED_EXTERN Ceed CeedElemRestrictionReturnCeed(CeedElemRestriction restriction);
/// The sizes given at creation. The component stride is 0 if strided and 1 at points, where the element size is 0.
CEED_EXTERN int CeedElemRestrictionGetCompStride(CeedElemRestriction restriction, CeedInt *comp_stride);
CEED_EXTERN int CeedElemRestrictionGetNumElements(CeedElemRestriction restriction, CeedInt *num_elem);
CEED_EXTERN int CeedElemRestrictionGetElementSize(CeedElemRestriction restriction, CeedInt *elem_size);
CEED_EXTERN int CeedElemRestrictionGetNumComponents(CeedElemRestriction restriction, CeedInt *num_comp);
CEED_EXTERN int CeedElemRestrictionGetLVectorSize(CeedElemRestriction restriction, CeedSize *l_size);
/// The length of an E-vector, padding included.
CEED_EXTERN int CeedElemRestrictionGetEVectorSize(CeedElemRestriction restriction, CeedSize *e_size);
/// A restriction that is not blocked has a block for each element.
CEED_EXTERN int CeedElemRestrictionGetNumBlocks(CeedElemRestriction restriction, CeedInt *num_blocks);
CEED_EXTERN int CeedElemRestrictionGetBlockSize(CeedElemRestriction restriction, CeedInt *block_size);

/// At points only: the number of points in all, and in one element.
CEED_EXTERN int CeedElemRestrictionGetNumPoints(CeedElemRestriction restriction, CeedInt *num_points);
CEED_EXTERN int CeedElemRestrictionGetNumPointsInElement(CeedElemRestriction restriction, CeedInt elem,
                                                         CeedInt *num_points);
/// At points only: the fewest and the most points in any element, or 0 with no elements. Outputs may be NULL.
CEED_EXTERN int CeedElemRestrictionGetMinPointsInElement(CeedElemRestriction restriction, CeedInt *min_points);
CEED_EXTERN int CeedElemRestrictionGetMaxPointsInElement(CeedElemRestriction restriction, CeedInt *max_points);
CEED_EXTERN int CeedElemRestrictionGetMinMaxPointsInElement(CeedElemRestriction restriction, CeedInt *min_points,
                                                            CeedInt *max_points);

/// Prints the kind and the sizes on one line.
CEED_EXTERN int CeedElemRestrictionView(CeedElemRestriction restriction, FILE *stream);
/// The indentation of the view, two spaces to a tab.
CEED_EXTERN int CeedElemRestrictionSetNumViewTabs(CeedElemRestriction restriction, CeedInt num_tabs);
CEED_EXTERN int CeedElemRestrictionGetNumViewTabs(CeedElemRestriction restriction, CeedInt *num_tabs);

#endif
