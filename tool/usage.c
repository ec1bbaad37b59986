// Wrong command lines.
#include "usage.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void FailUsage(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("sheaf: ", stderr);
  vfprintf(stderr, format, arguments);
  fputs("\nTry 'sheaf --help'.\n", stderr);
  va_end(arguments);
  exit(2);
}
