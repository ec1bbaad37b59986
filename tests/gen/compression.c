// Which operators are compressed, that nothing is lost by it, and that no change goes unseen.
#define _GNU_SOURCE  // feenableexcept
#include <fenv.h>

#include "files.h"
#include "punned.h"
#include "squares.h"

#define CONSTANT "keep one D each"
#define DECLINED "not compressed: "
enum { REPAYING_APPLIES = 30 };

static Squares DescribeLaw(Law law) {
  Squares s = SquaresDescribe(Laws, Laws_loc, 2, 2);
  s.parameters.law = law;
  for (CeedInt elem = 0; elem < s.num_elem; elem++)
    for (CeedInt q = 0; q < SQUARE_POINTS; q++) ValuesAt(&s, elem, 0)[q] = (CeedScalar)(elem % 2);
  return s;
}

// Too large for stored matrices, with D the weight times a matrix of the element's own.
static Squares DescribeCoupled(void) {
  Squares s = SquaresDescribe(Coupled, Coupled_loc, 5, 4);
  for (CeedInt elem = 0; elem < s.num_elem; elem++)
    for (CeedInt value = 0; value < 4; value++) {
      const CeedScalar factor = (value % 3 ? 1 : 4) + RandomScalar() / 2;
      for (CeedInt q = 0; q < SQUARE_POINTS; q++) ValuesAt(&s, elem, value)[q] *= factor;
    }
  return s;
}

static void ScaleValues(CeedScalar *values, CeedSize count, CeedScalar factor) {
  for (CeedSize i = 0; i < count; i++) values[i] *= factor;
}

static void Expect(Ceed ceed, Squares s, const char *phrase) {
  SquaresCreate(ceed, &s);
  SquaresExpect(&s, phrase);
  SquaresDestroy(&s);
}

TEST(OrdinaryCodeIsFollowed) {
  Expect(ceed, DescribeLaw(LAW_ORDINARY), "keep their matrix");
  Expect(ceed, DescribeLaw(LAW_BY_MATERIAL), CONSTANT);
}

TEST(WhatIsNotProvenIsLeftAlone) {
  static const char *const product = "multiplies", *const other_type = "takes an active value as another type";
  static const char *const scaling = "does not scale", *const affine = "has a term with no active value";
  const char *const reasons[NUM_LAWS] = {[LAW_PLASTIC] = product,
                                         [LAW_UPWIND] = "compares",
                                         [LAW_CLIP] = product,
                                         [LAW_PHASE_CHANGE] = affine,
                                         [LAW_TINY_CUBE] = product,
                                         [LAW_QUOTIENT] = product,
                                         [LAW_AFFINE] = affine,
                                         [LAW_CONSTANT_OUTPUT] = affine,
                                         [LAW_CAST] = other_type,
                                         [LAW_INDEX] = other_type,
                                         [LAW_UNION] = other_type,
                                         [LAW_POINTER] = other_type,
                                         [LAW_SIGN_BIT] = scaling,
                                         [LAW_EXPONENT_BITS] = scaling,
                                         [LAW_WORD] = other_type,
                                         [LAW_COPIED_BITS] = other_type,
                                         [LAW_NEWTON] = product,
                                         [LAW_ASSERTS] = "compares",
                                         [LAW_WRITES_CONTEXT] = "writes its context"};
  for (Law law = LAW_PLASTIC; law < NUM_LAWS; law++) {
    NoteOnFailure("law %d", law);
    Expect(ceed, DescribeLaw(law), Format(DECLINED "the QFunction %s", reasons[law]));
  }
}

TEST(WindowThatOnlyTheBitsShowIsLeftAlone) {
  Squares s = SquaresDescribe(Punned, Punned_loc, 2, 1);
  for (CeedSize i = 0; i < s.length; i++) s.input[i] = 273.5;
  Expect(ceed, s, DECLINED "the QFunction's source could read a scalar as an integer, at `union {`");
}

// A quotient is sound for the inputs that the application has, but not for zeros.
TEST(StudySetsOffNoTrap) {
  Squares s = DescribeLaw(LAW_QUOTIENT);
  SquaresCreate(ceed, &s);
  feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW);
  const int status = CeedOperatorApply(s.op, s.x, s.y, CEED_REQUEST_IMMEDIATE);
  fedisableexcept(FE_ALL_EXCEPT);
  OK(status);
  SquaresExpect(&s, DECLINED);
  SquaresDestroy(&s);
}

