// Builds and checks the operator on a line.
#include "line.h"

#include "scale.h"

CeedQFunction LineQFunction(Ceed ceed, bool has_source) {
  CeedQFunction qfunction;
  CeedQFunctionContext context;
  CeedScalar factor = LINE_FACTOR;
  OK(CeedQFunctionCreateInterior(ceed, 1, Scale, has_source ? Scale_loc : "", &qfunction));
  OK(CeedQFunctionAddInput(qfunction, "u", 1, CEED_EVAL_INTERP));
  OK(CeedQFunctionAddOutput(qfunction, "v", 1, CEED_EVAL_INTERP));
  OK(CeedQFunctionContextCreate(ceed, &context));
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_COPY_VALUES, sizeof factor, &factor));
  OK(CeedQFunctionSetContext(qfunction, context));
  OK(CeedQFunctionContextDestroy(&context));
  return qfunction;
}

CeedInt *LineOffsets(void) {
  CeedInt *offsets = SCRATCH(CeedInt, 3 * LINE_ELEMENTS);
  for (int i = 0; i < 3 * LINE_ELEMENTS; i++) offsets[i] = i / 3 * 2 + i % 3;
  return offsets;
}

CeedOperator LineOperatorWith(Ceed ceed, CeedQFunction qfunction, CeedMemType side, CeedCopyMode mode,
                              const CeedInt *offsets) {
  CeedElemRestriction restriction;
  CeedBasis basis;
  CeedOperator op;
  OK(CeedElemRestrictionCreate(ceed, LINE_ELEMENTS, 3, 1, 1, LINE_NODES, side, mode, offsets, &restriction));
  OK(CeedBasisCreateTensorH1Lagrange(ceed, 1, 1, 3, 4, CEED_GAUSS, &basis));
  OK(CeedOperatorCreate(ceed, qfunction, NULL, NULL, &op));
  OK(CeedOperatorSetField(op, "u", restriction, basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(op, "v", restriction, basis, CEED_VECTOR_ACTIVE));
  OK(CeedElemRestrictionDestroy(&restriction));
  OK(CeedBasisDestroy(&basis));
  OK(CeedQFunctionDestroy(&qfunction));
  return op;
}

CeedOperator LineOperator(Ceed ceed, CeedQFunction qfunction) {
  return LineOperatorWith(ceed, qfunction, CEED_MEM_HOST, CEED_COPY_VALUES, LineOffsets());
}

static CeedScalar *Product(Ceed ceed, CeedOperator op, const CeedScalar *x) {
  CeedVector in = VectorFrom(ceed, LINE_NODES, x), out = RandomVector(ceed, LINE_NODES);
  OK(CeedOperatorApply(op, in, out, CEED_REQUEST_IMMEDIATE));
  CeedScalar *y = VectorValues(out);
  OK(CeedVectorDestroy(&in));
  OK(CeedVectorDestroy(&out));
  return y;
}

CeedScalar *LineProduct(const CeedScalar *x) {
  Ceed reference;
  OK(CeedInit("/cpu/self/ref", &reference));
  CeedOperator op = LineOperator(reference, LineQFunction(reference, true));
  CeedScalar *y = Product(reference, op, x);
  OK(CeedOperatorDestroy(&op));
  OK(CeedDestroy(&reference));
  return y;
}

void CheckLineOperator(Ceed ceed, CeedOperator op) {
  const CeedScalar *x = RandomArray(LINE_NODES), *actual = Product(ceed, op, x), *expected = LineProduct(x);
  for (int n = 0; n < LINE_NODES; n++) CHECK_NEAR(actual[n], expected[n], ROUNDING(1000));
}
