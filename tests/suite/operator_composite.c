// Sums of operators, and the context fields that reach through them.
#include <string.h>

#include "operators/fixture.h"

TEST(CompositeIsTheSumOfItsMembers) {
  const Space square = Square(ceed), chain = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 6, 5, 3, 1);
  CeedOperator a = ValueOperator(ceed, &square, &square), b = ValueOperator(ceed, &chain, &chain);
  CeedOperator inner = SumOf(ceed, (CeedOperator[]){b, NULL}), sum = SumOf(ceed, (CeedOperator[]){a, inner, NULL});
  CeedVector in = NoisyVector(ceed, 25), out = FilledVector(ceed, 25, 3);
  const CeedScalar *of_a = Applied(a, in), *of_b = Applied(b, in);
  OK(CeedOperatorApply(sum, in, out, NOW));
  CHECK_VECTOR(out, Combined(25, 1, of_a, 1, of_b), TIGHT);
  for (int i = 0; i < 19; i++) OK(CeedOperatorCompositeAddSub(inner, b));
  OK(CeedOperatorApplyAdd(sum, in, out, NOW));
  CHECK_VECTOR(out, Combined(25, 2, of_a, 21, of_b), 10 * TIGHT);
  DestroyHeld();
}

TEST(LaterMembersSeeWhatEarlierOnesWrote) {
  const Space space = Square(ceed);
  CeedVector in = NoisyVector(ceed, 25), middle = EmptyVector(ceed, 25), out = EmptyVector(ceed, 25);
  CeedOperator writer =
      CoupledOperator(ceed, &(Coupling){.inputs = {Values(&space)}, .outputs = {Passive(&space, middle)}});
  CeedOperator reader =
      CoupledOperator(ceed, &(Coupling){.inputs = {Passive(&space, middle)}, .outputs = {Values(&space)}});
  CeedOperator sum = SumOf(ceed, (CeedOperator[]){writer, writer, reader, NULL});
  bool is_sequential;
  OK(CeedOperatorCompositeIsSequential(sum, &is_sequential));
  CHECK(!is_sequential);
  OK(CeedOperatorCompositeSetSequential(sum, true));
  OK(CeedOperatorCompositeIsSequential(sum, &is_sequential));
  CHECK(is_sequential);
  OK(CeedOperatorApply(sum, in, out, NOW));
  OK(CeedOperatorApply(writer, in, CEED_VECTOR_NONE, NOW));
  const CeedScalar *once = Applied(reader, CEED_VECTOR_NONE);
  CHECK_VECTOR(out, Combined(25, 1, once, 1, once), TIGHT);

  // All zeroing comes first, so a reader that goes before the writer sees zeros.
  OK(CeedOperatorApply(SumOf(ceed, (CeedOperator[]){reader, writer, NULL}), in, out, NOW));
  CHECK_VECTOR(out, SCRATCH(CeedScalar, 25), 0);
  DestroyHeld();
}

TEST(OneBadMemberStopsAllBeforeTheyWrite) {
  const Space space = Square(ceed), values = PointValues(ceed, 4, 16, 1);
  CeedOperator bad = ValueOperator(ceed, &space, &space);
  CeedOperator sum = SumOf(ceed, (CeedOperator[]){ValueOperator(ceed, &space, &space), bad, NULL});
  CeedVector in = NoisyVector(ceed, 25), out = NoisyVector(ceed, 25);
  const CeedScalar *before = VectorValues(out);
  void *data;
  OK(CeedQFunctionContextGetData(ContextOf(bad), CEED_MEM_HOST, &data));
  REFUSED(CeedOperatorApply(sum, in, out, NOW), CEED_ERROR_BACKEND, "CeedQFunctionContext");
  OK(CeedQFunctionContextRestoreData(ContextOf(bad), &data));
  OK(CeedOperatorSetField(bad, "coefficient", values.restriction, CEED_BASIS_NONE, NoisyVector(ceed, 1)));
  REFUSED(CeedOperatorApply(sum, in, out, NOW), CEED_ERROR_BACKEND, "coefficient");
  REFUSED(CeedOperatorLinearAssembleDiagonal(sum, out, NOW), CEED_ERROR_DIMENSION, "coefficient");
  CHECK_VECTOR(out, before, 0);
  DestroyHeld();
}

