#include "pointwise.h"

#include <string.h>

#include "printed.h"

const char *UseCache(Ceed ceed, const char *folder) {
  if (!folder) folder = NewFolder();
  OK(CeedSetCacheBaseDir(ceed, folder));
  return folder;
}

Pointwise PointwiseCreate(Ceed ceed, CeedQFunctionUser pointer, const char *path, CeedInt num_elem) {
  Pointwise p = {.length = (CeedSize)num_elem * ELEMENT_POINTS};
  CeedScalar *values = SCRATCH(CeedScalar, p.length);
  for (CeedSize i = 0; i < p.length; i++) values[i] = 1 + (CeedScalar)i / 1024;
  p.x = VectorFrom(ceed, p.length, values);
  OK(CeedVectorCreate(ceed, p.length, &p.y));
  OK(CeedVectorSetValue(p.y, -1));
  OK(CeedQFunctionCreateInterior(ceed, 1, pointer, path ? Format("%s:Answer", path) : "", &p.qfunction));
  OK(CeedQFunctionAddInput(p.qfunction, "x", 1, CEED_EVAL_NONE));
  OK(CeedQFunctionAddOutput(p.qfunction, "y", 1, CEED_EVAL_NONE));
  CeedElemRestriction restriction;
  const CeedInt strides[] = {1, ELEMENT_POINTS, ELEMENT_POINTS};
  OK(CeedElemRestrictionCreateStrided(ceed, num_elem, ELEMENT_POINTS, 1, p.length, strides, &restriction));
  OK(CeedOperatorCreate(ceed, p.qfunction, NULL, NULL, &p.op));
  OK(CeedOperatorSetField(p.op, "x", restriction, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(p.op, "y", restriction, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE));
  OK(CeedElemRestrictionDestroy(&restriction));
  return p;
}

void PointwiseSetContext(Pointwise *p, void *data, size_t size) {
  CeedQFunctionContext context;
  OK(CeedQFunctionContextCreate(CeedQFunctionReturnCeed(p->qfunction), &context));
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_USE_POINTER, size, data));
  OK(CeedQFunctionSetContext(p->qfunction, context));
  OK(CeedQFunctionContextDestroy(&context));
}

int PointwiseApply(Pointwise *p) { return CeedOperatorApply(p->op, p->x, p->y, CEED_REQUEST_IMMEDIATE); }

void PointwiseCheck(Pointwise *p, void *context) {
  CeedQFunctionUser pointer;
  const CeedScalar *x = VectorValues(p->x);
  CeedScalar *expected = SCRATCH(CeedScalar, p->length);
  OK(CeedQFunctionGetUserFunction(p->qfunction, &pointer));
  OK(PointwiseApply(p));
  OK(pointer(context, (CeedInt)p->length, &x, &expected));
  CHECK_VECTOR(p->y, expected, ROUNDING(100));
}

void PointwiseCheckReport(Pointwise *p, const char *phrase) {
  FILE *stream = OpenCapture();
  OK(SheafOperatorViewSource(p->op, stream));
  const char *report = ReadCapture(stream);
  NoteOnFailure("%s", report);
  CHECK(strstr(report, phrase));
}

void PointwiseDestroy(Pointwise *p) {
  OK(CeedOperatorDestroy(&p->op));
  OK(CeedQFunctionDestroy(&p->qfunction));
  OK(CeedVectorDestroy(&p->x));
  OK(CeedVectorDestroy(&p->y));
}
