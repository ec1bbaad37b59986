// Assembly, checked against the matrix that Apply multiplies by.
#include <stdlib.h>

#include "operators/fixture.h"

static CeedScalar *DiagonalOf(const DenseMatrix *matrix) {
  CeedScalar *diagonal = SCRATCH(CeedScalar, matrix->rows);
  for (CeedSize i = 0; i < matrix->rows; i++) diagonal[i] = matrix->entries[i * matrix->columns + i];
  return diagonal;
}

static void CheckDiagonal(Ceed ceed, CeedOperator op, const DenseMatrix *matrix) {
  const CeedScalar *expected = DiagonalOf(matrix);
  CeedVector fresh = EmptyVector(ceed, matrix->rows), ones = FilledVector(ceed, matrix->rows, 1);
  const CeedScalar *sums = Combined(matrix->rows, 1, expected, 1, VectorValues(ones));
  OK(CeedOperatorLinearAssembleDiagonal(op, fresh, NOW));
  OK(CeedOperatorLinearAssembleAddDiagonal(op, ones, NOW));
  CHECK_VECTOR(fresh, expected, TIGHT);
  CHECK_VECTOR(ones, sums, TIGHT);
}

static void CheckPointBlocks(Ceed ceed, CeedOperator op, const DenseMatrix *matrix, CeedInt num_comp) {
  CeedSize count;
  CeedInt *rows, *columns;
  OK(CeedOperatorLinearAssemblePointBlockDiagonalSymbolic(op, &count, &rows, &columns));
  CHECK(count == num_comp * matrix->rows);
  CeedScalar *expected = SCRATCH(CeedScalar, count);
  for (CeedSize k = 0; k < count; k++) expected[k] = matrix->entries[rows[k] * matrix->columns + columns[k]];
  CHECK(num_comp == 1 || (rows[0] == rows[1] && columns[0] < columns[1]));
  free(rows);
  free(columns);
  CeedVector blocks = EmptyVector(ceed, count);
  OK(CeedOperatorLinearAssemblePointBlockDiagonal(op, blocks, NOW));
  CHECK_VECTOR(blocks, expected, TIGHT);
  OK(CeedOperatorLinearAssembleAddPointBlockDiagonal(op, blocks, NOW));
  CHECK_VECTOR(blocks, Combined(count, 1, expected, 1, expected), TIGHT);
}

// First by probing the QFunction, then from its kept matrix. With `num_comp` 0, point blocks are left out.
static void CheckAssembly(Ceed ceed, CeedOperator op, bool has_diagonal, CeedInt num_comp) {
  const DenseMatrix matrix = MatrixByApplying(op);
  for (int is_reused = 0; is_reused < 2; is_reused++) {
    OK(CeedOperatorSetQFunctionAssemblyReuse(op, is_reused));
    CheckFullAssembly(op, &matrix);
    if (has_diagonal) CheckDiagonal(ceed, op, &matrix);
    if (num_comp) CheckPointBlocks(ceed, op, &matrix, num_comp);
  }
  DestroyHeld();
}

TEST(ValuesAndGradientsToGradients) {
  const Space space = Square(ceed);
  const Coupling coupling = {.inputs = {Values(&space), Gradient(&space)}, .outputs = {Gradient(&space)}};
  CheckAssembly(ceed, CoupledOperator(ceed, &coupling), true, 1);
}

TEST(RepeatedGradientsOfTwoComponentsIn3D) {
  const Space space = GridSpace(ceed, 3, 2, 2, 3, 2);
  const Coupling coupling = {.inputs = {Gradient(&space), Gradient(&space)},
                             .outputs = {Values(&space), Gradient(&space)}};
  CheckAssembly(ceed, CoupledOperator(ceed, &coupling), true, 2);
}

TEST(TrianglesWithInterlacedComponents) {
  const Space space = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 5, 6, 4, 3);
  const Coupling coupling = {.inputs = {Gradient(&space)}, .outputs = {Gradient(&space), Values(&space)}};
  CheckAssembly(ceed, CoupledOperator(ceed, &coupling), true, 3);
}

TEST(OrientedDivergence) {
  const Space space = ChainSpace(ceed, CEED_FE_SPACE_HDIV, CEED_RESTRICTION_ORIENTED, 9, 4, 3, 1);
  const Use divergence = {&space, CEED_EVAL_DIV, NULL};
  const Coupling coupling = {.inputs = {Values(&space), divergence}, .outputs = {divergence, Values(&space)}};
  CheckAssembly(ceed, CoupledOperator(ceed, &coupling), true, 1);
}

