// An application's OpenMP threads, each with its own Ceed, add into one borrowed array at the same time.
#include "harness.h"

enum { THREADS = 4, ELEMENTS = 96, P = 3, Q = 4, NODES = 11, ROUNDS = 200 };

typedef struct {
  Ceed ceed;
  CeedOperator op;
  CeedVector x, y;
} Part;

// A mass operator whose elements fall on a few nodes at random, so that the threads meet all the time.
static Part CreatePart(CeedScalar *sum) {
  Part part;
  CeedInt offsets[ELEMENTS * P];
  CeedElemRestriction nodes, points;
  CeedBasis basis;
  CeedQFunction qf;
  for (int i = 0; i < ELEMENTS * P; i++) offsets[i] = RandomInt(0, NODES - 2);
  OK(CeedInit(TestResource(), &part.ceed));
  OK(CeedSetErrorHandler(part.ceed, PrintError));
  OK(CeedElemRestrictionCreate(part.ceed, ELEMENTS, P, 1, 1, NODES, CEED_MEM_HOST, CEED_COPY_VALUES, offsets, &nodes));
  OK(CeedElemRestrictionCreateStrided(part.ceed, ELEMENTS, Q, 1, ELEMENTS * Q, CEED_STRIDES_BACKEND, &points));
  OK(CeedBasisCreateTensorH1Lagrange(part.ceed, 1, 1, P, Q, CEED_GAUSS, &basis));
  OK(CeedQFunctionCreateInteriorByName(part.ceed, "MassApply", &qf));
  CeedVector data = RandomVector(part.ceed, ELEMENTS * Q);
  OK(CeedOperatorCreate(part.ceed, qf, NULL, NULL, &part.op));
  OK(CeedOperatorSetField(part.op, "u", nodes, basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(part.op, "qdata", points, CEED_BASIS_NONE, data));
  OK(CeedOperatorSetField(part.op, "v", nodes, basis, CEED_VECTOR_ACTIVE));
  part.x = RandomVector(part.ceed, NODES);
  OK(CeedVectorCreate(part.ceed, NODES, &part.y));
  OK(CeedVectorSetArray(part.y, CEED_MEM_HOST, CEED_USE_POINTER, sum));
  OK(CeedVectorDestroy(&data));
  OK(CeedQFunctionDestroy(&qf));
  OK(CeedBasisDestroy(&basis));
  OK(CeedElemRestrictionDestroy(&points));
  OK(CeedElemRestrictionDestroy(&nodes));
  return part;
}

static int AddPart(const Part *part, bool is_diagonal) {
  if (is_diagonal) return CeedOperatorLinearAssembleAddDiagonal(part->op, part->y, CEED_REQUEST_IMMEDIATE);
  return CeedOperatorApplyAdd(part->op, part->x, part->y, CEED_REQUEST_IMMEDIATE);
}

// No element reaches the last entry. The threads count their rounds in it, which a stray write would upset.
static void CheckConcurrentSum(Ceed ceed, bool is_diagonal) {
#ifndef _OPENMP
  SkipTest("built without OpenMP");
#endif
  bool is_deterministic;
  OK(CeedIsDeterministic(ceed, &is_deterministic));
  if (IsGpu(ceed) || !is_deterministic) SkipTest("a borrowed host array need not be the vector itself here");
  CeedScalar sum[NODES] = {0}, serial[NODES];
  Part parts[THREADS];
  int failures = 0;
  for (int t = 0; t < THREADS; t++) parts[t] = CreatePart(sum);
  for (int t = 0; t < THREADS; t++) OK(AddPart(&parts[t], is_diagonal));
  for (int i = 0; i < NODES; i++) serial[i] = sum[i], sum[i] = 0;

#pragma omp parallel for num_threads(THREADS) reduction(+ : failures)
  for (int t = 0; t < THREADS; t++)
    for (int round = 0; round < ROUNDS; round++) {
      failures += AddPart(&parts[t], is_diagonal) != 0;
#pragma omp atomic update
      sum[NODES - 1] += 1;
    }

  CHECK_EQUAL(failures, 0);
  CHECK_EQUAL(sum[NODES - 1], THREADS * ROUNDS);
  for (int i = 0; i < NODES - 1; i++) CHECK_NEAR(sum[i] / ROUNDS, serial[i], ROUNDING(50000));
  for (int t = 0; t < THREADS; t++) {
    OK(CeedOperatorDestroy(&parts[t].op));
    OK(CeedVectorDestroy(&parts[t].x));
    OK(CeedVectorDestroy(&parts[t].y));
    OK(CeedDestroy(&parts[t].ceed));
  }
}

TEST(ThreadsApplyAddIntoOneArray) { CheckConcurrentSum(ceed, false); }

TEST(ThreadsAddDiagonalsIntoOneArray) { CheckConcurrentSum(ceed, true); }