TEST(EmptyCompositeIsZero) {
  CeedOperator sum = SumOf(ceed, (CeedOperator[]){NULL});
  CeedSize in_length, out_length;
  OK(CeedOperatorGetActiveVectorLengths(sum, &in_length, &out_length));
  CHECK(in_length == -1 && out_length == -1);
  CeedVector out = FilledVector(ceed, 4, 1);
  OK(CeedOperatorApply(sum, CEED_VECTOR_NONE, out, NOW));
  CHECK_VECTOR(out, SCRATCH(CeedScalar, 4), 0);
  OK(CeedOperatorGetActiveVectorLengths(sum, &in_length, &out_length));
  CHECK(in_length == 0 && out_length == 0);
  DestroyHeld();
}

TEST(MembersAreListedAndFoundByName) {
  CeedOperator a = BareOperator(ceed, "MassApply"), b = BareOperator(ceed, "MassApply"), found, *list;
  CeedOperator sum = SumOf(ceed, (CeedOperator[]){a, b, NULL});
  CeedInt count;
  OK(CeedOperatorCompositeGetNumSub(sum, &count));
  OK(CeedOperatorCompositeGetSubList(sum, &list));
  CHECK(count == 2 && list[0] == a && list[1] == b);
  OK(CeedOperatorSetName(b, "second"));
  OK(CeedOperatorCompositeGetSubByName(sum, "second", &found));
  CHECK(found == b);
  OK(CeedOperatorCompositeGetSubByName(sum, "MassApply", &found));
  CHECK(!found);
  DestroyHeld();
}

TEST(CompositeCallsAreRefusedWhereTheyMakeNoSense) {
  const Space small = GridSpace(ceed, 1, 2, 2, 2, 1), large = GridSpace(ceed, 1, 2, 3, 2, 1);
  CeedOperator plain = ValueOperator(ceed, &small, &small), late = BareOperator(ceed, "MassApply");
  CeedOperator sum = SumOf(ceed, (CeedOperator[]){plain, late, NULL}), outer = SumOf(ceed, (CeedOperator[]){sum, NULL});
  CeedInt count;
  bool flag;
  REFUSED(CeedOperatorCompositeAddSub(plain, late), CEED_ERROR_MINOR, "not a composite");
  REFUSED(CeedOperatorCompositeGetNumSub(plain, &count), CEED_ERROR_MINOR, "not a composite");
  REFUSED(CeedOperatorCompositeGetSubList(plain, &(CeedOperator *){NULL}), CEED_ERROR_MINOR, "not a composite");
  REFUSED(CeedOperatorCompositeGetSubByName(plain, "a", &(CeedOperator){NULL}), CEED_ERROR_MINOR, "not a composite");
  REFUSED(CeedOperatorCompositeSetSequential(plain, true), CEED_ERROR_MINOR, "not a composite");
  REFUSED(CeedOperatorCompositeIsSequential(plain, &flag), CEED_ERROR_MINOR, "not a composite");
  REFUSED(CeedOperatorCompositeGetMultiplicity(plain, 0, NULL, EmptyVector(ceed, 3)), CEED_ERROR_MINOR,
          "not a composite");
  REFUSED(CeedOperatorCompositeAddSub(sum, outer), CEED_ERROR_MINOR, "part of itself");
  REFUSED(CeedOperatorCompositeAddSub(sum, ValueOperator(ceed, &small, &large)), CEED_ERROR_MAJOR,
          "output of length 5");
  REFUSED(CeedOperatorCheckReady(sum), CEED_ERROR_INCOMPLETE, "no field set");
  OK(CeedOperatorSetField(late, "u", large.restriction, large.basis, CEED_VECTOR_ACTIVE));
  REFUSED(CeedOperatorGetActiveVectorLengths(sum, NULL, NULL), CEED_ERROR_MAJOR, "input of length 5");

  REFUSED(CeedOperatorSetField(sum, "u", small.restriction, small.basis, CEED_VECTOR_ACTIVE), CEED_ERROR_INCOMPATIBLE,
          "composite");
  REFUSED(CeedOperatorGetFields(sum, NULL, NULL, NULL, NULL), CEED_ERROR_MINOR, "composite");
  REFUSED(CeedOperatorGetFieldByName(sum, "u", &(CeedOperatorField){NULL}), CEED_ERROR_MINOR, "composite");
  REFUSED(CeedOperatorGetQFunction(sum, &(CeedQFunction){NULL}), CEED_ERROR_MINOR, "composite");
  REFUSED(CeedOperatorGetNumArgs(sum, &count), CEED_ERROR_MINOR, "composite");
  REFUSED(CeedOperatorGetNumElements(sum, &count), CEED_ERROR_MINOR, "composite");
  REFUSED(CeedOperatorGetNumQuadraturePoints(sum, &count), CEED_ERROR_MINOR, "composite");
  REFUSED(CeedOperatorHasTensorBases(sum, &flag), CEED_ERROR_MINOR, "composite");
  REFUSED(CeedOperatorGetContext(sum, &(CeedQFunctionContext){NULL}), CEED_ERROR_INCOMPATIBLE, "composite");
  REFUSED(CeedOperatorGetOperatorAssemblyData(sum, &(CeedOperatorAssemblyData){NULL}), CEED_ERROR_INCOMPATIBLE,
          "composite");
  DestroyHeld();
}

