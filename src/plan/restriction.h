// Where the values of each element lie in a vector. A Restriction is a view: it owns nothing and is copied freely.
#pragma once

#include "plan/storage.h"

typedef enum {
  RESTRICTION_STRIDED,  // node n of element e is at n * node_stride + e * elem_stride
  RESTRICTION_OFFSETS,  // ... at offsets[e * elem_size + n] * node_stride
  RESTRICTION_POINTS    // ... at offsets[offsets[e] + n] * node_stride, for n < offsets[e + 1] - offsets[e]
} RestrictionKind;

typedef enum {
  ORIENTATION_NONE,
  ORIENTATION_SIGNS,          // a bool for each node: true negates it
  ORIENTATION_BANDS,          // three CeedInt8 for each node: its row of the element's tridiagonal matrix
  ORIENTATION_ABSOLUTE_BANDS  // the same without their signs
} Orientation;

typedef struct {
  RestrictionKind kind;
  Orientation orientation;  // RESTRICTION_OFFSETS only
  CeedInt num_elem, num_comp;
  CeedInt elem_size;  // RESTRICTION_POINTS: the most points in any element
  CeedSize l_size;
  CeedSize node_stride, comp_stride, elem_stride;  // component c lies c * comp_stride beyond its node
  // Both always have a current host side, have been checked against l_size, and never change.
  Storage *offsets, *orientations;
  // If set, likewise: element e of this view is element elements[e] of those strides or arrays. They ascend. Not at
  // points.
  Storage *elements;
} Restriction;

Restriction RestrictionStrided(CeedInt num_elem, CeedInt elem_size, CeedInt num_comp, CeedSize node_stride,
                               CeedSize comp_stride, CeedSize elem_stride);
bool RestrictionEquals(const Restriction *a, const Restriction *b);

static inline const CeedInt *RestrictionOffsets(const Restriction *restriction) {
  return restriction->offsets->sides[CEED_MEM_HOST].data;
}

static inline const CeedInt *RestrictionElements(const Restriction *restriction) {
  return restriction->elements ? restriction->elements->sides[CEED_MEM_HOST].data : NULL;
}

static inline CeedInt RestrictionElemSize(const Restriction *restriction, CeedInt elem) {
  if (restriction->kind != RESTRICTION_POINTS) return restriction->elem_size;
  return RestrictionOffsets(restriction)[elem + 1] - RestrictionOffsets(restriction)[elem];
}

// Of all the elements together.
static inline CeedSize RestrictionNumNodes(const Restriction *restriction) {
  if (restriction->kind != RESTRICTION_POINTS) return (CeedSize)restriction->num_elem * restriction->elem_size;
  return RestrictionOffsets(restriction)[restriction->num_elem] - RestrictionOffsets(restriction)[0];
}

// The position of component 0 of a node.
static inline CeedSize RestrictionIndex(const Restriction *restriction, CeedInt elem, CeedInt node) {
  if (restriction->elements) elem = RestrictionElements(restriction)[elem];
  if (restriction->kind == RESTRICTION_STRIDED)
    return node * restriction->node_stride + elem * restriction->elem_stride;
  const CeedInt *offsets = RestrictionOffsets(restriction);
  const CeedSize first =
      restriction->kind == RESTRICTION_POINTS ? offsets[elem] : (CeedSize)elem * restriction->elem_size;
  return offsets[first + node] * restriction->node_stride;
}

// Entry (row, column) of the matrix that an element's gathered values are multiplied by.
int RestrictionOrientation(const Restriction *restriction, CeedInt elem, CeedInt row, CeedInt column);

// For a strided restriction: true only if no entry is reached twice. With `is_onto`, entries 0 to count - 1 are all
// reached.
bool StridesAreDistinct(const Restriction *restriction, bool *is_onto);
// Adds to uses[i], up to 2, the number of times that the restriction reaches entry i.
void RestrictionCountUses(const Restriction *restriction, unsigned char *uses);
