// Ready-made operators, and their matrices.
#include <math.h>
#include <stdlib.h>

#include "operators/fixture.h"

static const char *UseName(char letter, int index) {
  char *name = SCRATCH(char, 16);
  snprintf(name, 16, "%c%d", letter, index);
  return name;
}

static int DeclareUses(CeedQFunction qf, char letter, const Use *uses, int *sizes) {
  int count = 0;
  for (const Use *use = uses; count < MAX_COUPLED && use->space; use++, count++) {
    CeedInt num_values = 1;
    if (use->mode != CEED_EVAL_NONE) OK(CeedBasisGetNumQuadratureComponents(use->space->basis, use->mode, &num_values));
    sizes[count] = num_values * use->space->num_comp;
    OK((letter == 'u' ? CeedQFunctionAddInput : CeedQFunctionAddOutput)(qf, UseName(letter, count), sizes[count],
                                                                        use->mode));
  }
  return count;
}

static void SetUses(CeedOperator op, char letter, const Use *uses) {
  for (int i = 0; i < MAX_COUPLED && uses[i].space; i++)
    OK(CeedOperatorSetField(op, UseName(letter, i), uses[i].space->restriction, uses[i].space->basis,
                            uses[i].vector ? uses[i].vector : CEED_VECTOR_ACTIVE));
}

CeedOperator CoupledOperator(Ceed ceed, const Coupling *coupling) {
  CoupleContext data = {.factor = 1, .failure = coupling->failure};
  CeedQFunction qf;
  OK(CeedQFunctionCreateInterior(ceed, 1, Couple, Couple_loc, &qf));
  data.num_inputs = DeclareUses(HoldQFunction(qf), 'u', coupling->inputs, data.input_sizes);
  OK(CeedQFunctionAddInput(qf, "coefficient", 1, CEED_EVAL_NONE));
  data.num_outputs = DeclareUses(qf, 'v', coupling->outputs, data.output_sizes);
  CeedQFunctionContext context;
  OK(CeedQFunctionContextCreate(ceed, &context));
  OK(CeedQFunctionContextSetData(context, CEED_MEM_HOST, CEED_COPY_VALUES, sizeof data, &data));
  OK(CeedQFunctionContextRegisterDouble(context, "factor", offsetof(CoupleContext, factor), 1, "scales the result"));
  OK(CeedQFunctionSetContext(qf, context));
  OK(CeedQFunctionContextDestroy(&context));

  CeedOperator op;
  OK((coupling->counts ? CeedOperatorCreateAtPoints : CeedOperatorCreate)(ceed, qf, NULL, CEED_QFUNCTION_NONE, &op));
  SetUses(HoldOperator(op), 'u', coupling->inputs);
  SetUses(op, 'v', coupling->outputs);
  const Space *first = coupling->inputs[0].space;
  CHECK(first);
  const Space values = coupling->counts ? ScatteredValues(ceed, first->num_elem, coupling->counts, 1)
                                        : PointValues(ceed, first->num_elem, first->num_points, 1);
  OK(CeedOperatorSetField(op, "coefficient", values.restriction, CEED_BASIS_NONE, NoisyVector(ceed, values.length)));
  if (!coupling->counts) return op;
  CeedInt dim = 1;
  if (first->basis != CEED_BASIS_NONE) OK(CeedBasisGetDimension(first->basis, &dim));
  const Space places = ScatteredValues(ceed, first->num_elem, coupling->counts, dim);
  OK(CeedOperatorAtPointsSetPoints(op, places.restriction, NoisyVector(ceed, places.length)));
  return op;
}

CeedOperator ValueOperator(Ceed ceed, const Space *from, const Space *to) {
  return CoupledOperator(ceed, &(Coupling){.inputs = {Values(from)}, .outputs = {Values(to)}});
}

CeedOperator BareOperator(Ceed ceed, const char *name) {
  CeedQFunction qf;
  CeedOperator op;
  OK(CeedQFunctionCreateInteriorByName(ceed, name, &qf));
  HoldQFunction(qf);
  OK(CeedOperatorCreate(ceed, qf, CEED_QFUNCTION_NONE, NULL, &op));
  return HoldOperator(op);
}

