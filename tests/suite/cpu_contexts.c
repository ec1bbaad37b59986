// On a CPU a QFunction may sum into its context, so it must meet each point once and no other.
#include <string.h>

#include "operators/fixture.h"

typedef struct {
  double sum;
  int count;
} Tally;

static int SumInputs(void *context, const CeedInt Q, const CeedScalar *const *in, CeedScalar *const *out) {
  Tally *tally = context;
  for (CeedInt q = 0; q < Q; q++) tally->sum += in[0][q] + in[0][Q + q], tally->count++;
  for (CeedInt i = 0; i < 2 * Q; i++) out[0][i] = 3 * in[0][i];
  return 0;
}

static void CheckEachIsSeenOnce(Ceed ceed, const Space *space, const Space *places, CeedInt num_points) {
  if (IsGpu(ceed)) SkipTest("a device's threads would race on the context");
  Tally tally = {0};
  CeedQFunctionContext context;
  CeedQFunction qf;
  CeedOperator op;
  OK(CeedQFunctionCreateInterior(ceed, 1, SumInputs, "", &qf));
  OK(CeedQFunctionAddInput(HoldQFunction(qf), "u", 2, Values(space).mode));
  OK(CeedQFunctionAddOutput(qf, "v", 2, Values(space).mode));
  OK(CeedQFunctionContextCreate(ceed, &context));
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_USE_POINTER, sizeof tally, &tally));
  OK(CeedQFunctionSetContext(qf, context));
  OK(CeedQFunctionContextDestroy(&context));
  OK((places ? CeedOperatorCreateAtPoints : CeedOperatorCreate)(ceed, qf, NULL, NULL, &op));
  OK(CeedOperatorSetField(HoldOperator(op), "u", space->restriction, space->basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(op, "v", space->restriction, space->basis, CEED_VECTOR_ACTIVE));
  if (places) OK(CeedOperatorAtPointsSetPoints(op, places->restriction, NoisyVector(ceed, places->length)));

  Applied(op, FilledVector(ceed, space->length, 0.5));
  CHECK_EQUAL(tally.count, num_points);
  CHECK_NEAR(tally.sum, num_points, ROUNDING(100) * num_points);

  // The results are those of the same operator with spare lanes.
  CeedVector x = NoisyVector(ceed, space->length), y = HoldVector(CreateApplied(op, x, 1));
  OK(CeedQFunctionSetContextWritable(qf, false));
  CHECK_VECTOR(y, Applied(op, x), TIGHT);
  DestroyHeld();
}

static void RequireWritesToShow(void) {
  if (strstr(TestResource(), "memcheck")) SkipTest("memcheck refuses the write to a context marked read-only");
}

TEST(PointsOfElementsAreSeenOnce) {
  RequireWritesToShow();
  const Space line = GridSpace(ceed, 1, 10, 2, 3, 2);
  CheckEachIsSeenOnce(ceed, &line, NULL, 30);
  const Space cubes = GridSpace(ceed, 3, 3, 3, 5, 2);
  CheckEachIsSeenOnce(ceed, &cubes, NULL, 27 * 125);
  const Space squares = GridSpace(ceed, 2, 13, 2, 2, 2);
  CheckEachIsSeenOnce(ceed, &squares, NULL, 169 * 4);
}

TEST(MaterialPointsAreSeenOnce) {
  RequireWritesToShow();
  CeedInt counts[41] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, total = 55;
  const Space line = GridSpace(ceed, 1, 10, 2, 3, 2), places = ScatteredValues(ceed, 10, counts, 1);
  CheckEachIsSeenOnce(ceed, &line, &places, total);
  for (int e = 10; e < 41; e++) total += counts[e] = RandomInt(0, 50);
  const Space values = ScatteredValues(ceed, 41, counts, 2), more_places = ScatteredValues(ceed, 41, counts, 1);
  CheckEachIsSeenOnce(ceed, &values, &more_places, total);
}
