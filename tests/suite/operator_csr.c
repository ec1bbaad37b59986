// Assembly to compressed sparse rows, checked against Apply.
#include <sheaf.h>

#include "operators/fixture.h"

typedef struct {
  SheafCsr csr;
  CeedSize num_rows, num_columns, num_nonzeros;
  const int64_t *row_offsets;
  const CeedInt *columns;
  CeedVector values;
} Sparse;

static Sparse SparseOf(Ceed ceed, CeedOperator op) {
  Sparse matrix;
  OK(SheafCsrCreate(op, &matrix.csr));
  OK(SheafCsrGetSize(matrix.csr, &matrix.num_rows, &matrix.num_columns, &matrix.num_nonzeros));
  OK(SheafCsrGetPattern(matrix.csr, CEED_MEM_HOST, &matrix.row_offsets, &matrix.columns));
  CHECK(matrix.row_offsets[0] == 0 && matrix.row_offsets[matrix.num_rows] == matrix.num_nonzeros);
  matrix.values = EmptyVector(ceed, matrix.num_nonzeros);
  return matrix;
}

static void CheckProduct(Ceed ceed, CeedOperator op, const Sparse *matrix) {
  OK(SheafCsrAssemble(matrix->csr, matrix->values));
  CeedVector x = NoisyVector(ceed, matrix->num_columns), y = EmptyVector(ceed, matrix->num_rows);
  const CeedScalar *values = VectorValues(matrix->values), *factors = VectorValues(x);
  CeedScalar *product = SCRATCH(CeedScalar, matrix->num_rows);
  for (CeedSize row = 0; row < matrix->num_rows; row++)
    for (int64_t k = matrix->row_offsets[row]; k < matrix->row_offsets[row + 1]; k++) {
      CHECK(k == matrix->row_offsets[row] || matrix->columns[k - 1] < matrix->columns[k]);
      product[row] += values[k] * factors[matrix->columns[k]];
    }
  OK(CeedOperatorApply(op, x, y, NOW));
  CHECK_VECTOR(y, product, TIGHT);
}

static void Finish(Sparse *matrix) {
  OK(SheafCsrDestroy(&matrix->csr));
  CHECK(!matrix->csr);
  DestroyHeld();
}

static void CheckCsr(Ceed ceed, CeedOperator op) {
  Sparse matrix = SparseOf(ceed, op);
  CheckProduct(ceed, op, &matrix);
  Finish(&matrix);
}

TEST(DuplicatesAreSummedAndValuesRefreshed) {
  const Space space = Square(ceed);
  CeedOperator op = ValueOperator(ceed, &space, &space);
  Sparse matrix = SparseOf(ceed, op);
  CHECK(matrix.num_rows == 25 && matrix.num_columns == 25);
  CHECK(matrix.num_nonzeros == 17 * 17);  // along an axis, two 3 x 3 blocks that share a corner
  CheckProduct(ceed, op, &matrix);
  OK(CeedOperatorSetField(op, "u0", space.restriction, space.basis, CEED_VECTOR_ACTIVE));
  const CeedScalar *before = VectorValues(matrix.values);
  OK(CeedVectorScale(FieldVector(op, "coefficient"), 3));
  CheckProduct(ceed, op, &matrix);
  CHECK_VECTOR(matrix.values, Combined(matrix.num_nonzeros, 3, before, 0, before), TIGHT);
  Finish(&matrix);
}

TEST(RectangularWithOrientations) {
  const Space from = Square(ceed), to = ChainSpace(ceed, CEED_FE_SPACE_HDIV, CEED_RESTRICTION_ORIENTED, 4, 3, 16, 2);
  CheckCsr(ceed, CoupledOperator(ceed, &(Coupling){.inputs = {Gradient(&from)}, .outputs = {Values(&to)}}));
}

TEST(CurlOriented) {
  const Space space = ChainSpace(ceed, CEED_FE_SPACE_HCURL, CEED_RESTRICTION_CURL_ORIENTED, 9, 4, 3, 1);
  CheckCsr(ceed, ValueOperator(ceed, &space, &space));
}

TEST(AtPoints) {
  const Space space = GridSpace(ceed, 2, 2, 3, 4, 2);
  const Coupling coupling = {
      .inputs = {Values(&space), Gradient(&space)}, .outputs = {Gradient(&space)}, .counts = (CeedInt[]){3, 0, 11, 1}};
  CheckCsr(ceed, CoupledOperator(ceed, &coupling));
}

TEST(CompositeOfDifferentPatterns) {
  const Space square = Square(ceed), chain = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 6, 5, 3, 1);
  CeedOperator a = ValueOperator(ceed, &square, &square), b = ValueOperator(ceed, &chain, &chain);
  CheckCsr(ceed, SumOf(ceed, (CeedOperator[]){a, b, a, NULL}));
}

