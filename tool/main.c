// The sheaf command: finds the subcommand and runs it.
#include <sheaf.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "failure.h"
#include "info.h"
#include "solve.h"
#include "solve_options.h"

typedef struct {
  const char *name, *help;
  void (*run)(int argc, char **argv);  // the first argument is its name
} Command;

static const Command commands[] = {{"solve", solve_help, RunSolve}, {"info", info_help, RunInfo}, {NULL, NULL, NULL}};

static bool AsksForHelp(char **arguments) {
  for (; *arguments; arguments++)
    if (strcmp(*arguments, "--help") == 0 || strcmp(*arguments, "-h") == 0) return true;
  return false;
}

static void PrintHelp(void) {
  puts("Usage: sheaf COMMAND [arguments], sheaf --help or sheaf --version");
  for (const Command *command = commands; command->name; command++) printf("\n%s", command->help);
}

int main(int argc, char **argv) {
  signal(SIGXFSZ, SIG_IGN);  // a file that grows past its limit is then an error, and is cleaned up
  if (argc < 2) FailUsage("no command given");
  const Command *command = commands;
  while (command->name && strcmp(command->name, argv[1]) != 0) command++;
  if (AsksForHelp(argv + 1)) {
    PrintHelp();
  } else if (strcmp(argv[1], "--version") == 0) {
    printf("sheaf %s\n", SheafGetVersion());
  } else if (command->name) {
    command->run(argc - 1, argv + 1);
  } else {
    FailUsage("unknown command '%s'", argv[1]);
  }
  if (fflush(stdout) != 0 || ferror(stdout)) Fail("cannot write to standard output");
  return 0;
}
