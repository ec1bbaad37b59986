// Applying plain operators: exact results, what is overwritten, and changes between applies.
#include <math.h>

#include "operators/fixture.h"

// With u = x^2 on the unit cube, the integral of u^2 is 1/5 and that of |grad u|^2 is 4/3.
TEST(MassAndStiffnessIntegrateExactly) {
  static const char *const names[3][3] = {{"Mass1DBuild", "Poisson1DBuild", "Poisson1DApply"},
                                          {"Mass2DBuild", "Poisson2DBuild", "Poisson2DApply"},
                                          {"Mass3DBuild", "Poisson3DBuild", "Poisson3DApply"}};
  for (CeedInt dim = 1; dim <= 3; dim++) {
    const Space space = GridSpace(ceed, dim, 3, 3, 4, 1);
    CeedScalar *u = VectorValues(GridCoordinates(ceed, dim, 3, 3));
    for (CeedSize i = 0; i < space.length; i++) u[i] *= u[i];
    CeedVector in = HoldVector(VectorFrom(ceed, space.length, u));
    CeedOperator mass = GridOperator(ceed, names[dim - 1][0], "MassApply", &space);
    CeedOperator stiffness = GridOperator(ceed, names[dim - 1][1], names[dim - 1][2], &space);
    CHECK_NEAR(Dot(space.length, u, Applied(mass, in)), 1.0 / 5, TIGHT);
    CHECK_NEAR(Dot(space.length, u, Applied(stiffness, in)), 4.0 / 3, TIGHT);
  }
  DestroyHeld();
}

// Each has one value at a point, so that swapping the ends of the operator transposes it.
TEST(SwappedFieldsGiveTheAdjoint) {
  const Space divergent = ChainSpace(ceed, CEED_FE_SPACE_HDIV, CEED_RESTRICTION_ORIENTED, 4, 5, 16, 1);
  const Space curling = ChainSpace(ceed, CEED_FE_SPACE_HCURL, CEED_RESTRICTION_CURL_ORIENTED, 4, 6, 16, 1);
  const Space square = Square(ceed), coefficient = PointValues(ceed, 4, 16, 1);
  const Use uses[] = {{&divergent, CEED_EVAL_DIV, NULL}, {&curling, CEED_EVAL_CURL, NULL}, Values(&square)};
  for (int i = 0; i < 2; i++) {
    const Space *from = uses[i].space, *to = uses[i + 1].space;
    CeedOperator forward = CoupledOperator(ceed, &(Coupling){.inputs = {uses[i]}, .outputs = {uses[i + 1]}});
    CeedOperator back = CoupledOperator(ceed, &(Coupling){.inputs = {uses[i + 1]}, .outputs = {uses[i]}});
    OK(CeedOperatorSetField(back, "coefficient", coefficient.restriction, CEED_BASIS_NONE,
                            FieldVector(forward, "coefficient")));
    CeedVector x = NoisyVector(ceed, from->length), y = NoisyVector(ceed, to->length);
    const double product = Dot(to->length, Applied(forward, x), VectorValues(y));
    CHECK(fabs(product) > 1e-3);
    CHECK_NEAR(Dot(from->length, VectorValues(x), Applied(back, y)), product, TIGHT);
  }
  DestroyHeld();
}

TEST(EachCallOverwritesWhatItSays) {
  const Space space = Square(ceed);
  const CeedSize length = space.length + 3;
  CeedVector in = NoisyVector(ceed, length), out = FilledVector(ceed, length, 7), passive = EmptyVector(ceed, length);
  CeedOperator op = CoupledOperator(
      ceed, &(Coupling){.inputs = {Values(&space)}, .outputs = {Values(&space), Passive(&space, passive)}});
  CeedRequest request = (CeedRequest)&request;
  OK(CeedOperatorApply(op, in, out, &request));
  const CeedScalar *first = VectorValues(out), *second = VectorValues(passive);
  CHECK(first[0] != 0 && first[length - 1] == 0 && second[length - 1] == 0);
  CHECK_VECTOR(passive, Combined(length, CouplingWeight(0, 1) / CouplingWeight(0, 0), first, 0, first), TIGHT);
  OK(CeedOperatorApplyAdd(op, in, out, CEED_REQUEST_ORDERED));
  CHECK_VECTOR(out, Combined(length, 1, first, 1, first), TIGHT);
  CHECK_VECTOR(passive, Combined(length, 1, second, 1, second), TIGHT);
  OK(CeedOperatorApplyAddActive(op, in, out, NOW));
  CHECK_VECTOR(out, Combined(length, 2, first, 1, first), TIGHT);
  CHECK_VECTOR(passive, second, TIGHT);
  CHECK(!request);

  // The active output may be the passive one too, and then receives both.
  OK(CeedOperatorApply(op, in, passive, NOW));
  CHECK_VECTOR(passive, Combined(length, 1, first, 1, second), TIGHT);
  OK(CeedOperatorApplyAddActive(op, in, passive, NOW));
  CHECK_VECTOR(passive, Combined(length, 1, first, 1, second), TIGHT);
  OK(CeedOperatorApply(op, in, out, NOW));
  CHECK_VECTOR(out, first, TIGHT);
  CHECK_VECTOR(passive, second, TIGHT);
  DestroyHeld();
}

