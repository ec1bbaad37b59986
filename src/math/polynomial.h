// Matrices between the values, derivatives and coefficients of polynomials in one dimension. All are row-major.
#pragma once

#include <ceed/types.h>

// Values and derivatives (points x nodes) of the Lagrange polynomials on Lobatto nodes, at the points of a rule. Both
// are exactly centro-symmetric, and `interp` is exactly the identity if the points are the nodes.
int LagrangeMatrices(CeedQuadMode mode, CeedInt points, CeedInt nodes, CeedScalar *interp, CeedScalar *derivative);

// result (points x points) = derivative * pseudoinverse(interp). CEED_ERROR_UNSUPPORTED if `interp` is rank deficient.
int CollocatedDerivative(CeedInt points, CeedInt nodes, const CeedScalar *interp, const CeedScalar *derivative,
                         CeedScalar *result);
// Column n of result (points x nodes) holds the coefficients, in T_0, T_1, ..., of the polynomial that takes the values
// in column n of `interp` at `places`. CEED_ERROR_UNSUPPORTED if places coincide.
int ChebyshevCoefficients(CeedInt points, CeedInt nodes, const CeedScalar *places, const CeedScalar *interp,
                          CeedScalar *result);
