// Captures what the library prints.
#include "printed.h"

#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness.h"

FILE *OpenCapture(void) {
  FILE *stream = tmpfile();
  CHECK(stream);
  return stream;
}

const char *ReadCapture(FILE *stream) {
  fseek(stream, 0, SEEK_END);
  const long size = ftell(stream);
  char *text = SCRATCH(char, size + 1);
  fseek(stream, 0, SEEK_SET);
  const size_t count = fread(text, 1, size, stream);
  fclose(stream);
  CHECK_EQUAL(count, size);
  return text;
}

void CheckCaptured(const char *file, int line, FILE *stream, const char *expected) {
  const char *text = ReadCapture(stream);
  if (strcmp(text, expected) != 0) FailTest(file, line, "printed\n%s\nin place of\n%s", text, expected);
}

int RunInChild(void (*body)(void), const char **output) {
  FILE *stream = OpenCapture();
  fflush(NULL);
  const pid_t child = fork();
  if (!child) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    dup2(fileno(stream), STDOUT_FILENO);
    dup2(fileno(stream), STDERR_FILENO);
    body();
    fflush(NULL);
    _exit(0);
  }
  int status = 0;
  const bool has_ended = child > 0 && waitpid(child, &status, 0) == child;
  *output = ReadCapture(stream);
  CHECK(has_ended);
  return status;
}
