// The Jacobian of an element's mapping at one point. Gallery headers are compiled as C and as device C++.
#ifndef SHEAF_GALLERY_JACOBIAN_H
#define SHEAF_GALLERY_JACOBIAN_H

#include <ceed/types.h>

// Gives the determinant, and the adjugate: the inverse times the determinant. Entry (i, j) of J is dx[(j * dim + i) *
// Q].
CEED_QFUNCTION_HELPER CeedScalar InvertJacobian(const int dim, const CeedSize Q, const CeedScalar *dx,
                                                CeedScalar adjugate[3][3]) {
  if (dim == 1) {
    adjugate[0][0] = 1;
  } else if (dim == 2) {
    adjugate[0][0] = dx[3 * Q];
    adjugate[0][1] = -dx[2 * Q];
    adjugate[1][0] = -dx[Q];
    adjugate[1][1] = dx[0];
  } else {
    for (int j = 0; j < 3; j++) {
      // Row j is the cross product of the other two columns.
      const CeedScalar *a = dx + (j + 1) % 3 * 3 * Q, *b = dx + (j + 2) % 3 * 3 * Q;
      adjugate[j][0] = a[Q] * b[2 * Q] - a[2 * Q] * b[Q];
      adjugate[j][1] = a[2 * Q] * b[0] - a[0] * b[2 * Q];
      adjugate[j][2] = a[0] * b[Q] - a[Q] * b[0];
    }
  }
  CeedScalar determinant = adjugate[0][0] * dx[0];
  for (int i = 1; i < dim; i++) determinant += adjugate[0][i] * dx[i * Q];
  return determinant;
}

#endif
