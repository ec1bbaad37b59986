// The pointwise functions of `sheaf solve`. A GPU compiles this file at run time, so it is installed with the command.
#ifndef SHEAF_TOOL_QFUNCTIONS_H
#define SHEAF_TOOL_QFUNCTIONS_H

#include <ceed/types.h>
#ifndef CEED_RUNNING_JIT_PASS
#include <math.h>
#endif

enum { DOT_TERMS = 8 };

// The manufactured solution, for coordinates in the unit box. In 2D the last factor is left out.
CEED_QFUNCTION_HELPER double ExactSolution(int dim, const double x[3]) {
  return sin(4 * x[0] + 0.5) * cos(3 * x[1] - 1) * (dim == 3 ? sin(2 * x[2] + 1) : 1);
}

// Minus its Laplacian.
CEED_QFUNCTION_HELPER double ExactForcing(int dim, const double x[3]) {
  return (4 * 4 + 3 * 3 + (dim == 3 ? 2 * 2 : 0)) * ExactSolution(dim, x);
}

// The inverse of the Jacobian at a point, times its determinant, which is returned.
CEED_QFUNCTION_HELPER CeedScalar Adjugate(int dim, CeedInt Q, const CeedScalar *dx, CeedScalar adjugate[3][3]) {
  CeedScalar t[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};  // the tangent along each reference axis
  for (int a = 0; a < dim; a++)
    for (int c = 0; c < dim; c++) t[a][c] = dx[(a * dim + c) * Q];
  for (int a = 0; a < 3; a++) {
    const CeedScalar *u = t[(a + 1) % 3], *v = t[(a + 2) % 3];
    adjugate[a][0] = u[1] * v[2] - u[2] * v[1];
    adjugate[a][1] = u[2] * v[0] - u[0] * v[2];
    adjugate[a][2] = u[0] * v[1] - u[1] * v[0];
  }
  return t[0][0] * adjugate[0][0] + t[0][1] * adjugate[0][1] + t[0][2] * adjugate[0][2];
}

// Inputs: the Jacobian and the weight. Output: what the gallery's Poisson functions multiply by. Unlike the gallery's
// own builders this takes the determinant's size, so that mirrored elements count as positive.
CEED_QFUNCTION_HELPER int Metric(int dim, CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  for (CeedInt q = 0; q < Q; q++) {
    CeedScalar adjugate[3][3];
    const CeedScalar scale = in[1][q] / fabs((double)Adjugate(dim, Q, in[0] + q, adjugate));
    for (int k = 0; k < dim * (dim + 1) / 2; k++) {  // the diagonal, then (1, 2), (0, 2) and (0, 1), or only the last
      const CeedScalar *u = adjugate[k < dim ? k : k == 3], *v = adjugate[k < dim ? k : k == 3 || k == 4 ? 2 : 1];
      out[0][k * Q + q] = scale * (u[0] * v[0] + u[1] * v[1] + u[2] * v[2]);
    }
  }
  return 0;
}

// Inputs: the Jacobian, the weight, the position and, for the error, the computed solution. Output: the forcing, or
// the squared error, times the volume of the point.
CEED_QFUNCTION_HELPER int Integrand(int dim, int is_error, CeedInt Q, const CeedScalar *const *in,
                                    CeedScalar *const *out) {
  for (CeedInt q = 0; q < Q; q++) {
    CeedScalar adjugate[3][3];
    double x[3] = {0, 0, 0};
    for (int c = 0; c < dim; c++) x[c] = in[2][c * Q + q];
    const double value = is_error ? in[3][q] - ExactSolution(dim, x) : ExactForcing(dim, x);
    out[0][q] = (is_error ? value * value : value) * in[1][q] * fabs((double)Adjugate(dim, Q, in[0] + q, adjugate));
  }
  return 0;
}

// Output: the sum over the components of the product of the two inputs.
CEED_QFUNCTION_HELPER int Products(int terms, CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  const CeedScalar *x = in[0], *y = in[1];
  CeedScalar *sums = out[0];
  for (CeedInt q = 0; q < Q; q++) {
    CeedScalar sum = x[q] * y[q];
    for (int c = 1; c < terms; c++) sum += x[c * Q + q] * y[c * Q + q];
    sums[q] = sum;
  }
  return 0;
}

#define FORWARD(name, helper, ...)                                                                            \
  CEED_QFUNCTION(name)(void *context, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) { \
    (void)context;                                                                                            \
    return helper(__VA_ARGS__, Q, in, out);                                                                   \
  }

FORWARD(Metric2D, Metric, 2)
FORWARD(Metric3D, Metric, 3)
FORWARD(Load2D, Integrand, 2, 0)
FORWARD(Load3D, Integrand, 3, 0)
FORWARD(SquaredError2D, Integrand, 2, 1)
FORWARD(SquaredError3D, Integrand, 3, 1)
FORWARD(Product, Products, 1)
FORWARD(PartialDot, Products, DOT_TERMS)

#undef FORWARD
#endif
