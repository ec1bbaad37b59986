// Multigrid levels and the fast diagonalisation.
#include <string.h>

#include "operators/fixture.h"

typedef struct {
  CeedOperator coarse, prolongation, restriction;
} Level;

static void HoldLevel(const Level *level) {
  HoldOperator(level->coarse);
  HoldOperator(level->prolongation);
  HoldOperator(level->restriction);
}

static Level Coarsen(Ceed ceed, CeedOperator fine, const Space *coarse, CeedScalar sharing) {
  Level level;
  CeedSize length;
  OK(CeedOperatorGetActiveVectorLengths(fine, &length, NULL));
  OK(CeedOperatorMultigridLevelCreate(fine, FilledVector(ceed, length, sharing), coarse->restriction, coarse->basis,
                                      &level.coarse, &level.prolongation, &level.restriction));
  HoldLevel(&level);
  return level;
}

static void CheckTransposes(const Level *level) {
  const DenseMatrix up = MatrixByApplying(level->prolongation), down = MatrixByApplying(level->restriction);
  for (CeedSize i = 0; i < up.rows; i++)
    for (CeedSize j = 0; j < up.columns; j++)
      CHECK_NEAR(down.entries[j * up.rows + i], up.entries[i * up.columns + j], TIGHT);
}

// Where the coarse space lies in the fine one, the coarse operator is restriction * fine * prolongation.
static void CheckGalerkin(Ceed ceed, CeedOperator fine, const Level *level) {
  CeedSize coarse_length, fine_length;
  OK(CeedOperatorGetActiveVectorLengths(level->prolongation, &coarse_length, &fine_length));
  CeedVector x = NoisyVector(ceed, coarse_length), up = EmptyVector(ceed, fine_length),
             image = EmptyVector(ceed, fine_length);
  CeedVector down = EmptyVector(ceed, coarse_length);
  OK(CeedOperatorApply(level->prolongation, x, up, NOW));
  OK(CeedOperatorApply(fine, up, image, NOW));
  OK(CeedOperatorApply(level->restriction, image, down, NOW));
  CHECK_VECTOR(down, Applied(level->coarse, x), TIGHT);
}

TEST(LevelOfATensorOperator) {
  const Space high = GridSpace(ceed, 2, 2, 4, 5, 2), low = GridSpace(ceed, 2, 2, 2, 5, 2);
  CeedOperator fine =
      CoupledOperator(ceed, &(Coupling){.inputs = {Values(&high), Gradient(&high)}, .outputs = {Gradient(&high)}});
  const Level level = Coarsen(ceed, fine, &low, 1), shared = Coarsen(ceed, fine, &low, 2);
  CheckGalerkin(ceed, fine, &level);
  CheckTransposes(&level);
  CeedVector corners = GridCoordinates(ceed, 2, 2, 2), nodes = GridCoordinates(ceed, 2, 2, 4);
  CHECK_VECTOR(nodes, Applied(level.prolongation, corners), TIGHT);
  OK(CeedVectorScale(nodes, 0.5));
  CHECK_VECTOR(nodes, Applied(shared.prolongation, corners), TIGHT);
  DestroyHeld();
}

TEST(LevelOfAnOperatorAtPoints) {
  const Space high = Square(ceed), low = GridSpace(ceed, 2, 2, 2, 4, 1);
  CeedOperator fine = CoupledOperator(
      ceed, &(Coupling){.inputs = {Values(&high)}, .outputs = {Values(&high)}, .counts = (CeedInt[]){5, 0, 2, 9}});
  const Level level = Coarsen(ceed, fine, &low, 1);
  CheckGalerkin(ceed, fine, &level);
  DestroyHeld();
}

TEST(LevelsFromGivenMatrices) {
  const Space high = GridSpace(ceed, 1, 3, 3, 4, 1), low = GridSpace(ceed, 1, 3, 2, 4, 1);
  CeedOperator fine = ValueOperator(ceed, &high, &high);
  const CeedScalar matrix[] = {1, 0, 0.5, 0.5, 0, 1};
  for (int is_dense = 0; is_dense < 2; is_dense++) {
    Level level;
    OK((is_dense ? CeedOperatorMultigridLevelCreateH1 : CeedOperatorMultigridLevelCreateTensorH1)(
        fine, FilledVector(ceed, 7, 1), low.restriction, low.basis, matrix, &level.coarse, &level.prolongation,
        &level.restriction));
    HoldLevel(&level);
    CheckGalerkin(ceed, fine, &level);
  }
  DestroyHeld();
}

