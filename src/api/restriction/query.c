// What a restriction tells of its kind, sizes and layouts.
#include <stdint.h>
#include <string.h>

#include "api/restriction.h"

CeedSize EVectorSize(CeedElemRestriction restriction) {
  const Restriction *view = &restriction->view;
  if (view->kind == RESTRICTION_POINTS && view->num_elem && !HasDeviceLayouts(restriction->object.ceed)) {
    const CeedSize padding = view->elem_size - RestrictionElemSize(view, view->num_elem - 1);
    return view->num_comp * (restriction->num_points + padding);
  }
  return (CeedSize)NumBlocks(restriction) * restriction->block_size * view->elem_size * view->num_comp;
}

CeedSize RestrictionFlops(CeedElemRestriction restriction, CeedTransposeMode mode) {
  if (restriction->type == CEED_RESTRICTION_POINTS) return 0;
  const int forward =
      restriction->type == CEED_RESTRICTION_CURL_ORIENTED ? 5 : restriction->type == CEED_RESTRICTION_ORIENTED;
  return EVectorSize(restriction) * (forward + (mode == CEED_TRANSPOSE));
}

int CeedElemRestrictionReference(CeedElemRestriction restriction) {
  ObjectRetain(restriction);
  return 0;
}

int CeedElemRestrictionReferenceCopy(CeedElemRestriction restriction, CeedElemRestriction *copy) {
  return ObjectReferenceCopy(restriction, copy);
}

int CeedElemRestrictionGetCeed(CeedElemRestriction restriction, Ceed *ceed) {
  return CeedObjectGetCeed((CeedObject)restriction, ceed);
}

Ceed CeedElemRestrictionReturnCeed(CeedElemRestriction restriction) {
  return CeedObjectReturnCeed((CeedObject)restriction);
}

int CeedElemRestrictionSetNumViewTabs(CeedElemRestriction restriction, CeedInt num_tabs) {
  return CeedObjectSetNumViewTabs((CeedObject)restriction, num_tabs);
}

int CeedElemRestrictionGetNumViewTabs(CeedElemRestriction restriction, CeedInt *num_tabs) {
  return CeedObjectGetNumViewTabs((CeedObject)restriction, num_tabs);
}

int CeedElemRestrictionGetType(CeedElemRestriction restriction, CeedRestrictionType *type) {
  REQUIRE_ARGUMENTS(restriction, type);
  *type = restriction->type;
  return 0;
}

int CeedElemRestrictionIsStrided(CeedElemRestriction restriction, bool *is_strided) {
  REQUIRE_ARGUMENTS(restriction, is_strided);
  *is_strided = restriction->type == CEED_RESTRICTION_STRIDED;
  return 0;
}

int CeedElemRestrictionGetCompStride(CeedElemRestriction restriction, CeedInt *comp_stride) {
  REQUIRE_ARGUMENTS(restriction, comp_stride);
  *comp_stride = restriction->given_comp_stride;
  return 0;
}

int CeedElemRestrictionGetNumElements(CeedElemRestriction restriction, CeedInt *num_elem) {
  REQUIRE_ARGUMENTS(restriction, num_elem);
  *num_elem = restriction->view.num_elem;
  return 0;
}

int CeedElemRestrictionGetElementSize(CeedElemRestriction restriction, CeedInt *elem_size) {
  REQUIRE_ARGUMENTS(restriction, elem_size);
  *elem_size = restriction->type == CEED_RESTRICTION_POINTS ? 0 : restriction->view.elem_size;
  return 0;
}

int CeedElemRestrictionGetLVectorSize(CeedElemRestriction restriction, CeedSize *l_size) {
  REQUIRE_ARGUMENTS(restriction, l_size);
  *l_size = restriction->view.l_size;
  return 0;
}

int CeedElemRestrictionGetEVectorSize(CeedElemRestriction restriction, CeedSize *e_size) {
  REQUIRE_ARGUMENTS(restriction, e_size);
  *e_size = EVectorSize(restriction);
  return 0;
}

int CeedElemRestrictionGetNumComponents(CeedElemRestriction restriction, CeedInt *num_comp) {
  REQUIRE_ARGUMENTS(restriction, num_comp);
  *num_comp = restriction->view.num_comp;
  return 0;
}

int CeedElemRestrictionGetNumBlocks(CeedElemRestriction restriction, CeedInt *num_blocks) {
  REQUIRE_ARGUMENTS(restriction, num_blocks);
  *num_blocks = NumBlocks(restriction);
  return 0;
}

