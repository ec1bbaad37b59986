// Fails each allocation of each workflow in turn. The call must report it once and succeed when repeated, and the
// workflow must end with the same numbers and nothing left allocated.
#include <math.h>
#include <stdlib.h>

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
