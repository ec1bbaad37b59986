// Moves the values of one element on the host, for callers that work an element or a block at a time: a plan for each
// would cost more to prepare than to run.
#pragma once

#include "plan/restriction.h"

// Component c of node n is values[n * node_stride + c * comp_stride].
typedef struct {
  CeedScalar *values;
  CeedSize node_stride, comp_stride;
} ElementValues;

void ElementGather(const Restriction *restriction, CeedInt elem, const CeedScalar *vector, ElementValues element);
// Adds to the vector, under its locks inside the application's parallel region.
void ElementScatter(const Restriction *restriction, CeedInt elem, ElementValues element, CeedScalar *vector);
