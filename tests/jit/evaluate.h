// Runs a text with the QFunction of ANSWER at one point.
#pragma once

#include <sheaf/source.h>

#include "files.h"

// Gives the first failure, or else sets `y`.
static inline int Evaluate(Ceed ceed, const char *text, const char *name, CeedScalar x, CeedScalar *y) {
  CeedQFunction qfunction = NULL;
  CeedVector in = VectorFrom(ceed, 1, &x), out = RandomVector(ceed, 1);
  int status = SheafQFunctionCreateFromText(ceed, text, name, &qfunction);
  if (!status) {
    OK(CeedQFunctionAddInput(qfunction, "x", 1, CEED_EVAL_NONE));
    OK(CeedQFunctionAddOutput(qfunction, "y", 1, CEED_EVAL_NONE));
    status = CeedQFunctionApply(qfunction, 1, &in, &out);
  }
  *y = *VectorValues(out);
  OK(CeedQFunctionDestroy(&qfunction));
  OK(CeedVectorDestroy(&in));
  OK(CeedVectorDestroy(&out));
  return status;
}

static inline void Expect(Ceed ceed, const char *text, const char *name, CeedScalar x, CeedScalar expected) {
  CeedScalar y;
  OK(Evaluate(ceed, text, name, x, &y));
  CHECK_NEAR(y, expected, ROUNDING(100));
}
