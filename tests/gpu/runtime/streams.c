// Work on the application's stream, and its capture in a CUDA graph.
#include <sheaf.h>

#include "files.h"
#include "line.h"
#include "operators/fixture.h"
#include "vendor.h"

TEST(WorkFollowsTheStream) {
  void *stream = NewStream();
  CeedOperator op = LineOperator(ceed, LineQFunction(ceed, true));
  CeedVector vector = VectorFrom(ceed, 2, (CeedScalar[]){1, 2});
  OK(CeedVectorScale(vector, 2));
  OK(SheafSetStream(ceed, stream));
  CheckLineOperator(ceed, op);
  OK(CeedVectorScale(vector, 3));
  OK(SheafSetStream(ceed, NULL));
  VENDOR("cuStreamDestroy_v2", (void *), stream);
  CHECK_VECTOR(vector, ((CeedScalar[]){6, 12}), 0);
  CheckLineOperator(ceed, op);
  OK(CeedVectorDestroy(&vector));
  OK(CeedOperatorDestroy(&op));
}

// x = 2 x; y = 2 A x
static void Step(CeedOperator op, CeedVector x, CeedVector y) {
  OK(CeedVectorScale(x, 2));
  OK(CeedOperatorApply(op, x, y, CEED_REQUEST_IMMEDIATE));
  OK(CeedOperatorApplyAdd(op, x, y, CEED_REQUEST_IMMEDIATE));
}

static void CheckCapture(Ceed ceed, CeedOperator op, CeedScalar multiple, void *stream) {
  enum { CAPTURE_GLOBAL = 0, REPLAYS = 2 };
  CeedScalar *expected = RandomArray(LINE_NODES);
  CeedVector x = VectorFrom(ceed, LINE_NODES, expected), y = RandomVector(ceed, LINE_NODES);
  Step(op, x, y);
  void *graph, *executable;
  VENDOR("cuStreamBeginCapture_v2", (void *, int), stream, CAPTURE_GLOBAL);
  Step(op, x, y);
  VENDOR("cuStreamEndCapture", (void *, void **), stream, &graph);
  VENDOR("cuGraphInstantiateWithFlags", (void **, void *, unsigned long long), &executable, graph, 0);
  for (int r = 0; r < REPLAYS; r++) VENDOR("cuGraphLaunch", (void *, void *), executable, stream);

  // The captured step itself did not run.
  for (int n = 0; n < LINE_NODES; n++) expected[n] *= 2 * multiple * (1 << (1 + REPLAYS));
  CHECK_VECTOR(y, LineProduct(expected), ROUNDING(1000));
  VENDOR("cuGraphExecDestroy", (void *), executable);
  VENDOR("cuGraphDestroy", (void *), graph);
  OK(CeedVectorDestroy(&x));
  OK(CeedVectorDestroy(&y));
}

// The operator on a line, with so many idle inputs that its parameters are too large for a launch.
static CeedOperator CrowdedOperator(Ceed ceed) {
  enum { IDLE_INPUTS = 60 };
  CeedQFunction qfunction = LineQFunction(ceed, true);
  for (int f = 0; f < IDLE_INPUTS; f++) OK(CeedQFunctionAddInput(qfunction, Format("idle%d", f), 1, CEED_EVAL_NONE));
  CeedOperator op = LineOperator(ceed, qfunction);
  const Space layout = PointValues(ceed, LINE_ELEMENTS, 4, 1);
  for (int f = 0; f < IDLE_INPUTS; f++)
    OK(CeedOperatorSetField(op, Format("idle%d", f), layout.restriction, CEED_BASIS_NONE,
                            NoisyVector(ceed, layout.length)));
  return HoldOperator(op);
}

TEST(ManyArraysAreDelivered) {
  CheckLineOperator(ceed, CrowdedOperator(ceed));
  DestroyHeld();
}

TEST(WarmApplyIsCaptured) {
  void (*unused)(void);
  if (!FindCall("cuStreamBeginCapture_v2", &unused)) SkipTest("needs a real card");
  void *stream = NewStream();
  OK(SheafSetStream(ceed, stream));
  CeedOperator first = LineOperator(ceed, LineQFunction(ceed, true)), composite;
  CeedOperator second = LineOperator(ceed, LineQFunction(ceed, true));
  CheckCapture(ceed, first, 1, stream);
  CheckCapture(ceed, CrowdedOperator(ceed), 1, stream);
  DestroyHeld();
  OK(CeedOperatorCreateComposite(ceed, &composite));
  OK(CeedOperatorCompositeAddSub(composite, first));
  OK(CeedOperatorCompositeAddSub(composite, second));
  CheckCapture(ceed, composite, 2, stream);
  OK(CeedOperatorDestroy(&composite));
  OK(CeedOperatorDestroy(&first));
  OK(CeedOperatorDestroy(&second));
  OK(SheafSetStream(ceed, NULL));
  VENDOR("cuStreamDestroy_v2", (void *), stream);
}