TEST(CurlOrientedCurl) {
  const Space space = ChainSpace(ceed, CEED_FE_SPACE_HCURL, CEED_RESTRICTION_CURL_ORIENTED, 9, 4, 3, 1);
  const Use curl = {&space, CEED_EVAL_CURL, NULL};
  CheckAssembly(ceed,
                CoupledOperator(ceed, &(Coupling){.inputs = {Values(&space), curl}, .outputs = {curl, Values(&space)}}),
                false, 0);
}

TEST(RectangularFromTensorToDenseWithPassiveFields) {
  const Space from = Square(ceed), to = ChainSpace(ceed, CEED_FE_SPACE_HDIV, CEED_RESTRICTION_ORIENTED, 4, 3, 16, 2);
  CeedVector passive = FilledVector(ceed, from.length, 4);
  CeedOperator op = CoupledOperator(
      ceed, &(Coupling){.inputs = {Gradient(&from)}, .outputs = {Passive(&from, passive), Values(&to)}});
  const DenseMatrix matrix = MatrixByApplying(op);
  const CeedScalar *before = VectorValues(passive);
  CheckFullAssembly(op, &matrix);
  CHECK_VECTOR(passive, before, 0);
  REFUSED(CeedOperatorLinearAssembleDiagonal(op, EmptyVector(ceed, 25), NOW), CEED_ERROR_DIMENSION, "no diagonal");
  DestroyHeld();
}

TEST(StridedFieldsWithNoBasis) {
  const Space space = PointValues(ceed, 3, 4, 2);
  CheckAssembly(ceed, ValueOperator(ceed, &space, &space), true, 0);
}

// The same space, from `first` on in a longer vector.
static Space Shifted(Ceed ceed, Space space, CeedInt first, CeedSize length) {
  CeedInt *offsets = SCRATCH(CeedInt, space.num_elem * space.num_nodes);
  for (CeedInt i = 0; i < space.num_elem * space.num_nodes; i++) offsets[i] = first + space.offsets[i];
  OK(CeedElemRestrictionCreate(ceed, space.num_elem, space.num_nodes, space.num_comp, space.length / space.num_comp,
                               length, CEED_MEM_HOST, CEED_COPY_VALUES, offsets, &space.restriction));
  HoldRestriction(space.restriction);
  space.length = length;
  return space;
}

TEST(TwoSpacesInOneVector) {
  const Space velocity = Shifted(ceed, GridSpace(ceed, 2, 2, 3, 4, 2), 0, 59);
  const Space pressure = Shifted(ceed, GridSpace(ceed, 2, 2, 2, 4, 1), 50, 59);
  const Coupling coupling = {.inputs = {Gradient(&velocity), Values(&pressure), Values(&velocity)},
                             .outputs = {Values(&pressure), Gradient(&velocity)}};
  CheckAssembly(ceed, CoupledOperator(ceed, &coupling), true, 0);
}

TEST(AtPointsWithAnEmptyElement) {
  const Space space = GridSpace(ceed, 2, 2, 3, 4, 2);
  const Coupling coupling = {
      .inputs = {Values(&space), Gradient(&space)}, .outputs = {Gradient(&space)}, .counts = (CeedInt[]){3, 0, 11, 1}};
  CheckAssembly(ceed, CoupledOperator(ceed, &coupling), true, 0);
}

TEST(CompositeOfOneMember) {
  const Space space = Square(ceed);
  CheckAssembly(ceed, SumOf(ceed, (CeedOperator[]){ValueOperator(ceed, &space, &space), NULL}), true, 1);
}

TEST(CompositeWhoseMembersMove) {
  const Space square = Square(ceed), chain = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 6, 5, 3, 1);
  CeedOperator a = ValueOperator(ceed, &square, &square), b = ValueOperator(ceed, &chain, &chain);
  CeedOperator sum = SumOf(ceed, (CeedOperator[]){a, b, a, NULL});
  const DenseMatrix whole = MatrixByApplying(sum), part = MatrixByApplying(b);
  CheckFullAssembly(sum, &whole);
  CheckFullAssembly(b, &part);
  CheckFullAssembly(sum, &whole);
  CheckDiagonal(ceed, sum, &whole);
  DestroyHeld();
}

