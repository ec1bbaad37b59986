// Proves the sign of an element's Jacobian determinant, while the mesh's points are still evenly spaced.
#pragma once

#include "mesh/mesh.h"

typedef enum { JACOBIAN_POSITIVE, JACOBIAN_NEGATIVE, JACOBIAN_VANISHES, JACOBIAN_CHANGES_SIGN } Sign;

// For the elements of one shape. It borrows the mesh.
typedef struct JacobianTest JacobianTest;

JacobianTest *JacobianTestCreate(const Mesh *mesh, int shape);
void JacobianTestDestroy(JacobianTest *test);
Sign JacobianSign(JacobianTest *test, CeedInt element);
