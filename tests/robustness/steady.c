// Memory stays flat in a long run.
#include <stdlib.h>

#include "workflows.h"

// Emulated launches are slow, so the full counts wait there for SHEAF_TEST_LARGE.
static long Rounds(Ceed ceed, long full) { return IsGpu(ceed) && !getenv("SHEAF_TEST_LARGE") ? full / 1000 : full; }

static void Lend(CeedVector vector, CeedScalar *array) {
  OK(CeedVectorSetArray(vector, CEED_MEM_HOST, CEED_USE_POINTER, array));
}

// As an application does that keeps its vectors in another library.
static void ApplyToOtherArrays(CeedOperator op, CeedVector x, CeedVector y, CeedScalar *in, CeedScalar *out) {
  Lend(x, in);
  Lend(y, out);
  OK(CeedOperatorApply(op, x, y, NOW));
  OK(CeedOperatorApplyAdd(op, x, y, NOW));
  OK(CeedVectorTakeArray(x, CEED_MEM_HOST, NULL));
  OK(CeedVectorTakeArray(y, CEED_MEM_HOST, NULL));
}

static void CheckNoAllocation(Ceed ceed, CeedOperator op) {
  CeedSize length;
  OK(CeedOperatorGetActiveVectorLengths(op, &length, NULL));
  CeedVector x = EmptyVector(ceed, length), y = EmptyVector(ceed, length);
  CeedScalar *arrays[] = {RandomArray(length), RandomArray(length), RandomArray(length), RandomArray(length)};
  WatchAllocations(-1);
  for (int round = 0; round < 2; round++) ApplyToOtherArrays(op, x, y, arrays[0], arrays[1]);
  CHECK(StopWatching().num_requests > 0);
  WatchAllocations(-1);
  for (int round = 0; round < 6; round++) ApplyToOtherArrays(op, x, y, arrays[round % 2], arrays[2 + round % 2]);
  CHECK_EQUAL(StopWatching().num_requests, 0);
}

TEST(WarmApplyAllocatesNothing) {
  const Space large = GridSpace(ceed, 1, 9000, 2, 3, 1), square = Square(ceed);
  const Space chain = ChainSpace(ceed, CEED_FE_SPACE_HDIV, CEED_RESTRICTION_ORIENTED, 5, 3, 4, 1);
  const Coupling at_points = {
      .inputs = {Values(&square)}, .outputs = {Values(&square)}, .counts = (CeedInt[]){5, 0, 2, 9}};
  CheckNoAllocation(ceed, ValueOperator(ceed, &large, &large));
  CheckNoAllocation(ceed, ValueOperator(ceed, &chain, &chain));
  CheckNoAllocation(ceed, CoupledOperator(ceed, &at_points));
  CeedOperator mass = GridOperator(ceed, "Mass2DBuild", "MassApply", &square);
  CheckNoAllocation(ceed, SumOf(ceed, (CeedOperator[]){mass, CoupledOperator(ceed, &at_points), NULL}));
  DestroyHeld();
}

TEST(ABasisKeepsItsJobsWhileTheElementCountChanges) {
  CeedBasis basis = Square(ceed).basis;
  CeedVector u = NoisyVector(ceed, 9 * 12), v = FilledVector(ceed, 16 * 12, 0);
  for (int round = 0; round < 2; round++) {
    WatchAllocations(-1);
    for (CeedInt count = 1; count <= 12; count++)
      OK(CeedBasisApply(basis, count, CEED_NOTRANSPOSE, CEED_EVAL_INTERP, u, v));
    CHECK_EQUAL(StopWatching().num_requests > 0, round == 0);
  }
  DestroyHeld();
}

TEST(MillionAppliesAllocateNothing) {
  const Space space = GridSpace(ceed, 1, 1, 2, 2, 1);
  CeedOperator op = GridOperator(ceed, "Mass1DBuild", "MassApply", &space);
  CeedVector x = NoisyVector(ceed, space.length), y = EmptyVector(ceed, space.length);
  for (int round = 0; round < 3; round++) OK(CeedOperatorApply(op, x, y, NOW));
  const CeedScalar *first = VectorValues(y);
  WatchAllocations(-1);
  for (long round = Rounds(ceed, 1000000); round; round--) OK(CeedOperatorApply(op, x, y, NOW));
  CHECK_EQUAL(StopWatching().num_requests, 0);
  CHECK_VECTOR(y, first, 0);
  DestroyHeld();
}

static void CreateApplyDestroy(Ceed ceed, CeedInt num_elem) {
  const size_t mark = MarkScratch();
  const Space space = GridSpace(ceed, 1, num_elem, 2, 3, 1);
  Applied(ValueOperator(ceed, &space, &space), FilledVector(ceed, space.length, 1));
  DestroyHeld();
  ReleaseScratch(mark);
}

// The sizes vary, so that anything kept for each size would add up.
TEST(TenThousandCyclesLeaveNothing) {
  CreateApplyDestroy(ceed, 1);
  WatchAllocations(-1);
  for (long round = Rounds(ceed, 10000); round; round--) CreateApplyDestroy(ceed, 1 + round % 23);
  const Allocations counts = StopWatching();
  CHECK(counts.num_requests > 0);
  CHECK_EQUAL(counts.num_live, 0);
}

// Its elements lie all over a vector of 32 MB.
TEST(SmallOperatorsCostTheSameInAnyVector) {
  enum { ELEMENTS = 3000, LENGTH = 1 << 22 };
  if (IsGpu(ceed)) SkipTest("a device's lists are its own");
  Space space = GridSpace(ceed, 1, ELEMENTS, 2, 3, 1);
  CeedInt *offsets = SCRATCH(CeedInt, 2 * ELEMENTS);
  for (int i = 0; i < 2 * ELEMENTS; i++) offsets[i] = (i + 1) / 2 * (LENGTH / (ELEMENTS + 1));
  OK(CeedElemRestrictionCreate(ceed, ELEMENTS, 2, 1, 1, LENGTH, CEED_MEM_HOST, CEED_COPY_VALUES, offsets,
                               &space.restriction));
  HoldRestriction(space.restriction);
  CeedOperator op = ValueOperator(ceed, &space, &space);
  CeedVector x = FilledVector(ceed, LENGTH, 1), y = FilledVector(ceed, LENGTH, 0);
  WatchAllocations(-1);
  for (int round = 0; round < 3; round++) OK(CeedOperatorApplyAdd(op, x, y, NOW));
  CHECK(StopWatching().num_bytes < 1 << 20);
  const CeedScalar thrice = VectorValues(y)[offsets[7]];
  OK(CeedOperatorApply(op, x, y, NOW));
  CHECK_NEAR(3 * VectorValues(y)[offsets[7]], thrice, TIGHT);
  DestroyHeld();
}
