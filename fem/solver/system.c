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
    return Dot(r, z);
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

CeedVector CreateInverseDiagonal(Pool *pool, CeedOperator op, CeedVector free, bool *is_positive) {
  Pool *scratch = PoolCreate();
  CeedVector diagonal = CreateVector(scratch, CeedOperatorReturnCeed(op), VectorLength(free));
  Check(CeedOperatorLinearAssembleDiagonal(op, diagonal, CEED_REQUEST_IMMEDIATE));
  Check(CeedOperatorAssemblyDataStrip(op));
  FUSE({.w = diagonal, .alpha = 1, .x = diagonal, .y = free});
  CeedVector inverse = CreateCopy(pool, diagonal);
  InvertEntries(inverse);
  if (is_positive) {  // each free entry must be its inverse's inverse, and their signs those of a sum of magnitudes
    double num_inverted, num_free, sum;
    CeedScalar magnitudes;
    FUSE({.dot = &num_inverted, .x = diagonal, .y = inverse}, {.dot = &num_free, .x = free, .y = free},
         {.dot = &sum, .x = inverse, .y = free});
    Check(CeedVectorNorm(inverse, CEED_NORM_1, &magnitudes));
    *is_positive =
        num_free - num_inverted < 0.5 + 4 * CEED_EPSILON * num_free && sum >= (1 - sqrt(CEED_EPSILON)) * magnitudes;
  }
  Release(scratch);
  return inverse;
}
