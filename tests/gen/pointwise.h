// An operator that applies a QFunction with one input and one output, whose source and pointer a test chooses apart.
#pragma once

#include <sheaf.h>

#include "files.h"

enum { ELEMENT_POINTS = 4 };

typedef struct {
  CeedQFunction qfunction;
  CeedOperator op;
  CeedVector x, y;
  CeedSize length;
} Pointwise;

// Gives the Ceed a cache of its own, and gives that folder. Later calls may pass it back, to share it.
const char *UseCache(Ceed ceed, const char *folder);
// `source` defines Answer; NULL gives no locator. Entry i of x is 1 + i / 1024, and y starts as -1.
Pointwise PointwiseCreate(Ceed ceed, CeedQFunctionUser pointer, const char *path, CeedInt num_elem);
void PointwiseSetContext(Pointwise *p, void *data, size_t size);
int PointwiseApply(Pointwise *p);
// Applies it, and checks y against the pointer, called with `context`.
void PointwiseCheck(Pointwise *p, void *context);
void PointwiseCheckReport(Pointwise *p, const char *phrase);
void PointwiseDestroy(Pointwise *p);
