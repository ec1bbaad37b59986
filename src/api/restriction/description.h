// What the constructors of restrictions have in common.
#pragma once

#include "api/restriction.h"

// The arguments of any constructor. The elements have no size at points, and no component stride if strided.
typedef struct {
  CeedRestrictionType type;
  CeedInt num_elem, elem_size, num_comp, comp_stride, num_points;
  CeedSize l_size;
  bool is_blocked;
  CeedInt block_size;
  const CeedInt *strides;
  CeedMemType side;
  CeedCopyMode copy_mode;
  const CeedInt *offsets;
  const void *orientations;
} RestrictionDescription;

// Checks the description and makes the restriction.
int RestrictionCreate(Ceed ceed, RestrictionDescription given, CeedElemRestriction *result);
