// Which spellings the search for punning finds, and which it lets pass.
#include "jit/punning.h"

#include <string.h>

#include "files.h"
#include "harness.h"

// The second file stands for one that the first includes.
static const char *Search(const char *text) {
  const char *const texts[] = {
      text,
      "typedef Inner Outer;\nusing Inner = unsigned long;\n#define BITS long long\n#define SIZE 3\nlong after;\n"
      "typedef CeedScalar Real;\nCEED_QFUNCTION(F)(void *__restrict__ ctx, CeedInt Q);"};
  NoteOnFailure("%s", text);
  return FindPunning(texts, 2);
}

TEST(IntegerViewsOfAScalarAreFound) {
  static const char *const places[][2] = {{"const ", "union { CeedScalar s; long long i; } both;"},
                                          {"", "union U { CeedScalar s; int halves[2]; };"},
                                          {"", "union { CeedScalar s; struct { int low, high; } w; };"},
                                          {"", "union /* } */ { CeedScalar s; Outer i; };"},
                                          {"x = 1'000 + '\"' + *", "(long *)&u;"},
                                          {"return (", "(const int*) &u)[1];"},
                                          {"#define HIGH(x) *(1 + ", "(int *)&x)"},
                                          {"bits = ", "(const BITS (*)[CEED_Q_VLA])in[0];"},
                                          {"b = ", "(unsigned char const *const)(in[0] + ctx->n);"},
                                          {"i = reinterpret_cast", "<const std::size_t &>(u);"},
                                          {"i = *static_cast", "<Inner *>(address);"},
                                          {"", "memmove(&i, &u, 8);"},
                                          {"i = std::", "bit_cast<long>(u);"}};
  for (size_t p = 0; p < sizeof places / sizeof *places; p++) {
    const char *found = Search(Format("%s%s", places[p][0], places[p][1]));
    CHECK(found && !strcmp(found, places[p][1]));
  }
}

TEST(OrdinaryCodePasses) {
  static const char *const texts[] = {"",
                                      "for (size_t i = 0; i < (long)n * (unsigned)(m); i++) k = (int)x & 1;",
                                      "n = *(const CeedInt *)ctx + ((const long *)((char *)ctx + 8))[0];",
                                      "p = static_cast<const int *>(ctx); q = (const Real (*)[SIZE])in[0];",
                                      "void f(const int *a) { g(sizeof(int *), (Outer)a[0], (SIZE * b) + c); }",
                                      "void f(const int *, long *); void g(char *) {} void h(int &n, int m);",
                                      "// union { long i; }\n/* (long *)&u */ s = \"(long *)&u \\\" memmove\";",
                                      "union { CeedScalar s; double d; Real v[3]; }; union Declared *u;",
                                      "( union { /*"};
  for (size_t t = 0; t < sizeof texts / sizeof *texts; t++) CHECK(!Search(texts[t]));
}

TEST(OneIntBesideAScalarShowsItOnlyInSinglePrecision) {
  const bool is_found = Search("union Either { CeedInt first; CeedScalar second; };");
  CHECK(is_found == (sizeof(CeedScalar) == sizeof(CeedInt)));
}
