// Where assembled entries belong in the global matrix, and how many there are.
#pragma once

#include <stdint.h>

#include "plan/plan.h"

// Counts of entries stop at PTRDIFF_MAX, which no vector or allocation can have.
static inline CeedSize SaturatingSum(CeedSize a, CeedSize b) { return a > PTRDIFF_MAX - b ? PTRDIFF_MAX : a + b; }

// The furthest position that a restriction reaches, or -1 if it reaches none.
CeedSize LastIndex(const Restriction *restriction);
// The length that the result of a diagonal, point-block or element-matrix plan needs.
CeedSize AssembledLength(const Plan *plan);

// Writes the row and column of each entry of an element-matrix plan. Both must fit a CeedInt.
void ListMatrixEntries(const Plan *plan, CeedInt *rows, CeedInt *columns);

// The restriction that takes a vector of point blocks to the elements of one with offsets.
Restriction PointBlockRestriction(Restriction restriction);
// Writes the row and column of each entry of the point blocks that a restriction with offsets reaches.
void ListPointBlockEntries(const Restriction *restriction, CeedInt *rows, CeedInt *columns);
