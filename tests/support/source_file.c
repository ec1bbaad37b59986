// A QFunction that sits in a .c file, with host code beside it, as some of PETSc's do.
#include <ceed/types.h>

CEED_QFUNCTION(Negate)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  for (CeedInt i = 0; i < Q; i++) out[0][i] = -in[0][i];
  return 0;
}

#ifndef CEED_RUNNING_JIT_PASS
#include "source_file.h"

int CreateNegation(Ceed ceed, bool has_source, CeedQFunction *qfunction) {
  return CeedQFunctionCreateInterior(ceed, 1, Negate, has_source ? Negate_loc : "", qfunction);
}
#endif