TEST(PassiveOutputIsStillWritten) {
  Squares s = DescribeLaw(LAW_BY_MATERIAL);
  SquaresCreate(ceed, &s);
  CeedOperatorField field;
  CeedElemRestriction by_node;
  CeedBasis basis;
  CeedVector passive = RandomVector(ceed, s.length);
  OK(CeedOperatorGetFieldByName(s.op, "u", &field));
  OK(CeedOperatorFieldGetData(field, NULL, &by_node, &basis, NULL));
  SquaresCheck(&s, false);
  OK(CeedOperatorDestroy(&s.op) || CeedOperatorCreate(ceed, s.qfunction, NULL, NULL, &s.op));
  OK(CeedOperatorSetField(s.op, "data", s.by_point, CEED_BASIS_NONE, s.data));
  OK(CeedOperatorSetField(s.op, "u", by_node, basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(s.op, "v", by_node, basis, passive));
  OK(CeedOperatorApply(s.op, s.x, CEED_VECTOR_NONE, CEED_REQUEST_IMMEDIATE));
  CHECK_VECTOR(passive, VectorValues(s.y), ROUNDING(1e4));
  SquaresExpectReport(&s, DECLINED "it has a passive output");
  OK(CeedVectorDestroy(&passive) || CeedElemRestrictionDestroy(&by_node) || CeedBasisDestroy(&basis));
  SquaresDestroy(&s);
}

// Each odd element is most likely missed by the sample.
TEST(MixedMeshKeepsEveryOddPointAndItsData) {
  Squares s = DescribeCoupled();
  for (CeedInt elem = 0; elem < s.num_elem; elem += 4) ScaleValues(ValuesAt(&s, elem, 0), 4 * SQUARE_POINTS, 0);
  ValuesAt(&s, 8, 3)[40] = (CeedScalar)1e-30;
  ValuesAt(&s, 9, 1)[63] *= sizeof(CeedScalar) == sizeof(float) ? 1.5 : 1 + 1e-7;
  ValuesAt(&s, 10, 2)[5] = NAN;
  ValuesAt(&s, 11, 0)[0] = INFINITY;
  ValuesAt(&s, 12, 1)[17] = NAN;
  SquaresCreate(ceed, &s);
  SquaresExpect(&s, DECLINED "the QFunction meets a NaN");
  SquaresDestroy(&s);

  ValuesAt(&s, 10, 2)[5] = ValuesAt(&s, 12, 1)[17] = -INFINITY;
  SquaresCreate(ceed, &s);
  SquaresExpect(&s, "5 elements run as they are");
  SquaresExpectReport(&s, Format("%d elements are zero", (s.num_elem + 3) / 4 - 2));
  SquaresExpectReport(&s, CONSTANT ", on 25 points");
  SquaresCheck(&s, true);
  CHECK(!memcmp(VectorValues(s.data), s.values, s.data_length * sizeof *s.values));
  SquaresDestroy(&s);
}

// The small field's own variation is far below the rounding of the large one.
TEST(FieldsInVeryDifferentUnitsLoseNothing) {
  const CeedScalar unit = sizeof(CeedScalar) == sizeof(float) ? 1e-8 : 1e-60;
  Squares s = DescribeCoupled();
  for (CeedInt elem = 0; elem < s.num_elem; elem++) {
    ScaleValues(ValuesAt(&s, elem, 0), SQUARE_POINTS, 1 / (unit * unit));
    ScaleValues(ValuesAt(&s, elem, 3), SQUARE_POINTS, unit * unit);
  }
  for (CeedSize i = 0; i < s.length; i++) s.input[i] *= i % 2 ? 1 / unit : unit;
  ValuesAt(&s, 9, 3)[20] *= 2;
  Expect(ceed, s, "1 elements run as they are");
}

TEST(DataThatPromisesNothingIsNotTraced) {
  Squares s = DescribeCoupled();
  s.values = RandomArray(s.data_length);
  Expect(ceed, s, DECLINED "no sampled element has point data that is constant");
}

TEST(ContextThatIsNotFiniteReachesTheOutput) {
  Squares s = DescribeCoupled();
  ScaleValues(s.values, s.data_length / 2, 0);
  s.parameters.factor = INFINITY;
  Expect(ceed, s, DECLINED);
  s.parameters.factor = NAN;
  Expect(ceed, s, DECLINED);
}

static void CopyIn(Squares *s) {
  CeedVector source = VectorFrom(s->ceed, s->data_length, s->values);
  OK(CeedVectorCopy(source, s->data) || CeedVectorDestroy(&source));
}

static void WriteByOperator(Squares *s) {
  CeedVector source = VectorFrom(s->ceed, s->data_length, s->values);
  CeedQFunction identity;
  CeedOperator op;
  OK(CeedQFunctionCreateIdentity(s->ceed, s->data_size, CEED_EVAL_NONE, CEED_EVAL_NONE, &identity));
  OK(CeedOperatorCreate(s->ceed, identity, NULL, NULL, &op));
  OK(CeedOperatorSetField(op, "input", s->by_point, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(op, "output", s->by_point, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorApply(op, source, s->data, CEED_REQUEST_IMMEDIATE));
  OK(CeedOperatorDestroy(&op) || CeedQFunctionDestroy(&identity) || CeedVectorDestroy(&source));
}

// Doubles the data or the factor, by one of the ways that there are. Returns false past the last.
static bool Change(Squares *s, int way) {
  enum { NUM_DATA_WAYS = 6 };
  CeedScalar *array;
  LawContext *parameters;
  CeedContextFieldLabel label;
  CeedQFunctionContext other;
  if (way < NUM_DATA_WAYS) ScaleValues(s->values, s->data_length, 2);
  if (way >= NUM_DATA_WAYS) s->parameters.factor *= 2;
  switch (way) {
    case 0:
      OK(CeedVectorScale(s->data, 2));
      return true;
    case 1:
      OK(CeedVectorSetArray(s->data, CEED_MEM_HOST, CEED_COPY_VALUES, s->values));
      return true;
    case 2:
      OK(CeedVectorSetArray(s->data, CEED_MEM_HOST, CEED_USE_POINTER, s->values));
      return true;
    case 3:
      OK(CeedVectorGetArray(s->data, CEED_MEM_HOST, &array));
      ScaleValues(array, s->data_length, 2);
      OK(CeedVectorRestoreArray(s->data, &array));
      return true;
    case 4:
      CopyIn(s);
      return true;
    case 5:
      WriteByOperator(s);
      return true;
    case 6:
      OK(CeedQFunctionContextSetData(s->context, CEED_MEM_HOST, CEED_COPY_VALUES, sizeof s->parameters,
                                     &s->parameters));
      return true;
    case 7:
      OK(CeedQFunctionContextGetData(s->context, CEED_MEM_HOST, &parameters));
      parameters->factor *= 2;
      OK(CeedQFunctionContextRestoreData(s->context, &parameters));
      return true;
    case 8:
      OK(CeedOperatorGetContextFieldLabel(s->op, "factor", &label));
      OK(CeedOperatorSetContextCeedScalar(s->op, label, &s->parameters.factor));
      return true;
    case 9:
      OK(CeedQFunctionContextCreate(s->ceed, &other));
      OK(CeedQFunctionContextSetData(other, CEED_MEM_HOST, CEED_COPY_VALUES, sizeof s->parameters, &s->parameters));
      OK(CeedQFunctionSetContext(s->qfunction, other) || CeedQFunctionContextDestroy(&other));
      return true;
    default:
      return false;
  }
}

TEST(EveryChangeIsSeenByTheNextApplyOrDiagonal) {
  Squares s = DescribeCoupled();
  for (int way = 0, goes_on = true; goes_on; way++) {
    NoteOnFailure("way %d", way);
    SquaresCreate(ceed, &s);
    SquaresExpect(&s, CONSTANT);
    goes_on = Change(&s, way);
    if (goes_on) SquaresCheck(&s, way % 2);
    if (goes_on) SquaresCheck(&s, !(way % 2));
    SquaresDestroy(&s);
  }
}

TEST(WritesInPlaceAreSeen) {
  if (IsGpu(ceed)) SkipTest("a device does not see the host's arrays");
  Squares s = DescribeCoupled();
  SquaresCreate(ceed, &s);
  OK(CeedQFunctionContextSetData(s.context, CEED_MEM_HOST, CEED_USE_POINTER, sizeof s.parameters, &s.parameters));
  SquaresExpect(&s, CONSTANT);
  s.parameters.factor = 7;
  SquaresCheck(&s, false);
  SquaresDestroy(&s);

  for (int is_kept = 0; is_kept < 2; is_kept++) {
    CeedScalar *array = s.values, *lent;
    SquaresCreate(ceed, &s);
    if (!is_kept) OK(CeedVectorSetArray(s.data, CEED_MEM_HOST, CEED_USE_POINTER, s.values));
    if (is_kept)
      OK(CeedVectorGetArray(s.data, CEED_MEM_HOST, &lent) || (array = lent, CeedVectorRestoreArray(s.data, &lent)));
    SquaresExpect(&s, DECLINED "the application could write");
    array[100] = s.values[100] = 50 + is_kept;
    SquaresCheck(&s, false);
    SquaresDestroy(&s);
  }
}

TEST(ContextThatCouldHoldAnAddressIsDeclined) {
  Squares s = DescribeCoupled();
  const void *address = &s;
  memcpy(&s.parameters, &address, sizeof address);
  SquaresCreate(ceed, &s);
  OK(CeedQFunctionSetContextWritable(s.qfunction, false));
  SquaresExpect(&s, DECLINED "a word of the context could be an address");
  SquaresDestroy(&s);
}

// Gives the same bits each time, where the resource promises that.
static void ApplyRepeatedly(const Squares *s, int count) {
  bool is_deterministic;
  const CeedScalar *first = VectorValues(s->y);
  OK(CeedIsDeterministic(s->ceed, &is_deterministic));
  while (count--) {
    OK(CeedOperatorApply(s->op, s->x, s->y, CEED_REQUEST_IMMEDIATE));
    CHECK(!is_deterministic || !memcmp(first, VectorValues(s->y), s->length * sizeof *first));
  }
}

TEST(OnlyDataThatLastsIsCompressedAgain) {
  Squares s = DescribeCoupled();
  SquaresCreate(ceed, &s);
  for (int round = 0; round < 2; round++) {
    SquaresExpect(&s, CONSTANT);
    ApplyRepeatedly(&s, round ? 0 : REPAYING_APPLIES);
    Change(&s, 0);
  }
  SquaresExpect(&s, DECLINED "its data changes too often");
  ApplyRepeatedly(&s, REPAYING_APPLIES);
  Change(&s, 8);
  SquaresExpect(&s, CONSTANT);
  SquaresDestroy(&s);
}

TEST(OptionSwitchesItOffAndPlainCpuPointsToGen) {
  const char *const resources[] = {Format("%s:compress=0", TestResource()), "/cpu/self"};
  for (int r = 0; r < 2; r++) {
    Ceed own;
    Squares s = DescribeCoupled();
    OK(CeedInit(resources[r], &own));
    SquaresCreate(own, &s);
    SquaresExpect(&s, r ? "/cpu/self/gen" : "");
    CHECK(!strstr(SquaresReport(&s), CONSTANT));
    SquaresDestroy(&s);
    OK(CeedDestroy(&own));
  }
}

// Linear elements on a line, with Milne's rule, whose middle weight is negative, as in some of MFEM's for tetrahedra.
TEST(NegativeWeightIsNoObstacle) {
  enum { NUM_ELEM = (1 << 18) / (3 * 4 * sizeof(CeedScalar)) + 3 };
  const CeedScalar weights[] = {4. / 3, -2. / 3, 4. / 3}, places[] = {-0.5, 0, 0.5};
  const CeedScalar interp[] = {0.75, 0.25, 0.5, 0.5, 0.25, 0.75}, grad[] = {-0.5, 0.5, -0.5, 0.5, -0.5, 0.5};
  const CeedInt strides[] = {1, 3, 12};
  Squares s = DescribeCoupled();
  SquaresCreate(ceed, &s);
  CeedScalar *values = SCRATCH(CeedScalar, 12 * NUM_ELEM), *expected = SCRATCH(CeedScalar, 4 * NUM_ELEM);
  const CeedScalar *x = RandomArray(4 * NUM_ELEM);
  for (CeedSize i = 0; i < 12 * NUM_ELEM; i++) values[i] = i / 3 % 4 % 3 ? 0 : weights[i % 3];
  for (CeedSize i = 0; i < 4 * NUM_ELEM; i++) expected[i] = s.parameters.factor * (2 * x[i] + x[i ^ 1]) / 3;
  CeedElemRestriction by_node, by_point;
  CeedBasis basis;
  OK(CeedElemRestrictionCreateStrided(ceed, NUM_ELEM, 2, 2, 4 * NUM_ELEM, (CeedInt[]){1, 2, 4}, &by_node));
  OK(CeedElemRestrictionCreateStrided(ceed, NUM_ELEM, 3, 4, 12 * NUM_ELEM, strides, &by_point));
  OK(CeedBasisCreateH1(ceed, CEED_TOPOLOGY_LINE, 2, 2, 3, interp, grad, places, weights, &basis));
  OK(CeedOperatorDestroy(&s.op) || CeedVectorDestroy(&s.data) || CeedVectorDestroy(&s.x) || CeedVectorDestroy(&s.y));
  s.data = VectorFrom(ceed, 12 * NUM_ELEM, values), s.x = VectorFrom(ceed, 4 * NUM_ELEM, x);
  s.y = RandomVector(ceed, 4 * NUM_ELEM);
  OK(CeedOperatorCreate(ceed, s.qfunction, NULL, NULL, &s.op));
  OK(CeedOperatorSetField(s.op, "data", by_point, CEED_BASIS_NONE, s.data));
  OK(CeedOperatorSetField(s.op, "u", by_node, basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(s.op, "v", by_node, basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorApply(s.op, s.x, s.y, CEED_REQUEST_IMMEDIATE));
  CHECK_VECTOR(s.y, expected, ROUNDING(100));
  SquaresExpectReport(&s, CONSTANT ", on 2 points");
  OK(CeedElemRestrictionDestroy(&by_node) || CeedElemRestrictionDestroy(&by_point) || CeedBasisDestroy(&basis));
  SquaresDestroy(&s);
}