TEST(MultiplicityCountsMembersNotElements) {
  const Space whole = GridSpace(ceed, 1, 3, 2, 2, 1);
  Space end = GridSpace(ceed, 1, 1, 2, 2, 1);
  OK(CeedElemRestrictionCreateOriented(ceed, 1, 2, 1, 1, 4, CEED_MEM_HOST, CEED_COPY_VALUES, (CeedInt[]){2, 3},
                                       (bool[]){true, false}, &end.restriction));
  HoldRestriction(end.restriction);
  CeedOperator sum =
      SumOf(ceed, (CeedOperator[]){ValueOperator(ceed, &whole, &whole), ValueOperator(ceed, &end, &end), NULL});
  CeedVector counts = EmptyVector(ceed, 4);
  OK(CeedOperatorCompositeGetMultiplicity(sum, 0, NULL, counts));
  CHECK_VECTOR(counts, ((CeedScalar[]){1, 1, 2, 2}), 0);
  OK(CeedOperatorCompositeGetMultiplicity(sum, 1, (CeedInt[]){0}, counts));
  CHECK_VECTOR(counts, ((CeedScalar[]){0, 0, 1, 1}), 0);
  REFUSED(CeedOperatorCompositeGetMultiplicity(sum, 0, NULL, EmptyVector(ceed, 3)), CEED_ERROR_DIMENSION, "length 4");
  const Space twin = GridSpace(ceed, 1, 3, 2, 2, 1);
  OK(CeedOperatorCompositeAddSub(
      sum, CoupledOperator(ceed, &(Coupling){.inputs = {Values(&whole), Values(&twin)}, .outputs = {Values(&twin)}})));
  REFUSED(CeedOperatorCompositeGetMultiplicity(sum, 0, NULL, counts), CEED_ERROR_MINOR, "different restrictions");
  DestroyHeld();
}

TEST(LabelSetsAFieldInEveryMember) {
  const Space space = Square(ceed);
  CeedOperator a = ValueOperator(ceed, &space, &space), b = ValueOperator(ceed, &space, &space);
  CeedOperator sum = SumOf(ceed, (CeedOperator[]){a, b, NULL});
  CeedVector in = NoisyVector(ceed, 25), out = EmptyVector(ceed, 25);
  const CeedScalar *of_a = Applied(a, in), *of_b = Applied(b, in);
  CeedContextFieldLabel label, again, own;
  OK(CeedOperatorGetContextFieldLabel(sum, "factor", &label));
  OK(CeedOperatorGetContextFieldLabel(sum, "factor", &again));
  OK(CeedOperatorGetContextFieldLabel(b, "factor", &own));
  CHECK(label == again && label != own);
  OK(CeedOperatorSetContextDouble(sum, label, &(double){2}));
  OK(CeedOperatorSetContextDouble(b, own, &(double){5}));
  OK(CeedOperatorApply(sum, in, out, NOW));
  CHECK_VECTOR(out, Combined(25, 2, of_a, 5, of_b), TIGHT);
  size_t count;
  const double *values;
  OK(CeedOperatorGetContextDoubleRead(sum, label, &count, &values));
  CHECK(count == 1 && values[0] == 2);
  OK(CeedOperatorRestoreContextDoubleRead(sum, label, &values));
  CHECK(!values);
  DestroyHeld();
}

// The QFunction is never run, so its context can hold anything.
static CeedOperator WithSettings(Ceed ceed, void *settings, size_t bytes) {
  CeedOperator op = BareOperator(ceed, "MassApply");
  CeedQFunctionContext context;
  OK(CeedQFunctionContextCreate(ceed, &context));
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_USE_POINTER, bytes, settings));
  OK(CeedQFunctionSetContext(QFunctionOf(op), context));
  OK(CeedQFunctionContextDestroy(&context));
  return op;
}

