// The clock, and signs of life during long jobs.
#include "base/progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

static const double quiet_seconds = 2;

double Seconds(void) {
  static double start = -1;
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  const double now = (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
  if (start < 0) start = now;
  return now - start;
}

void Progress(const char *format, ...) {
  static double last;
  const double now = Seconds();
  if (now - last < quiet_seconds) return;
  last = now;
  va_list arguments;
  va_start(arguments, format);
  fprintf(stderr, "[%.0f s] ", now);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
}
