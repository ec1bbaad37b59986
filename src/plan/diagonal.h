// The diagonal of a block that is summed by families, as a list of stages to run backwards, like an output's. Its
// values at a point are sums of answers, one for each pair of the basis's modes that some family has both of. Its
// matrices are the products, entry by entry, of the two modes' matrices.
#pragma once

#include "plan/plan.h"

enum { MAX_PAIRS = 10 * MAX_FAMILIES };  // a family has a value and at most 3 derivatives

typedef struct {
  Contraction contraction;
  int num_values;
  int pairs[MAX_PAIRS][2];  // of each value; a basis's values are numbered first, and then its derivatives
  Stage stages[2 * MAX_PAIRS + MAX_FAMILIES];
  Matrix products[MAX_FAMILIES][3][3];  // [family][axis][how many of the two are derivatives]
  Sparse squares[MAX_FAMILIES][2];      // of the scales of each family's nodes and points
} Diagonal;

// After a failure, too, it must be cleared.
int DiagonalCreate(const Block *block, const Repertoire *repertoire, Diagonal *diagonal);
// The value to which the answer of a row's mode to a column's belongs, or -1 if it plays no part.
int DiagonalValue(const Diagonal *diagonal, const Basis *basis, const Mode *row, const Mode *column);
void DiagonalClear(Diagonal *diagonal);