TEST(EntriesComeInTheDocumentedOrder) {
  const Space from = GridSpace(ceed, 1, 2, 2, 3, 2), to = GridSpace(ceed, 1, 2, 3, 3, 3);
  CeedOperator op = ValueOperator(ceed, &from, &to);
  CeedSize count, counted;
  CeedInt *rows, *columns;
  OK(CeedOperatorLinearAssembleSymbolic(op, &count, &rows, &columns));
  CHECK(count == 2 * 2 * 3 * 3 * 2);
  for (CeedInt k = 0; k < count; k++) {
    const CeedInt s = k % 2, r = k / 2 % 3, row_comp = k / 6 % 3, column_comp = k / 18 % 2, elem = k / 36;
    CHECK(rows[k] == to.offsets[3 * elem + r] + 5 * row_comp &&
          columns[k] == from.offsets[2 * elem + s] + 3 * column_comp);
  }
  free(rows);
  free(columns);
  OK(CeedOperatorLinearAssembleGetNumEntries(op, &counted));
  CHECK(counted == count);
  CeedVector longer = FilledVector(ceed, count + 1, 5);
  OK(CeedOperatorLinearAssemble(op, longer));
  CHECK(VectorValues(longer)[count - 1] != 0 && VectorValues(longer)[count] == 0);
  REFUSED(CeedOperatorLinearAssemble(op, EmptyVector(ceed, count - 1)), CEED_ERROR_DIMENSION, "length 72");
  DestroyHeld();
}

TEST(CountsPass32Bits) {
  const Space space = PointValues(ceed, 3, 100000, 1);
  CeedSize count;
  OK(CeedOperatorLinearAssembleGetNumEntries(ValueOperator(ceed, &space, &space), &count));
  CHECK(count == 30000000000);
  DestroyHeld();
}

TEST(OperatorWithNoElements) {
  const Space space = GridSpace(ceed, 2, 0, 3, 4, 2);
  CeedOperator op = ValueOperator(ceed, &space, &space), inverse;
  CeedVector out = FilledVector(ceed, 2, 1), diagonal = FilledVector(ceed, 2, 1), blocks = FilledVector(ceed, 4, 1),
             assembled;
  OK(CeedOperatorApply(op, NoisyVector(ceed, 2), out, NOW));
  OK(CeedOperatorLinearAssembleDiagonal(op, diagonal, NOW));
  OK(CeedOperatorLinearAssemblePointBlockDiagonal(op, blocks, NOW));
  const CeedScalar zeros[4] = {0};
  CHECK_VECTOR(out, zeros, 0);
  CHECK_VECTOR(diagonal, zeros, 0);
  CHECK_VECTOR(blocks, zeros, 0);
  CheckFullAssembly(op, &(DenseMatrix){2, 2, SCRATCH(CeedScalar, 4)});
  CeedElemRestriction restriction;
  OK(CeedOperatorLinearAssembleQFunction(op, &assembled, &restriction, NOW));
  HoldVector(assembled);
  HoldRestriction(restriction);
  OK(CeedOperatorCreateFDMElementInverse(op, &inverse, NOW));
  CHECK(Applied(HoldOperator(inverse), out)[0] == 0);
  DestroyHeld();
}

TEST(AssembledQFunctionHoldsEachCoupling) {
  const Space space = Square(ceed);
  CeedOperator op =
      CoupledOperator(ceed, &(Coupling){.inputs = {Values(&space), Gradient(&space)}, .outputs = {Gradient(&space)}});
  CeedVector assembled;
  CeedElemRestriction restriction;
  OK(CeedOperatorLinearAssembleQFunction(op, &assembled, &restriction, NOW));
  CeedInt strides[3] = {1, 16, 96};
  if (IsGpu(ceed)) strides[1] = 64, strides[2] = 16;
  const CeedScalar *coefficient = VectorValues(FieldVector(op, "coefficient"));
  CeedScalar *expected = SCRATCH(CeedScalar, 64 * 6);
  for (int point = 0; point < 64; point++)
    for (int k = 0; k < 6; k++)
      expected[point % 16 + k * strides[1] + point / 16 * strides[2]] =
          coefficient[point] * CouplingWeight(k / 2, k % 2);
  CHECK_VECTOR(HoldVector(assembled), expected, TIGHT);
  CeedVector gathered = EmptyVector(ceed, 64 * 6);
  OK(CeedElemRestrictionApply(HoldRestriction(restriction), CEED_NOTRANSPOSE, assembled, gathered, NOW));
  CHECK_VECTOR(gathered, expected, TIGHT);
  DestroyHeld();
}

