// Symmetric eigenproblems on row-major host arrays. Eigenvectors are columns, in ascending order of |eigenvalue|.
#pragma once

#include <ceed/types.h>

// matrix = vectors diag(values) vectors^T, with orthogonal `vectors`, which may be `matrix` itself.
int SymmetricEigenproblem(CeedInt size, const CeedScalar *matrix, CeedScalar *vectors, CeedScalar *values);
// vectors^T b vectors = I and vectors^T a vectors = diag(values). CEED_ERROR_UNSUPPORTED unless b is positive definite.
int DiagonalizeSimultaneously(CeedInt size, const CeedScalar *a, const CeedScalar *b, CeedScalar *vectors,
                              CeedScalar *values);
