/// @file
/// The kind, layouts and arrays of a restriction.
#ifndef CEED_QUERY_RESTRICTION_H
#define CEED_QUERY_RESTRICTION_H

#include <ceed/interface/restriction.h>

/// Blocking does not change the kind, and an unsigned or unoriented copy has the kind of its source.
typedef enum {
  CEED_RESTRICTION_STANDARD = 1,
  CEED_RESTRICTION_ORIENTED = 2,
  CEED_RESTRICTION_CURL_ORIENTED = 3,
  CEED_RESTRICTION_STRIDED = 4,
  CEED_RESTRICTION_POINTS = 5
} CeedRestrictionType;
/// The name of each kind.
CEED_EXTERN const char *const CeedRestrictionTypes[];

/// The kind of the restriction, and whether it is a particular one.
CEED_EXTERN int CeedElemRestrictionGetType(CeedElemRestriction restriction, CeedRestrictionType *type);
CEED_EXTERN int CeedElemRestrictionIsStrided(CeedElemRestriction restriction, bool *is_strided);
CEED_EXTERN int CeedElemRestrictionIsAtPoints(CeedElemRestriction restriction, bool *is_at_points);
/// Whether two restrictions at points have the same points in the same elements.
CEED_EXTERN int CeedElemRestrictionAtPointsAreCompatible(CeedElemRestriction a, CeedElemRestriction b,
                                                         bool *are_compatible);

/// Strided only: the strides as given, and whether they were CEED_STRIDES_BACKEND.
CEED_EXTERN int CeedElemRestrictionGetStrides(CeedElemRestriction restriction, CeedInt strides[3]);
CEED_EXTERN int CeedElemRestrictionHasBackendStrides(CeedElemRestriction restriction, bool *has_backend_strides);
/// Strided only: the strides in effect, for nodes, components and elements.
CEED_EXTERN int CeedElemRestrictionGetLLayout(CeedElemRestriction restriction, CeedInt layout[3]);
/// The strides of an E-vector, for nodes, components and elements. It is [element][component][node] on the CPU and
/// [component][element][node] on a GPU. At points, a GPU pads each element to the largest, and the CPU gives {1, 0, 0}.
CEED_EXTERN int CeedElemRestrictionGetELayout(CeedElemRestriction restriction, CeedInt layout[3]);
/// At points only: where an element starts in an E-vector.
CEED_EXTERN int CeedElemRestrictionGetAtPointsElementOffset(CeedElemRestriction restriction, CeedInt elem,
                                                            CeedSize *offset);

/// Lend an array on either side, or NULL if the kind has none. Those of a blocked restriction are padded and
/// interleaved.
CEED_EXTERN int CeedElemRestrictionGetOffsets(CeedElemRestriction restriction, CeedMemType mem_type,
                                              const CeedInt **offsets);
CEED_EXTERN int CeedElemRestrictionGetOrientations(CeedElemRestriction restriction, CeedMemType mem_type,
                                                   const bool **orients);
CEED_EXTERN int CeedElemRestrictionGetCurlOrientations(CeedElemRestriction restriction, CeedMemType mem_type,
                                                       const CeedInt8 **curl_orients);
/// End a loan and set the pointer to NULL.
CEED_EXTERN int CeedElemRestrictionRestoreOffsets(CeedElemRestriction restriction, const CeedInt **offsets);
CEED_EXTERN int CeedElemRestrictionRestoreOrientations(CeedElemRestriction restriction, const bool **orients);
CEED_EXTERN int CeedElemRestrictionRestoreCurlOrientations(CeedElemRestriction restriction,
                                                           const CeedInt8 **curl_orients);

/// Adds a reference.
CEED_EXTERN int CeedElemRestrictionReference(CeedElemRestriction restriction);
/// The nominal number of floating-point operations in one apply.
CEED_EXTERN int CeedElemRestrictionGetFlopsEstimate(CeedElemRestriction restriction, CeedTransposeMode t_mode,
                                                    CeedSize *flops);

#endif