TEST(AssembledQFunctionAtPointsGoesByPoint) {
  const Space space = Square(ceed);
  const Coupling coupling = {
      .inputs = {Gradient(&space)}, .outputs = {Values(&space)}, .counts = (CeedInt[]){2, 0, 4, 1}};
  CeedOperator op = CoupledOperator(ceed, &coupling);
  const CeedScalar *coefficient = VectorValues(FieldVector(op, "coefficient"));
  CeedScalar expected[14];
  for (int i = 0; i < 14; i++) expected[i] = coefficient[i / 2] * CouplingWeight(i % 2, 0);
  for (int round = 0; round < 2; round++) {
    CeedVector assembled;
    CeedElemRestriction restriction;
    CeedInt num_points;
    OK(CeedOperatorLinearAssembleQFunction(op, &assembled, &restriction, NOW));
    CHECK_VECTOR(assembled, expected, TIGHT);
    OK(CeedElemRestrictionGetNumPointsInElement(restriction, 2, &num_points));
    CHECK(num_points == 4);
    OK(CeedVectorDestroy(&assembled));
    OK(CeedElemRestrictionDestroy(&restriction));
  }
  DestroyHeld();
}

static void CheckScaledDiagonal(Ceed ceed, CeedOperator op, double factor, const CeedScalar *diagonal) {
  CeedVector actual = EmptyVector(ceed, 25);
  OK(CeedOperatorLinearAssembleDiagonal(op, actual, NOW));
  CHECK_VECTOR(actual, Combined(25, factor, diagonal, 0, diagonal), TIGHT);
}

TEST(KeptMatrixIsReusedUntilStale) {
  const Space space = Square(ceed);
  CeedOperator op = ValueOperator(ceed, &space, &space), sum = SumOf(ceed, (CeedOperator[]){op, NULL});
  const DenseMatrix matrix = MatrixByApplying(op);
  const CeedScalar *diagonal = DiagonalOf(&matrix);
  CeedVector coefficient = FieldVector(op, "coefficient");
  OK(CeedOperatorSetQFunctionAssemblyReuse(sum, true));
  CheckScaledDiagonal(ceed, op, 1, diagonal);
  OK(CeedVectorScale(coefficient, 2));
  CheckScaledDiagonal(ceed, op, 1, diagonal);
  OK(CeedOperatorSetQFunctionAssemblyDataUpdateNeeded(sum, true));
  CheckScaledDiagonal(ceed, op, 2, diagonal);
  CeedContextFieldLabel label;
  OK(CeedOperatorGetContextFieldLabel(sum, "factor", &label));
  OK(CeedOperatorSetContextDouble(sum, label, &(double){3}));
  CheckScaledDiagonal(ceed, op, 6, diagonal);
  OK(CeedOperatorSetContextDouble(sum, label, &(double){1}));
  OK(CeedOperatorSetQFunctionAssemblyDataUpdateNeeded(op, false));
  CheckScaledDiagonal(ceed, op, 6, diagonal);
  OK(CeedOperatorAssemblyDataStrip(sum));
  CheckScaledDiagonal(ceed, op, 2, diagonal);
  OK(CeedVectorScale(coefficient, 2));
  CheckScaledDiagonal(ceed, op, 4, diagonal);
  DestroyHeld();
}

TEST(KeptPairIsRefreshedInPlace) {
  const Space space = Square(ceed);
  CeedOperator op = ValueOperator(ceed, &space, &space);
  CeedVector kept = NULL, again = NULL;
  CeedElemRestriction restriction = space.restriction, same = NULL;  // ignored, as the vector is NULL
  OK(CeedOperatorLinearAssembleQFunctionBuildOrUpdate(op, &kept, &restriction, NOW));
  const CeedScalar *first = VectorValues(HoldVector(kept));
  HoldRestriction(restriction);
  OK(CeedVectorScale(FieldVector(op, "coefficient"), 2));
  OK(CeedOperatorLinearAssembleDiagonal(op, EmptyVector(ceed, 25), NOW));
  CHECK_VECTOR(kept, Combined(64, 1, first, 1, first), TIGHT);
  OK(CeedVectorCreate(ceed, 1, &again));  // released by the call
  OK(CeedOperatorLinearAssembleQFunctionBuildOrUpdate(op, &again, &same, NOW));
  CHECK(HoldVector(again) == kept && HoldRestriction(same) == restriction);
  OK(CeedOperatorAssemblyDataStrip(op));
  CHECK_VECTOR(kept, Combined(64, 1, first, 1, first), TIGHT);
  DestroyHeld();
}

