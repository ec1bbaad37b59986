// A sparse matrix as a Ceed operator, so that its products run where the vectors are.
#pragma once

#include "solver/sparse.h"

// Multiplies by a copy of the matrix, between vectors of the given lengths.
CeedOperator CreateSparseOperator(Ceed ceed, const Sparse *matrix, CeedInt in_length, CeedInt out_length);
