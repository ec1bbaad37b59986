#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Long enough for the first few diagnostics of a device compiler.
enum { MESSAGE_SIZE = 4096 };
static _Thread_local char message[MESSAGE_SIZE];

void RecordFailure(const char *format, ...) {
  char next[MESSAGE_SIZE];  // the arguments may quote the previous message
  va_list args;
  va_start(args, format);
  vsnprintf(next, sizeof next, format, args);
  va_end(args);
  memcpy(message, next, strlen(next) + 1);
}

const char *FailureMessage(void) { return message; }
