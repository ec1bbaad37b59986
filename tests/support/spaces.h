// What the tests of restrictions and bases share.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"
#include "printed.h"

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

static inline CeedVector BlankVector(Ceed ceed, CeedSize length) {
  CeedVector vector;
  OK(CeedVectorCreate(ceed, length, &vector));
  return vector;
}

static inline void DestroyVectorPair(CeedVector *first, CeedVector *second) {
  OK(CeedVectorDestroy(first));
  OK(CeedVectorDestroy(second));
}

static inline CeedBasis LagrangeBasis(Ceed ceed, CeedInt dim, CeedInt num_comp, CeedInt nodes, CeedInt points) {
  CeedBasis basis;
  OK(CeedBasisCreateTensorH1Lagrange(ceed, dim, num_comp, nodes, points, CEED_GAUSS, &basis));
  return basis;
}

// A basis of 2 components whose matrices and weights are random.
static inline CeedBasis ArbitraryBasis(Ceed ceed, CeedFESpace space, CeedElemTopology topology, CeedInt nodes,
                                       CeedInt points) {
  const CeedScalar *interp = RandomArray(3 * points * nodes), *derivative = RandomArray(3 * points * nodes);
  const CeedScalar *places = RandomArray(3 * points), *weights = RandomArray(points);
  CeedBasis basis;
  OK((space == CEED_FE_SPACE_H1 ? CeedBasisCreateH1
      : space == CEED_FE_SPACE_HDIV
          ? CeedBasisCreateHdiv
          : CeedBasisCreateHcurl)(ceed, topology, 2, nodes, points, interp, derivative, places, weights, &basis));
  return basis;
}

// A polynomial of `degree` in each coordinate that differs with `variant`, or its derivative along `axis` if that is
// not -1.
static inline double ProductPolynomial(CeedInt dim, CeedInt degree, int variant, const double *x, int axis) {
  double product = 1;
  for (int d = 0; d < dim; d++) {
    double value = 0, slope = 0;
    for (int k = degree; k >= 0; k--) {
      slope = slope * x[d] + value;
      value = value * x[d] + ((variant + 2 * d + 3 * k) % 7 - 3.5) / (2 + k);
    }
    product *= d == axis ? slope : value;
  }
  return product;
}

// The coordinates of point `index` of a tensor grid.
static inline void GridPoint(CeedInt dim, CeedInt count_1d, const CeedScalar *places, CeedInt index, double *x) {
  for (int d = 0; d < dim; d++, index /= count_1d) x[d] = places[index % count_1d];
}

// Checks what a getter of one value gives.
#define CHECK_GETS(getter, object, type, expected) \
  do {                                             \
    type gotten;                                   \
    OK(getter(object, &gotten));                   \
    CHECK_EQUAL(gotten, expected);                 \
  } while (0)
