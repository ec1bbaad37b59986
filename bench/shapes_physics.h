// Pointwise physics of shapes.c.
#include "physics.h"

CEED_QFUNCTION(PlaneDiffusion)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar *s = in[0], *du = in[1];
  CeedScalar *dv = out[0];
  CeedPragmaSIMD
  for (CeedInt q = 0; q < Q; q++) {
    dv[q] = s[q] * du[q] + s[Q + q] * du[Q + q];
    dv[Q + q] = s[Q + q] * du[q] + s[2 * Q + q] * du[Q + q];
  }
  return 0;
}

CEED_QFUNCTION(PlaneMaxwell)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar *s = in[0], *u = in[1], *curl_u = in[2];
  CeedScalar *v = out[0], *curl_v = out[1];
  CeedPragmaSIMD
  for (CeedInt q = 0; q < Q; q++) {
    v[q] = s[q] * u[q] + s[Q + q] * u[Q + q];
    v[Q + q] = s[Q + q] * u[q] + s[2 * Q + q] * u[Q + q];
    curl_v[q] = s[3 * Q + q] * curl_u[q];
  }
  return 0;
}

CEED_QFUNCTION(Diffusion5)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar *data = in[0], *du = in[1];
  CeedScalar *dv = out[0];
  for (int c = 0; c < 5; c++) {
    CeedPragmaSIMD
    for (CeedInt q = 0; q < Q; q++) SymmetricTimes(data + q, Q, du + c * Q + q, dv + c * Q + q, 5 * Q);
  }
  return 0;
}

CEED_QFUNCTION(MassAndDiv)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar *data = in[0], *u = in[1], *div_u = in[2];
  CeedScalar *v = out[0], *div_v = out[1];
  CeedPragmaSIMD
  for (CeedInt q = 0; q < Q; q++) {
    SymmetricTimes(data + q, Q, u + q, v + q, Q);
    div_v[q] = data[6 * Q + q] * div_u[q];
  }
  return 0;
}

// Convective less viscous flux of an ideal gas with Sutherland's viscosity. The state is density, momentum and energy.
CEED_QFUNCTION_HELPER void GasFlux(const CeedScalar state[5], CeedScalar slope[5][3], CeedScalar flux[5][3]) {
  const CeedScalar volume = 1 / state[0], energy = state[4] * volume;
  CeedScalar u[3], du[3][3], dT[3], kinetic = 0;
  for (int i = 0; i < 3; i++) u[i] = state[1 + i] * volume, kinetic += u[i] * u[i] / 2;
  for (int j = 0; j < 3; j++) {
    dT[j] = (slope[4][j] - energy * slope[0][j]) * volume;
    for (int i = 0; i < 3; i++) du[i][j] = (slope[1 + i][j] - u[i] * slope[0][j]) * volume, dT[j] -= u[i] * du[i][j];
  }
  const CeedScalar T = fabs(energy - kinetic), pressure = 0.4 * state[0] * T, mu = 0.1 * T * sqrt(T) / (T + 0.4);
  const CeedScalar bulk = 2 * (du[0][0] + du[1][1] + du[2][2]) / 3;
  for (int j = 0; j < 3; j++) {
    flux[0][j] = state[1 + j];
    flux[4][j] = (state[4] + pressure) * u[j] - 2 * mu * dT[j];
    for (int i = 0; i < 3; i++) {
      const CeedScalar stress = mu * (du[i][j] + du[j][i] - (i == j ? bulk : 0));
      flux[1 + i][j] = state[1 + i] * u[j] + (i == j ? pressure : 0) - stress;
      flux[4][j] -= stress * u[i];
    }
  }
}

// The point data is the weighted volume and the inverse Jacobian. Gravity is the source.
CEED_QFUNCTION(Flow)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar *data = in[0], *u = in[1], *du = in[2];
  CeedScalar *v = out[0], *dv = out[1];
  CeedPragmaSIMD
  for (CeedInt q = 0; q < Q; q++) {
    CeedScalar Jinv[3][3], state[5], slope[5][3], flux[5][3];
    for (int i = 0; i < 9; i++) Jinv[i / 3][i % 3] = data[(1 + i) * Q + q];
    for (int c = 0; c < 5; c++) {
      state[c] = u[c * Q + q];
      for (int j = 0; j < 3; j++)
        slope[c][j] = du[c * Q + q] * Jinv[0][j] + du[(5 + c) * Q + q] * Jinv[1][j] + du[(10 + c) * Q + q] * Jinv[2][j];
    }
    GasFlux(state, slope, flux);
    for (int c = 0; c < 5; c++) {
      v[c * Q + q] = -data[q] * (c == 3 ? state[0] : c == 4 ? state[3] : 0);
      for (int d = 0; d < 3; d++)
        dv[(5 * d + c) * Q + q] =
            data[q] * (flux[c][0] * Jinv[d][0] + flux[c][1] * Jinv[d][1] + flux[c][2] * Jinv[d][2]);
    }
  }
  return 0;
}
