// Source files for a test, in a temporary folder that goes when the program ends.
#pragma once

#include "harness.h"

// A file with the QFunction `Answer`, whose one output is `expression`; x is its input.
#define ANSWER(expression)                                                                                      \
  "CEED_QFUNCTION(Answer)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {\n" \
  "  for (CeedInt q = 0; q < Q; q++) { const CeedScalar x = in[0][q]; out[0][q] = " expression                  \
  "; }\n"                                                                                                       \
  "  return 0;\n}\n"

// These give scratch strings.
const char *Format(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *NewFolder(void);
// Makes the folders in `name` too, and gives the path.
const char *WriteFile(const char *folder, const char *name, const char *text);
