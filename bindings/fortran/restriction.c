// Fortran routines for element restrictions.
#include "binding.h"

// Backend strides come as one integer, so nothing beyond the first entry may be read before deciding.
static const CeedInt *Strides(const int *strides) {
  return *strides == FORTRAN_STRIDES_BACKEND ? CEED_STRIDES_BACKEND : strides;
}

CEED_EXTERN void ceedelemrestrictioncreate_(const int *ceed, const int *num_elem, const int *elem_size,
                                            const int *num_comp, const int *comp_stride, const int *l_size,
                                            const int *mem_type, const int *copy_mode, const int *offsets,
                                            int *restriction, int *err) {
  CeedElemRestriction created;
  *err = Publish(CeedElemRestrictionCreate(CeedAt(*ceed), *num_elem, *elem_size, *num_comp, *comp_stride, *l_size,
                                           *mem_type, *copy_mode, offsets, &created),
                 &created, KIND_RESTRICTION, restriction);
}

CEED_EXTERN void ceedelemrestrictioncreateoriented_(const int *ceed, const int *num_elem, const int *elem_size,
                                                    const int *num_comp, const int *comp_stride, const int *l_size,
                                                    const int *mem_type, const int *copy_mode, const int *offsets,
                                                    const bool *orients, int *restriction, int *err) {
  CeedElemRestriction created;
  *err = Publish(CeedElemRestrictionCreateOriented(CeedAt(*ceed), *num_elem, *elem_size, *num_comp, *comp_stride,
                                                   *l_size, *mem_type, *copy_mode, offsets, orients, &created),
                 &created, KIND_RESTRICTION, restriction);
}

CEED_EXTERN void ceedelemrestrictioncreatecurloriented_(const int *ceed, const int *num_elem, const int *elem_size,
                                                        const int *num_comp, const int *comp_stride, const int *l_size,
                                                        const int *mem_type, const int *copy_mode, const int *offsets,
                                                        const CeedInt8 *curl_orients, int *restriction, int *err) {
  CeedElemRestriction created;
  *err = Publish(CeedElemRestrictionCreateCurlOriented(CeedAt(*ceed), *num_elem, *elem_size, *num_comp, *comp_stride,
                                                       *l_size, *mem_type, *copy_mode, offsets, curl_orients, &created),
                 &created, KIND_RESTRICTION, restriction);
}

CEED_EXTERN void ceedelemrestrictioncreatestrided_(const int *ceed, const int *num_elem, const int *elem_size,
                                                   const int *num_comp, const int *l_size, const int *strides,
                                                   int *restriction, int *err) {
  CeedElemRestriction created;
  *err = Publish(CeedElemRestrictionCreateStrided(CeedAt(*ceed), *num_elem, *elem_size, *num_comp, *l_size,
                                                  Strides(strides), &created),
                 &created, KIND_RESTRICTION, restriction);
}

CEED_EXTERN void ceedelemrestrictioncreateblocked_(const int *ceed, const int *num_elem, const int *elem_size,
                                                   const int *block_size, const int *num_comp, const int *comp_stride,
                                                   const int *l_size, const int *mem_type, const int *copy_mode,
                                                   const int *offsets, int *restriction, int *err) {
  CeedElemRestriction created;
  *err = Publish(CeedElemRestrictionCreateBlocked(CeedAt(*ceed), *num_elem, *elem_size, *block_size, *num_comp,
                                                  *comp_stride, *l_size, *mem_type, *copy_mode, offsets, &created),
                 &created, KIND_RESTRICTION, restriction);
}

CEED_EXTERN void ceedelemrestrictioncreateblockedoriented_(const int *ceed, const int *num_elem, const int *elem_size,
                                                           const int *block_size, const int *num_comp,
                                                           const int *comp_stride, const int *l_size,
                                                           const int *mem_type, const int *copy_mode,
                                                           const int *offsets, const bool *orients, int *restriction,
                                                           int *err) {
  CeedElemRestriction created;
  *err = Publish(CeedElemRestrictionCreateBlockedOriented(CeedAt(*ceed), *num_elem, *elem_size, *block_size, *num_comp,
                                                          *comp_stride, *l_size, *mem_type, *copy_mode, offsets,
                                                          orients, &created),
                 &created, KIND_RESTRICTION, restriction);
}

CEED_EXTERN void ceedelemrestrictioncreateblockedcurloriented_(
    const int *ceed, const int *num_elem, const int *elem_size, const int *block_size, const int *num_comp,
    const int *comp_stride, const int *l_size, const int *mem_type, const int *copy_mode, const int *offsets,
    const CeedInt8 *curl_orients, int *restriction, int *err) {
  CeedElemRestriction created;
  *err = Publish(CeedElemRestrictionCreateBlockedCurlOriented(CeedAt(*ceed), *num_elem, *elem_size, *block_size,
                                                              *num_comp, *comp_stride, *l_size, *mem_type, *copy_mode,
                                                              offsets, curl_orients, &created),
                 &created, KIND_RESTRICTION, restriction);
}

CEED_EXTERN void ceedelemrestrictioncreateblockedstrided_(const int *ceed, const int *num_elem, const int *elem_size,
                                                          const int *block_size, const int *num_comp, const int *l_size,
                                                          const int *strides, int *restriction, int *err) {
  CeedElemRestriction created;
  *err = Publish(CeedElemRestrictionCreateBlockedStrided(CeedAt(*ceed), *num_elem, *elem_size, *block_size, *num_comp,
                                                         *l_size, Strides(strides), &created),
                 &created, KIND_RESTRICTION, restriction);
}

CEED_EXTERN void ceedelemrestrictionapply_(const int *restriction, const int *t_mode, const int *u, const int *ru,
                                           int *request, int *err) {
  *err = Finish(CeedElemRestrictionApply(RestrictionAt(*restriction), *t_mode, VectorAt(*u), VectorAt(*ru),
                                         CEED_REQUEST_IMMEDIATE),
                request);
}

CEED_EXTERN void ceedelemrestrictionapplyblock_(const int *restriction, const int *block, const int *t_mode,
                                                const int *u, const int *ru, int *request, int *err) {
  *err = Finish(CeedElemRestrictionApplyBlock(RestrictionAt(*restriction), *block, *t_mode, VectorAt(*u), VectorAt(*ru),
                                              CEED_REQUEST_IMMEDIATE),
                request);
}

CEED_EXTERN void ceedelemrestrictiongetmultiplicity_(const int *restriction, const int *multiplicity, int *err) {
  *err = CeedElemRestrictionGetMultiplicity(RestrictionAt(*restriction), VectorAt(*multiplicity));
}

CEED_EXTERN void ceedelemrestrictiongetelayout_(const int *restriction, int *layout, int *err) {
  *err = CeedElemRestrictionGetELayout(RestrictionAt(*restriction), layout);
}

CEED_EXTERN void ceedelemrestrictionsetnumviewtabs_(const int *restriction, const int *num_tabs, int *err) {
  *err = CeedElemRestrictionSetNumViewTabs(RestrictionAt(*restriction), *num_tabs);
}

CEED_EXTERN void ceedelemrestrictionview_(const int *restriction, int *err) {
  *err = View(RestrictionAt(*restriction));
}

CEED_EXTERN void ceedelemrestrictiondestroy_(int *restriction, int *err) {
  *err = Destroy(restriction, KIND_RESTRICTION);
}