TEST(PointBlockRestrictionFollowsTheLayout) {
  const Space spaces[] = {GridSpace(ceed, 1, 2, 3, 3, 2),
                          ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 2, 3, 3, 2)};
  for (int i = 0; i < 2; i++) {
    CeedElemRestriction blocks;
    const CeedInt *offsets;
    CeedInt num_comp, stride;
    CeedSize length;
    OK(CeedOperatorCreateActivePointBlockRestriction(spaces[i].restriction, &blocks));
    OK(CeedElemRestrictionGetNumComponents(HoldRestriction(blocks), &num_comp));
    OK(CeedElemRestrictionGetCompStride(blocks, &stride));
    OK(CeedElemRestrictionGetLVectorSize(blocks, &length));
    CHECK(num_comp == 4 && stride == 1 && length == 20);
    OK(CeedElemRestrictionGetOffsets(blocks, CEED_MEM_HOST, &offsets));
    for (int n = 0; n < 6; n++) CHECK(offsets[n] == 4 * (n - n / 3));
    OK(CeedElemRestrictionRestoreOffsets(blocks, &offsets));
  }
  DestroyHeld();
}

TEST(AssemblyDataDescribesTheGroups) {
  const Space space = GridSpace(ceed, 2, 1, 2, 3, 2), values = PointValues(ceed, 1, 9, 3);
  CeedOperator op =
      CoupledOperator(ceed, &(Coupling){.inputs = {Gradient(&space), Values(&space)}, .outputs = {Values(&values)}});
  CeedOperatorAssemblyData data;
  CeedInt num_in, num_out, *modes_in, *modes_out;
  const CeedEvalMode **kinds_in, **kinds_out;
  CeedSize **offsets_in, num_values;
  OK(CeedOperatorGetOperatorAssemblyData(op, &data));
  OK(CeedOperatorAssemblyDataGetEvalModes(data, &num_in, &modes_in, &kinds_in, &offsets_in, &num_out, &modes_out,
                                          &kinds_out, NULL, &num_values));
  CHECK(num_in == 1 && num_out == 1 && modes_in[0] == 3 && modes_out[0] == 1 && num_values == 3);
  CHECK(kinds_in[0][1] == CEED_EVAL_GRAD && kinds_in[0][2] == CEED_EVAL_INTERP && kinds_out[0][0] == CEED_EVAL_NONE);
  CHECK(offsets_in[0][0] == 0 && offsets_in[0][1] == 2 && offsets_in[0][2] == 4);
  CeedElemRestriction *restrictions_in, *restrictions_out;
  OK(CeedOperatorAssemblyDataGetElemRestrictions(data, &num_in, &restrictions_in, NULL, &restrictions_out));
  CHECK(num_in == 1 && restrictions_in[0] == space.restriction && restrictions_out[0] == values.restriction);
  CeedBasis *bases_in, *bases_out;
  const CeedScalar **matrices_in, **matrices_out, *interp, *grad;
  OK(CeedOperatorAssemblyDataGetBases(data, NULL, &bases_in, &matrices_in, &num_out, &bases_out, &matrices_out));
  CHECK(bases_in[0] == space.basis && bases_out[0] == CEED_BASIS_NONE);
  OK(CeedBasisGetInterp(space.basis, &interp));
  OK(CeedBasisGetGrad(space.basis, &grad));
  for (int i = 0; i < 9 * 3 * 4; i++) {
    const int q = i / 12, mode = i / 4 % 3, n = i % 4;
    CHECK_NEAR(matrices_in[0][i], mode < 2 ? grad[(mode * 9 + q) * 4 + n] : interp[q * 4 + n], TIGHT);
  }
  for (int i = 0; i < 81; i++) CHECK_EQUAL(matrices_out[0][i], i % 10 == 0);
  DestroyHeld();
}