CeedOperator GridOperator(Ceed ceed, const char *build, const char *apply, const Space *space) {
  CeedInt dim, points_1d;
  OK(CeedBasisGetDimension(space->basis, &dim));
  OK(CeedBasisGetNumQuadraturePoints1D(space->basis, &points_1d));
  const CeedInt across = lround(pow(space->num_elem, 1.0 / dim));
  const bool is_mass = build[0] == 'M';
  const Space mesh = GridSpace(ceed, dim, across, 2, points_1d, dim);
  const Space values = PointValues(ceed, space->num_elem, space->num_points, is_mass ? 1 : dim * (dim + 1) / 2);
  CeedVector data = EmptyVector(ceed, values.length);
  CeedOperator builder = BareOperator(ceed, build), op = BareOperator(ceed, apply);
  OK(CeedOperatorSetField(builder, "dx", mesh.restriction, mesh.basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(builder, "weights", CEED_ELEMRESTRICTION_NONE, mesh.basis, CEED_VECTOR_NONE));
  OK(CeedOperatorSetField(builder, "qdata", values.restriction, CEED_BASIS_NONE, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorApply(builder, GridCoordinates(ceed, dim, across, 2), data, NOW));
  OK(CeedOperatorSetField(op, is_mass ? "v" : "dv", space->restriction, space->basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(op, "qdata", values.restriction, CEED_BASIS_NONE, data));
  OK(CeedOperatorSetField(op, is_mass ? "u" : "du", space->restriction, space->basis, CEED_VECTOR_ACTIVE));
  return op;
}

CeedOperator SumOf(Ceed ceed, const CeedOperator *terms) {
  CeedOperator sum;
  OK(CeedOperatorCreateComposite(ceed, &sum));
  for (HoldOperator(sum); *terms; terms++) OK(CeedOperatorCompositeAddSub(sum, *terms));
  return sum;
}

CeedQFunction QFunctionOf(CeedOperator op) {
  CeedQFunction qf;
  OK(CeedOperatorGetQFunction(op, &qf));
  return HoldQFunction(qf);
}

CeedQFunctionContext ContextOf(CeedOperator op) {
  CeedQFunctionContext context;
  OK(CeedQFunctionGetInnerContext(QFunctionOf(op), &context));
  return context;
}

CeedVector FieldVector(CeedOperator op, const char *name) {
  CeedOperatorField field;
  CeedVector vector;
  OK(CeedOperatorGetFieldByName(op, name, &field));
  OK(CeedOperatorFieldGetVector(field, &vector));
  return HoldVector(vector);
}

CeedVector CreateApplied(CeedOperator op, CeedVector in, int count) {
  Ceed ceed;
  CeedSize length;
  CeedVector out;
  OK(CeedOperatorGetCeed(op, &ceed));
  OK(CeedOperatorGetActiveVectorLengths(op, NULL, &length));
  OK(CeedVectorCreate(ceed, length, &out));
  for (int i = 0; i < count; i++) OK(CeedOperatorApply(op, in, out, NOW));
  OK(CeedDestroy(&ceed));
  return out;
}

CeedScalar *Applied(CeedOperator op, CeedVector in) {
  CeedVector out = CreateApplied(op, in, 1);
  CeedScalar *values = VectorValues(out);
  OK(CeedVectorDestroy(&out));
  return values;
}

static CeedVector VectorBeside(CeedOperator op, CeedSize length) {
  Ceed ceed;
  OK(CeedOperatorGetCeed(op, &ceed));
  CeedVector vector = EmptyVector(ceed, length);
  OK(CeedDestroy(&ceed));
  return vector;
}

DenseMatrix MatrixByApplying(CeedOperator op) {
  DenseMatrix matrix;
  OK(CeedOperatorGetActiveVectorLengths(op, &matrix.columns, &matrix.rows));
  matrix.entries = SCRATCH(CeedScalar, matrix.rows * matrix.columns);
  CeedVector unit = VectorBeside(op, matrix.columns);
  CeedScalar *values = SCRATCH(CeedScalar, matrix.columns);
  for (CeedSize j = 0; j < matrix.columns; j++) {
    values[j] = 1;
    OK(CeedVectorSetArray(unit, CEED_MEM_HOST, CEED_COPY_VALUES, values));
    values[j] = 0;
    const CeedScalar *column = Applied(op, unit);
    for (CeedSize i = 0; i < matrix.rows; i++) matrix.entries[i * matrix.columns + j] = column[i];
  }
  return matrix;
}

void CheckFullAssembly(CeedOperator op, const DenseMatrix *expected) {
  CeedSize count;
  CeedInt *rows, *columns;
  OK(CeedOperatorLinearAssembleSymbolic(op, &count, &rows, &columns));
  CeedVector vector = VectorBeside(op, count), sums = VectorBeside(op, expected->rows * expected->columns);
  OK(CeedOperatorLinearAssemble(op, vector));
  const CeedScalar *values = VectorValues(vector);
  CeedScalar *entries = SCRATCH(CeedScalar, expected->rows * expected->columns);
  for (CeedSize k = 0; k < count; k++) {
    CHECK(rows[k] >= 0 && rows[k] < expected->rows && columns[k] >= 0 && columns[k] < expected->columns);
    entries[rows[k] * expected->columns + columns[k]] += values[k];
  }
  free(rows);
  free(columns);
  OK(CeedVectorSetArray(sums, CEED_MEM_HOST, CEED_COPY_VALUES, entries));
  CHECK_VECTOR(sums, expected->entries, TIGHT);
}
