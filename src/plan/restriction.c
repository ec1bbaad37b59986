// Facts about a restriction that every engine needs.
#include "plan/restriction.h"

#include <stdlib.h>

Restriction RestrictionStrided(CeedInt num_elem, CeedInt elem_size, CeedInt num_comp, CeedSize node_stride,
                               CeedSize comp_stride, CeedSize elem_stride) {
  const CeedSize last = (elem_size - 1) * node_stride + (num_comp - 1) * comp_stride + (num_elem - 1) * elem_stride;
  return (Restriction){.kind = RESTRICTION_STRIDED,
                       .num_elem = num_elem,
                       .num_comp = num_comp,
                       .elem_size = elem_size,
                       .l_size = num_elem && elem_size ? last + 1 : 0,
                       .node_stride = node_stride,
                       .comp_stride = comp_stride,
                       .elem_stride = elem_stride};
}

bool RestrictionEquals(const Restriction *a, const Restriction *b) {
  return a->kind == b->kind && a->orientation == b->orientation && a->num_elem == b->num_elem &&
         a->num_comp == b->num_comp && a->elem_size == b->elem_size && a->node_stride == b->node_stride &&
         a->comp_stride == b->comp_stride && a->elem_stride == b->elem_stride && a->offsets == b->offsets &&
         a->elements == b->elements && (a->orientation == ORIENTATION_NONE || a->orientations == b->orientations);
}

int RestrictionOrientation(const Restriction *restriction, CeedInt elem, CeedInt row, CeedInt column) {
  if (restriction->orientation == ORIENTATION_NONE) return row == column;
  if (restriction->elements) elem = RestrictionElements(restriction)[elem];
  const CeedSize node = (CeedSize)elem * restriction->elem_size + row;
  const void *data = restriction->orientations->sides[CEED_MEM_HOST].data;
  if (restriction->orientation == ORIENTATION_SIGNS) return (row == column) * (((const bool *)data)[node] ? -1 : 1);
  if (abs(row - column) > 1) return 0;
  const int entry = (int)((const CeedInt8 *)data)[3 * node + 1 + column - row];
  return restriction->orientation == ORIENTATION_BANDS ? entry : abs(entry);
}

bool StridesAreDistinct(const Restriction *restriction, bool *is_onto) {
  CeedSize counts[3] = {restriction->elem_size, restriction->num_comp, restriction->num_elem};
  const CeedSize strides[3] = {restriction->node_stride, restriction->comp_stride, restriction->elem_stride};
  CeedSize span = 1;  // of the axes taken so far, in ascending order of stride
  *is_onto = !restriction->elements;
  if (restriction->elements) counts[2] = RestrictionElements(restriction)[restriction->num_elem - 1] + 1;
  for (;;) {
    int next = -1;
    for (int axis = 0; axis < 3; axis++)
      if (counts[axis] > 1 && (next < 0 || strides[axis] < strides[next])) next = axis;
    if (next < 0) return true;
    *is_onto &= strides[next] == span;
    if (strides[next] < span) return false;
    span += (counts[next] - 1) * strides[next];
    counts[next] = 1;
  }
}

void RestrictionCountUses(const Restriction *restriction, unsigned char *uses) {
  const Restriction view = *restriction;  // a copy, which stores to `uses` cannot alias
  for (CeedInt elem = 0; elem < view.num_elem; elem++)
    for (CeedInt node = 0, size = RestrictionElemSize(&view, elem); node < size; node++) {
      unsigned char *count = uses + RestrictionIndex(&view, elem, node);
      for (CeedInt comp = 0; comp < view.num_comp; comp++, count += view.comp_stride) *count += *count < 2;
    }
}
