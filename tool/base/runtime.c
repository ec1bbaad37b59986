// Failure and memory.
#include "base/runtime.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static _Noreturn void Stop(int status, const char *format, va_list arguments) {
  fflush(stdout);
  fputs("sheaf: ", stderr);
  vfprintf(stderr, format, arguments);
  fputs(status == EXIT_USAGE ? "\nTry 'sheaf --help'.\n" : "\n", stderr);
  _Exit(status);  // exit handlers would meet a library in the middle of a call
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

static void *Require(void *array, size_t count, size_t size) {
  if (!array) Fail("out of memory: cannot allocate %.0f bytes", (double)count * (double)size);
  return array;
}

void *Allocate(size_t count, size_t size) { return Require(calloc(count ? count : 1, size), count, size); }

void *Reserve(void *array, size_t *capacity, size_t count, size_t size) {
  if (array && count <= *capacity) return array;
  *capacity = count > 2 * *capacity ? count : 2 * *capacity + 1;
  return Require(*capacity <= SIZE_MAX / size ? realloc(array, *capacity * size) : NULL, *capacity, size);
}

void Release(void *array) { free(array); }
