// Pointwise physics of the yardstick, written the way an application writes QFunctions.
#include <ceed/types.h>
#ifndef CEED_RUNNING_JIT_PASS
#include <math.h>
#endif

typedef struct {
  CeedScalar lambda, mu;
} Lame;

// Fills adj with the adjugate of m and returns the determinant.
CEED_QFUNCTION_HELPER CeedScalar Adjugate(CeedScalar m[3][3], CeedScalar adj[3][3]) {
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++)
      adj[j][i] = m[(i + 1) % 3][(j + 1) % 3] * m[(i + 2) % 3][(j + 2) % 3] -
                  m[(i + 1) % 3][(j + 2) % 3] * m[(i + 2) % 3][(j + 1) % 3];
  return m[0][0] * adj[0][0] + m[0][1] * adj[1][0] + m[0][2] * adj[2][0];
}

// Reads a 3-component gradient field at point q as m[component][direction].
CEED_QFUNCTION_HELPER void LoadGradient(const CeedScalar *field, CeedInt Q, CeedInt q, CeedScalar m[3][3]) {
  for (int d = 0; d < 3; d++)
    for (int c = 0; c < 3; c++) m[c][d] = field[(3 * d + c) * Q + q];
}

// Stores the upper triangle of scale * m m^T, row by row.
CEED_QFUNCTION_HELPER void StoreGram(CeedScalar m[3][3], CeedScalar scale, CeedInt Q, CeedInt q, CeedScalar *out) {
  for (int i = 0, k = 0; i < 3; i++)
    for (int j = i; j < 3; j++, k++)
      out[k * Q + q] = scale * (m[i][0] * m[j][0] + m[i][1] * m[j][1] + m[i][2] * m[j][2]);
}

// v = S u for a matrix stored by StoreGram; entries of u and v lie `step` apart.
CEED_QFUNCTION_HELPER void SymmetricTimes(const CeedScalar *s, CeedInt Q, const CeedScalar *u, CeedScalar *v,
                                          CeedInt step) {
  const CeedScalar a = u[0], b = u[step], c = u[2 * step];
  v[0] = s[0] * a + s[Q] * b + s[2 * Q] * c;
  v[step] = s[Q] * a + s[3 * Q] * b + s[4 * Q] * c;
  v[2 * step] = s[2 * Q] * a + s[4 * Q] * b + s[5 * Q] * c;
}

CEED_QFUNCTION(MassData)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  for (CeedInt q = 0; q < Q; q++) {
    CeedScalar J[3][3], adj[3][3];
    LoadGradient(in[0], Q, q, J);
    out[0][q] = in[1][q] * fabs(Adjugate(J, adj));
  }
  return 0;
}

CEED_QFUNCTION(DiffusionData)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  for (CeedInt q = 0; q < Q; q++) {
    CeedScalar J[3][3], adj[3][3];
    LoadGradient(in[0], Q, q, J);
    const CeedScalar det = fabs(Adjugate(J, adj));
    StoreGram(adj, in[1][q] / det, Q, q, out[0]);
  }
  return 0;
}

CEED_QFUNCTION(MaxwellData)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  for (CeedInt q = 0; q < Q; q++) {
    CeedScalar J[3][3], Jt[3][3], adj[3][3];
    LoadGradient(in[0], Q, q, J);
    for (int i = 0; i < 3; i++)
      for (int j = 0; j < 3; j++) Jt[i][j] = J[j][i];
    const CeedScalar det = fabs(Adjugate(J, adj));
    StoreGram(adj, in[1][q] / det, Q, q, out[0]);
    StoreGram(Jt, in[1][q] / det, Q, q, out[0] + 6 * Q);
  }
  return 0;
}

// 19 values: weighted volume, inverse Jacobian, and a stored deformation gradient.
CEED_QFUNCTION(SolidData)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  for (CeedInt q = 0; q < Q; q++) {
    CeedScalar J[3][3], adj[3][3];
    LoadGradient(in[0], Q, q, J);
    const CeedScalar det = Adjugate(J, adj);
    out[0][q] = in[1][q] * fabs(det);
    for (int i = 0; i < 3; i++)
      for (int j = 0; j < 3; j++) {
        out[0][(1 + 3 * i + j) * Q + q] = adj[i][j] / det;
        out[0][(10 + 3 * i + j) * Q + q] = (i == j) + 0.1 * J[i][j] / cbrt(fabs(det));
      }
  }
  return 0;
}

