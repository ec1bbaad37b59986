// The command line of `sheaf solve`.
#pragma once

#include <sheaf/fem.h>

typedef enum { MATERIAL, FIX, SOURCE, FLUX, CONVECTION, BODY_FORCE, TRACTION, PRESSURE, PROBE } StatementKind;

// An option that is about the part, and can be given many times.
typedef struct {
  StatementKind kind;
  const char *option, *group;  // a probe has its text in place of a group
  int count;
  double numbers[3];  // NaN if left out or free; a material has conductivity, young and poisson
} Statement;

typedef struct {
  const char *mesh, *resource;
  const char *output;  // NULL for none
  int degree, refine;
  SheafPhysics physics;
  SheafSolveOptions solver;
  int num_statements;
  Statement *statements;  // to be freed
} SolveOptions;

extern const char solve_help[];
extern const char *const preconditioner_names[];

// Cuts the arguments into pieces, to which the result points.
SolveOptions ParseSolveOptions(int argc, char **argv);
