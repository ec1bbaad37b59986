// The scalar product of two particular vectors of one padded length, summed where they lie.
#pragma once

#include <ceed.h>

typedef struct {
  CeedOperator op;
  CeedVector sums;
  CeedInt num_sums;
} Dot;

Dot DotCreate(Ceed ceed, CeedVector x, CeedVector y);
double DotEvaluate(const Dot *dot);
void DotClear(Dot *dot);
