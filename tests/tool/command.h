// Runs the sheaf command as a user would. Files are named relative to a scratch folder that lasts for the process.
#pragma once

#include "harness.h"

#define MESH(name) SOURCE_DIR "/meshes/" name ".msh"
#define SAMPLE(name) SOURCE_DIR "/tests/tool/samples/" name ".msh"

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

// Scratch memory, with a zero byte after the contents. `size` may be NULL.
char *ReadFile(const char *path, size_t *size);
FILE *CreateFile(const char *path);
// Returns `path`.
const char *WriteFile(const char *path, const char *bytes, size_t size);
// A scratch copy with every `from`, of which there must be some, turned into `to`.
char *Replace(const char *text, const char *from, const char *to);
