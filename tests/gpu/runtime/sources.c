// QFunction files as people write and save them. Where kernels are only compiled, their values go unchecked.
#include <stdlib.h>
#include <string.h>

#include "files.h"

#define BOM "\xEF\xBB\xBF"
enum { X = 4 };

typedef struct {
  CeedQFunction qfunction;
  CeedVector in, out;
} Call;

static Call NewCall(Ceed ceed, const char *path) {
  Call call = {.in = VectorFrom(ceed, 1, (CeedScalar[]){X}), .out = RandomVector(ceed, 1)};
  OK(CeedQFunctionCreateInterior(ceed, 1, NULL, *path ? Format("%s:Answer", path) : "", &call.qfunction));
  OK(CeedQFunctionAddInput(call.qfunction, "x", 1, CEED_EVAL_NONE));
  OK(CeedQFunctionAddOutput(call.qfunction, "y", 1, CEED_EVAL_NONE));
  return call;
}

static int Apply(Call *call) { return CeedQFunctionApply(call->qfunction, 1, &call->in, &call->out); }

static void Destroy(Call *call) {
  OK(CeedQFunctionDestroy(&call->qfunction));
  OK(CeedVectorDestroy(&call->in));
  OK(CeedVectorDestroy(&call->out));
}

static void Finish(Call *call, CeedScalar expected) {
  OK(Apply(call));
  if (!getenv("SHEAF_TEST_COMPILE_ONLY")) CHECK_VECTOR(call->out, &expected, ROUNDING(100));
  Destroy(call);
}

static void Expect(Ceed ceed, const char *path, CeedScalar expected) {
  Call call = NewCall(ceed, path);
  Finish(&call, expected);
}

static void ExpectRefusal(Ceed ceed, const char *path, int code, const char *phrase) {
  Call call = NewCall(ceed, path);
  REFUSED(Apply(&call), code, phrase);
  Destroy(&call);
}

TEST(SystemHeaders) {
  const char *text =
      "#include <ceed.h>\n#include <ceed/types.h>\n#include <math.h>\n#include <stdbool.h>\n#include <stdint.h>\n"
      "#include <stddef.h>\n#include <float.h>\n#include <string.h>\n#include <cmath>\n#include <assert.h>\n"
      "typedef struct { int32_t a; uint64_t b; bool c; } Mixed;\n"
      "CEED_QFUNCTION_HELPER double Twin(const CeedScalar *restrict x) {\n"
      "  CeedScalar y; memcpy(&y, x, sizeof y); assert(y > DBL_EPSILON); return y; }\n"
      "static_assert(sizeof(Mixed) == 24 && sizeof(size_t) == 8 && 1 + DBL_EPSILON > 1 && FLT_MAX < DBL_MAX);\n" ANSWER(
          "std::sqrt(x) + Twin(&x) * cos(M_PI) + std::abs(-x / 8) + std::max(1, 2) + isinf(INFINITY) + offsetof(Mixed, "
          "b)");
  Expect(ceed, WriteFile(NewFolder(), "q.h", text), 2 - 4 + 0.5 + 2 + 1 + 8);
}

TEST(PlainHelpersAndTemplates) {
  const char *text =
      "static const double table[] = {1, 2, 3, 4, 5};\n"
      "static inline double Root(double x) { return sqrt(x); }\n"
      "double Look(double x) { return table[(int)x]; }\n"
      "template <int N, class T> T Times(T x) { if constexpr (N == 0) return 0; else return x + Times<N - 1>(x); }\n"
      "namespace own { struct Pair { double a, b; double Sum() const { return a + b; } }; }\n" ANSWER(
          "(own::Pair{Root(x), Look(x)}).Sum() + Times<3>(x) + pow(x, 2)");
  Expect(ceed, WriteFile(NewFolder(), "q.c", text), 2 + 5 + 12 + 16);
}

TEST(RelativeIncludesAndRoots) {
  const char *folder = NewFolder();
  WriteFile(folder, "a/once.h", "#pragma once\n#include \"../b/./guarded.h\"\nconst int one = 1;\n");
  WriteFile(folder, "b/guarded.h", "#ifndef G\n#define G\n#include \"../a/once.h\"\nconst int ten = 10;\n#endif");
  WriteFile(folder, "a/float.h", "const int own = 100;\n");
  WriteFile(folder, "root/deep/far.h", "#include \"near.h\"\n");
  WriteFile(folder, "root/deep/near.h", "const int near = 1000;\n");
  WriteFile(folder, "a/near.h", "#error the wrong near.h\n");
  WriteFile(folder, "a/q.h",
            "#include \"once.h\"\n  #  include \"../a/once.h\" // again\n/* own */ #include \"float.h\"\n"
            "#include \\\n<deep/far.h>\n#ifndef CEED_RUNNING_JIT_PASS\n#include <host_only.h>\n#endif\n" ANSWER(
                "one + ten + own + near"));
  OK(CeedAddJitSourceRoot(ceed, Format("%s/root", folder)));
  OK(CeedAddJitSourceRoot(ceed, Format("%s/", folder)));
  Expect(ceed, "a/q.h", 1111);
}

