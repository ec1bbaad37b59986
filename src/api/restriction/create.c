// The constructors of restrictions, each of which only describes one.
#include "api/restriction/description.h"

static struct CeedElemRestriction_private no_restriction;
const CeedElemRestriction CEED_ELEMRESTRICTION_NONE = &no_restriction;
const CeedInt CEED_STRIDES_BACKEND[3] = {0, 0, 0};

static RestrictionDescription Standard(CeedInt num_elem, CeedInt elem_size, CeedInt num_comp, CeedInt comp_stride,
                                       CeedSize l_size, CeedMemType side, CeedCopyMode copy_mode,
                                       const CeedInt *offsets) {
  return (RestrictionDescription){.type = CEED_RESTRICTION_STANDARD,
                                  .num_elem = num_elem,
                                  .elem_size = elem_size,
                                  .num_comp = num_comp,
                                  .comp_stride = comp_stride,
                                  .l_size = l_size,
                                  .side = side,
                                  .copy_mode = copy_mode,
                                  .offsets = offsets};
}

static RestrictionDescription Strided(CeedInt num_elem, CeedInt elem_size, CeedInt num_comp, CeedSize l_size,
                                      const CeedInt strides[3]) {
  return (RestrictionDescription){.type = CEED_RESTRICTION_STRIDED,
                                  .num_elem = num_elem,
                                  .elem_size = elem_size,
                                  .num_comp = num_comp,
                                  .l_size = l_size,
                                  .strides = strides};
}

static RestrictionDescription Oriented(RestrictionDescription given, CeedRestrictionType type,
                                       const void *orientations) {
  given.type = type;
  given.orientations = orientations;
  return given;
}

static RestrictionDescription Blocked(RestrictionDescription given, CeedInt block_size) {
  given.is_blocked = true;
  given.block_size = block_size;
  return given;
}

int CeedElemRestrictionCreate(Ceed ceed, CeedInt num_elem, CeedInt elem_size, CeedInt num_comp, CeedInt comp_stride,
                              CeedSize l_size, CeedMemType mem_type, CeedCopyMode copy_mode, const CeedInt *offsets,
                              CeedElemRestriction *restriction) {
  const RestrictionDescription given =
      Standard(num_elem, elem_size, num_comp, comp_stride, l_size, mem_type, copy_mode, offsets);
  return RestrictionCreate(ceed, given, restriction);
}

int CeedElemRestrictionCreateOriented(Ceed ceed, CeedInt num_elem, CeedInt elem_size, CeedInt num_comp,
                                      CeedInt comp_stride, CeedSize l_size, CeedMemType mem_type,
                                      CeedCopyMode copy_mode, const CeedInt *offsets, const bool *orients,
                                      CeedElemRestriction *restriction) {
  const RestrictionDescription given =
      Standard(num_elem, elem_size, num_comp, comp_stride, l_size, mem_type, copy_mode, offsets);
  return RestrictionCreate(ceed, Oriented(given, CEED_RESTRICTION_ORIENTED, orients), restriction);
}

int CeedElemRestrictionCreateCurlOriented(Ceed ceed, CeedInt num_elem, CeedInt elem_size, CeedInt num_comp,
                                          CeedInt comp_stride, CeedSize l_size, CeedMemType mem_type,
                                          CeedCopyMode copy_mode, const CeedInt *offsets, const CeedInt8 *curl_orients,
                                          CeedElemRestriction *restriction) {
  const RestrictionDescription given =
      Standard(num_elem, elem_size, num_comp, comp_stride, l_size, mem_type, copy_mode, offsets);
  return RestrictionCreate(ceed, Oriented(given, CEED_RESTRICTION_CURL_ORIENTED, curl_orients), restriction);
}

int CeedElemRestrictionCreateStrided(Ceed ceed, CeedInt num_elem, CeedInt elem_size, CeedInt num_comp, CeedSize l_size,
                                     const CeedInt strides[3], CeedElemRestriction *restriction) {
  return RestrictionCreate(ceed, Strided(num_elem, elem_size, num_comp, l_size, strides), restriction);
}

int CeedElemRestrictionCreateBlocked(Ceed ceed, CeedInt num_elem, CeedInt elem_size, CeedInt block_size,
                                     CeedInt num_comp, CeedInt comp_stride, CeedSize l_size, CeedMemType mem_type,
                                     CeedCopyMode copy_mode, const CeedInt *offsets, CeedElemRestriction *restriction) {
  const RestrictionDescription given =
      Standard(num_elem, elem_size, num_comp, comp_stride, l_size, mem_type, copy_mode, offsets);
  return RestrictionCreate(ceed, Blocked(given, block_size), restriction);
}

int CeedElemRestrictionCreateBlockedOriented(Ceed ceed, CeedInt num_elem, CeedInt elem_size, CeedInt block_size,
                                             CeedInt num_comp, CeedInt comp_stride, CeedSize l_size,
                                             CeedMemType mem_type, CeedCopyMode copy_mode, const CeedInt *offsets,
                                             const bool *orients, CeedElemRestriction *restriction) {
  const RestrictionDescription given =
      Standard(num_elem, elem_size, num_comp, comp_stride, l_size, mem_type, copy_mode, offsets);
  return RestrictionCreate(ceed, Blocked(Oriented(given, CEED_RESTRICTION_ORIENTED, orients), block_size), restriction);
}

int CeedElemRestrictionCreateBlockedCurlOriented(Ceed ceed, CeedInt num_elem, CeedInt elem_size, CeedInt block_size,
                                                 CeedInt num_comp, CeedInt comp_stride, CeedSize l_size,
                                                 CeedMemType mem_type, CeedCopyMode copy_mode, const CeedInt *offsets,
                                                 const CeedInt8 *curl_orients, CeedElemRestriction *restriction) {
  const RestrictionDescription given =
      Standard(num_elem, elem_size, num_comp, comp_stride, l_size, mem_type, copy_mode, offsets);
  return RestrictionCreate(ceed, Blocked(Oriented(given, CEED_RESTRICTION_CURL_ORIENTED, curl_orients), block_size),
                           restriction);
}

int CeedElemRestrictionCreateBlockedStrided(Ceed ceed, CeedInt num_elem, CeedInt elem_size, CeedInt block_size,
                                            CeedInt num_comp, CeedSize l_size, const CeedInt strides[3],
                                            CeedElemRestriction *restriction) {
  return RestrictionCreate(ceed, Blocked(Strided(num_elem, elem_size, num_comp, l_size, strides), block_size),
                           restriction);
}

int CeedElemRestrictionCreateAtPoints(Ceed ceed, CeedInt num_elem, CeedInt num_points, CeedInt num_comp,
                                      CeedSize l_size, CeedMemType mem_type, CeedCopyMode copy_mode,
                                      const CeedInt *offsets, CeedElemRestriction *restriction) {
  RestrictionDescription given = Standard(num_elem, 0, num_comp, 1, l_size, mem_type, copy_mode, offsets);
  given.type = CEED_RESTRICTION_POINTS;
  given.num_points = num_points;
  return RestrictionCreate(ceed, given, restriction);
}