TEST(NoFieldNeedBeActive) {
  const Space space = Square(ceed);
  CeedVector in = NoisyVector(ceed, space.length), result = EmptyVector(ceed, space.length),
             out = FilledVector(ceed, 3, 1);
  CeedOperator op = ValueOperator(ceed, &space, &space);
  const CeedScalar *expected = Applied(op, in);
  OK(CeedOperatorSetField(op, "u0", space.restriction, space.basis, in));
  OK(CeedOperatorSetField(op, "v0", space.restriction, space.basis, result));
  OK(CeedOperatorApply(op, CEED_VECTOR_NONE, CEED_VECTOR_NONE, NOW));
  CHECK_VECTOR(result, expected, TIGHT);
  OK(CeedOperatorApply(op, NULL, out, NOW));
  CHECK_VECTOR(out, SCRATCH(CeedScalar, 3), 0);
  DestroyHeld();
}

TEST(ChangesBetweenAppliesTakeEffect) {
  const Space space = Square(ceed), values = PointValues(ceed, 4, 16, 1);
  CeedOperator op = ValueOperator(ceed, &space, &space);
  CeedVector in = NoisyVector(ceed, space.length), out = EmptyVector(ceed, space.length);
  const CeedScalar *first = Applied(op, in);
  CeedVector coefficient = FieldVector(op, "coefficient"), other = EmptyVector(ceed, values.length);
  CeedScalar *lent = VectorValues(coefficient);
  OK(CeedVectorScale(coefficient, 2));
  OK(CeedOperatorApply(op, in, out, NOW));
  CHECK_VECTOR(out, Combined(space.length, 2, first, 0, first), TIGHT);

  OK(CeedVectorSetArray(other, CEED_MEM_HOST, CEED_USE_POINTER, lent));
  OK(CeedOperatorSetField(op, "coefficient", values.restriction, CEED_BASIS_NONE, other));
  OK(CeedOperatorApply(op, in, out, NOW));
  CHECK_VECTOR(out, first, TIGHT);
  if (!IsGpu(ceed)) {
    for (CeedSize i = 0; i < values.length; i++) lent[i] *= 3;
    OK(CeedOperatorApply(op, in, out, NOW));
    CHECK_VECTOR(out, Combined(space.length, 3, first, 0, first), TIGHT);
  }
  DestroyHeld();
}

TEST(FieldsMayStartAndStopSharingAVector) {
  const Space space = Square(ceed);
  CeedVector x = NoisyVector(ceed, space.length), copy = HoldVector(VectorFrom(ceed, space.length, VectorValues(x)));
  CeedVector out = EmptyVector(ceed, space.length);
  CeedOperator op = CoupledOperator(
      ceed, &(Coupling){.inputs = {Passive(&space, x), Passive(&space, x)}, .outputs = {Values(&space)}});
  const CeedScalar *shared = Applied(op, CEED_VECTOR_NONE);
  OK(CeedVectorScale(copy, 5));
  OK(CeedOperatorSetField(op, "u1", space.restriction, space.basis, copy));
  OK(CeedOperatorApply(op, CEED_VECTOR_NONE, out, NOW));
  const double a = CouplingWeight(0, 0), b = CouplingWeight(1, 0);
  CHECK_VECTOR(out, Combined(space.length, (a + 5 * b) / (a + b), shared, 0, shared), TIGHT);
  OK(CeedOperatorSetField(op, "u0", space.restriction, space.basis, copy));
  OK(CeedOperatorApply(op, CEED_VECTOR_NONE, out, NOW));
  CHECK_VECTOR(out, Combined(space.length, 5, shared, 0, shared), TIGHT);
  DestroyHeld();
}

