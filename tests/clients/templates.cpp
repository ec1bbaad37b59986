// A C++11 client in the manner of Palace: its QFunction uses templates, and is found by a path under a JIT root. It
// destroys nothing, which must be harmless. usage: templates RESOURCE ROOT
#include <ceed.h>

#include <cstring>

#include "qfunctions/cube.h"

// Names that the library uses inside, which must not clash when it is linked statically.
extern "C" int TextAppend() { return 0; }
extern "C" int JobRun() { return 0; }

// As global variables they are no leak to a sanitizer.
Ceed ceed;
CeedQFunction qfunction;
CeedVector u, v;

int main(int argc, char **argv) {
  enum { SKIPPED = 77 };
  if (argc != 3) return 2;
  if (CeedInit(argv[1], &ceed)) return std::strstr(argv[1], "/gpu") ? SKIPPED : 1;
  CeedSetErrorHandler(ceed, CeedErrorExit);
  CeedAddJitSourceRoot(ceed, argv[2]);
  CeedQFunctionCreateInterior(ceed, 1, Cube, std::strstr(Cube_loc, "qfunctions/cube.h"), &qfunction);
  CeedQFunctionAddInput(qfunction, "u", 1, CEED_EVAL_NONE);
  CeedQFunctionAddOutput(qfunction, "v", 1, CEED_EVAL_NONE);
  CeedVectorCreate(ceed, 5, &u);
  CeedVectorCreate(ceed, 5, &v);
  CeedVectorSetValue(u, 2);
  CeedQFunctionApply(qfunction, 5, &u, &v);
  CeedScalar norm = 0;
  CeedVectorNorm(v, CEED_NORM_1, &norm);
  return norm != 40;
}
