// The command line of `sheaf solve`.
#include "solve_options.h"

#include <stdlib.h>
#include <string.h>

#include "mesh/lagrange.h"
#include "usage.h"

enum { MAX_REFINE = 12 };

const char solve_help[] =
    "sheaf solve MESH.msh [options]\n"
    "  Solves a Poisson problem with a known solution on a Gmsh mesh, and prints the error and the speed.\n"
    "  --degree P          polynomial degree, 1 to 16; at most 10 with tetrahedra or prisms (default 3)\n"
    "  --refine N          split every element in half along each axis N times, 0 to 12 (default 0)\n"
    "  --resource R        where to compute, such as /cpu/self/ref or /gpu/cuda (default /cpu/self)\n"
    "  --preconditioner K  multigrid, jacobi or none (default multigrid)\n"
    "  --output FILE.vtu   write the solution and its error for ParaView\n";

const char *const preconditioner_names[] = {"multigrid", "jacobi", "none", NULL};

// If the argument in hand is `name`, its value, from after an equals sign or from the next argument.
static const char *Match(char ***cursor, const char *name) {
  const size_t length = strlen(name);
  const char *argument = **cursor;
  if (strncmp(argument, name, length) != 0 || (argument[length] && argument[length] != '=')) return NULL;
  const char *value = argument[length] ? &argument[length + 1] : *++*cursor;
  if (!value || !*value || strncmp(value, "--", 2) == 0) FailUsage("%s needs a value", name);
  return value;
}

static int ParseInteger(const char *name, const char *text, int least, int most) {
  char *stop;
  const long value = strtol(text, &stop, 10);
  if (*stop || value < least || value > most)
    FailUsage("%s must be a whole number from %d to %d, not '%s'", name, least, most, text);
  return (int)value;
}

static PreconditionerKind ParsePreconditioner(const char *text) {
  for (int i = 0; preconditioner_names[i]; i++)
    if (strcmp(text, preconditioner_names[i]) == 0) return (PreconditionerKind)i;
  FailUsage("--preconditioner must be multigrid, jacobi or none, not '%s'", text);
}

static void ParseArgument(char ***cursor, SolveOptions *options) {
  const char *argument = **cursor, *value = Match(cursor, "--degree");
  if (value) {
    options->degree = ParseInteger("--degree", value, 1, MAX_DEGREE);
  } else if ((value = Match(cursor, "--refine"))) {
    options->refine = ParseInteger("--refine", value, 0, MAX_REFINE);
  } else if ((value = Match(cursor, "--resource"))) {
    options->resource = value;
  } else if ((value = Match(cursor, "--preconditioner"))) {
    options->preconditioner = ParsePreconditioner(value);
  } else if ((value = Match(cursor, "--output"))) {
    options->output = value;
  } else if (argument[0] == '-') {
    FailUsage("unknown option '%s'", argument);
  } else if (options->mesh) {
    FailUsage("solve takes one mesh, but was given '%s' and '%s'", options->mesh, argument);
  } else {
    options->mesh = argument;
  }
}

SolveOptions ParseSolveOptions(char **arguments) {
  SolveOptions options = {.resource = "/cpu/self", .degree = 3};
  for (; *arguments; arguments++) ParseArgument(&arguments, &options);
  if (!options.mesh) FailUsage("solve needs a mesh file");
  return options;
}
