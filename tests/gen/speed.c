// That the code for which /cpu/self/gen exists is really made, and gives what /cpu/self/ref does.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "pointwise.h"
#include "printed.h"

static int LookUp(void *ctx, CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  for (CeedInt q = 0; q < Q; q++) {
    const CeedScalar x = in[0][q], *row = (const CeedScalar *)ctx + 3 * (CeedSize)x;
    out[0][q] = x * log(x + 2) + (row[0] + row[2]);
  }
  return 0;
}

// GCC tells which loops it has vectorised: one for the usual count, and one for any. Few other libraries than GNU's
// have a vector logarithm.
TEST(LookUpByMaterialAndLogarithmAreVectorised) {
#if !defined(__x86_64__) || !defined(__GLIBC__)
  SkipTest("no vector math");
#endif
  const char *folder = UseCache(ceed, NULL), *notes = Format("%s/notes", folder);
  const char *source =
      "#define for CeedPragmaSIMD for\ntypedef struct { CeedScalar rows[3][3]; } Table;\n"
      "CEED_QFUNCTION_HELPER CeedScalar Ends(const CeedScalar *s) { return s[0] + s[2]; }\n" ANSWER(
          "x * log(x + 2) + Ends(((const Table *)ctx)->rows[(int)x])");
  if (system("command -v g++ > /dev/null") || !__builtin_cpu_supports("avx2")) SkipTest("no GCC, or no AVX2");
  OK(CeedSetCpuJitCxx(ceed, "g++"));
  OK(CeedSetCpuJitOpt(ceed, Format("-fdump-tree-vect-optimized=%s", notes)));
  CeedScalar table[3][3] = {{0}, {1, 2, 3}, {4, 5, 6}};
  Pointwise p = PointwiseCreate(ceed, LookUp, WriteFile(folder, "q.h", source), 300);
  PointwiseSetContext(&p, table, sizeof table);
  PointwiseCheck(&p, table);
  PointwiseCheckReport(&p, "compiled QFunction");
  FILE *stream = fopen(notes, "r");
  CHECK(stream && !fseek(stream, 0, SEEK_END));
  const char *first = strstr(ReadCapture(stream), "loop vectorized");
  CHECK(first && strstr(first, ";; Function") && strstr(strstr(first, ";; Function"), "loop vectorized"));
  PointwiseDestroy(&p);
}

// Diffusion on unconnected cubes, applied to a vector that is the same on every resource.
static const CeedScalar *Diffuse(Ceed ceed, CeedInt nodes_1d, CeedInt points_1d, const char **report) {
  enum { NUM_ELEM = 11 };
  const CeedInt nodes = nodes_1d * nodes_1d * nodes_1d, points = points_1d * points_1d * points_1d;
  CeedBasis basis;
  CeedElemRestriction by_node, by_point;
  CeedQFunction qfunction;
  CeedOperator op;
  SeedRandom(1);
  CeedVector x = RandomVector(ceed, NUM_ELEM * nodes), y = RandomVector(ceed, NUM_ELEM * nodes);
  CeedVector data = RandomVector(ceed, NUM_ELEM * points * 6);
  OK(CeedBasisCreateTensorH1Lagrange(ceed, 3, 1, nodes_1d, points_1d, CEED_GAUSS, &basis));
  OK(CeedElemRestrictionCreateStrided(ceed, NUM_ELEM, nodes, 1, NUM_ELEM * nodes, CEED_STRIDES_BACKEND, &by_node));
  OK(CeedElemRestrictionCreateStrided(ceed, NUM_ELEM, points, 6, NUM_ELEM * points * 6, CEED_STRIDES_BACKEND,
                                      &by_point));
  OK(CeedQFunctionCreateInteriorByName(ceed, "Poisson3DApply", &qfunction));
  OK(CeedOperatorCreate(ceed, qfunction, NULL, NULL, &op));
  OK(CeedOperatorSetField(op, "du", by_node, basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(op, "qdata", by_point, CEED_BASIS_NONE, data));
  OK(CeedOperatorSetField(op, "dv", by_node, basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorApply(op, x, y, CEED_REQUEST_IMMEDIATE));
  FILE *stream = OpenCapture();
  OK(SheafOperatorViewSource(op, stream));
  *report = ReadCapture(stream);
  const CeedScalar *result = VectorValues(y);
  OK(CeedOperatorDestroy(&op) || CeedQFunctionDestroy(&qfunction) || CeedBasisDestroy(&basis));
  OK(CeedElemRestrictionDestroy(&by_node) || CeedElemRestrictionDestroy(&by_point));
  OK(CeedVectorDestroy(&x) || CeedVectorDestroy(&y) || CeedVectorDestroy(&data));
  return result;
}

// With the kernels made for one size, and with the general sweeps.
TEST(KernelsAreSpecialised) {
  static const CeedInt shapes[][2] = {{3, 4}, {4, 3}};
  Ceed reference;
  OK(CeedInit("/cpu/self/ref", &reference));
  UseCache(ceed, NULL);
  for (int s = 0; s < 2; s++) {
    const char *report;
    const CeedScalar *expected = Diffuse(reference, shapes[s][0], shapes[s][1], &report);
    const CeedScalar *actual = Diffuse(ceed, shapes[s][0], shapes[s][1], &report);
    NoteOnFailure("%s", report);
    CHECK(strstr(report, "compiled kernels, compiled QFunction"));
    for (CeedInt i = 0; i < 11 * shapes[s][0] * shapes[s][0] * shapes[s][0]; i++)
      CHECK_NEAR(actual[i], expected[i], ROUNDING(1e4));
  }
  OK(CeedDestroy(&reference));
}