TEST(StridedStateIsUpdatedInPlace) {
  const Space values = PointValues(ceed, 11, 5, 1);
  CeedVector state = NoisyVector(ceed, values.length);
  CeedOperator op =
      CoupledOperator(ceed, &(Coupling){.inputs = {Passive(&values, state)}, .outputs = {Passive(&values, state)}});
  CeedScalar *expected = VectorValues(state);
  const CeedScalar *coefficient = VectorValues(FieldVector(op, "coefficient"));
  for (CeedSize i = 0; i < values.length; i++) expected[i] *= 1 + CouplingWeight(0, 0) * coefficient[i];
  OK(CeedOperatorApplyAdd(op, CEED_VECTOR_NONE, CEED_VECTOR_NONE, NOW));
  CHECK_VECTOR(state, expected, TIGHT);
  REFUSED(CeedOperatorApply(op, CEED_VECTOR_NONE, CEED_VECTOR_NONE, NOW), CEED_ERROR_BACKEND, "same vector");
  CHECK_VECTOR(state, expected, TIGHT);
  DestroyHeld();
}

TEST(PeriodicElementSumsItsOwnEnds) {
  Space open = GridSpace(ceed, 1, 1, 3, 4, 1), ring = open;
  OK(CeedElemRestrictionCreate(ceed, 1, 3, 1, 1, 2, CEED_MEM_HOST, CEED_COPY_VALUES, (CeedInt[]){0, 1, 0},
                               &ring.restriction));
  HoldRestriction(ring.restriction);
  CeedOperator mass = GridOperator(ceed, "Mass1DBuild", "MassApply", &ring);
  CeedVector out = FilledVector(ceed, 2, 9);
  OK(CeedOperatorApply(mass, FilledVector(ceed, 2, 1), out, NOW));
  CHECK_VECTOR(out, ((CeedScalar[]){1.0 / 3, 2.0 / 3}), TIGHT);
  DestroyHeld();
}

TEST(RefusedAppliesWriteNothing) {
  const Space space = Square(ceed);
  CeedOperator op = ValueOperator(ceed, &space, &space);
  CeedVector in = NoisyVector(ceed, space.length), out = NoisyVector(ceed, space.length), brief = NoisyVector(ceed, 24);
  const CeedScalar *before = VectorValues(out), *expected = Applied(op, in), *reading;
  REFUSED(CeedOperatorApply(op, brief, out, NOW), CEED_ERROR_BACKEND, "length 25, and was given one of length 24");
  REFUSED(CeedOperatorApply(op, in, brief, NOW), CEED_ERROR_BACKEND, "Output 'v0'");
  REFUSED(CeedOperatorApply(op, CEED_VECTOR_NONE, out, NOW), CEED_ERROR_BACKEND, "Input 'u0'");
  REFUSED(CeedOperatorApply(op, in, NULL, NOW), CEED_ERROR_BACKEND, "was given none");
  REFUSED(CeedOperatorApply(op, EmptyVector(ceed, 25), out, NOW), CEED_ERROR_BACKEND, "no valid data");
  REFUSED(CeedOperatorApplyAdd(op, in, EmptyVector(ceed, 25), NOW), CEED_ERROR_BACKEND, "no valid data");
  REFUSED(CeedOperatorApply(op, out, out, NOW), CEED_ERROR_BACKEND, "same vector");
  REFUSED(CeedOperatorApplyAdd(op, in, FieldVector(op, "coefficient"), NOW), CEED_ERROR_BACKEND, "same vector");
  CeedScalar *writing;
  OK(CeedVectorGetArray(in, CEED_MEM_HOST, &writing));
  REFUSED(CeedOperatorApply(op, in, out, NOW), CEED_ERROR_BACKEND, "access lock is already in use");
  OK(CeedVectorRestoreArray(in, &writing));
  OK(CeedVectorGetArrayRead(in, CEED_MEM_HOST, &reading));
  REFUSED(CeedOperatorApply(op, out, in, NOW), CEED_ERROR_BACKEND, "Cannot grant CeedVector array access");
  CHECK_VECTOR(out, before, 0);
  OK(CeedOperatorApply(op, in, out, NOW));
  OK(CeedVectorRestoreArrayRead(in, &reading));
  CHECK_VECTOR(out, expected, TIGHT);
  DestroyHeld();
}

static int handled_code, num_handled;

static int CountErrors(Ceed ceed, const char *file, int line, const char *function, int code, const char *format,
                       va_list *args) {
  handled_code = code;
  num_handled++;
  return 0;
}

