// The two steps that scale the fast diagonalisation of each element. The library uses them itself, under no public
// name.
#ifndef SHEAF_GALLERY_FDM_H
#define SHEAF_GALLERY_FDM_H

#include <ceed/types.h>

typedef struct {
  CeedInt num_entries, num_comp;
  CeedScalar threshold;
} FdmContext;

// (entries of the QFunction's matrix, weight) -> the sum of the entries that matter, over the weight, and their number
CEED_QFUNCTION(FdmSum)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const FdmContext context = *(const FdmContext *)ctx;
  for (CeedSize q = 0; q < Q; q++) {
    CeedScalar sum = 0, count = 0;
    for (CeedSize k = 0; k < context.num_entries; k++) {
      const CeedScalar entry = in[0][k * Q + q];
      if (entry > context.threshold || entry < -context.threshold) sum += entry, count += 1;
    }
    out[0][q] = count > 0 ? sum / in[1][q] : 0;
    out[0][Q + q] = count;
  }
  return 0;
}

// (those two summed over the element, eigenvalue) -> one over their mean times the eigenvalue, for each component
CEED_QFUNCTION(FdmInvert)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
#ifdef SHEAF_OUTPUT_SIZE
  const CeedInt num_comp = SHEAF_OUTPUT_SIZE;
#else
  const CeedInt num_comp = ((const FdmContext *)ctx)->num_comp;
#endif
  for (CeedSize q = 0; q < Q; q++) {
    const CeedScalar sum = in[0][q], count = in[0][Q + q], mean = count > 0 ? sum / count : 1;
    for (CeedSize c = 0; c < num_comp; c++) out[0][c * Q + q] = 1 / (mean * in[1][q]);
  }
  return 0;
}

#endif
