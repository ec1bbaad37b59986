// What happens at each quadrature point: a compressible neo-Hookean solid, loaded so that its displacement is known.
//
// X is the position before the deformation, x = X + u the position after it, F = dx/dX and J = det F. The stress is
// P = mu F + (lambda log J - mu) F^-T, and equilibrium is div P + load = 0. An element's own coordinates are called r.
#ifndef PHYSICS_H
#define PHYSICS_H

#include <ceed/types.h>
#include <math.h>

#include "matrix.h"

#define PI 3.14159265358979323846

typedef struct {
  CeedScalar mu, lambda;
  CeedScalar peak[3];  // the exact displacement is peak * sin(pi X) sin(pi Y) sin(pi Z)
} Physics;

// Two fields are stored at each point, each a matrix and then a number.
enum {
  GEOMETRY_SIZE = 10,  // dr/dX, and the volume that the point stands for
  STATE_SIZE = 10      // dr/dx, and lambda log J - mu
};

// The load that the exact displacement balances. It shares no code with the stress, so it tests it: by Piola's
// identity, div P = mu laplace(u) + (mu + lambda - lambda log J) F^-T grad(J) / J, and here F = I + peak slope^T.
CEED_QFUNCTION_HELPER void ExactLoad(const Physics *physics, const CeedScalar X[3], CeedScalar load[3]) {
  const CeedScalar *peak = physics->peak;
  const CeedScalar sx = sin(PI * X[0]), sy = sin(PI * X[1]), sz = sin(PI * X[2]);
  const CeedScalar dx = PI * cos(PI * X[0]), dy = PI * cos(PI * X[1]), dz = PI * cos(PI * X[2]);
  const CeedScalar slope[3] = {dx * sy * sz, sx * dy * sz, sx * sy * dz};
  const CeedScalar xx = -PI * PI * sx * sy * sz, xy = dx * dy * sz, xz = dx * sy * dz, yz = sx * dy * dz;
  const CeedScalar hessian[3][3] = {{xx, xy, xz}, {xy, xx, yz}, {xz, yz, xx}};
  const CeedScalar J = 1 + Dot(peak, slope);
  const CeedScalar grad_J[3] = {Dot(hessian[0], peak), Dot(hessian[1], peak), Dot(hessian[2], peak)};
  const CeedScalar factor = (physics->mu + physics->lambda * (1 - log(J))) / J;
  for (int c = 0; c < 3; c++) {
    load[c] = -physics->mu * 3 * xx * peak[c] - factor * (grad_J[c] - slope[c] * Dot(peak, grad_J) / J);
  }
}

// In: dX/dr, quadrature weight. Out: geometry.
CEED_QFUNCTION(Geometry)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  (void)ctx;
  CeedPragmaSIMD
  for (CeedInt q = 0; q < Q; q++) {
    const Matrix dXdr = Load(in[0], Q, q);
    Store(Inverse(dXdr), out[0], Q, q);
    out[0][9 * Q + q] = in[1][q] * Determinant(dXdr);
  }
  return 0;
}

// In: X, geometry. Out: the load, to be tested against v.
CEED_QFUNCTION(Forcing)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  for (CeedInt q = 0; q < Q; q++) {
    const CeedScalar X[3] = {in[0][q], in[0][Q + q], in[0][2 * Q + q]};
    CeedScalar load[3];
    ExactLoad((const Physics *)ctx, X, load);
    for (int c = 0; c < 3; c++) out[0][c * Q + q] = in[1][9 * Q + q] * load[c];
  }
  return 0;
}

// In: du/dr, geometry. Out: the stress, to be tested against dv/dr.
CEED_QFUNCTION(Residual)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const Physics physics = *(const Physics *)ctx;
  CeedPragmaSIMD
  for (CeedInt q = 0; q < Q; q++) {
    const Matrix drdX = Load(in[1], Q, q), F = Shift(Product(Load(in[0], Q, q), drdX), 1);
    const CeedScalar volume = in[1][9 * Q + q], pressure = physics.lambda * log(Determinant(F)) - physics.mu;
    const Matrix P = Combine(volume * physics.mu, F, volume * pressure, Transpose(Inverse(F)));
    Store(Product(P, Transpose(drdX)), out[0], Q, q);
  }
  return 0;
}

// In: du/dr, geometry. Out: the state, which is all that Jacobian needs to know of u.
CEED_QFUNCTION(Linearize)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const Physics physics = *(const Physics *)ctx;
  CeedPragmaSIMD
  for (CeedInt q = 0; q < Q; q++) {
    const Matrix drdX = Load(in[1], Q, q), F = Shift(Product(Load(in[0], Q, q), drdX), 1);
    Store(Product(drdX, Inverse(F)), out[0], Q, q);
    out[0][9 * Q + q] = physics.lambda * log(Determinant(F)) - physics.mu;
  }
  return 0;
}

// In: dw/dr for a small change w of u, geometry, state. Out: the change in the stress, to be tested against dv/dr.
// With G = dw/dx, that change is mu dw/dX + (lambda trace(G) I - (lambda log J - mu) G^T) F^-T.
CEED_QFUNCTION(Jacobian)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const Physics physics = *(const Physics *)ctx;
  CeedPragmaSIMD
  for (CeedInt q = 0; q < Q; q++) {
    const Matrix dwdr = Load(in[0], Q, q), drdX = Load(in[1], Q, q), drdx = Load(in[2], Q, q);
    const CeedScalar volume = in[1][9 * Q + q], pressure = in[2][9 * Q + q];
    const Matrix G = Product(dwdr, drdx), S = Shift(Scale(-pressure, Transpose(G)), physics.lambda * Trace(G));
    const Matrix linear = Product(Product(dwdr, drdX), Transpose(drdX));
    Store(Combine(volume * physics.mu, linear, volume, Product(S, Transpose(drdx))), out[0], Q, q);
  }
  return 0;
}

// In: u, geometry, X. Out: the square of the error, to be tested against v.
CEED_QFUNCTION(SquaredError)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const Physics *physics = (const Physics *)ctx;
  for (CeedInt q = 0; q < Q; q++) {
    const CeedScalar bump = sin(PI * in[2][q]) * sin(PI * in[2][Q + q]) * sin(PI * in[2][2 * Q + q]);
    for (int c = 0; c < 3; c++) {
      const CeedScalar error = in[0][c * Q + q] - physics->peak[c] * bump;
      out[0][c * Q + q] = in[1][9 * Q + q] * error * error;
    }
  }
  return 0;
}

#endif
