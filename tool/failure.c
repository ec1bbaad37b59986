// Ends the command with a message.
#include "failure.h"

#include <sheaf/mesh.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2 };

static _Noreturn void Stop(int status, const char *format, va_list arguments) {
  fflush(stdout);
  fputs("sheaf: ", stderr);
  vfprintf(stderr, format, arguments);
  fputs(status == EXIT_USAGE ? "\nTry 'sheaf --help'.\n" : "\n", stderr);
  _Exit(status);  // nothing needs to be taken down
}

void Fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Stop(EXIT_FAILURE, format, arguments);
}

void FailUsage(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Stop(EXIT_USAGE, format, arguments);
}

void Require(int status) {
  if (status) Fail("%s", SheafFemGetErrorMessage());
}
