// The workflows. Meshes are small, since a test runs each once for every allocation that it makes.
#include "workflows.h"

#include <sheaf.h>
#include <stdlib.h>

#include "pointwise.h"

static const CeedInt point_counts[] = {5, 0, 2, 9};

double Checksum(CeedVector vector) {
  CeedSize length;
  OK(CeedVectorGetLength(vector, &length));
  const CeedScalar *values = VectorValues(vector);
  double sum = 0;
  for (CeedSize i = 0; i < length; i++) sum += (double)(1 + i % 7) * values[i];
  return sum;
}

double OpenAndUseVectors(Ceed unused) {
  Ceed ceed;
  CeedVector work;
  CeedScalar norm;
  OK(CeedInit(TestResource(), &ceed));
  OK(CeedSetErrorHandler(ceed, CountError));
  OK(CeedAddJitSourceRoot(ceed, "somewhere/"));
  OK(CeedAddJitDefine(ceed, "SOMETHING=1"));
  CeedVector x = NoisyVector(ceed, 30), y = FilledVector(ceed, 30, 2);
  OK(CeedGetWorkVector(ceed, 30, &work));
  OK(CeedVectorCopy(x, work));
  OK(CeedVectorAXPY(y, 3, work));
  OK(CeedVectorNorm(y, CEED_NORM_2, &norm));
  OK(CeedRestoreWorkVector(ceed, &work));
  const double sum = norm + Checksum(y);
  DestroyHeld();
  OK(CeedDestroy(&ceed));
  return sum;
}

static double RestrictAlone(Ceed ceed, CeedElemRestriction restriction) {
  CeedVector nodes, elements;
  CeedElemRestriction copy;
  const CeedInt *offsets;
  OK(CeedElemRestrictionCreateUnsignedCopy(restriction, &copy));
  OK(CeedElemRestrictionCreateVector(copy, &nodes, &elements));
  HoldRestriction(copy), HoldVector(nodes), HoldVector(elements);
  OK(CeedElemRestrictionGetMultiplicity(restriction, nodes));
  OK(CeedElemRestrictionApply(copy, CEED_NOTRANSPOSE, nodes, elements, NOW));
  OK(CeedElemRestrictionApply(restriction, CEED_TRANSPOSE, elements, nodes, NOW));
  OK(CeedElemRestrictionGetOffsets(restriction, CEED_MEM_HOST, &offsets));
  OK(CeedElemRestrictionRestoreOffsets(restriction, &offsets));
  return Checksum(nodes);
}

static double EvaluateAlone(Ceed ceed, const Space *space) {
  CeedBasis projection;
  const CeedScalar *gradient;
  CeedScalar *matrix = SCRATCH(CeedScalar, 16);
  CeedVector nodes = NoisyVector(ceed, 9), values = EmptyVector(ceed, 32), places = NoisyVector(ceed, 10);
  OK(CeedBasisApply(space->basis, 1, CEED_NOTRANSPOSE, CEED_EVAL_GRAD, nodes, values));
  OK(CeedBasisApplyAddAtPoints(space->basis, 1, point_counts, CEED_TRANSPOSE, CEED_EVAL_INTERP, places, values, nodes));
  OK(CeedBasisGetGrad(space->basis, &gradient));
  OK(CeedBasisGetCollocatedGrad(space->basis, matrix));
  OK(CeedBasisCreateProjection(space->basis, space->basis, &projection));
  HoldBasis(projection);
  return Checksum(nodes) + gradient[5] + matrix[3];
}

static double CallAlone(Ceed ceed) {
  CeedQFunction qfunction;
  CeedVector inputs[] = {NoisyVector(ceed, 10), NoisyVector(ceed, 10)};
  CeedVector outputs[] = {EmptyVector(ceed, 10), FilledVector(ceed, 7, 1)};
  OK(CeedQFunctionCreateInterior(ceed, 1, Blend, Blend_loc, &qfunction));
  HoldQFunction(qfunction);
  OK(CeedQFunctionAddInput(qfunction, "a", 2, CEED_EVAL_NONE));
  OK(CeedQFunctionAddInput(qfunction, "b", 2, CEED_EVAL_NONE));
  OK(CeedQFunctionAddOutput(qfunction, "sum", 2, CEED_EVAL_NONE));
  OK(CeedQFunctionAddOutput(qfunction, "product", 1, CEED_EVAL_NONE));
  OK(CeedQFunctionApply(qfunction, 5, inputs, outputs));
  return Checksum(outputs[0]) + Checksum(outputs[1]);
}

double ApplyPartsAlone(Ceed ceed) {
  const Space square = Square(ceed);
  double sum = EvaluateAlone(ceed, &square) + CallAlone(ceed);
  sum += RestrictAlone(ceed,
                       ChainSpace(ceed, CEED_FE_SPACE_HCURL, CEED_RESTRICTION_CURL_ORIENTED, 5, 3, 4, 1).restriction);
  sum += RestrictAlone(ceed, ScatteredValues(ceed, 4, point_counts, 2).restriction);
  DestroyHeld();
  return sum;
}

