// A CeedElemRestriction: the arrays behind a plan's Restriction, and the jobs that apply it alone.
#pragma once

#include "api/transfer.h"
#include "base/integers.h"

struct CeedElemRestriction_private {
  struct CeedObject_private object;
  CeedRestrictionType type;
  Restriction view;  // in the ordinary order of elements, even if blocked
  CeedInt block_size;
  CeedInt given_comp_stride, given_strides[3];
  bool has_backend_strides;
  CeedInt num_points, min_points;  // at points only

  // An unsigned or unoriented copy has no arrays of its own, and uses those of `source`.
  CeedElemRestriction source;
  Storage offsets, orientations;
  Storage blocked_offsets, blocked_orientations;  // as the getters give them; built on first use
  int num_readers;
  JobCache jobs;  // a slot for each CeedTransposeMode
};

// What plans see of a restriction; it borrows the restriction's arrays. All zeros for CEED_ELEMRESTRICTION_NONE.
static inline Restriction RestrictionOf(CeedElemRestriction restriction) { return restriction->view; }

// The view that an unsigned copy has.
static inline Restriction WithoutSigns(Restriction view) {
  if (view.orientation == ORIENTATION_BANDS) view.orientation = ORIENTATION_ABSOLUTE_BANDS;
  if (view.orientation == ORIENTATION_SIGNS) view.orientation = ORIENTATION_NONE, view.orientations = NULL;
  return view;
}

// The view that an unoriented copy has.
static inline Restriction WithoutOrientation(Restriction view) {
  view.orientation = ORIENTATION_NONE;
  view.orientations = NULL;
  return view;
}

// The layout of an E-vector, which is also that of CEED_STRIDES_BACKEND.
Restriction BackendStrided(Ceed ceed, CeedInt num_elem, CeedInt elem_size, CeedInt num_comp);
CeedSize EVectorSize(CeedElemRestriction restriction);
CeedSize RestrictionFlops(CeedElemRestriction restriction, CeedTransposeMode mode);

static inline CeedInt NumBlocks(CeedElemRestriction restriction) {
  return DivideUp(restriction->view.num_elem, restriction->block_size);
}

// Refuses anything but an element of a restriction at points.
int RequirePointsElement(CeedElemRestriction restriction, CeedInt elem);
