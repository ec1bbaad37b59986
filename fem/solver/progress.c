// The clock, and signs of life during long jobs.
#include "solver/progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#include "base/runtime.h"

double Seconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void Progress(const SheafSolveOptions *options, const char *format, ...) {
  if (!options || !options->progress) return;
  char line[200];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  if (options->progress(options->progress_data, line)) Fail("the progress function stopped the solve");
}