// Several times, because an engine may rearrange data that it meets again.
static double ApplyOften(Ceed ceed, CeedOperator op) {
  CeedSize columns, rows;
  OK(CeedOperatorGetActiveVectorLengths(op, &columns, &rows));
  CeedVector x = NoisyVector(ceed, columns), y = EmptyVector(ceed, rows);
  OK(CeedOperatorApply(op, x, y, NOW));
  for (int round = 0; round < 2; round++) OK(CeedOperatorApplyAdd(op, x, y, NOW));
  return Checksum(y);
}

static double Assemble(Ceed ceed, CeedOperator op) {
  CeedSize length, count;
  CeedInt *rows, *columns;
  OK(CeedOperatorGetActiveVectorLengths(op, &length, NULL));
  CeedVector diagonal = EmptyVector(ceed, length);
  OK(CeedOperatorLinearAssembleDiagonal(op, diagonal, NOW));
  OK(CeedOperatorLinearAssembleAddDiagonal(op, diagonal, NOW));
  OK(CeedOperatorLinearAssembleSymbolic(op, &count, &rows, &columns));
  const CeedInt last = rows[count - 1] + columns[count - 1];
  free(rows), free(columns);
  CeedVector entries = EmptyVector(ceed, count);
  OK(CeedOperatorLinearAssemble(op, entries));
  return Checksum(diagonal) + Checksum(entries) + last;
}

static double AssemblePointBlocks(Ceed ceed, CeedOperator op) {
  CeedSize count;
  CeedInt *rows, *columns;
  OK(CeedOperatorLinearAssemblePointBlockDiagonalSymbolic(op, &count, &rows, &columns));
  free(rows), free(columns);
  CeedVector blocks = EmptyVector(ceed, count);
  OK(CeedOperatorLinearAssemblePointBlockDiagonal(op, blocks, NOW));
  return Checksum(blocks);
}

static double AssembleRows(Ceed ceed, CeedOperator op) {
  SheafCsr csr;
  SheafSparse matrix;
  CeedSize length, count;
  const int64_t *offsets;
  const CeedInt *columns;
  CeedMemType side;
  OK(CeedGetPreferredMemType(ceed, &side));
  OK(SheafCsrCreate(op, &csr));
  OK(SheafCsrGetSize(csr, &length, NULL, &count));
  OK(SheafCsrGetPattern(csr, side, NULL, &columns));
  CeedVector values = EmptyVector(ceed, count);
  OK(SheafCsrAssemble(csr, values));
  OK(SheafCsrGetPattern(csr, CEED_MEM_HOST, &offsets, &columns));
  OK(SheafSparseCreate(ceed, (CeedInt)length, (CeedInt)length, offsets, columns, values, &matrix));
  CeedVector x = NoisyVector(ceed, length), y = EmptyVector(ceed, length), z = EmptyVector(ceed, length);
  OK(SheafSparseApply(matrix, 1, x, 0, y));
  OK(SheafVectorFuse(2, (SheafVectorStep[]){{.w = y, .alpha = 1, .x = x, .beta = 2}, {.w = z, .alpha = 1, .x = y}}));
  OK(SheafSparseDestroy(&matrix));
  OK(SheafCsrDestroy(&csr));
  return Checksum(values) + Checksum(z);
}

static double AssembleQFunction(CeedOperator op) {
  CeedVector matrix = NULL;
  CeedElemRestriction restriction = NULL;
  OK(CeedOperatorSetQFunctionAssemblyReuse(op, true));
  OK(CeedOperatorLinearAssembleQFunctionBuildOrUpdate(op, &matrix, &restriction, NOW));
  HoldRestriction(restriction);
  return Checksum(HoldVector(matrix));
}

double ApplyAndAssembleTensor(Ceed ceed) {
  const Space space = GridSpace(ceed, 1, 37, 2, 3, 2);
  CeedOperator op =
      CoupledOperator(ceed, &(Coupling){.inputs = {Values(&space), Gradient(&space)}, .outputs = {Gradient(&space)}});
  double sum = ApplyOften(ceed, op) + Checksum(FieldVector(op, "coefficient"));
  sum += Assemble(ceed, op) + AssemblePointBlocks(ceed, op) + AssembleRows(ceed, op);
  DestroyHeld();
  return sum;
}

// Large enough to be shared among threads, and to have its output zeroed in pieces.
double ApplyToManyElements(Ceed ceed) {
  const Space space = GridSpace(ceed, 1, IsGpu(ceed) ? 100 : 9000, 2, 3, 1);
  const double sum = ApplyOften(ceed, GridOperator(ceed, "Mass1DBuild", "MassApply", &space));
  DestroyHeld();
  return sum;
}

