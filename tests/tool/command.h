// Runs the sheaf command as a user would.
#pragma once

#include "folder.h"

enum { IS_DOUBLE = sizeof(CeedScalar) == sizeof(double) };

typedef struct {
  int status;  // -1 after a signal
  const char *out, *err;
} Result;

typedef struct {
  double unknowns, iterations, error;
} Solved;

// The arguments end with NULL.
Result RunProgram(const char *const *arguments);
#define SHEAF(...) RunProgram((const char *const[]){SHEAF_COMMAND, __VA_ARGS__, NULL})

// The number after "name: " at the start of a line of the output.
double Printed(Result result, const char *name);
// Solves on the test's resource, which must succeed.
Solved Solve(const char *mesh, int degree, int refine);
// The same unknowns, and errors that agree to `tolerance` of their size, or to rounding.
void CheckSame(Solved actual, Solved expected, double tolerance);
// A failure with `status` that prints no result, and a message with both texts.
void CheckRefused(Result result, int status, const char *place, const char *cause);
