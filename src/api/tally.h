// What SHEAF_REPORT prints at exit: totals for each kind of work, over all Ceeds and threads of the process.
#pragma once

#include <stdbool.h>

#include "base/text.h"

typedef struct {
  long long num_calls, num_compilations;
  double seconds, compile_seconds, bytes;
} Tally;

bool EnvironmentAsksForReport(void);
// Adds to the entry that has this heading. It cannot fail: what finds no room goes to a last entry for everything else.
void TallyAdd(const Text *heading, const Tally *more);
