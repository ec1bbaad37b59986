// Building an operator, and asking what it is made of.
#include <string.h>

#include "operators/fixture.h"

static int SetActive(CeedOperator op, const char *name, const Space *space) {
  return CeedOperatorSetField(op, name, space->restriction, space->basis, CEED_VECTOR_ACTIVE);
}

TEST(OperatorNeedsAQFunction) {
  CeedOperator op;
  REFUSED(CeedOperatorCreate(ceed, NULL, NULL, NULL, &op), CEED_ERROR_MINOR, "QFunction");
  REFUSED(CeedOperatorCreateAtPoints(ceed, CEED_QFUNCTION_NONE, NULL, NULL, &op), CEED_ERROR_MINOR, "QFunction");
}

TEST(BadFieldsAreRefusedAndChangeNothing) {
  const Space space = Square(ceed), pairs = GridSpace(ceed, 2, 2, 3, 4, 2), values = PointValues(ceed, 4, 16, 1);
  const Space more = GridSpace(ceed, 2, 3, 3, 4, 1), finer = GridSpace(ceed, 2, 2, 3, 5, 1),
              lower = GridSpace(ceed, 2, 2, 2, 4, 1);
  CeedOperator op =
      CoupledOperator(ceed, &(Coupling){.inputs = {Values(&space), Gradient(&space)}, .outputs = {Values(&space)}});
  CeedVector in = NoisyVector(ceed, 25), out = EmptyVector(ceed, 25);
  const CeedScalar *expected = Applied(op, in);
  REFUSED(CeedOperatorSetField(op, "u0", NULL, space.basis, in), CEED_ERROR_INCOMPATIBLE, "restriction");
  REFUSED(CeedOperatorSetField(op, "u0", space.restriction, NULL, in), CEED_ERROR_INCOMPATIBLE, "basis");
  REFUSED(CeedOperatorSetField(op, "u0", space.restriction, space.basis, NULL), CEED_ERROR_INCOMPATIBLE, "vector");
  REFUSED(SetActive(op, "absent", &more), CEED_ERROR_DIMENSION, "9 elements");
  REFUSED(SetActive(op, "u0", &finer), CEED_ERROR_DIMENSION, "25 points");
  REFUSED(SetActive(op, "absent", &space), CEED_ERROR_INCOMPLETE, "no field 'absent'");
  REFUSED(CeedOperatorSetField(op, "u0", CEED_ELEMRESTRICTION_NONE, space.basis, in), CEED_ERROR_INCOMPATIBLE,
          "CEED_EVAL_WEIGHT");
  REFUSED(SetActive(op, "u0", &values), CEED_ERROR_INCOMPATIBLE, "CEED_BASIS_NONE");
  REFUSED(SetActive(op, "coefficient", &space), CEED_ERROR_INCOMPATIBLE, "CEED_BASIS_NONE");
  REFUSED(CeedOperatorSetField(op, "u0", space.restriction, pairs.basis, in), CEED_ERROR_DIMENSION, "basis with 2");
  REFUSED(SetActive(op, "u0", &pairs), CEED_ERROR_DIMENSION, "has size 1");
  REFUSED(SetActive(op, "u0", &lower), CEED_ERROR_INCOMPATIBLE, "size 9");
  REFUSED(CeedOperatorSetField(op, "u0", space.restriction, lower.basis, in), CEED_ERROR_DIMENSION, "9 nodes");
  const Space divergent = ChainSpace(ceed, CEED_FE_SPACE_HDIV, CEED_RESTRICTION_STANDARD, 4, 7, 16, 1);
  REFUSED(SetActive(op, "u1", &divergent), CEED_ERROR_INCOMPATIBLE, "lacks");
  REFUSED(SetActive(BareOperator(ceed, "Mass2DBuild"), "weights", &space), CEED_ERROR_INCOMPATIBLE, "CEED_EVAL_WEIGHT");
  OK(CeedOperatorApply(op, in, out, NOW));
  CHECK_VECTOR(out, expected, TIGHT);
  DestroyHeld();
}

