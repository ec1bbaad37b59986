// Gauss and Lobatto rules on [-1, 1], in ascending order and exactly symmetric.
#pragma once

#include "math/wide.h"

typedef struct {
  Wide place, weight;
} RulePoint;

// A Gauss rule has at least one point, and a Lobatto rule at least two.
RulePoint QuadraturePoint(CeedQuadMode mode, CeedInt count, CeedInt index);
// `weights` may be NULL.
void QuadratureRule(CeedQuadMode mode, CeedInt count, CeedScalar *places, CeedScalar *weights);
