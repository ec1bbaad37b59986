// Gather and scatter.
#include "base/concurrency.h"
#include "reference/reference.h"

void Gather(const Element *element, const Restriction *restriction, const CeedScalar *vector) {
  const CeedInt size = RestrictionElemSize(restriction, element->index);
  const CeedInt reach = restriction->orientation >= ORIENTATION_BANDS;
  for (CeedSize comp = 0; comp < restriction->num_comp; comp++)
    for (CeedInt row = 0; row < size; row++) {
      CeedScalar sum = 0;
      for (CeedInt node = row - reach; node <= row + reach; node++)
        if (node >= 0 && node < size)
          sum += RestrictionOrientation(restriction, element->index, row, node) *
                 vector[RestrictionIndex(restriction, element->index, node) + comp * restriction->comp_stride];
      element->nodes[comp * size + row] = sum;
    }
}

void Scatter(const Element *element, const Restriction *restriction, CeedScalar *vector) {
  const CeedInt size = RestrictionElemSize(restriction, element->index);
  const CeedInt reach = restriction->orientation >= ORIENTATION_BANDS;
  const bool is_shared = IsInParallelRegion();
  for (CeedSize comp = 0; comp < restriction->num_comp; comp++)
    for (CeedInt node = 0; node < size; node++) {
      CeedScalar sum = 0;
      for (CeedInt row = node - reach; row <= node + reach; row++)
        if (row >= 0 && row < size)
          sum += RestrictionOrientation(restriction, element->index, row, node) * element->nodes[comp * size + row];
      CeedScalar *target =
          &vector[RestrictionIndex(restriction, element->index, node) + comp * restriction->comp_stride];
      if (is_shared) {
        AtomicAdd(target, sum);
      } else {
        *target += sum;
      }
    }
}
