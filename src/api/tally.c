// Keeps the totals of SHEAF_REPORT, and prints them as the process ends.
#include "api/tally.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"

enum { MAX_ENTRIES = 1000 };

typedef struct {
  char *heading;
  Tally tally;
} TallyEntry;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static TallyEntry entries[MAX_ENTRIES];
static int num_entries;
static Tally others;

bool EnvironmentAsksForReport(void) {
  const char *value = getenv("SHEAF_REPORT");
  return value && *value && strcmp(value, "0") != 0;
}

static Tally *FindTally(const Text *heading) {
  if (heading->status) return &others;
  for (int e = 0; e < num_entries; e++)
    if (!strcmp(entries[e].heading, heading->data)) return &entries[e].tally;
  if (num_entries == MAX_ENTRIES) return &others;
  TallyEntry *entry = &entries[num_entries];
  *entry = (TallyEntry){0};
  if (CopyString(heading->data, &entry->heading)) return &others;
  num_entries++;
  return &entry->tally;
}

void TallyAdd(const Text *heading, const Tally *more) {
  pthread_mutex_lock(&lock);
  Tally *tally = FindTally(heading);
  tally->num_calls += more->num_calls;
  tally->num_compilations += more->num_compilations;
  tally->seconds += more->seconds;
  tally->compile_seconds += more->compile_seconds;
  tally->bytes += more->bytes;
  pthread_mutex_unlock(&lock);
}

static int CompareSlowerFirst(const void *a, const void *b) {
  const double first = ((const TallyEntry *)a)->tally.seconds, second = ((const TallyEntry *)b)->tally.seconds;
  return (first < second) - (first > second);
}

static void AppendEntry(const char *heading, const Tally *tally, Text *text) {
  TextAppend(text, "%s\n  calls: %lld, seconds: %.3g, GB/s: %.3g, compilations: %lld, compile seconds: %.3g\n", heading,
             tally->num_calls, tally->seconds, tally->seconds > 0 ? 1e-9 * tally->bytes / tally->seconds : 0,
             tally->num_compilations, tally->compile_seconds);
}

// A destructor runs after the application's exit handlers, which may still apply operators. The report is one write, so
// that those of MPI ranks do not mix.
__attribute__((destructor)) static void PrintReport(void) {
  if (!EnvironmentAsksForReport()) return;
  Text text = {0};
  pthread_mutex_lock(&lock);
  const bool is_empty = !num_entries && !others.num_calls;
  TextAppend(&text, "Sheaf report of process %ld: %s\n", (long)getpid(),
             is_empty ? "no operator ran" : "slowest first");
  qsort(entries, num_entries, sizeof *entries, CompareSlowerFirst);
  for (int e = 0; e < num_entries; e++) {
    AppendEntry(entries[e].heading, &entries[e].tally, &text);
    free(entries[e].heading);
  }
  num_entries = 0;
  if (others.num_calls) AppendEntry("All other operators, for which the report has no room", &others, &text);
  pthread_mutex_unlock(&lock);
  fflush(stdout);
  if (TextFlush(&text, stderr)) fputs("Sheaf has no memory left for its report\n", stderr);
}
