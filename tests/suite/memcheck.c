// What the memcheck resource finds in QFunctions, alone and in operators.
#include <string.h>

#include "operators/fixture.h"

typedef enum { SOUND, SKIPS_A_POINT, WRITES_PAST_OUTPUT, READS_DOUBLE, READS_FLOAT, WRITES_PAST_CONTEXT } Fault;
static Fault fault;
static int distance;  // past the end

// The context is one double.
static int Faulty(void *ctx, CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  double factor = *(double *)ctx;
  if (fault == READS_DOUBLE) factor = ((double *)ctx)[1 + distance];
  if (fault == READS_FLOAT) factor = ((float *)ctx)[2 + distance];
  if (fault == WRITES_PAST_CONTEXT) ((double *)ctx)[1 + distance] = 0;
  for (CeedInt q = fault == SKIPS_A_POINT; q < Q; q++) out[0][q] = 1 - factor * in[0][q];
  if (fault == WRITES_PAST_OUTPUT) out[0][(1 + distance) * Q] = 1;
  return 0;
}

TEST(FaultsAreNamedAndLeaveTheObjectsUsable) {
  if (!strstr(TestResource(), "memcheck")) SkipTest("needs memcheck");
  const char *messages[] = {[SKIPS_A_POINT] = "did not write value 0",
                            [WRITES_PAST_OUTPUT] = "wrote past output field 0",
                            [READS_DOUBLE] = "read past its context",
                            [READS_FLOAT] = "read past its context",
                            [WRITES_PAST_CONTEXT] = "wrote past its context of 8 bytes"};
  const Space space = PointValues(ceed, 2, 3, 1);
  CeedQFunction qfunction;
  CeedQFunctionContext context;
  CeedOperator op;
  double data[] = {2, 5, 5};
  OK(CeedQFunctionCreateInterior(ceed, 1, Faulty, "", &qfunction));
  OK(CeedQFunctionAddInput(HoldQFunction(qfunction), "u", 1, CEED_EVAL_NONE));
  OK(CeedQFunctionAddOutput(qfunction, "v", 1, CEED_EVAL_NONE));
  OK(CeedQFunctionContextCreate(ceed, &context));
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_USE_POINTER, sizeof *data, data));
  OK(CeedQFunctionSetContext(qfunction, context));
  OK(CeedOperatorCreate(ceed, qfunction, NULL, NULL, &op));
  OK(CeedOperatorSetField(HoldOperator(op), "u", space.restriction, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(op, "v", space.restriction, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE));
  CeedVector u = FilledVector(ceed, 6, 3), v = EmptyVector(ceed, 6);
  for (Fault kind = SKIPS_A_POINT; kind <= WRITES_PAST_CONTEXT; kind++)
    for (distance = 0; distance <= 9; distance += 9) {
      fault = kind;
      REFUSED(CeedOperatorApply(op, u, v, NOW), CEED_ERROR_BACKEND, messages[kind]);
      REFUSED(CeedOperatorLinearAssembleDiagonal(op, v, NOW), CEED_ERROR_BACKEND, messages[kind]);
      REFUSED(CeedQFunctionApply(qfunction, 6, &u, &v), CEED_ERROR_BACKEND, messages[kind]);
      fault = SOUND;
      CHECK_EQUAL(Applied(op, u)[5], -5);
    }
  CHECK(data[0] == 2 && data[1] == 5);
  OK(CeedQFunctionContextDestroy(&context));
  DestroyHeld();
}
