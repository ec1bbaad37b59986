#ifndef CEED_QUERY_RESTRICTION_H
#define CEED_QUERY_RESTRICTION_H

#include <ceed/interface/restriction.h>

typedef enum {
  CEED_RESTRICTION_STANDARD = 1,
  CEED_RESTRICTION_ORIENTED = 2,
  CEED_RESTRICTION_CURL_ORIENTED = 3,
  CEED_RESTRICTION_STRIDED = 4,
  CEED_RESTRICTION_POINTS = 5
} CeedRestrictionType;
CEED_EXTERN int CeedElemRestrictionGetType(CeedElemRestriction, CeedRestrictionType *);
CEED_EXTERN int CeedElemRestrictionIsStrided(CeedElemRestriction, bool *is_strided);
CEED_EXTERN int CeedElemRestrictionIsAtPoints(CeedElemRestriction, bool *is_points);
CEED_EXTERN int CeedElemRestrictionIsPoints(CeedElemRestriction, bool *);
CEED_EXTERN int CeedElemRestrictionIsOriented(CeedElemRestriction, bool *);
CEED_EXTERN int CeedElemRestrictionAtPointsAreCompatible(CeedElemRestriction rstr_a, CeedElemRestriction rstr_b,
                                                         bool *are_compatible);
CEED_EXTERN int CeedElemRestrictionGetStrides(CeedElemRestriction, CeedInt strides[3]);
CEED_EXTERN int CeedElemRestrictionHasBackendStrides(CeedElemRestriction, bool *has_backend_strides);
CEED_EXTERN int CeedElemRestrictionGetOffsets(CeedElemRestriction, CeedMemType, const CeedInt **offsets);
CEED_EXTERN int CeedElemRestrictionRestoreOffsets(CeedElemRestriction, const CeedInt **offsets);
CEED_EXTERN int CeedElemRestrictionGetOrientations(CeedElemRestriction, CeedMemType, const bool **orients);
CEED_EXTERN int CeedElemRestrictionRestoreOrientations(CeedElemRestriction, const bool **orients);
CEED_EXTERN int CeedElemRestrictionGetCurlOrientations(CeedElemRestriction, CeedMemType, const CeedInt8 **curl_orients);
CEED_EXTERN int CeedElemRestrictionRestoreCurlOrientations(CeedElemRestriction, const CeedInt8 **curl_orients);
CEED_EXTERN int CeedElemRestrictionGetLLayout(CeedElemRestriction, CeedInt layout[3]);
CEED_EXTERN int CeedElemRestrictionGetELayout(CeedElemRestriction, CeedInt layout[3]);
CEED_EXTERN int CeedElemRestrictionGetAtPointsElementOffset(CeedElemRestriction, CeedInt elem, CeedSize *elem_offset);
CEED_EXTERN int CeedElemRestrictionReference(CeedElemRestriction);
CEED_EXTERN int CeedElemRestrictionGetFlopsEstimate(CeedElemRestriction, CeedTransposeMode, CeedSize *flops);

#endif
