// A sparse direct solver on the host.
#pragma once

#include "solver/sparse.h"

typedef struct Cholesky Cholesky;

// Factors a symmetric matrix, or returns NULL if that takes more multiplications or entries than are allowed. An
// unknown with an empty row solves to zero. One whose pivot is not positive is cut off from the later ones and
// keeps its diagonal entry, so the factor serves as a preconditioner whatever the matrix.
Cholesky *CholeskyCreate(Pool *pool, const Sparse *matrix, double most_multiplications, double most_entries);
// The function of a Preconditioner, whose data is the factor.
void CholeskySolve(void *data, CeedVector right, CeedVector solution);
