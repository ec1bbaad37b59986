#include "jit/command.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"

extern char **environ;

void CommandAppendWords(Text *command, const char *line) {
  static const char blanks[] = " \t\r\n";
  while (line && *(line += strspn(line, blanks))) {
    for (char quote = 0; *line && (quote || !strchr(blanks, *line)); line++) {
      if (quote ? *line == quote : *line == '"' || *line == '\'') {
        quote = (char)(quote ? 0 : *line);
        continue;
      }
      if (*line == '\\' && quote != '\'' && line[1]) line++;
      TextAppend(command, "%c", *line);
    }
    TextAppend(command, "%c", 0);
  }
}

static bool IsProgram(const char *path) {
  struct stat about;
  return !stat(path, &about) && S_ISREG(about.st_mode) && !access(path, X_OK);
}

bool FindProgram(const char *name, char path[PATH_MAX]) {
  if (strchr(name, '/')) return snprintf(path, PATH_MAX, "%s", name) < PATH_MAX && IsProgram(path);
  const char *folders = getenv("PATH");
  for (folders = folders ? folders : "/usr/bin:/bin";; folders++) {
    const int length = (int)strcspn(folders, ":");
    if (snprintf(path, PATH_MAX, "%.*s%s/%s", length, folders, length ? "" : ".", name) < PATH_MAX && IsProgram(path))
      return true;
    folders += length;
    if (!*folders) return false;
  }
}

static int Spawn(char **words, const char *log, pid_t *child) {
  posix_spawn_file_actions_t actions;
  int error = posix_spawn_file_actions_init(&actions);
  if (error) return error;
  error = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  if (!error)
    error = posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC, S_IRWXU);
  if (!error) error = posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  if (!error) error = posix_spawnp(child, words[0], &actions, NULL, words, environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

int CommandRun(const Text *command, const char *log, bool *has_succeeded) {
  TRY(command->status);
  char **words;
  TRY(NEW(command->length + 1, &words));
  for (size_t at = 0, w = 0; at < command->length; at += strlen(command->data + at) + 1)
    words[w++] = command->data + at;
  pid_t child;
  const int error = Spawn(words, log, &child);
  free(words);
  if (error) return FAIL(CEED_ERROR_UNSUPPORTED, "Cannot run '%s': %s", command->data, strerror(error));
  // An application that ignores or reaps its children takes the status, which then stays 0.
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  *has_succeeded = WIFEXITED(status) && !WEXITSTATUS(status);
  return 0;
}