TEST(HandlerSeesTheExactCodeOnce) {
  const Space space = Square(ceed);
  CeedOperator op = SumOf(ceed, (CeedOperator[]){ValueOperator(ceed, &space, &space), NULL});
  CeedVector brief = NoisyVector(ceed, 24), out = NoisyVector(ceed, 25);
  OK(CeedSetErrorHandler(ceed, CountErrors));
  num_handled = 0;
  CHECK(CeedOperatorApply(op, brief, out, NOW) == CEED_ERROR_BACKEND);
  CHECK(handled_code == CEED_ERROR_DIMENSION && num_handled == 1);
  CHECK(CeedOperatorApply(op, out, out, NOW) == CEED_ERROR_BACKEND);
  CHECK(handled_code == CEED_ERROR_ACCESS && num_handled == 2);
  DestroyHeld();
}

TEST(FailingQFunctionFailsTheApply) {
  if (IsGpu(ceed)) SkipTest("a GPU ignores the result of a QFunction");
  const Space space = Square(ceed);
  CeedVector in = NoisyVector(ceed, space.length), out = EmptyVector(ceed, space.length);
  Coupling coupling = {.inputs = {Values(&space)}, .outputs = {Values(&space)}, .failure = 1};
  REFUSED(CeedOperatorApply(CoupledOperator(ceed, &coupling), in, out, NOW), CEED_ERROR_BACKEND, "Couple");
  coupling.failure = CEED_ERROR_UNSUPPORTED;
  REFUSED(CeedOperatorApply(CoupledOperator(ceed, &coupling), in, out, NOW), CEED_ERROR_UNSUPPORTED, "Couple");
  DestroyHeld();
}

// In one element over [0, 1]^2, u = x y^2 has the gradient (y^2, 2 x y) / 2 in reference coordinates.
TEST(GradientAtPointsIsExact) {
  const CeedInt count = 7;
  const Space space = GridSpace(ceed, 2, 1, 3, 5, 1), pairs = ScatteredValues(ceed, 1, &count, 2);
  CeedQFunction qf;
  CeedOperator op;
  OK(CeedQFunctionCreateIdentity(ceed, 2, CEED_EVAL_GRAD, CEED_EVAL_NONE, &qf));
  OK(CeedOperatorCreateAtPoints(ceed, HoldQFunction(qf), NULL, NULL, &op));
  OK(CeedOperatorSetField(HoldOperator(op), "input", space.restriction, space.basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(op, "output", pairs.restriction, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE));
  CeedScalar *u = VectorValues(GridCoordinates(ceed, 2, 1, 3));
  for (int i = 0; i < 9; i++) u[i] *= u[9 + i] * u[9 + i];
  CeedVector in = HoldVector(VectorFrom(ceed, 9, u)), out = EmptyVector(ceed, pairs.length);
  REFUSED(CeedOperatorApply(op, in, out, NOW), CEED_ERROR_INCOMPLETE, "no points");
  for (int round = 0; round < 2; round++) {
    CeedVector places = NoisyVector(ceed, pairs.length);
    OK(CeedOperatorAtPointsSetPoints(op, pairs.restriction, places));
    OK(CeedOperatorApply(op, in, out, NOW));
    CeedScalar *expected = VectorValues(places);
    for (CeedScalar *pair = expected; pair < expected + pairs.length; pair += 2) {
      const CeedScalar x = (pair[0] + 1) / 2, y = (pair[1] + 1) / 2;
      pair[0] = y * y / 2;
      pair[1] = x * y;
    }
    CHECK_VECTOR(out, expected, TIGHT);
    REFUSED(CeedOperatorApply(op, in, places, NOW), CEED_ERROR_BACKEND, "coordinates");
  }
  DestroyHeld();
}

TEST(ManyPointsInOneCellWithNoBasis) {
  const CeedInt count = 2000;
  const Space values = ScatteredValues(ceed, 1, &count, 1);
  CeedOperator op =
      CoupledOperator(ceed, &(Coupling){.inputs = {Values(&values)}, .outputs = {Values(&values)}, .counts = &count});
  CeedVector in = NoisyVector(ceed, count), out = EmptyVector(ceed, count);
  CeedScalar *expected = VectorValues(FieldVector(op, "coefficient")), *x = VectorValues(in);
  for (CeedInt p = 0; p < count; p++) expected[p] *= CouplingWeight(0, 0) * x[p];
  OK(CeedOperatorApply(op, in, out, NOW));
  CHECK_VECTOR(out, expected, TIGHT);
  DestroyHeld();
}
