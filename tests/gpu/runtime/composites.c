// A composite's kernels are all compiled before the first is asked for.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "printed.h"
#include "replay.h"

static void ApplySum(Ceed ceed) {
  const Space spaces[] = {GridSpace(ceed, 1, 4, 2, 3, 1), GridSpace(ceed, 1, 2, 3, 4, 1),
                          GridSpace(ceed, 1, 1, 5, 5, 1)};
  CeedOperator terms[5] = {NULL};
  for (int t = 0; t < 4; t++) terms[t] = ValueOperator(ceed, &spaces[t % 3], &spaces[t % 3]);
  ObserveApplies(SumOf(ceed, terms), NoisyVector(ceed, spaces->length), 1);
}

TEST(MembersGiveRightSums) { ReplayOn(TestResource(), ApplySum); }

static void StartProgram(void) {
  setenv("CEED_DEBUG", "1", 1);
  setenv("SHEAF_CACHE", "0", 1);
  execl("/proc/self/exe", "gpu_runtime", TestResource(), "composites.MembersGiveRightSums", NULL);
  _exit(1);
}

TEST(MembersCompileSideBySide) {
  const char *output;
  CHECK_EQUAL(RunInChild(StartProgram, &output), 0);
  const char *first_taken = strstr(output, "---- kernel SheafPlan");
  int num_started = 0;
  for (const char *at = output; (at = strstr(at + 1, "---- starting")) && at < first_taken;) num_started++;
  CHECK_EQUAL(num_started, 3);
}
