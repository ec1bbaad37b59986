#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>

static _Thread_local Failure failure;

void RecordFailureAt(const char *file, int line, const char *format, ...) {
  Failure next = {.file = file, .line = line};  // the arguments may quote the previous message
  va_list args;
  va_start(args, format);
  vsnprintf(next.message, sizeof next.message, format, args);
  va_end(args);
  failure = next;
}

Failure *LastFailure(void) { return &failure; }
const char *FailureMessage(void) { return failure.message; }
