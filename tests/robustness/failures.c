// Fails each allocation of each workflow in turn. The call must report it once and succeed when repeated, and the
// workflow must end with the same numbers and nothing left allocated.
#include <math.h>
#include <stdlib.h>

#include "products.h"
#include "workflows.h"

static void FailEachAllocation(Ceed ceed, Workflow workflow) {
  OK(CeedSetErrorHandler(ceed, CountError));
  WatchAllocations(-1);
  const double expected = workflow(ceed);  // the Ceed keeps what this run compiles
  const char *target = getenv("SHEAF_EMULATOR_TARGET");
  CHECK(StopWatching().num_device_requests || !target || !*target);
  for (long doomed = 0;; doomed++) {
    const size_t mark = MarkScratch();
    NoteOnFailure("with allocation %ld failing", doomed);
    WatchAllocations(doomed);
    const double actual = workflow(ceed);
    const Allocations counts = StopWatching();
    ReleaseScratch(mark);
    CHECK_NEAR(actual, expected, ROUNDING(1000) * (100 + fabs(expected)));
    CHECK_EQUAL(counts.num_live, 0);
    CHECK(counts.num_requests > 5);
    if (counts.num_requests <= doomed) return;
  }
}

TEST(Vectors) { FailEachAllocation(ceed, OpenAndUseVectors); }
TEST(PartsAlone) { FailEachAllocation(ceed, ApplyPartsAlone); }
TEST(Tensor) { FailEachAllocation(ceed, ApplyAndAssembleTensor); }
TEST(ManyElements) { FailEachAllocation(ceed, ApplyToManyElements); }
TEST(Dense) { FailEachAllocation(ceed, ApplyAndAssembleDense); }
TEST(AtPoints) { FailEachAllocation(ceed, ApplyAndAssembleAtPoints); }
TEST(Composite) { FailEachAllocation(ceed, ApplyAndAssembleComposite); }
TEST(LaterMembers) { FailEachAllocation(ceed, AddThroughLaterMembers); }
TEST(Preconditioning) { FailEachAllocation(ceed, Precondition); }

// Large enough for threads, packed point data and prefetch lists, which an engine sets up in its first few runs.
static double AddManyElements(Ceed ceed) {
  const Space space = GridSpace(ceed, 1, IsGpu(ceed) ? 100 : 9000, 2, 3, 1);
  CeedOperator first = GridOperator(ceed, "Mass1DBuild", "MassApply", &space);
  CeedOperator second = GridOperator(ceed, "Mass1DBuild", "MassApply", &space);
  CeedOperator op = SumOf(ceed, (CeedOperator[]){first, second, NULL});
  CeedVector x = NoisyVector(ceed, space.length), y = FilledVector(ceed, space.length, 0);
  OK(CeedVectorScale(FieldVector(second, "qdata"), 1e4));
  for (int round = 0; round < 5; round++) OK(CeedOperatorApplyAdd(op, x, y, NOW));
  OK(CeedOperatorLinearAssembleAddDiagonal(op, y, NOW));
  const double sum = Checksum(y);
  DestroyHeld();
  return sum;
}

TEST(ManyElementsInLaterMembers) { FailEachAllocation(ceed, AddManyElements); }

static double ApplyFactored(Ceed ceed) {
  SeedRandom(1);
  const ProductBasis basis = {CEED_FE_SPACE_HCURL, 2, 4, .points = {5, 6}, .has_any_order = true};
  const Space space = ProductSpace(ceed, &basis, CEED_RESTRICTION_ORIENTED, 3, 1);
  const Use curl = {&space, CEED_EVAL_CURL, NULL};
  CeedOperator op = CoupledOperator(ceed, &(Coupling){.inputs = {curl}, .outputs = {Values(&space), curl}});
  CeedVector y = EmptyVector(ceed, space.length);
  OK(CeedOperatorLinearAssembleDiagonal(op, y, NOW));
  OK(CeedOperatorApplyAdd(op, NoisyVector(ceed, space.length), y, NOW));
  const double sum = Checksum(y);
  DestroyHeld();
  return sum;
}

TEST(Factored) {
  if (IsGpu(ceed)) SkipTest("the search is the same on a CPU, and has no kernels to compile");
  FailEachAllocation(ceed, ApplyFactored);
}