TEST(AsSavedOnWindowsUnderOddNames) {
  const char *folder = NewFolder(), *odd = "my \"files\" <l'été> $HOME \\ 100%";
  WriteFile(folder, Format("%s/größe.h", odd), BOM "#pragma once\r\n// größe\r\n#define SIZE \\\r\n 7\r\n");
  WriteFile(folder, Format("%s/root/r.h", odd), BOM "#define ROOTED 2\r\n\r\n");
  OK(CeedAddJitSourceRoot(ceed, Format("%s/%s/root", folder, odd)));
  const char *text = BOM "#include \"größe.h\"\r\n\r\n#include <r.h>\r\n" ANSWER("SIZE * x + ROOTED") "\r\n// end \\";
  Expect(ceed, WriteFile(folder, Format("%s/a 'b'.h", odd), text), 30);
}

TEST(DefinesStayText) {
  OK(CeedAddJitDefine(ceed, "FLAG"));
  OK(CeedAddJitDefine(ceed, "LIST=1, 2 == 2, 3"));
  OK(CeedAddJitDefine(ceed, "TEXT=\"/* -O0 $x %s\""));
  OK(CeedAddJitDefine(ceed, "TWICE(a)=(2 * (a))"));
  const char *path =
      WriteFile(NewFolder(), "q.h", "const int list[] = {LIST};\n" ANSWER("FLAG + list[2] + sizeof TEXT + TWICE(x)"));
  Expect(ceed, path, 1 + 3 + 13 + 8);
  OK(CeedAddJitDefine(ceed, "BAD=1\n#error injected"));
  ExpectRefusal(ceed, path, CEED_ERROR_BACKEND, "on one line");
}

TEST(MacrosDoNotReachSheafsKernels) {
  OK(CeedAddJitDefine(ceed, "batch=2"));
  const char *text =
      "#define P 3\n#define C 1\n#define Scalar 1\n#define point 1\n#define Min(a) a\n" ANSWER("P * batch");
  Expect(ceed, WriteFile(NewFolder(), "q.h", text), 6);
}

TEST(EditedHeaderIsNoticed) {
  const char *folder = NewFolder();
  const char *plain = WriteFile(folder, "plain.h", "#include <value.h>\n" ANSWER("VALUE"));
  const char *computed = WriteFile(folder, "computed.h", "#define HEADER <value.h>\n#include HEADER\n" ANSWER("VALUE"));
  OK(CeedAddJitSourceRoot(ceed, Format("%s/first", folder)));
  OK(CeedAddJitSourceRoot(ceed, Format("%s/second", folder)));
  for (int value = 1; value <= 3; value++) {
    WriteFile(folder, value < 3 ? "second/value.h" : "first/value.h", Format("#define VALUE %d\n", value));
    Expect(ceed, plain, value);
    Expect(ceed, computed, value);
  }
}

TEST(SyntaxErrorNamesItsPlaceAndCanBeMended) {
  const char *folder = NewFolder();
  WriteFile(folder, "my helper.h", BOM "#define A \\\r\n  1\r\n\r\nconst int broken = ;\r\n");
  Call call = NewCall(ceed, WriteFile(folder, "q.h", "#include \"my helper.h\"\n" ANSWER("broken")));
  const char *message;
  CHECK_EQUAL(Apply(&call), CEED_ERROR_BACKEND);
  OK(CeedGetErrorMessage(ceed, &message));
  CHECK(strstr(message, "/my helper.h(4)") || strstr(message, "/my helper.h:4:"));
  WriteFile(folder, "my helper.h", "const int broken = 9;\n");
  Finish(&call, 9);
}

TEST(MissingSources) {
  const char *folder = NewFolder();
  ExpectRefusal(ceed, "", CEED_ERROR_BACKEND, "no source");
  ExpectRefusal(ceed, Format("%s/absent.h", folder), CEED_ERROR_MAJOR, "absent.h");
  ExpectRefusal(ceed, WriteFile(folder, "empty.h", ""), CEED_ERROR_BACKEND, "Answer");
  ExpectRefusal(ceed, WriteFile(folder, "q.h", "#include \"gone.h\"\n" ANSWER("x")), CEED_ERROR_BACKEND,
                "cannot read \"gone.h\"");
}