CEED_QFUNCTION(Mass1)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  CeedPragmaSIMD
  for (CeedInt q = 0; q < Q; q++) out[0][q] = in[0][q] * in[1][q];
  return 0;
}

CEED_QFUNCTION(Mass3)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar(*u)[CEED_Q_VLA] = (const CeedScalar(*)[CEED_Q_VLA])in[1];
  CeedScalar(*v)[CEED_Q_VLA] = (CeedScalar(*)[CEED_Q_VLA])out[0];
  CeedPragmaSIMD
  for (CeedInt q = 0; q < Q; q++)
    for (int c = 0; c < 3; c++) v[c][q] = in[0][q] * u[c][q];
  return 0;
}

CEED_QFUNCTION(Diffusion1)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar *data = in[0], *du = in[1];
  CeedScalar *dv = out[0];
  CeedPragmaSIMD
  for (CeedInt q = 0; q < Q; q++) SymmetricTimes(data + q, Q, du + q, dv + q, Q);
  return 0;
}

CEED_QFUNCTION(Diffusion3)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar *data = in[0], *du = in[1];
  CeedScalar *dv = out[0];
  CeedPragmaSIMD
  for (CeedInt q = 0; q < Q; q++)
    for (int c = 0; c < 3; c++) SymmetricTimes(data + q, Q, du + c * Q + q, dv + c * Q + q, 3 * Q);
  return 0;
}

// Mass plus curl-curl.
CEED_QFUNCTION(Maxwell)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar *data = in[0], *u = in[1], *curl_u = in[2];
  CeedScalar *v = out[0], *curl_v = out[1];
  CeedPragmaSIMD
  for (CeedInt q = 0; q < Q; q++) {
    SymmetricTimes(data + q, Q, u + q, v + q, Q);
    SymmetricTimes(data + 6 * Q + q, Q, curl_u + q, curl_v + q, Q);
  }
  return 0;
}

// Linearised neo-Hookean stress: dP = mu dF + (mu - lambda log det F) F^-T dF^T F^-T + lambda (F^-T : dF) F^-T.
CEED_QFUNCTION(SolidTangent)(void *ctx, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar lambda = ((const Lame *)ctx)->lambda, mu = ((const Lame *)ctx)->mu;
  const CeedScalar *data = in[0], *du = in[1];
  CeedScalar *dv = out[0];
  CeedPragmaSIMD
  for (CeedInt q = 0; q < Q; q++) {
    CeedScalar dX[3][3], Jinv[3][3], F[3][3], Finv[3][3], dF[3][3], A[3][3], dP[3][3];
    LoadGradient(du, Q, q, dX);
    for (int i = 0; i < 3; i++)
      for (int j = 0; j < 3; j++) Jinv[i][j] = data[(1 + 3 * i + j) * Q + q], F[i][j] = data[(10 + 3 * i + j) * Q + q];
    const CeedScalar det = Adjugate(F, Finv), inv_det = 1 / det, shear = mu - lambda * log(det);
    for (int i = 0; i < 3; i++)
      for (int j = 0; j < 3; j++)
        Finv[i][j] *= inv_det, dF[i][j] = dX[i][0] * Jinv[0][j] + dX[i][1] * Jinv[1][j] + dX[i][2] * Jinv[2][j];
    for (int i = 0; i < 3; i++)
      for (int j = 0; j < 3; j++) A[i][j] = Finv[i][0] * dF[0][j] + Finv[i][1] * dF[1][j] + Finv[i][2] * dF[2][j];
    const CeedScalar trace = A[0][0] + A[1][1] + A[2][2];
    for (int i = 0; i < 3; i++)
      for (int j = 0; j < 3; j++)
        dP[i][j] = mu * dF[i][j] + shear * (A[j][0] * Finv[0][i] + A[j][1] * Finv[1][i] + A[j][2] * Finv[2][i]) +
                   lambda * trace * Finv[j][i];
    for (int d = 0; d < 3; d++)
      for (int c = 0; c < 3; c++)
        dv[(3 * d + c) * Q + q] = data[q] * (dP[c][0] * Jinv[d][0] + dP[c][1] * Jinv[d][1] + dP[c][2] * Jinv[d][2]);
  }
  return 0;
}