TEST(LabelsReachIntegersAndBooleans) {
  int32_t *numbers = SCRATCH(int32_t, 3);
  bool *flag = SCRATCH(bool, 1);
  CeedOperator a = WithSettings(ceed, numbers, 3 * sizeof *numbers), b = WithSettings(ceed, flag, sizeof *flag);
  OK(CeedQFunctionContextRegisterInt32(ContextOf(a), "pair", sizeof *numbers, 2, "two numbers"));
  OK(CeedQFunctionContextRegisterBoolean(ContextOf(b), "flag", 0, 1, "a switch"));
  CeedOperator sum = SumOf(ceed, (CeedOperator[]){a, b, NULL});
  CeedContextFieldLabel pair, toggle;
  OK(CeedOperatorGetContextFieldLabel(sum, "pair", &pair));
  OK(CeedOperatorGetContextFieldLabel(sum, "flag", &toggle));
  OK(CeedOperatorSetContextInt32(sum, pair, (int32_t[]){4, 9}));
  OK(CeedOperatorSetContextBoolean(sum, toggle, &(bool){true}));
  CHECK(numbers[0] == 0 && numbers[1] == 4 && numbers[2] == 9 && *flag);
  size_t offset, count;
  const char *description;
  OK(CeedContextFieldLabelGetDescription(pair, NULL, &offset, &count, &description, NULL));
  CHECK(offset == 0 && count == 2 && !strcmp(description, "two numbers"));
  const int32_t *read_numbers;
  const bool *read_flag;
  OK(CeedOperatorGetContextInt32Read(sum, pair, &count, &read_numbers));
  CHECK(count == 2 && read_numbers[1] == 9);
  REFUSED(CeedOperatorSetContextInt32(sum, pair, (int32_t[]){1, 1}), CEED_ERROR_MINOR, "read access");
  OK(CeedOperatorRestoreContextInt32Read(sum, pair, &read_numbers));
  OK(CeedOperatorGetContextBooleanRead(sum, toggle, &count, &read_flag));
  CHECK(count == 1 && *read_flag);
  OK(CeedOperatorRestoreContextBooleanRead(sum, toggle, &read_flag));
  CHECK(!read_numbers && !read_flag);
  DestroyHeld();
}

TEST(WrongLabelsAreRefused) {
  const Space space = Square(ceed);
  CeedOperator a = ValueOperator(ceed, &space, &space), b = ValueOperator(ceed, &space, &space);
  CeedOperator sum = SumOf(ceed, (CeedOperator[]){a, NULL}), bare = BareOperator(ceed, "MassApply");
  CeedContextFieldLabel label, own;
  CeedQFunctionContext context;
  OK(CeedOperatorGetContext(bare, &context));
  OK(CeedOperatorGetContextFieldLabel(bare, "factor", &label));
  OK(CeedOperatorGetContextFieldLabel(sum, "absent", &own));
  CHECK(!context && !label && !own);
  OK(CeedOperatorGetContext(a, &context));
  CHECK(context == ContextOf(a));
  OK(CeedQFunctionContextDestroy(&context));

  OK(CeedOperatorGetContextFieldLabel(sum, "factor", &label));
  OK(CeedOperatorGetContextFieldLabel(a, "factor", &own));
  double value = 2;
  REFUSED(CeedOperatorSetContextDouble(a, NULL, &value), CEED_ERROR_UNSUPPORTED, "NULL");
  REFUSED(CeedOperatorSetContextInt32(a, own, &(int32_t){1}), CEED_ERROR_UNSUPPORTED, "type double");
  REFUSED(CeedOperatorSetContextDouble(b, own, &value), CEED_ERROR_UNSUPPORTED, "does not belong");
  REFUSED(CeedOperatorSetContextDouble(sum, own, &value), CEED_ERROR_UNSUPPORTED, "does not belong");
  OK(CeedOperatorCompositeAddSub(sum, b));
  REFUSED(CeedOperatorSetContextDouble(sum, label, &value), CEED_ERROR_UNSUPPORTED, "ask for it again");
  OK(CeedOperatorGetContextFieldLabel(sum, "factor", &label));
  OK(CeedOperatorSetContextDouble(sum, label, &value));
  CeedOperator odd = WithSettings(ceed, SCRATCH(int32_t, 1), sizeof(int32_t));
  OK(CeedQFunctionContextRegisterInt32(ContextOf(odd), "factor", 0, 1, "an integer"));
  OK(CeedOperatorCompositeAddSub(sum, odd));
  REFUSED(CeedOperatorGetContextFieldLabel(sum, "factor", &label), CEED_ERROR_INCOMPATIBLE, "int32");
  DestroyHeld();
}
