// Captures what the library prints.
#pragma once

#include <stdio.h>

// A stream to print to, and then a check of all that it received, which closes it.
FILE *OpenCapture(void);
void CheckCaptured(const char *file, int line, FILE *stream, const char *expected);
#define CHECK_CAPTURED(stream, expected) CheckCaptured(__FILE__, __LINE__, (stream), (expected))
// The same for one call, which prints to `stream`.
#define CHECK_PRINTS(call, expected)  \
  do {                                \
    FILE *stream = OpenCapture();     \
    OK(call);                         \
    CHECK_CAPTURED(stream, expected); \
  } while (0)
// Or else all that it received, as scratch text. This closes it too.
const char *ReadCapture(FILE *stream);

// Runs `body` in a child process. Gives its wait status, and its stdout and stderr as scratch text.
int RunInChild(void (*body)(void), const char **output);
