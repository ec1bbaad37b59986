// Products with matrices and preconditioners.
#include "solver/system.h"

#include <math.h>

void Multiply(Map map, CeedVector x, CeedVector y) {
  Check(map.op ? CeedOperatorApply(map.op, x, y, CEED_REQUEST_IMMEDIATE) : SheafSparseApply(map.sparse, 1, x, 0, y));
}

void MultiplyAdd(Map map, CeedVector x, CeedVector y) {
  Check(map.op ? CeedOperatorApplyAdd(map.op, x, y, CEED_REQUEST_IMMEDIATE) : SheafSparseApply(map.sparse, 1, x, 1, y));
}

double Precondition(Preconditioner preconditioner, CeedVector r, CeedVector z) {
  double energy;
  if (preconditioner.apply) {
    preconditioner.apply(preconditioner.data, r, z);
    return DotProduct(r, z);
  }
  FUSE({.w = z, .alpha = 1, .x = preconditioner.diagonal, .y = r}, {.dot = &energy, .x = r, .y = z});
  return energy;
}

// CeedVectorReciprocal leaves out entries below CEED_EPSILON, so they are first made large, whatever their units.
void InvertEntries(CeedVector vector) {
  const double largest = LargestMagnitude(vector), large = 0x1p100;
  if (!(largest > 0)) return;
  FUSE({.w = vector, .alpha = 1 / largest, .x = vector}, {.w = vector, .alpha = large, .x = vector});
  Check(CeedVectorReciprocal(vector));
  FUSE({.w = vector, .alpha = large, .x = vector}, {.w = vector, .alpha = 1 / largest, .x = vector});
}

Diagonal CreateDiagonal(Pool *pool, CeedOperator op, CeedVector free) {
  Pool *scratch = PoolCreate();
  CeedVector entries = CreateVector(scratch, CeedOperatorReturnCeed(op), VectorLength(free));
  Check(CeedOperatorLinearAssembleDiagonal(op, entries, CEED_REQUEST_IMMEDIATE));
  Check(CeedOperatorAssemblyDataStrip(op));
  FUSE({.w = entries, .alpha = 1, .x = entries, .y = free});
  Diagonal diagonal = {.inverse = CreateCopy(pool, entries)};
  InvertEntries(diagonal.inverse);
  // No entry is zero if each times its inverse is one, and none is negative if the inverses sum to their magnitudes.
  double num_inverted, num_free, sum;
  CeedScalar magnitudes;
  FUSE({.dot = &num_inverted, .x = entries, .y = diagonal.inverse}, {.dot = &num_free, .x = free, .y = free},
       {.dot = &sum, .x = diagonal.inverse, .y = free}, {.dot = &diagonal.trace, .x = entries, .y = free});
  Check(CeedVectorNorm(diagonal.inverse, CEED_NORM_1, &magnitudes));
  diagonal.is_positive =
      num_free - num_inverted < 0.5 + 4 * CEED_EPSILON * num_free && sum >= (1 - sqrt(CEED_EPSILON)) * magnitudes;
  Release(scratch);
  return diagonal;
}