// Signs enter a transfer once, and never its weights.
TEST(OrientedSpaceTransfersToItself) {
  const Space space = ChainSpace(ceed, CEED_FE_SPACE_HDIV, CEED_RESTRICTION_ORIENTED, 7, 3, 6, 1);
  const Level level = Coarsen(ceed, ValueOperator(ceed, &space, &space), &space, 1);
  CeedVector x = NoisyVector(ceed, space.length);
  CHECK_VECTOR(x, Applied(level.prolongation, x), TIGHT);
  CHECK_VECTOR(x, Applied(level.restriction, x), TIGHT);
  DestroyHeld();
}

static bool IsNamed(CeedOperator op, const char *expected) {
  const char *name;
  OK(CeedOperatorGetName(op, &name));
  return !strcmp(name, expected);
}

TEST(LevelsInheritNamesAndTheKeptMatrix) {
  const Space high = Square(ceed), low = GridSpace(ceed, 2, 2, 2, 4, 1);
  CeedOperator fine = ValueOperator(ceed, &high, &high);
  Level level = Coarsen(ceed, fine, &low, 1);
  CHECK(IsNamed(level.coarse, "Couple") && IsNamed(level.prolongation, "prolongation") &&
        IsNamed(level.restriction, "restriction"));
  OK(CeedOperatorSetName(fine, "heat"));
  level = Coarsen(ceed, fine, &low, 1);
  CHECK(IsNamed(level.coarse, "heat") && IsNamed(level.prolongation, "prolongation for heat") &&
        IsNamed(level.restriction, "restriction for heat"));
  const DenseMatrix before = MatrixByApplying(level.coarse);
  OK(CeedOperatorSetQFunctionAssemblyReuse(fine, true));
  OK(CeedOperatorLinearAssembleDiagonal(fine, EmptyVector(ceed, 25), NOW));
  OK(CeedVectorScale(FieldVector(fine, "coefficient"), 2));
  CheckFullAssembly(level.coarse, &before);
  DestroyHeld();
}

TEST(ImpossibleLevelsAreRefused) {
  const Space high = Square(ceed), twin = Square(ceed), low = GridSpace(ceed, 2, 2, 2, 4, 1),
              rough = GridSpace(ceed, 2, 2, 2, 3, 1);
  const Space curling = ChainSpace(ceed, CEED_FE_SPACE_HCURL, CEED_RESTRICTION_CURL_ORIENTED, 4, 3, 6, 1);
  CeedOperator fine = ValueOperator(ceed, &high, &high), sum = SumOf(ceed, (CeedOperator[]){fine, NULL}), coarse, up;
  CeedOperator mixed =
      CoupledOperator(ceed, &(Coupling){.inputs = {Values(&high), Values(&twin)}, .outputs = {Values(&high)}});
  CeedVector ones = FilledVector(ceed, 25, 1);
  REFUSED(CeedOperatorMultigridLevelCreate(sum, ones, low.restriction, low.basis, &coarse, &up, NULL), CEED_ERROR_MINOR,
          "composite");
  REFUSED(CeedOperatorMultigridLevelCreate(sum, ones, low.restriction, low.basis, &coarse, NULL, NULL),
          CEED_ERROR_UNSUPPORTED, "composite");
  REFUSED(CeedOperatorMultigridLevelCreate(mixed, ones, low.restriction, low.basis, &coarse, &up, NULL),
          CEED_ERROR_MINOR, "different bases");
  REFUSED(CeedOperatorMultigridLevelCreate(fine, ones, rough.restriction, rough.basis, &coarse, &up, NULL),
          CEED_ERROR_DIMENSION, "9 quadrature points");
  REFUSED(CeedOperatorMultigridLevelCreate(fine, ones, high.restriction, low.basis, &coarse, &up, NULL),
          CEED_ERROR_DIMENSION, "9 nodes");
  REFUSED(CeedOperatorMultigridLevelCreate(fine, NULL, low.restriction, low.basis, &coarse, NULL, &up),
          CEED_ERROR_INCOMPATIBLE, "p_mult_fine");
  REFUSED(CeedOperatorMultigridLevelCreateH1(fine, ones, low.restriction, low.basis, NULL, &coarse, &up, NULL),
          CEED_ERROR_INCOMPATIBLE, "interp_c_to_f");
  REFUSED(CeedOperatorMultigridLevelCreate(ValueOperator(ceed, &curling, &curling), ones, curling.restriction,
                                           curling.basis, &coarse, &up, NULL),
          CEED_ERROR_UNSUPPORTED, "curl-oriented");
  OK(CeedOperatorMultigridLevelCreateTensorH1(fine, NULL, high.restriction, high.basis, NULL, &coarse, NULL, NULL));
  CHECK_VECTOR(HoldVector(VectorFrom(ceed, 25, Applied(HoldOperator(coarse), ones))), Applied(fine, ones), TIGHT);
  DestroyHeld();
}

