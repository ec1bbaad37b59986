// Nested dissection: an order of elimination that keeps a factor sparse.
#pragma once

#include "solver/sparse.h"

// The nodes in that order, cut into runs that are each taken as dense: the separators, and the small parts.
typedef struct {
  CeedInt *order;
  CeedInt num_runs, *starts;  // of each run, and the end of the last
} Dissection;

Dissection Dissect(Pool *pool, const Sparse *matrix);