TEST(BadPointsAreRefused) {
  const CeedInt counts[] = {1, 2, 3, 4}, others[] = {2, 1, 3, 4};
  const Space space = Square(ceed), same = ScatteredValues(ceed, 4, counts, 1),
              moved = ScatteredValues(ceed, 4, others, 1);
  const Space chain = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 4, 7, 3, 1),
              even = PointValues(ceed, 4, 4, 1);
  CeedOperator op =
      CoupledOperator(ceed, &(Coupling){.inputs = {Values(&space)}, .outputs = {Values(&space)}, .counts = counts});
  CeedOperator ordinary = ValueOperator(ceed, &space, &space);
  CeedVector in = NoisyVector(ceed, 25), out = EmptyVector(ceed, 25), coordinates;
  CeedElemRestriction places;
  REFUSED(SetActive(ordinary, "coefficient", &same), CEED_ERROR_UNSUPPORTED, "at-points operator");
  REFUSED(CeedOperatorSetField(op, "u0", same.restriction, space.basis, in), CEED_ERROR_UNSUPPORTED, "CEED_BASIS_NONE");
  REFUSED(SetActive(op, "coefficient", &moved), CEED_ERROR_INCOMPATIBLE, "same offsets");
  REFUSED(CeedOperatorAtPointsSetPoints(op, moved.restriction, in), CEED_ERROR_INCOMPATIBLE, "same offsets");
  REFUSED(CeedOperatorAtPointsSetPoints(op, space.restriction, in), CEED_ERROR_INCOMPATIBLE, "points restriction");
  REFUSED(CeedOperatorAtPointsSetPoints(ordinary, same.restriction, in), CEED_ERROR_MINOR, "at-points");
  REFUSED(CeedOperatorAtPointsGetPoints(ordinary, NULL, NULL), CEED_ERROR_MINOR, "at-points");

  OK(CeedOperatorAtPointsGetPoints(op, &places, &coordinates));
  OK(CeedOperatorAtPointsSetPoints(op, same.restriction, HoldVector(coordinates)));
  REFUSED(CeedOperatorApply(op, in, out, NOW), CEED_ERROR_BACKEND, "points have 1 coordinates");
  OK(CeedOperatorAtPointsSetPoints(op, HoldRestriction(places), coordinates));
  OK(CeedOperatorApply(op, in, out, NOW));
  OK(SetActive(op, "u0", &chain));
  REFUSED(CeedOperatorApply(op, in, out, NOW), CEED_ERROR_UNSUPPORTED, "tensor bases");
  OK(CeedOperatorSetField(op, "coefficient", even.restriction, CEED_BASIS_NONE, in));
  REFUSED(CeedOperatorApply(op, in, out, NOW), CEED_ERROR_BACKEND, "1 to 4 points");
  DestroyHeld();
}

TEST(CountsGrowAsFieldsAreSet) {
  const Space space = Square(ceed), values = PointValues(ceed, 4, 16, 1);
  CeedOperator op = BareOperator(ceed, "MassApply");
  CeedInt num_elem, num_points, num_fields;
  CeedSize in_length, out_length;
  REFUSED(CeedOperatorCheckReady(op), CEED_ERROR_INCOMPLETE, "no field set");
  OK(CeedOperatorGetNumElements(op, &num_elem));
  OK(CeedOperatorGetNumQuadraturePoints(op, &num_points));
  CHECK(num_elem == 0 && num_points == 0);
  OK(SetActive(op, "v", &space));
  OK(CeedOperatorSetField(op, "qdata", values.restriction, CEED_BASIS_NONE, NoisyVector(ceed, 64)));
  REFUSED(CeedOperatorCheckReady(op), CEED_ERROR_INCOMPLETE, "Field 'u'");
  OK(CeedOperatorGetNumElements(op, &num_elem));
  OK(CeedOperatorGetNumQuadraturePoints(op, &num_points));
  OK(CeedOperatorGetNumArgs(op, &num_fields));
  OK(CeedOperatorGetActiveVectorLengths(op, &in_length, &out_length));
  CHECK(num_elem == 4 && num_points == 16 && num_fields == 2 && in_length == -1 && out_length == 25);
  OK(SetActive(op, "u", &space));
  OK(CeedOperatorCheckReady(op));
  REFUSED(CeedQFunctionAddInput(QFunctionOf(op), "late", 1, CEED_EVAL_NONE), CEED_ERROR_MAJOR, "");
  DestroyHeld();
}

TEST(WeightsAloneAreNotAnOperator) {
  const Space space = Square(ceed);
  CeedOperator op = BareOperator(ceed, "Identity");
  OK(CeedQFunctionAddInput(QFunctionOf(op), "weights", 1, CEED_EVAL_WEIGHT));
  OK(CeedOperatorSetField(op, "weights", CEED_ELEMRESTRICTION_NONE, space.basis, CEED_VECTOR_NONE));
  REFUSED(CeedOperatorCheckReady(op), CEED_ERROR_INCOMPLETE, "has a restriction");
  DestroyHeld();
}