static CeedOperator InverseOf(CeedOperator op) {
  CeedOperator inverse;
  OK(CeedOperatorCreateFDMElementInverse(op, &inverse, NOW));
  return HoldOperator(inverse);
}

static void CheckInverts(Ceed ceed, CeedOperator inverse, CeedOperator op, CeedSize length, double tolerance) {
  CeedVector x = NoisyVector(ceed, length);
  CHECK_VECTOR(x, Applied(inverse, HoldVector(VectorFrom(ceed, length, Applied(op, x)))), tolerance);
}

// Elements that share no node, each with its own multiple of the reference mass.
TEST(DiagonalisationInvertsTheMassOfEachElement) {
  Space space = GridSpace(ceed, 3, 2, 3, 4, 3);
  space.restriction = PointValues(ceed, 8, 27, 3).restriction;
  CeedOperator mass = GridOperator(ceed, "Mass3DBuild", "Vector3MassApply", &space);
  CeedVector data = FieldVector(mass, "qdata");
  CeedScalar *values = VectorValues(data);
  for (int elem = 0; elem < 8; elem++)
    for (int q = 0; q < 64; q++) values[elem * 64 + q] *= elem - 2.5;
  OK(CeedVectorSetArray(data, CEED_MEM_HOST, CEED_COPY_VALUES, values));
  CheckInverts(ceed, InverseOf(mass), mass, 8 * 27 * 3, TIGHT);
  DestroyHeld();
}

// It inverts K (x) M + M (x) K with 1e-4 added to the diagonal of K, which is the stiffness and a little more.
TEST(DiagonalisationInvertsAShiftedStiffness) {
  const Space line = GridSpace(ceed, 1, 1, 4, 5, 1), space = GridSpace(ceed, 2, 1, 4, 5, 1);
  CeedOperator stiffness = GridOperator(ceed, "Poisson2DBuild", "Poisson2DApply", &space);
  const CeedScalar *mass = MatrixByApplying(GridOperator(ceed, "Mass1DBuild", "MassApply", &line)).entries;
  CeedVector x = NoisyVector(ceed, 16);
  const CeedScalar *u = VectorValues(x);
  CeedScalar *image = Applied(stiffness, x);
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++)
      for (int k = 0; k < 4; k++)  // the reference element is twice as long
        image[4 * i + j] += 2e-4 * (mass[4 * i + k] * u[4 * k + j] + mass[4 * j + k] * u[4 * i + k]);
  CHECK_VECTOR(x, Applied(InverseOf(stiffness), HoldVector(VectorFrom(ceed, 16, image))), ROUNDING(1e6));
  DestroyHeld();
}

TEST(ImpossibleDiagonalisationsAreRefused) {
  const Space space = Square(ceed), chain = ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 4, 3, 6, 1);
  CeedOperator op = ValueOperator(ceed, &chain, &chain), inverse;
  Coupling coupling = {.inputs = {Passive(&space, NoisyVector(ceed, 25))}, .outputs = {Values(&space)}};
  REFUSED(CeedOperatorCreateFDMElementInverse(op, &inverse, NOW), CEED_ERROR_MINOR, "tensor basis");
  REFUSED(CeedOperatorCreateFDMElementInverse(SumOf(ceed, (CeedOperator[]){op, NULL}), &inverse, NOW), CEED_ERROR_MINOR,
          "composite");
  REFUSED(CeedOperatorCreateFDMElementInverse(CoupledOperator(ceed, &coupling), &inverse, NOW), CEED_ERROR_BACKEND,
          "no active input");
  coupling.counts = (CeedInt[]){1, 1, 1, 1};
  REFUSED(CeedOperatorCreateFDMElementInverse(CoupledOperator(ceed, &coupling), &inverse, NOW), CEED_ERROR_UNSUPPORTED,
          "at-points");
  DestroyHeld();
}
