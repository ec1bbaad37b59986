// The applications whose reports report.c reads. It runs each in a process of its own.
#include <pthread.h>

#include "operators/fixture.h"

// 4 elements, each with 9 of the 25 nodes, and 16 points.
static CeedOperator Mass(Ceed ceed, const char *name) {
  const Space space = Square(ceed);
  CeedOperator op = GridOperator(ceed, "Mass2DBuild", "MassApply", &space);
  OK(CeedOperatorSetName(op, name));
  return op;
}

static void Apply(CeedOperator op, int count) {
  Ceed ceed = CeedOperatorReturnCeed(op);
  CeedVector x = NoisyVector(ceed, 25), y = EmptyVector(ceed, 25);
  for (int i = 0; i < count; i++) OK(CeedOperatorApply(op, x, y, NOW));
}

TEST(SeveralOperators) {
  CeedOperator first = Mass(ceed, "first"), second = Mass(ceed, "%s%n");
  Apply(first, 5);
  Apply(SumOf(ceed, (CeedOperator[]){first, second, NULL}), 2);
  OK(CeedOperatorLinearAssembleDiagonal(first, EmptyVector(ceed, 25), NOW));
  DestroyHeld();
}

// References that are leaked at exit are harmless. They stay reachable, so that leak checkers accept them.
TEST(NothingDestroyed) { Apply(Mass(ceed, "leaked"), 3); }

// As MFEM and PETSc do: other arrays, and other vectors, at every apply.
TEST(SwappedArrays) {
  CeedOperator op = Mass(ceed, "swapped");
  for (int round = 1; round <= 6; round++) {
    CeedVector x = EmptyVector(ceed, 25), y = EmptyVector(ceed, 25);
    CeedScalar *in = SCRATCH(CeedScalar, 25), *out = SCRATCH(CeedScalar, 25), *taken, sum = 0;
    for (int i = 0; i < 25; i++) in[i] = round;
    OK(CeedVectorSetArray(x, CEED_MEM_HOST, CEED_USE_POINTER, in));
    OK(CeedVectorSetArray(y, CEED_MEM_HOST, CEED_USE_POINTER, out));
    OK(CeedOperatorApply(op, x, y, NOW));
    OK(CeedVectorTakeArray(x, CEED_MEM_HOST, NULL));
    OK(CeedVectorTakeArray(y, CEED_MEM_HOST, &taken));
    for (int i = 0; i < 25; i++) sum += out[i];
    CHECK(taken == out);
    CHECK_NEAR(sum, round, TIGHT);
  }
  DestroyHeld();
}

TEST(RebuiltEveryStep) {
  for (int step = 0; step < 20; step++) {
    Apply(Mass(ceed, "rebuilt"), 2);
    DestroyHeld();
  }
}

TEST(EndlessNames) {
  CeedOperator op = Mass(ceed, NULL);
  CeedVector x = NoisyVector(ceed, 25), y = EmptyVector(ceed, 25);
  for (int step = 0; step < 1500; step++) {
    char name[32];
    snprintf(name, sizeof name, "step %d", step);
    OK(CeedOperatorSetName(op, name));
    OK(CeedOperatorApply(op, x, y, NOW));
  }
  DestroyHeld();
}

typedef struct {
  pthread_t thread;
  CeedOperator op;
  CeedVector x, y;
  int status;
} Worker;

static void *Work(void *data) {
  Worker *worker = data;
  for (int i = 0; i < 100; i++) worker->status |= CeedOperatorApply(worker->op, worker->x, worker->y, NOW);
  return NULL;
}

TEST(Threads) {
  Worker workers[4];
  for (Worker *worker = workers; worker < workers + 4; worker++) {
    Ceed own;
    OK(CeedInit(TestResource(), &own));
    *worker = (Worker){.op = Mass(own, "threaded"), .x = NoisyVector(own, 25), .y = EmptyVector(own, 25)};
    OK(CeedDestroy(&own));
  }
  for (int w = 0; w < 4; w++) CHECK(!pthread_create(&workers[w].thread, NULL, Work, &workers[w]));
  for (int w = 0; w < 4; w++) CHECK(!pthread_join(workers[w].thread, NULL) && !workers[w].status);
  DestroyHeld();
}