int CeedElemRestrictionGetBlockSize(CeedElemRestriction restriction, CeedInt *block_size) {
  REQUIRE_ARGUMENTS(restriction, block_size);
  *block_size = restriction->block_size;
  return 0;
}

int CeedElemRestrictionGetFlopsEstimate(CeedElemRestriction restriction, CeedTransposeMode t_mode, CeedSize *flops) {
  REQUIRE_ARGUMENTS(restriction, flops);
  *flops = RestrictionFlops(restriction, t_mode);
  return 0;
}

static int RequireStrided(CeedElemRestriction restriction) {
  REQUIRE_HANDLE(restriction);
  REQUIRE(restriction->type == CEED_RESTRICTION_STRIDED, CEED_ERROR_MINOR,
          "CeedElemRestriction is not strided, so it has no strides");
  return 0;
}

int CeedElemRestrictionGetStrides(CeedElemRestriction restriction, CeedInt strides[3]) {
  REQUIRE_ARGUMENTS(restriction, strides);
  TRY(RequireStrided(restriction));
  memcpy(strides, restriction->given_strides, sizeof restriction->given_strides);
  return 0;
}

int CeedElemRestrictionHasBackendStrides(CeedElemRestriction restriction, bool *has_backend_strides) {
  REQUIRE_ARGUMENTS(restriction, has_backend_strides);
  TRY(RequireStrided(restriction));
  *has_backend_strides = restriction->has_backend_strides;
  return 0;
}

int CeedElemRestrictionGetLLayout(CeedElemRestriction restriction, CeedInt layout[3]) {
  REQUIRE_ARGUMENTS(restriction, layout);
  TRY(RequireStrided(restriction));
  return restriction->has_backend_strides ? CeedElemRestrictionGetELayout(restriction, layout)
                                          : CeedElemRestrictionGetStrides(restriction, layout);
}

int CeedElemRestrictionGetELayout(CeedElemRestriction restriction, CeedInt layout[3]) {
  REQUIRE_ARGUMENTS(restriction, layout);
  Ceed ceed = restriction->object.ceed;
  const Restriction *view = &restriction->view;
  const bool is_ragged = view->kind == RESTRICTION_POINTS && !HasDeviceLayouts(ceed);
  const Restriction elements = BackendStrided(ceed, view->num_elem, is_ragged ? 0 : view->elem_size, view->num_comp);
  REQUIRE(elements.comp_stride <= INT32_MAX, CEED_ERROR_DIMENSION,
          "The E-vector's component stride, %td, does not fit in a CeedInt", elements.comp_stride);
  layout[0] = (CeedInt)elements.node_stride;
  layout[1] = (CeedInt)elements.comp_stride;
  layout[2] = (CeedInt)elements.elem_stride;
  return 0;
}

int CeedElemRestrictionCreateVector(CeedElemRestriction restriction, CeedVector *l_vector, CeedVector *e_vector) {
  REQUIRE_HANDLE(restriction);
  if (l_vector) TRY(CeedVectorCreate(restriction->object.ceed, restriction->view.l_size, l_vector));
  const int status = e_vector ? CeedVectorCreate(restriction->object.ceed, EVectorSize(restriction), e_vector) : 0;
  if (status && l_vector) CeedVectorDestroy(l_vector);
  return status;
}

int CeedElemRestrictionView(CeedElemRestriction restriction, FILE *stream) {
  REQUIRE_ARGUMENTS(restriction, stream);
  const Restriction *view = &restriction->view;
  if (view->kind == RESTRICTION_POINTS) {
    ObjectPrintLine(
        restriction, stream,
        "CeedElemRestriction at points from (%td, %d) to %d elements with a maximum of %d points on an element",
        view->l_size, view->num_comp, view->num_elem, view->elem_size);
    return 0;
  }
  const CeedInt *strides = restriction->given_strides;
  char spacing[64];
  if (view->kind == RESTRICTION_STRIDED) {
    snprintf(spacing, sizeof spacing, "strides [%d, %d, %d]", strides[0], strides[1], strides[2]);
  } else {
    snprintf(spacing, sizeof spacing, "component stride %d", restriction->given_comp_stride);
  }
  ObjectPrintLine(restriction, stream, "%sCeedElemRestriction from (%td, %d) to %d elements with %d nodes each and %s",
                  restriction->block_size > 1 ? "Blocked " : "", view->l_size, view->num_comp, view->num_elem,
                  view->elem_size, spacing);
  return 0;
}
