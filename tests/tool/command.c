// Runs the sheaf command as a user would.
#include "command.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

Result RunProgram(const char *const *arguments) {
  EnterFolder();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "out", O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "err", O_WRONLY | O_CREAT | O_TRUNC, 0600);
  pid_t child;
  int status = posix_spawn(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  CHECK(status == 0 && waitpid(child, &status, 0) == child);
  const Result result = {WIFEXITED(status) ? WEXITSTATUS(status) : -1, ReadFile("out", NULL), ReadFile("err", NULL)};
  char line[2048] = "";
  for (; *arguments; arguments++) snprintf(line + strlen(line), sizeof line - strlen(line), "%s ", *arguments);
  NoteOnFailure("%sgave %d:\n%s%s", line, result.status, result.out, result.err);
  return result;
}

double Printed(Result result, const char *name) {
  char label[64];
  const int length = snprintf(label, sizeof label, "\n%s: ", name);
  const char *line = strstr(result.out, label);
  CHECK(result.status == 0 && line);
  return strtod(line + length, NULL);
}

Solved Solve(const char *mesh, int degree, int refine) {
  char degree_text[16], refine_text[16];
  snprintf(degree_text, sizeof degree_text, "%d", degree);
  snprintf(refine_text, sizeof refine_text, "%d", refine);
  const Result result =
      SHEAF("solve", mesh, "--degree", degree_text, "--refine", refine_text, "--resource", TestResource());
  return (Solved){Printed(result, "unknowns"), Printed(result, "iterations"), Printed(result, "L2 error")};
}

void CheckSame(Solved actual, Solved expected, double tolerance) {
  CHECK_EQUAL(actual.unknowns, expected.unknowns);
  CHECK_NEAR(actual.error, expected.error, tolerance * expected.error + ROUNDING(200));
}

void CheckRefused(Result result, int status, const char *place, const char *cause) {
  CHECK_EQUAL(result.status, status);
  CHECK(!*result.out);
  if (!strstr(result.err, place) || !strstr(result.err, cause))
    FailTest(__FILE__, __LINE__, "expected \"%s\" and \"%s\"", place, cause);
}
