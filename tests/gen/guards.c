// The pointer is the truth: the ways in which a source may not be what the application built.
#include <math.h>
#include <sys/stat.h>

#include "pointwise.h"

#define COMPILED "compiled QFunction"
#define POINTER(name, expression)                                                              \
  static int name(void *ctx, CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) { \
    for (CeedInt q = 0; q < Q; q++) {                                                          \
      const CeedScalar x = in[0][q];                                                           \
      out[0][q] = expression;                                                                  \
    }                                                                                          \
    return 0;                                                                                  \
  }

static CeedSize num_seen;
static CeedScalar Seen(CeedScalar x) { return num_seen++, x; }

POINTER(Square, Seen(x) * x)
POINTER(Scaled, *(const CeedScalar *)ctx *x)
POINTER(ScaledElsewhere, **(const CeedScalar **)ctx *x)
POINTER(Cancelling, (x / 3) * (x / 7) - x * x / 21)
POINTER(Counting, (++*(CeedInt *)ctx, x))
POINTER(CountingElsewhere, (++**(CeedInt **)ctx, x))

static Pointwise Create(Ceed ceed, CeedQFunctionUser pointer, const char *source, CeedInt num_elem) {
  return PointwiseCreate(ceed, pointer, WriteFile(UseCache(ceed, NULL), "q.h", source), num_elem);
}

static void ExpectCompiled(Pointwise p) {
  PointwiseCheck(&p, NULL);
  PointwiseCheckReport(&p, COMPILED);
  PointwiseDestroy(&p);
}

static void ExpectPointer(Pointwise p, const char *reason) {
  PointwiseCheck(&p, NULL);
  PointwiseCheckReport(&p, "QFunction by its pointer (");
  PointwiseCheckReport(&p, reason);
  PointwiseDestroy(&p);
}

TEST(SourceTakesOverAndIsSampledInEveryApply) {
  Pointwise p = Create(ceed, Square, ANSWER("x * x"), 5000);
  PointwiseCheck(&p, NULL);
  PointwiseCheckReport(&p, COMPILED);
  for (int apply = 0; apply < 3; apply++) {
    num_seen = 0;
    OK(PointwiseApply(&p));
    CHECK(num_seen > 0 && num_seen < 100);
  }
  PointwiseDestroy(&p);
}

TEST(OnlyTheFirstRunOnGenStartsACompiler) {
  const char *folder = NewFolder(), *log = Format("%s/ran", folder), *path = WriteFile(folder, "q.h", ANSWER("x * x"));
  const char *compiler = WriteFile(folder, "cxx", Format("#!/bin/sh\n: > %s\nexec c++ \"$@\"\n", log));
  const char *const resources[] = {"/cpu/self", TestResource(), TestResource()};
  CHECK(!chmod(compiler, S_IRWXU));
  for (int run = 0; run < 3; run++) {
    Ceed own;
    OK(CeedInit(resources[run], &own));
    UseCache(own, folder);
    OK(CeedSetCpuJitCxx(own, compiler));
    Pointwise p = PointwiseCreate(own, Square, path, run == 1 ? 3 : 1001);
    PointwiseCheck(&p, NULL);
    if (run) PointwiseCheckReport(&p, COMPILED);
    CHECK_EQUAL(!remove(log), run == 1);
    PointwiseDestroy(&p);
    OK(CeedDestroy(&own));
  }
}

TEST(MacroOfTheApplication) {
  const char *path =
      WriteFile(UseCache(ceed, NULL), "q.h",
                "#ifndef SHIFT\n#define SHIFT (3000 * CEED_EPSILON)\n#endif\n" ANSWER("x * x * (1 + SHIFT)"));
  ExpectPointer(PointwiseCreate(ceed, Square, path, 100), "differ in value 0 of output 0");

  OK(CeedSetJitErrorOnFailure(ceed, true));
  Pointwise p = PointwiseCreate(ceed, Square, path, 100);
  for (int apply = 0; apply < 2; apply++) REFUSED(PointwiseApply(&p), CEED_ERROR_BACKEND, "differ in value");
  for (CeedSize i = 0; i < p.length; i++) CHECK_EQUAL(VectorValues(p.y)[i], -1);
  PointwiseDestroy(&p);
}

TEST(SampleComesToEveryPoint) {
  enum { NUM_ELEM = 1000, NUM_SAMPLES = NUM_ELEM * ELEMENT_POINTS / 32 + 16 };
  const char *path = WriteFile(UseCache(ceed, NULL), "q.h", ANSWER("x * x + (x < 0)"));
  for (CeedSize odd = 0; odd < NUM_ELEM * ELEMENT_POINTS; odd += 1333) {
    Pointwise p = PointwiseCreate(ceed, Square, path, NUM_ELEM);
    OK(PointwiseApply(&p));
    PointwiseCheckReport(&p, COMPILED);
    OK(CeedVectorSetValueStrided(p.x, odd, odd + 1, 1, -2));
    for (int apply = 0; apply < NUM_SAMPLES; apply++) OK(PointwiseApply(&p));
    ExpectPointer(p, "differ");
  }
}

