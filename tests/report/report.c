// SHEAF_REPORT, as printed by the programs in programs.c.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "harness.h"
#include "printed.h"

static const char *program, *setting;

static void StartProgram(void) {
  if (setting)
    setenv("SHEAF_REPORT", setting, 1);
  else
    unsetenv("SHEAF_REPORT");
  execl(THIS_PROGRAM, THIS_PROGRAM, TestResource(), program, NULL);
  _exit(1);
}

static const char *OutputOf(const char *name, const char *value) {
  const char *output;
  program = name, setting = value;
  const int status = RunInChild(StartProgram, &output);
  NoteOnFailure("%.2000s", output);
  CHECK(status == 0 && strstr(output, "1 passed"));
  return output;
}

// A number from the entry that starts with `heading`.
static double Figure(const char *report, const char *heading, const char *label) {
  const char *entry = strstr(report, heading), *place = entry ? strstr(entry, label) : NULL;
  CHECK(place);
  return strtod(place + strlen(label), NULL);
}

TEST(NothingIsPrintedUnlessAskedFor) {
  const char *values[] = {NULL, "", "0"};
  for (int v = 0; v < 3; v++) CHECK(!strstr(OutputOf("programs.SeveralOperators", values[v]), "Sheaf report"));
}

TEST(DestroyedOperatorsAreListedByNameAndGoal) {
  const char *report = OutputOf("programs.SeveralOperators", "1");
  CHECK_EQUAL(Figure(report, "\nfirst: apply on /", "calls: "), 7);
  CHECK_EQUAL(Figure(report, "\n%s%n: apply", "calls: "), 2);
  CHECK_EQUAL(Figure(report, "\nfirst: diagonal", "calls: "), 1);
  CHECK_EQUAL(Figure(report, "\nMass2DBuild: apply", "calls: "), 2);
  CHECK(Figure(report, "\nfirst: apply", "compile seconds: ") > 0);
  CHECK(strstr(report, "; 4 elements, 9 to 9 nodes, 16 points\n"));
  CHECK(strstr(report, IsGpu(ceed) ? " points\n  gpu " : " points\n  cpu ") || strstr(report, " points\n  reference"));
  CHECK(!strstr(TestResource(), "/cpu/self/ref") == !strstr(report, "unfused and unthreaded: this resource is for"));
}

// Two vectors of 25 nodes, 64 points of data and 36 offsets, from figures with three digits.
TEST(RateIsTheLeastTrafficOverTheTime) {
  const char *report = OutputOf("programs.NothingDestroyed", "1");
  const double bytes = 3.0 * (114 * sizeof(CeedScalar) + 36 * sizeof(CeedInt));
  CHECK_NEAR(1e9 * Figure(report, "\nleaked", "GB/s: ") * Figure(report, "\nleaked", ", seconds: "), bytes,
             0.011 * bytes);
}

TEST(OtherArraysNeedNoCompilation) {
  const char *report = OutputOf("programs.SwappedArrays", "1");
  CHECK_EQUAL(Figure(report, "\nswapped", "calls: "), 6);
  CHECK_EQUAL(Figure(report, "\nswapped", "compilations: "), 1);
}

TEST(LikeOperatorsShareAnEntry) {
  const char *report = OutputOf("programs.RebuiltEveryStep", "1");
  CHECK_EQUAL(Figure(report, "\nrebuilt", "calls: "), 40);
  CHECK_EQUAL(Figure(report, "\nrebuilt", "compilations: "), 20);
}

// One entry is that of the operator that makes the data.
TEST(EntriesPastTheLimitAreSummed) {
  const char *report = OutputOf("programs.EndlessNames", "1");
  CHECK(strstr(report, "\nstep 998:") && !strstr(report, "\nstep 999:"));
  CHECK_EQUAL(Figure(report, "\nAll other operators", "calls: "), 501);
}

TEST(EveryThreadIsCounted) { CHECK_EQUAL(Figure(OutputOf("programs.Threads", "1"), "\nthreaded", "calls: "), 400); }