double ApplyAndAssembleDense(Ceed ceed) {
  const Space space = ChainSpace(ceed, CEED_FE_SPACE_HDIV, CEED_RESTRICTION_ORIENTED, 5, 3, 4, 1);
  CeedOperator op = ValueOperator(ceed, &space, &space);
  CeedOperatorAssemblyData data;
  const CeedScalar **bases;
  double sum = ApplyOften(ceed, op) + AssembleQFunction(op);
  sum += Assemble(ceed, op);
  OK(CeedOperatorGetOperatorAssemblyData(op, &data));
  OK(CeedOperatorAssemblyDataGetBases(data, NULL, NULL, &bases, NULL, NULL, NULL));
  sum += bases[0][1];
  DestroyHeld();
  return sum;
}

double ApplyAndAssembleAtPoints(Ceed ceed) {
  const Space space = Square(ceed);
  CeedOperator op = CoupledOperator(
      ceed, &(Coupling){.inputs = {Values(&space)}, .outputs = {Values(&space)}, .counts = point_counts});
  double sum = ApplyOften(ceed, op) + Assemble(ceed, op);
  sum += AssembleQFunction(op);
  DestroyHeld();
  return sum;
}

double ApplyAndAssembleComposite(Ceed ceed) {
  const Space space = GridSpace(ceed, 1, 5, 2, 3, 1);
  CeedOperator first = ValueOperator(ceed, &space, &space), second = ValueOperator(ceed, &space, &space);
  CeedOperator op = SumOf(ceed, (CeedOperator[]){first, second, NULL});
  CeedContextFieldLabel label;
  CeedVector multiplicity = EmptyVector(ceed, space.length);
  FILE *text = tmpfile();
  CHECK(text);
  OK(CeedOperatorSetName(op, "sum"));
  OK(CeedOperatorGetContextFieldLabel(op, "factor", &label));
  OK(CeedOperatorSetContextDouble(op, label, &(double){3}));
  OK(CeedOperatorCompositeGetMultiplicity(op, 0, NULL, multiplicity));
  OK(CeedOperatorApplyAdd(op, FilledVector(ceed, space.length, 1), multiplicity, NOW));
  OK(CeedOperatorLinearAssembleAddDiagonal(op, multiplicity, NOW));
  OK(CeedOperatorView(op, text));
  OK(SheafOperatorViewPlan(op, text));
  fclose(text);
  const double sum = ApplyOften(ceed, op) + Assemble(ceed, op) + Checksum(multiplicity);
  DestroyHeld();
  return sum;
}

// Later members write vectors that have no memory yet where the engine computes. A call that failed for that after the
// first member had added would add twice when repeated.
double AddThroughLaterMembers(Ceed ceed) {
  const Space space = GridSpace(ceed, 1, 5, 2, 3, 1), nothing = GridSpace(ceed, 1, 0, 2, 3, 1);
  CeedVector x = NoisyVector(ceed, space.length), y = NoisyVector(ceed, space.length);
  CeedVector side = EmptyVector(ceed, space.length), idle = EmptyVector(ceed, nothing.length);
  const Coupling writing = {.inputs = {Values(&space)}, .outputs = {Passive(&space, side)}};
  const Coupling empty = {.inputs = {Passive(&nothing, x)}, .outputs = {Passive(&nothing, idle)}};
  CeedOperator first = ValueOperator(ceed, &space, &space), writer = CoupledOperator(ceed, &writing);
  CeedOperator op = SumOf(ceed, (CeedOperator[]){first, writer, CoupledOperator(ceed, &empty), NULL});
  OK(CeedOperatorApplyAddActive(op, x, y, NOW));
  CeedVector on_host = NoisyVector(ceed, space.length);
  OK(CeedOperatorSetField(writer, "v0", space.restriction, space.basis, on_host));
  OK(CeedOperatorApplyAdd(op, x, y, NOW));
  const double sum = Checksum(y) + Checksum(side) + Checksum(idle) + Checksum(on_host);
  DestroyHeld();
  return sum;
}

double Precondition(Ceed ceed) {
  const Space high = Square(ceed), low = GridSpace(ceed, 2, 2, 2, 4, 1);
  CeedOperator fine = GridOperator(ceed, "Mass2DBuild", "MassApply", &high), derived[4];
  CeedVector ones = FilledVector(ceed, high.length, 1);
  OK(CeedOperatorSetName(fine, "mass"));
  OK(CeedOperatorMultigridLevelCreate(fine, ones, low.restriction, low.basis, &derived[0], &derived[1], &derived[2]));
  OK(CeedOperatorCreateFDMElementInverse(fine, &derived[3], NOW));
  double sum = 0;
  for (int i = 0; i < 4; i++) sum += ApplyOften(ceed, HoldOperator(derived[i]));
  DestroyHeld();
  return sum;
}
