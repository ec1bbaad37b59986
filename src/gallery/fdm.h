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
  const CeedScalar *matrix = in[0], *weights = in[1];
  CeedScalar *sums = out[0], *counts = out[0] + Q;
  for (CeedSize q = 0; q < Q; q++) sums[q] = counts[q] = 0;
  for (CeedSize k = 0; k < context.num_entries; k++) {
    CeedPragmaSIMD
    for (CeedSize q = 0; q < Q; q++) {
      const CeedScalar entry = matrix[k * Q + q];
      const CeedScalar matters =
          (entry > context.threshold) + (entry < -context.threshold);  // a sum, so that it vectorises
      sums[q] += matters * entry;
      counts[q] += matters;
    }
  }
  CeedPragmaSIMD
  for (CeedSize q = 0; q < Q; q++) sums[q] /= weights[q] + (CeedScalar)((counts[q] == 0) & (weights[q] == 0));
  return 0;
}

// (those two summed over the element, eigenvalue) -> one over their mean times the eigenvalue, for each component
CEED_QFUNCTION(FdmInvert)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
#ifdef SHEAF_OUTPUT_SIZE
  const CeedInt num_comp = SHEAF_OUTPUT_SIZE;
#else
  const CeedInt num_comp = ((const FdmContext *)ctx)->num_comp;
#endif
  const CeedScalar *sums = in[0], *counts = in[0] + Q, *eigenvalues = in[1];
  CeedScalar *scale = out[0];
  CeedPragmaSIMD
  for (CeedSize q = 0; q < Q; q++) {
    const CeedScalar is_empty = counts[q] == 0;  // then the sum is 0 too, and the mean is taken to be 1
    scale[q] = (counts[q] + is_empty) / ((sums[q] + is_empty) * eigenvalues[q]);
  }
  for (CeedSize c = 1; c < num_comp; c++)
    for (CeedSize q = 0; q < Q; q++) scale[c * Q + q] = scale[q];
  return 0;
}

#endif