TEST(LargeMatrixRepeatsWhereTheResourceDoes) {
  const Space space = GridSpace(ceed, 2, 15, 3, 4, 1);
  CeedOperator op = ValueOperator(ceed, &space, &space);
  Sparse matrix = SparseOf(ceed, op);
  CheckProduct(ceed, op, &matrix);
  const CeedScalar *first = VectorValues(matrix.values);
  bool is_deterministic;
  OK(CeedIsDeterministic(ceed, &is_deterministic));
  for (int round = 0; round < 4; round++) {
    OK(SheafCsrAssemble(matrix.csr, matrix.values));
    CHECK_VECTOR(matrix.values, first, is_deterministic ? 0 : TIGHT);
  }
  Finish(&matrix);
}

TEST(NoElementsOrNoTerms) {
  const Space space = GridSpace(ceed, 2, 0, 3, 4, 2);
  CeedOperator op = ValueOperator(ceed, &space, &space);
  Sparse matrix = SparseOf(ceed, op), nothing = SparseOf(ceed, SumOf(ceed, (CeedOperator[]){NULL}));
  CHECK(matrix.num_rows == 2 && matrix.num_columns == 2 && !matrix.num_nonzeros && !matrix.columns);
  CheckProduct(ceed, op, &matrix);
  CHECK(!nothing.num_rows && !nothing.num_columns && !nothing.num_nonzeros);
  CeedVector longer = FilledVector(ceed, 2, 1);
  OK(SheafCsrAssemble(nothing.csr, longer));
  CHECK_VECTOR(longer, SCRATCH(CeedScalar, 2), 0);
  OK(SheafCsrDestroy(&nothing.csr));
  Finish(&matrix);
}

TEST(PatternOnTheDevice) {
  const Space space = Square(ceed);
  Sparse matrix = SparseOf(ceed, ValueOperator(ceed, &space, &space));
  const CeedInt *columns, *copied;
  if (IsGpu(ceed)) {
    CeedElemRestriction reader;
    OK(SheafCsrGetPattern(matrix.csr, CEED_MEM_DEVICE, NULL, &columns));
    OK(CeedElemRestrictionCreate(ceed, 1, (CeedInt)matrix.num_nonzeros, 1, 1, matrix.num_columns, CEED_MEM_DEVICE,
                                 CEED_COPY_VALUES, columns, &reader));
    OK(CeedElemRestrictionGetOffsets(HoldRestriction(reader), CEED_MEM_HOST, &copied));
    for (CeedSize k = 0; k < matrix.num_nonzeros; k++) CHECK(copied[k] == matrix.columns[k]);
    OK(CeedElemRestrictionRestoreOffsets(reader, &copied));
  } else {
    REFUSED(SheafCsrGetPattern(matrix.csr, CEED_MEM_DEVICE, NULL, &columns), CEED_ERROR_BACKEND, "HOST memory");
  }
  Finish(&matrix);
}

TEST(ChangedShapesAndShortVectorsAreRefused) {
  const Space space = Square(ceed), twin = Square(ceed);
  CeedOperator op = ValueOperator(ceed, &space, &space), sum = SumOf(ceed, (CeedOperator[]){op, NULL});
  Sparse matrix = SparseOf(ceed, sum);
  REFUSED(SheafCsrAssemble(matrix.csr, EmptyVector(ceed, 288)), CEED_ERROR_DIMENSION, "length 289");
  OK(CeedOperatorSetField(op, "v0", twin.restriction, space.basis, CEED_VECTOR_ACTIVE));
  REFUSED(SheafCsrAssemble(matrix.csr, matrix.values), CEED_ERROR_INCOMPATIBLE, "field 'v0' has another restriction");
  OK(CeedOperatorSetField(op, "v0", space.restriction, space.basis, CEED_VECTOR_ACTIVE));
  CheckProduct(ceed, sum, &matrix);
  const CeedScalar *before = VectorValues(matrix.values);
  OK(CeedOperatorCompositeAddSub(sum, op));
  REFUSED(SheafCsrAssemble(matrix.csr, matrix.values), CEED_ERROR_INCOMPATIBLE, "it has 2 terms, and had 1");
  CHECK_VECTOR(matrix.values, before, 0);
  Finish(&matrix);
}

TEST(OperatorsWithNoSuchMatrixAreRefused) {
  const Space huge = PointValues(ceed, 7, 100000, 1), space = Square(ceed);
  const Coupling passive = {.inputs = {Passive(&space, NoisyVector(ceed, space.length))}, .outputs = {Values(&space)}};
  SheafCsr csr = NULL;
  REFUSED(SheafCsrCreate(ValueOperator(ceed, &huge, &huge), &csr), CEED_ERROR_DIMENSION, "70000000000 entries");
  REFUSED(SheafCsrCreate(CoupledOperator(ceed, &passive), &csr), CEED_ERROR_BACKEND, "no active input");
  REFUSED(SheafCsrCreate(BareOperator(ceed, "MassApply"), &csr), CEED_ERROR_INCOMPLETE, "no field set");
  CHECK(!csr);
  DestroyHeld();
}
