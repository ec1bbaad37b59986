// Runs a program with a list of arguments, and never through a shell.
#pragma once

#include <limits.h>
#include <stdbool.h>

#include "base/text.h"

// A command is a Text in which each word is followed by a terminator.

// Appends the words of `line`, which blanks separate unless they are quoted or follow a backslash. `line` may be NULL.
void CommandAppendWords(Text *command, const char *line);
// Looks for a file that can be run, as a shell would.
bool FindProgram(const char *name, char path[PATH_MAX]);
// Writes all that the program prints to the file `log`. Fails only if it cannot be started.
int CommandRun(const Text *command, const char *log, bool *has_succeeded);
