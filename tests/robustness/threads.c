// Threads with a Ceed each share nothing, so they may do anything at once. ThreadSanitizer runs this too.
#include <pthread.h>

#include "harness.h"

enum { THREADS = 4, ELEMENTS = 50, P = 3, Q = 4, NODES = ELEMENTS * (P - 1) + 1, ROUNDS = 20 };

// The harness is for one thread, so these functions only pass their failures on.
static int CreateMass(Ceed ceed, CeedOperator *op) {
  CeedInt offsets[ELEMENTS * P];
  CeedElemRestriction nodes, points;
  CeedBasis basis;
  CeedQFunction qfunction;
  CeedVector data;
  for (int i = 0; i < ELEMENTS * P; i++) offsets[i] = i - i / P;
  CeedCall(CeedElemRestrictionCreate(ceed, ELEMENTS, P, 1, 1, NODES, CEED_MEM_HOST, CEED_COPY_VALUES, offsets, &nodes));
  CeedCall(CeedElemRestrictionCreateStrided(ceed, ELEMENTS, Q, 1, ELEMENTS * Q, CEED_STRIDES_BACKEND, &points));
  CeedCall(CeedBasisCreateTensorH1Lagrange(ceed, 1, 1, P, Q, CEED_GAUSS, &basis));
  CeedCall(CeedQFunctionCreateInteriorByName(ceed, "MassApply", &qfunction));
  CeedCall(CeedVectorCreate(ceed, ELEMENTS * Q, &data));
  CeedCall(CeedVectorSetValue(data, 1));
  CeedCall(CeedOperatorCreate(ceed, qfunction, CEED_QFUNCTION_NONE, CEED_QFUNCTION_NONE, op));
  CeedCall(CeedOperatorSetField(*op, "u", nodes, basis, CEED_VECTOR_ACTIVE));
  CeedCall(CeedOperatorSetField(*op, "qdata", points, CEED_BASIS_NONE, data));
  CeedCall(CeedOperatorSetField(*op, "v", nodes, basis, CEED_VECTOR_ACTIVE));
  return CeedVectorDestroy(&data) | CeedQFunctionDestroy(&qfunction) | CeedBasisDestroy(&basis) |
         CeedElemRestrictionDestroy(&points) | CeedElemRestrictionDestroy(&nodes);
}

// Gives the sum of the mass matrix's entries, and fails on purpose on the way.
static int Work(CeedScalar *total) {
  Ceed ceed;
  CeedOperator op, inverse;
  CeedVector x, y;
  CeedCall(CeedInit(TestResource(), &ceed));
  CeedCall(CeedSetErrorHandler(ceed, CeedErrorStore));
  CeedCall(CreateMass(ceed, &op));
  CeedCall(CeedVectorCreate(ceed, NODES, &x));
  CeedCall(CeedVectorCreate(ceed, NODES, &y));
  if (!CeedOperatorApply(op, x, y, CEED_REQUEST_IMMEDIATE)) return 1;
  CeedCall(CeedVectorSetValue(x, 1));
  CeedCall(CeedOperatorLinearAssembleDiagonal(op, y, CEED_REQUEST_IMMEDIATE));
  CeedCall(CeedOperatorCreateFDMElementInverse(op, &inverse, CEED_REQUEST_IMMEDIATE));
  for (int round = 0; round < 4; round++) CeedCall(CeedOperatorApply(op, x, y, CEED_REQUEST_IMMEDIATE));
  CeedCall(CeedVectorNorm(y, CEED_NORM_1, total));
  return CeedDestroy(&ceed) | CeedOperatorDestroy(&inverse) | CeedOperatorDestroy(&op) | CeedVectorDestroy(&x) |
         CeedVectorDestroy(&y);
}

static void *Repeat(void *result) {
  for (int round = 0; round < ROUNDS; round++)
    if (Work(result)) return NULL;
  return result;
}

TEST(EachThreadHasItsOwnCeed) {
  pthread_t threads[THREADS];
  CeedScalar totals[THREADS];
  void *results[THREADS];
  for (int t = 0; t < THREADS; t++) CHECK(!pthread_create(&threads[t], NULL, Repeat, &totals[t]));
  for (int t = 0; t < THREADS; t++) CHECK(!pthread_join(threads[t], &results[t]));
  for (int t = 0; t < THREADS; t++) {
    CHECK(results[t]);
    CHECK_NEAR(totals[t], ELEMENTS * Q, ROUNDING(1000) * ELEMENTS * Q);
  }
}
