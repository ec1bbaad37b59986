// The SIMD engine's own threads.
#include <sheaf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "printed.h"
#include "replay.h"

#define THREADED "/cpu/self:threads=3:shared_context"

static void ObserveAssemblies(Ceed ceed, CeedOperator op, CeedSize length) {
  CeedSize count;
  OK(CeedOperatorLinearAssembleGetNumEntries(op, &count));
  CeedVector diagonal = NoisyVector(ceed, length), entries = EmptyVector(ceed, count);
  OK(CeedOperatorLinearAssembleDiagonal(op, diagonal, NOW));
  OK(CeedOperatorLinearAssembleAddDiagonal(op, diagonal, NOW));
  OK(CeedOperatorLinearAssemble(op, entries));
  Observe(diagonal);
  Observe(entries);
}

static void EveryKindOfOperator(Ceed ceed) {
  enum { ACROSS = 15 };
  CeedInt counts[ACROSS * ACROSS];
  for (int e = 0; e < ACROSS * ACROSS; e++) counts[e] = RandomInt(0, 20);
  const Space cubes = GridSpace(ceed, 3, 6, 2, 4, 1), squares = GridSpace(ceed, 2, ACROSS, 3, 3, 1);
  const Space chain = ChainSpace(ceed, CEED_FE_SPACE_HCURL, CEED_RESTRICTION_CURL_ORIENTED, 700, 4, 11, 1);
  const Space points = ScatteredValues(ceed, ACROSS * ACROSS, counts, 2);
  const Coupling couplings[] = {{.inputs = {Gradient(&cubes)}, .outputs = {Gradient(&cubes)}},
                                {.inputs = {Values(&chain)}, .outputs = {Values(&chain)}},
                                {.inputs = {Gradient(&squares)}, .outputs = {Values(&squares)}, .counts = counts},
                                {.inputs = {Values(&squares)}, .outputs = {Values(&points)}, .counts = counts}};
  for (int i = 0; i < 4; i++) {
    CeedOperator op = CoupledOperator(ceed, &couplings[i]);
    const CeedSize length = couplings[i].inputs[0].space->length;
    ObserveApplies(op, NoisyVector(ceed, length), 3);
    if (i < 3) ObserveAssemblies(ceed, op, length);
  }
}

TEST(ThreadsGiveTheSerialResult) {
  RequireSimd();
  ReplayOn(THREADED, EveryKindOfOperator);
}

// Large enough for outputs to be zeroed as they are reached, and with ranges that meet, or at 5 threads overlap.
static void LargeMeshes(Ceed ceed) {
  const Space squares = GridSpace(ceed, 2, 70, 3, 3, 1), cubes = GridSpace(ceed, 3, 7, 4, 4, 2);
  ObserveApplies(ValueOperator(ceed, &squares, &squares), NoisyVector(ceed, squares.length), 3);
  ObserveApplies(ValueOperator(ceed, &cubes, &cubes), NoisyVector(ceed, cubes.length), 3);
}

TEST(ThreadsTakeLargeMeshesInRounds) {
  RequireSimd();
  ReplayOn("/cpu/self:threads=2:shared_context", LargeMeshes);
  ReplayOn("/cpu/self:threads=5:shared_context", LargeMeshes);
  ReplayOn("/cpu/self:threads=5", LargeMeshes);
}

// The nodes start a third of the way into the vector, so their blocks reach past twice its length.
static void DistantPointBlocks(Ceed ceed) {
  enum { ELEMENTS = 3000, NODES = ELEMENTS + 1 };
  CeedInt *offsets = SCRATCH(CeedInt, 2 * ELEMENTS);
  for (int i = 0; i < 2 * ELEMENTS; i++) offsets[i] = NODES + (i + 1) / 2;
  Space space = {.basis = CEED_BASIS_NONE, .num_elem = ELEMENTS, .num_comp = 2, .num_points = 2, .length = 3 * NODES};
  OK(CeedElemRestrictionCreate(ceed, ELEMENTS, 2, 2, NODES, space.length, CEED_MEM_HOST, CEED_COPY_VALUES, offsets,
                               &space.restriction));
  HoldRestriction(space.restriction);
  CeedVector blocks = EmptyVector(ceed, 8 * NODES);
  OK(CeedOperatorLinearAssemblePointBlockDiagonal(ValueOperator(ceed, &space, &space), blocks, NOW));
  Observe(blocks);
}

TEST(ThreadsReachDistantPointBlocks) {
  RequireSimd();
  ReplayOn(THREADED, DistantPointBlocks);
}

static void LongVectors(Ceed ceed) {
  enum { LENGTH = 50001 };
  CeedVector x = NoisyVector(ceed, LENGTH), y = NoisyVector(ceed, LENGTH);
  OK(CeedVectorAXPBY(y, 2, -1, x));
  OK(CeedVectorPointwiseMult(x, x, y));
  Observe(x);
  for (CeedNormType type = CEED_NORM_1; type <= CEED_NORM_MAX; type++) {
    CeedScalar norm;
    OK(CeedVectorNorm(x, type, &norm));
    Observe(FilledVector(ceed, 1, norm));
  }
}

TEST(ThreadsShareVectorArithmetic) {
  RequireSimd();
  ReplayOn(THREADED, LongVectors);
}

