// The command line of `sheaf solve`.
#pragma once

typedef enum { PRECONDITIONER_MULTIGRID, PRECONDITIONER_JACOBI, PRECONDITIONER_NONE } PreconditionerKind;

typedef struct {
  const char *mesh, *resource;
  const char *output;  // NULL for none
  int degree, refine;
  PreconditionerKind preconditioner;
} SolveOptions;

extern const char solve_help[];
extern const char *const preconditioner_names[];

// `arguments` follow the word "solve", and end with NULL.
SolveOptions ParseSolveOptions(char **arguments);
