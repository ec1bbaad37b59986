// Gathers and scatters one element by plain loops.
#include "plan/element.h"

#include "base/concurrency.h"

// The nodes, both ends included, that an orientation can mix with one node.
typedef struct {
  CeedInt first, last;
} MixedNodes;

static MixedNodes MixedWith(const Restriction *restriction, CeedInt node) {
  if (restriction->orientation < ORIENTATION_BANDS) return (MixedNodes){node, node};
  return (MixedNodes){node - (node > 0), node + (node + 1 < restriction->elem_size)};
}

void ElementGather(const Restriction *restriction, CeedInt elem, const CeedScalar *vector, ElementValues element) {
  const CeedInt size = RestrictionElemSize(restriction, elem);
  for (CeedInt node = 0; node < size; node++) {
    const MixedNodes near = MixedWith(restriction, node);
    CeedScalar *out = element.values + node * element.node_stride;
    for (CeedInt other = near.first; other <= near.last; other++) {
      const CeedScalar factor = RestrictionOrientation(restriction, elem, node, other);
      const CeedScalar *in = vector + RestrictionIndex(restriction, elem, other);
      for (CeedInt c = 0; c < restriction->num_comp; c++) {
        const CeedScalar term = factor * in[c * restriction->comp_stride];
        out[c * element.comp_stride] = other == near.first ? term : out[c * element.comp_stride] + term;
      }
    }
  }
}

void ElementScatter(const Restriction *restriction, CeedInt elem, ElementValues element, CeedScalar *vector) {
  const CeedInt size = RestrictionElemSize(restriction, elem);
  LockSet locks = {0};
  for (CeedInt node = IsInParallelRegion() ? size - 1 : -1; node >= 0; node--)
    for (CeedInt c = 0; c < restriction->num_comp; c++)
      LockSetAdd(&locks,
                 (uintptr_t)(vector + RestrictionIndex(restriction, elem, node) + c * restriction->comp_stride));
  LocksTake(&locks);
  for (CeedInt node = 0; node < size; node++) {
    const MixedNodes near = MixedWith(restriction, node);
    CeedScalar *out = vector + RestrictionIndex(restriction, elem, node);
    for (CeedInt other = near.first; other <= near.last; other++) {
      const CeedScalar factor = RestrictionOrientation(restriction, elem, other, node);
      const CeedScalar *in = element.values + other * element.node_stride;
      for (CeedInt c = 0; c < restriction->num_comp; c++)
        out[c * restriction->comp_stride] += factor * in[c * element.comp_stride];
    }
  }
  LocksRelease(&locks);
}