TEST(ThreadedResultsRepeatExactly) {
  RequireSimd();
  Ceed threaded = OpenCeed(THREADED);
  const Space space = GridSpace(threaded, 3, 7, 3, 4, 2);
  CeedOperator op = ValueOperator(threaded, &space, &space);
  CeedVector x = NoisyVector(threaded, space.length), y = EmptyVector(threaded, space.length);
  const CeedScalar *first = Applied(op, x);
  for (int i = 0; i < 5; i++) {
    OK(CeedOperatorApply(op, x, y, NOW));
    CHECK_VECTOR(y, first, 0);
  }
  DestroyHeld();
  OK(CeedDestroy(&threaded));
}

TEST(FailureOnAThreadIsReported) {
  RequireSimd();
  Ceed threaded = OpenCeed(THREADED);
  const Space space = GridSpace(threaded, 3, 6, 2, 4, 1);
  CeedOperator op =
      CoupledOperator(threaded, &(Coupling){.inputs = {Values(&space)}, .outputs = {Values(&space)}, .failure = 5});
  OK(CeedSetErrorHandler(threaded, CeedErrorStore));
  CHECK(CeedOperatorApply(op, NoisyVector(threaded, space.length), EmptyVector(threaded, space.length), NOW));
  const char *message;
  OK(CeedGetErrorMessage(threaded, &message));
  CHECK(strstr(message, "'Couple' returned 5"));
  DestroyHeld();
  OK(CeedDestroy(&threaded));
}

static _Thread_local int points_on_this_thread;

static int CountPoints(void *context, const CeedInt count, const CeedScalar *const *in, CeedScalar *const *out) {
  points_on_this_thread += count;
  memcpy(out[0], in[0], count * sizeof **in);
  return 0;
}

static int PointsOnCallingThread(const char *resource, CeedInt num_points, bool is_writable) {
  Ceed ceed = OpenCeed(resource);
  CeedQFunction qf;
  CeedQFunctionContext context;
  OK(CeedQFunctionCreateInterior(ceed, 1, CountPoints, "", &qf));
  OK(CeedQFunctionAddInput(HoldQFunction(qf), "u", 1, CEED_EVAL_NONE));
  OK(CeedQFunctionAddOutput(qf, "v", 1, CEED_EVAL_NONE));
  OK(CeedQFunctionContextCreate(ceed, &context));
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_COPY_VALUES, sizeof num_points, &num_points));
  OK(CeedQFunctionSetContext(qf, context));
  OK(CeedQFunctionSetContextWritable(qf, is_writable));
  OK(CeedQFunctionContextDestroy(&context));
  CeedVector u = NoisyVector(ceed, num_points), v = EmptyVector(ceed, num_points);
  points_on_this_thread = 0;
  OK(CeedQFunctionApply(qf, num_points, &u, &v));
  CHECK_VECTOR(v, VectorValues(u), 0);
  DestroyHeld();
  OK(CeedDestroy(&ceed));
  return points_on_this_thread;
}

TEST(WritableContextsStayOnOneThread) {
  enum { POINTS = 1 << 14, HALF = POINTS / 2 };
  RequireSimd();
  CHECK_EQUAL(PointsOnCallingThread("/cpu/self:threads=2", POINTS, true), POINTS);
  const int share = PointsOnCallingThread("/cpu/self:threads=2", POINTS, false);
  if (share == POINTS) SkipTest("no second thread is to be had");
  CHECK_EQUAL(share, HALF);
  CHECK_EQUAL(PointsOnCallingThread("/cpu/self:threads=2:shared_context", POINTS, true), HALF);

  CHECK(!setenv("SHEAF_NUM_THREADS", "2", 1));
  const int by_variable = PointsOnCallingThread("/cpu/self", POINTS, false);
  const int by_option = PointsOnCallingThread("/cpu/self:threads=1", POINTS, false);
  CHECK(!unsetenv("SHEAF_NUM_THREADS"));
  CHECK_EQUAL(by_variable, HALF);
  CHECK_EQUAL(by_option, POINTS);
}

TEST(InstructionSetFollowsItsCap) {
  RequireSimd();
  const char *cap = getenv("SHEAF_CPU_ISA");
  const Space space = Square(ceed);
  FILE *stream = OpenCapture();
  OK(SheafOperatorViewSource(ValueOperator(ceed, &space, &space), stream));
  DestroyHeld();
  const size_t bytes =
      strtol(strchr(ReadCapture(stream), ',') + 1, NULL, 10) * sizeof(CeedScalar);  // lanes come second
  CHECK(bytes == 16 || bytes == 32 || bytes == 64);
  CHECK(!cap || bytes == (!strcmp(cap, "baseline") ? 16U : !strcmp(cap, "avx2") ? 32U : 64U));
}

TEST(AForkedChildGivesItsParentsResult) {
  RequireSimd();
  if (IS_CROSS_COMPILED) SkipTest("qemu 7 aborts when the child of a threaded process starts a thread");
  Ceed threaded = OpenCeed(THREADED);
  const Space space = GridSpace(threaded, 2, 70, 3, 3, 1);
  CeedOperator op = ValueOperator(threaded, &space, &space);
  CeedVector x = NoisyVector(threaded, space.length);
  const CeedScalar *expected = Applied(op, x);
  const pid_t child = fork();
  CHECK(child >= 0);
  if (!child) {
    alarm(60);
    _exit(memcmp((const char *)Applied(op, x), (const char *)expected, space.length * sizeof *expected) != 0);
  }
  int status;
  CHECK(waitpid(child, &status, 0) == child && WIFEXITED(status) && !WEXITSTATUS(status));
  DestroyHeld();
  OK(CeedDestroy(&threaded));
}
