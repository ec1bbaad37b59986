// What a restriction at points tells of its points.
#include <string.h>

#include "api/restriction.h"

static int RequireAtPoints(CeedElemRestriction restriction) {
  REQUIRE_HANDLE(restriction);
  REQUIRE(restriction->type == CEED_RESTRICTION_POINTS, CEED_ERROR_INCOMPATIBLE,
          "This call needs a CeedElemRestriction at points, but was given another kind");
  return 0;
}

int RequirePointsElement(CeedElemRestriction restriction, CeedInt elem) {
  TRY(RequireAtPoints(restriction));
  REQUIRE(elem >= 0 && elem < restriction->view.num_elem, CEED_ERROR_DIMENSION,
          "Element %d is out of range for a CeedElemRestriction of %d elements", elem, restriction->view.num_elem);
  return 0;
}

int CeedElemRestrictionIsAtPoints(CeedElemRestriction restriction, bool *is_at_points) {
  REQUIRE_ARGUMENTS(restriction, is_at_points);
  *is_at_points = restriction->type == CEED_RESTRICTION_POINTS;
  return 0;
}

int CeedElemRestrictionGetNumPoints(CeedElemRestriction restriction, CeedInt *num_points) {
  REQUIRE_ARGUMENTS(restriction, num_points);
  TRY(RequireAtPoints(restriction));
  *num_points = restriction->num_points;
  return 0;
}

int CeedElemRestrictionGetNumPointsInElement(CeedElemRestriction restriction, CeedInt elem, CeedInt *num_points) {
  REQUIRE_ARGUMENTS(restriction, num_points);
  TRY(RequirePointsElement(restriction, elem));
  *num_points = RestrictionElemSize(&restriction->view, elem);
  return 0;
}

int CeedElemRestrictionGetAtPointsElementOffset(CeedElemRestriction restriction, CeedInt elem, CeedSize *offset) {
  REQUIRE_ARGUMENTS(restriction, offset);
  TRY(RequirePointsElement(restriction, elem));
  const Restriction *view = &restriction->view;
  if (HasDeviceLayouts(restriction->object.ceed))
    *offset = (CeedSize)elem * view->elem_size;
  else
    *offset = (CeedSize)view->num_comp * (RestrictionOffsets(view)[elem] - RestrictionOffsets(view)[0]);
  return 0;
}

int CeedElemRestrictionGetMinMaxPointsInElement(CeedElemRestriction restriction, CeedInt *min_points,
                                                CeedInt *max_points) {
  TRY(RequireAtPoints(restriction));
  if (min_points) *min_points = restriction->min_points;
  if (max_points) *max_points = restriction->view.elem_size;
  return 0;
}

int CeedElemRestrictionGetMinPointsInElement(CeedElemRestriction restriction, CeedInt *min_points) {
  return CeedElemRestrictionGetMinMaxPointsInElement(restriction, min_points, NULL);
}

int CeedElemRestrictionGetMaxPointsInElement(CeedElemRestriction restriction, CeedInt *max_points) {
  return CeedElemRestrictionGetMinMaxPointsInElement(restriction, NULL, max_points);
}

int CeedElemRestrictionAtPointsAreCompatible(CeedElemRestriction a, CeedElemRestriction b, bool *are_compatible) {
  REQUIRE_ARGUMENTS(a, are_compatible);
  REQUIRE_HANDLE(b);
  REQUIRE(a->type == CEED_RESTRICTION_POINTS && b->type == CEED_RESTRICTION_POINTS, CEED_ERROR_UNSUPPORTED,
          "Only restrictions at points can be compared, and the %s is another kind",
          a->type == CEED_RESTRICTION_POINTS ? "second" : "first");
  *are_compatible = a->view.num_elem == b->view.num_elem && a->num_points == b->num_points &&
                    (!a->view.num_elem ||
                     !memcmp(RestrictionOffsets(&a->view), RestrictionOffsets(&b->view), a->view.offsets->bytes));
  return 0;
}
