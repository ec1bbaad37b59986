#include "squares.h"

#include <stddef.h>

#include "pointwise.h"
#include "printed.h"

enum { LEAST_BYTES = 1 << 18, POINTS_1D = 8 };

Squares SquaresDescribe(CeedQFunctionUser function, const char *locator, CeedInt nodes_1d, CeedInt data_size) {
  const CeedInt num_elem = (CeedInt)(LEAST_BYTES / (sizeof(CeedScalar) * data_size * SQUARE_POINTS)) + 3;
  Squares s = {function, locator, nodes_1d, data_size, num_elem, .parameters = {.factor = 1.5}};
  s.parameters.table[0].count = 2, s.parameters.table[1].value = 3, s.parameters.table[2].value = 5;
  s.length = (CeedSize)num_elem * nodes_1d * nodes_1d * 2,
  s.data_length = (CeedSize)num_elem * data_size * SQUARE_POINTS;
  s.values = SCRATCH(CeedScalar, s.data_length), s.input = RandomArray(s.length);
  CeedScalar places[POINTS_1D], weights[POINTS_1D];
  OK(CeedGaussQuadrature(POINTS_1D, places, weights));
  for (CeedSize i = 0; i < s.data_length; i++)
    s.values[i] = weights[i % POINTS_1D] * weights[i / POINTS_1D % POINTS_1D];
  for (CeedSize i = 0; i < s.length; i++) s.input[i] = (CeedScalar)(1.5 + s.input[i] / 4);
  return s;
}

void SquaresCreate(Ceed ceed, Squares *s) {
  static char cache[256];  // one for all the tests, which compile much the same
  if (!*cache) snprintf(cache, sizeof cache, "%s", NewFolder());
  if (!IsGpu(ceed)) UseCache(ceed, cache);
  const CeedInt nodes = s->nodes_1d * s->nodes_1d, strides[] = {1, SQUARE_POINTS, s->data_size * SQUARE_POINTS};
  CeedInt *offsets = SCRATCH(CeedInt, s->length / 2);
  for (CeedInt i = 0; i < s->length / 2; i++) offsets[i] = 2 * i;
  CeedElemRestriction by_node;
  CeedBasis basis;
  s->ceed = ceed;
  OK(CeedElemRestrictionCreate(ceed, s->num_elem, nodes, 2, 1, s->length, CEED_MEM_HOST, CEED_COPY_VALUES, offsets,
                               &by_node));
  OK(CeedElemRestrictionCreateStrided(ceed, s->num_elem, SQUARE_POINTS, s->data_size, s->data_length, strides,
                                      &s->by_point));
  OK(CeedBasisCreateTensorH1Lagrange(ceed, 2, 2, s->nodes_1d, POINTS_1D, CEED_GAUSS, &basis));
  s->data = VectorFrom(ceed, s->data_length, s->values), s->x = VectorFrom(ceed, s->length, s->input);
  OK(CeedVectorCreate(ceed, s->length, &s->y));
  OK(CeedQFunctionContextCreate(ceed, &s->context));
  OK(CeedQFunctionContextSetData(s->context, CEED_MEM_HOST, CEED_COPY_VALUES, sizeof s->parameters, &s->parameters));
  OK(CeedQFunctionContextRegisterCeedScalar(s->context, "factor", offsetof(LawContext, factor), 1, ""));
  OK(CeedQFunctionCreateInterior(ceed, 1, s->function, s->locator, &s->qfunction));
  OK(CeedQFunctionAddInput(s->qfunction, "data", s->data_size, CEED_EVAL_NONE));
  OK(CeedQFunctionAddInput(s->qfunction, "u", 2, CEED_EVAL_INTERP));
  OK(CeedQFunctionAddOutput(s->qfunction, "v", 2, CEED_EVAL_INTERP));
  OK(CeedQFunctionSetContext(s->qfunction, s->context));
  OK(CeedOperatorCreate(ceed, s->qfunction, NULL, NULL, &s->op));
  OK(CeedOperatorSetField(s->op, "data", s->by_point, CEED_BASIS_NONE, s->data));
  OK(CeedOperatorSetField(s->op, "u", by_node, basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(s->op, "v", by_node, basis, CEED_VECTOR_ACTIVE));
  OK(CeedElemRestrictionDestroy(&by_node) || CeedBasisDestroy(&basis));
}

static const CeedScalar *Run(const Squares *s, bool is_diagonal) {
  OK(is_diagonal ? CeedOperatorLinearAssembleDiagonal(s->op, s->y, CEED_REQUEST_IMMEDIATE)
                 : CeedOperatorApply(s->op, s->x, s->y, CEED_REQUEST_IMMEDIATE));
  return VectorValues(s->y);
}

void SquaresCheck(const Squares *s, bool is_diagonal) {
  const size_t mark = MarkScratch();
  Squares plain = *s;
  Ceed ceed;
  OK(CeedInit("/cpu/self", &ceed));
  SquaresCreate(ceed, &plain);
  const CeedScalar *expected = Run(&plain, is_diagonal), *actual = Run(s, is_diagonal);
  SquaresDestroy(&plain);
  OK(CeedDestroy(&ceed));
  const CeedSize size = s->length / s->num_elem;
  for (CeedSize i = 0; i < s->length; i++) {
    double scale = 0;
    for (CeedSize j = i - i % size + i % 2; j < i - i % size + size; j += 2) scale = fmax(scale, fabs(expected[j]));
    if (isfinite(expected[i]))
      CHECK_NEAR(actual[i], expected[i], (sizeof(CeedScalar) == sizeof(float) ? 1e-5 : 3e-12) * scale);
    else
      CHECK(!isfinite(actual[i]));
  }
  ReleaseScratch(mark);
}

const char *SquaresReport(const Squares *s) {
  FILE *stream = OpenCapture();
  OK(SheafOperatorViewSource(s->op, stream));
  return ReadCapture(stream);
}

void SquaresExpectReport(const Squares *s, const char *phrase) {
  const char *report = SquaresReport(s);
  if (!strstr(report, phrase)) FailTest(__FILE__, __LINE__, "no \"%s\" in %.600s", phrase, report);
}

void SquaresExpect(const Squares *s, const char *phrase) {
  SquaresCheck(s, false);
  SquaresExpectReport(s, phrase);
}

void SquaresDestroy(Squares *s) {
  OK(CeedOperatorDestroy(&s->op) || CeedQFunctionDestroy(&s->qfunction) || CeedQFunctionContextDestroy(&s->context));
  OK(CeedVectorDestroy(&s->data) || CeedVectorDestroy(&s->x) || CeedVectorDestroy(&s->y));
  OK(CeedElemRestrictionDestroy(&s->by_point));
}
