// What iterative methods work with. Fixed unknowns stay in the vectors: a preconditioner ignores their entries and
// gives zeros there, so no operator needs to know of them.
#pragma once

#include "solver/objects.h"

// A matrix that is known by its products: one of the two.
typedef struct {
  CeedOperator op;
  SheafSparse sparse;
} Map;

void Multiply(Map map, CeedVector x, CeedVector y);
void MultiplyAdd(Map map, CeedVector x, CeedVector y);

// A positive semidefinite M: that diagonal, unless there is a function.
typedef struct {
  CeedVector diagonal;
  void (*apply)(void *data, CeedVector r, CeedVector z);
  void *data;
} Preconditioner;

// z = M r. Returns r . z.
double Precondition(Preconditioner preconditioner, CeedVector r, CeedVector z);

// Inverts the entries that are not zero.
void InvertEntries(CeedVector vector);

// Of an operator's diagonal, where `free` is 1.
typedef struct {
  CeedVector inverse;  // 0 elsewhere
  double trace;
  bool is_positive;
} Diagonal;

Diagonal CreateDiagonal(Pool *pool, CeedOperator op, CeedVector free);