TEST(FieldsGiveBackTheirParts) {
  const Space from = Square(ceed), to = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 4, 3, 16, 1);
  CeedOperator op = ValueOperator(ceed, &from, &to);
  CeedOperatorField *inputs, *outputs, field;
  CeedInt num_inputs, num_outputs;
  const char *name;
  CeedElemRestriction restriction;
  CeedBasis basis;
  CeedVector vector;
  OK(CeedOperatorGetFields(op, &num_inputs, &inputs, &num_outputs, &outputs));
  OK(CeedOperatorGetFieldByName(op, "v0", &field));
  CHECK(num_inputs == 2 && num_outputs == 1 && field == outputs[0]);
  OK(CeedOperatorFieldGetName(inputs[1], &name));
  OK(CeedOperatorFieldGetBasis(inputs[1], &basis));
  OK(CeedOperatorFieldGetElemRestriction(inputs[0], &restriction));
  CHECK(!strcmp(name, "coefficient") && HoldBasis(basis) == CEED_BASIS_NONE &&
        HoldRestriction(restriction) == from.restriction);
  OK(CeedOperatorFieldGetData(field, &name, &restriction, &basis, &vector));
  CHECK(!strcmp(name, "v0") && HoldRestriction(restriction) == to.restriction && HoldBasis(basis) == to.basis &&
        vector == CEED_VECTOR_ACTIVE);
  OK(CeedOperatorGetFieldByName(op, "absent", &field));
  CHECK(!field);
  DestroyHeld();
}

TEST(ActiveObjectsMustBeUnique) {
  const Space space = Square(ceed), twin = Square(ceed), values = PointValues(ceed, 4, 16, 1);
  CeedOperator op =
      CoupledOperator(ceed, &(Coupling){.inputs = {Values(&space), Gradient(&space)}, .outputs = {Values(&values)}});
  CeedBasis bases[2];
  CeedElemRestriction restrictions[2];
  OK(CeedOperatorGetActiveBases(op, &bases[0], &bases[1]));
  OK(CeedOperatorGetActiveElemRestrictions(op, &restrictions[0], &restrictions[1]));
  CHECK(HoldBasis(bases[0]) == space.basis && bases[1] == CEED_BASIS_NONE);
  CHECK(HoldRestriction(restrictions[0]) == space.restriction &&
        HoldRestriction(restrictions[1]) == values.restriction);
  OK(CeedOperatorGetActiveBasis(SumOf(ceed, (CeedOperator[]){op, NULL}), bases));
  CHECK(!bases[0]);
  OK(CeedOperatorSetField(op, "v0", values.restriction, CEED_BASIS_NONE, EmptyVector(ceed, 64)));
  REFUSED(CeedOperatorGetActiveBases(op, &bases[0], &bases[1]), CEED_ERROR_INCOMPLETE, "no active output");
  OK(CeedOperatorGetActiveElemRestriction(op, restrictions));
  CHECK(HoldRestriction(restrictions[0]) == space.restriction);
  OK(SetActive(op, "u1", &twin));
  REFUSED(CeedOperatorGetActiveBasis(op, bases), CEED_ERROR_MINOR, "different bases");
  REFUSED(CeedOperatorGetActiveElemRestriction(op, restrictions), CEED_ERROR_MINOR, "different restrictions");
  DestroyHeld();
}

TEST(OperatorsKnowTheirKind) {
  const Space space = Square(ceed), chain = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 4, 3, 16, 1);
  CeedOperator op = CoupledOperator(
      ceed, &(Coupling){.inputs = {Values(&space)}, .outputs = {Values(&space)}, .counts = (CeedInt[]){1, 1, 1, 1}});
  CeedOperator sum = SumOf(ceed, (CeedOperator[]){op, NULL});
  bool answer[2];
  OK(CeedOperatorIsAtPoints(op, &answer[0]) | CeedOperatorIsAtPoints(sum, &answer[1]));
  CHECK(answer[0] && !answer[1]);
  OK(CeedOperatorIsComposite(sum, &answer[0]) | CeedOperatorIsComposite(op, &answer[1]));
  CHECK(answer[0] && !answer[1]);
  OK(CeedOperatorHasTensorBases(op, &answer[0]) |
     CeedOperatorHasTensorBases(ValueOperator(ceed, &space, &chain), &answer[1]));
  CHECK(answer[0] && !answer[1]);
  CeedInt num_points;
  OK(CeedOperatorIsImmutable(op, answer));
  OK(CeedOperatorGetNumQuadraturePoints(op, &num_points));
  CHECK(!answer[0] && num_points == 0 && CeedOperatorReturnCeed(op) == ceed);
  DestroyHeld();
}

TEST(ReferenceKeepsAnOperatorAndItsPartsAlive) {
  const Space space = Square(ceed);
  CeedOperator op = ValueOperator(ceed, &space, &space), copy = NULL;
  CeedVector in = RandomVector(ceed, 25);
  const CeedScalar *expected = Applied(op, in);
  OK(CeedOperatorReference(op));
  OK(CeedOperatorReferenceCopy(op, &copy));
  DestroyHeld();
  OK(CeedOperatorDestroy(&op));
  CHECK(!op);
  CeedVector out = EmptyVector(ceed, 25);
  OK(CeedOperatorApply(HoldOperator(copy), HoldVector(in), out, NOW));
  CHECK_VECTOR(out, expected, TIGHT);
  DestroyHeld();
}
