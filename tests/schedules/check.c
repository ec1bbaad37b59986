// Runs the table's operators in a second process, under SHEAF_REPORT, and compares its report with the table.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "printed.h"
#include "table.h"

TEST(RunRows) {
  for (int r = 0; r < num_rows; r++) RunRow(ceed, &rows[r]);
}

static void StartRows(void) {
  setenv("SHEAF_REPORT", "1", 1);
  char *const words[] = {THIS_COMMAND, (char *)TestResource(), "check.RunRows", NULL};
  execvp(*words, words);
  _exit(1);
}

static Column ColumnOf(Ceed ceed, const char *report) {
  if (!IsGpu(ceed)) return CPU;
  if (sizeof(CeedScalar) != sizeof(double)) SkipTest("the GPUs' columns are for double precision");
  if (strstr(report, "\n  gpu sm_90, ")) return SM_90;
  if (strstr(report, "\n  gpu gfx942")) return GFX942;
  SkipTest("the table has no column for this device");
}

// Such as "8 lanes", but not "5 elements to 128 threads".
static bool DependsOnMachine(const char *item) { return isdigit((unsigned char)*item) && !strstr(item, " elements"); }

// The items of the line under the row's next heading.
static const char *NextSchedule(const char **report, const Row *row) {
  char heading[128];
  snprintf(heading, sizeof heading, "\n%s: ", row->name);
  const char *entry = strstr(*report, heading);
  if (!entry) return NULL;
  *report = strchr(entry + 1, '\n') + 1;
  const size_t length = strcspn(*report, "\n");
  char *line = memcpy(SCRATCH(char, length + 1), *report, length), *kept = SCRATCH(char, length + 1);
  strtok(line, ",");
  for (const char *item; (item = strtok(NULL, ","));)
    if (!DependsOnMachine(item + 1)) snprintf(kept + strlen(kept), length + 1 - strlen(kept), ",%s", item);
  return *kept ? kept + 2 : kept;
}

// An engine may reach its schedule only after the first apply.
static bool HasSchedule(const char *report, const Row *row, Column column) {
  const char *fullest = "";
  for (const char *schedule; (schedule = NextSchedule(&report, row));) {
    if (!strcmp(schedule, row->schedules[column])) return true;
    if (strlen(schedule) > strlen(fullest)) fullest = schedule;
  }
  printf("\n%s: \"%s\"\n  in place of \"%s\"\n", row->name, fullest, row->schedules[column]);
  return false;
}

TEST(EveryRowGetsItsSchedule) {
  const char *report;
  const int status = RunInChild(StartRows, &report);
  if (status) FailTest(__FILE__, __LINE__, "%.2000s", report);
  const Column column = ColumnOf(ceed, report);
  int num_wrong = 0;
  for (int r = 0; r < num_rows; r++) num_wrong += !HasSchedule(report, &rows[r], column);
  CHECK_EQUAL(num_wrong, 0);
}
