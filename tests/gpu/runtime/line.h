// A small operator on a line of quadratic elements, which scales the values at its points.
#pragma once

#include "harness.h"

enum { LINE_ELEMENTS = 150, LINE_NODES = 2 * LINE_ELEMENTS + 1, LINE_FACTOR = 3 };

// With `has_source` false, its locator is empty.
CeedQFunction LineQFunction(Ceed ceed, bool has_source);
// Takes over the QFunction. Its offsets are given on `side`, in `mode`.
CeedOperator LineOperatorWith(Ceed ceed, CeedQFunction qfunction, CeedMemType side, CeedCopyMode mode,
                              const CeedInt *offsets);
CeedOperator LineOperator(Ceed ceed, CeedQFunction qfunction);
CeedInt *LineOffsets(void);  // scratch, 3 for each element

// What /cpu/self/ref makes of `x`, in scratch memory.
CeedScalar *LineProduct(const CeedScalar *x);
// Applies the operator to random values, and compares.
void CheckLineOperator(Ceed ceed, CeedOperator op);