TEST(MismatchThatAContextBringsOutIsCaughtAtOnce) {
  CeedScalar factor = 1;
  Pointwise p = Create(ceed, Scaled, ANSWER("x"), 1000);
  PointwiseSetContext(&p, &factor, sizeof factor);
  PointwiseCheck(&p, &factor);
  PointwiseCheckReport(&p, COMPILED);
  factor = NAN;
  OK(PointwiseApply(&p));
  CHECK(isnan(VectorValues(p.y)[0]));
  PointwiseDestroy(&p);
}

TEST(RoundingIsNoMismatch) { ExpectCompiled(Create(ceed, Cancelling, ANSWER("(x / 3) * (x / 7) - x * x / 21"), 100)); }

// Each would agree with the pointer, for now.
TEST(StateIsDeclined) {
  ExpectPointer(Create(ceed, Square, "static CeedScalar k = 1;\n" ANSWER("k * x * x"), 9), "static variable");
  ExpectPointer(Create(ceed, Square, "CeedScalar shift;\n" ANSWER("x * x + shift"), 9), "static variable");
  ExpectPointer(Create(ceed, Square, "extern CeedScalar k;\n" ANSWER("k * x * x"), 9), "undefined");
  ExpectPointer(Create(ceed, Square, ANSWER("x * x + (rand() < 0)"), 9), "calls rand");
}

TEST(StateThatIsNotReachedIsNoMatter) {
  ExpectCompiled(Create(ceed, Square,
                        "int calls; void Elsewhere(void);\nvoid Other(void) { calls++, Elsewhere(); }\n"
                        "static const CeedScalar table[] = {1, 1};\n" ANSWER("table[x > 1] * x * x"),
                        9));
}

TEST(HostOnlyCodeIsLeftOutOnlyIfItMustBe) {
  const char *sources[] = {"#ifdef CEED_RUNNING_JIT_PASS\n#error\n#endif\n" ANSWER("x * x"),
                           "#ifndef CEED_RUNNING_JIT_PASS\n#include <absent.h>\n#endif\n" ANSWER("x * x")};
  for (int s = 0; s < 2; s++) ExpectCompiled(Create(ceed, Square, sources[s], 9));
}

TEST(StandardLibraryOfCxxIsThere) { ExpectCompiled(Create(ceed, Square, ANSWER("x * std::max(x, std::sqrt(x))"), 9)); }

TEST(NothingToCompile) {
  ExpectPointer(Create(ceed, Square, ANSWER("unheard_of"), 9), "unheard_of");
  ExpectPointer(PointwiseCreate(ceed, Square, NULL, 9), "no source");
  ExpectPointer(PointwiseCreate(ceed, Square, "absent.h", 9), "absent.h");
  OK(CeedSetCpuJitCxx(ceed, "no-such-compiler"));
  ExpectPointer(Create(ceed, Square, ANSWER("x * x"), 9), "CEED_CPU_JIT_CXX");
  OK(CeedSetJitErrorOnFailure(ceed, true));
  Pointwise p = Create(ceed, Square, ANSWER("x * x"), 9);
  REFUSED(PointwiseApply(&p), CEED_ERROR_BACKEND, "no-such-compiler");
  OK(CeedSetCpuJitCxx(ceed, NULL));
  PointwiseCheck(&p, NULL);
  PointwiseDestroy(&p);
}

static void CheckCount(Pointwise p, void *context, size_t size, const CeedInt *count, const char *report) {
  const CeedInt before = *count;
  PointwiseSetContext(&p, context, size);
  OK(PointwiseApply(&p));
  CHECK_EQUAL(*count - before, p.length);
  PointwiseCheckReport(&p, report);
  PointwiseDestroy(&p);
}

TEST(WriterOfItsContextSeesEachPointOnce) {
  CeedInt count = 0, *address = &count;
  CheckCount(Create(ceed, Counting, ANSWER("(++*(CeedInt *)ctx, x)"), 101), &count, sizeof count, &count, COMPILED);
  CheckCount(Create(ceed, Counting, ANSWER("x"), 101), &count, sizeof count, &count, "write the context differently");
  CheckCount(Create(ceed, CountingElsewhere, ANSWER("(++**(CeedInt **)ctx, x)"), 101), &address, sizeof address, &count,
             "an address");
}

// As do MFEM's contexts, whose unused members hold whatever was on the stack.
TEST(AddressThatIsOnlyReadIsNoMatter) {
  const CeedScalar factor = 3, *address = &factor;
  Pointwise p = Create(ceed, ScaledElsewhere, ANSWER("**(const CeedScalar **)ctx * x"), 9);
  PointwiseSetContext(&p, &address, sizeof address);
  PointwiseCheck(&p, &address);
  PointwiseCheckReport(&p, COMPILED);
  PointwiseDestroy(&p);
}

TEST(SourceThatNeedsAConstantExtent) {
  ExpectCompiled(Create(
      ceed, Square,
      "CEED_QFUNCTION_HELPER CeedScalar At(const CeedScalar a[][CEED_Q_VLA], int q) { return a[0][q]; }\n" ANSWER(
          "x * At((const CeedScalar(*)[CEED_Q_VLA])in[0], q)"),
      301));
}