TEST(WhatCannotBeAssembledIsRefused) {
  const CeedInt counts[] = {1, 2, 3, 4};
  const Space space = Square(ceed), values = PointValues(ceed, 4, 16, 1),
              scattered = ScatteredValues(ceed, 4, counts, 1);
  Space twin = Square(ceed);
  twin.basis = space.basis;
  CeedOperator op = ValueOperator(ceed, &space, &space), strided = ValueOperator(ceed, &values, &values);
  CeedOperator source = CoupledOperator(
      ceed, &(Coupling){.inputs = {Passive(&space, NoisyVector(ceed, 25))}, .outputs = {Values(&space)}});
  CeedOperator sampler =
      CoupledOperator(ceed, &(Coupling){.inputs = {Values(&space)}, .outputs = {Values(&scattered)}, .counts = counts});
  CeedOperator at_points =
      CoupledOperator(ceed, &(Coupling){.inputs = {Values(&space)}, .outputs = {Values(&space)}, .counts = counts});
  CeedVector result = EmptyVector(ceed, 1000), assembled;
  CeedElemRestriction restriction;
  CeedSize count;
  CeedInt *rows, *columns;
  REFUSED(CeedOperatorLinearAssembleQFunction(SumOf(ceed, (CeedOperator[]){op, NULL}), &assembled, &restriction, NOW),
          CEED_ERROR_UNSUPPORTED, "composite");
  REFUSED(CeedOperatorLinearAssembleQFunction(source, &assembled, &restriction, NOW), CEED_ERROR_BACKEND,
          "no active input");
  REFUSED(CeedOperatorLinearAssembleQFunction(sampler, &assembled, &restriction, NOW), CEED_ERROR_BACKEND,
          "points restriction");
  REFUSED(CeedOperatorLinearAssemble(source, result), CEED_ERROR_BACKEND, "no active input");
  REFUSED(CeedOperatorLinearAssemble(sampler, result), CEED_ERROR_UNSUPPORTED, "points restriction");
  REFUSED(CeedOperatorLinearAssembleSymbolic(sampler, &count, &rows, &columns), CEED_ERROR_UNSUPPORTED,
          "points restriction");
  OK(CeedOperatorLinearAssembleGetNumEntries(source, &count));
  CHECK(count == 0);
  REFUSED(CeedOperatorLinearAssembleDiagonal(ValueOperator(ceed, &space, &twin), result, NOW), CEED_ERROR_UNSUPPORTED,
          "different restrictions");
  REFUSED(CeedOperatorLinearAssembleDiagonal(op, FieldVector(op, "coefficient"), NOW), CEED_ERROR_ACCESS,
          "same vector");
  REFUSED(CeedOperatorLinearAssembleAddDiagonal(op, result, NOW), CEED_ERROR_BACKEND, "no valid data");
  REFUSED(CeedOperatorLinearAssemblePointBlockDiagonal(strided, result, NOW), CEED_ERROR_UNSUPPORTED, "strided");
  REFUSED(CeedOperatorLinearAssemblePointBlockDiagonal(at_points, result, NOW), CEED_ERROR_UNSUPPORTED, "at points");
  REFUSED(CeedOperatorCreateActivePointBlockRestriction(values.restriction, &restriction), CEED_ERROR_UNSUPPORTED,
          "strided");
  DestroyHeld();
}

static int ListBlocks(CeedOperator op) {
  return CeedOperatorLinearAssemblePointBlockDiagonalSymbolic(op, &(CeedSize){0}, &(CeedInt *){NULL},
                                                              &(CeedInt *){NULL});
}

TEST(PointBlocksNeedOneLayout) {
  const Space apart = GridSpace(ceed, 1, 2, 2, 2, 2), twin = GridSpace(ceed, 1, 2, 2, 2, 2),
              late = Shifted(ceed, apart, 6, 12);
  const Space pairs = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 2, 2, 2, 2);
  const Space triples = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 1, 2, 2, 3);
  CeedOperator op = ValueOperator(ceed, &pairs, &pairs), beyond = ValueOperator(ceed, &late, &late);
  REFUSED(ListBlocks(SumOf(ceed, (CeedOperator[]){op, ValueOperator(ceed, &apart, &apart), NULL})),
          CEED_ERROR_DIMENSION, "stride");
  REFUSED(ListBlocks(SumOf(ceed, (CeedOperator[]){op, ValueOperator(ceed, &triples, &triples), NULL})),
          CEED_ERROR_INCOMPATIBLE, "components");
  REFUSED(ListBlocks(CoupledOperator(
              ceed, &(Coupling){.inputs = {Values(&apart), Values(&twin)}, .outputs = {Values(&twin)}})),
          CEED_ERROR_MINOR, "different restrictions");
  REFUSED(ListBlocks(beyond), CEED_ERROR_DIMENSION, "reach entry 35 of 24");
  REFUSED(CeedOperatorLinearAssemblePointBlockDiagonal(beyond, EmptyVector(ceed, 24), NOW), CEED_ERROR_DIMENSION,
          "length 36");
  DestroyHeld();
}
