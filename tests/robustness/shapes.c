// Shapes of operator that have defeated the kernels of other libraries.
#include "qfunctions.h"
#include "workflows.h"

typedef Space (*SpaceMaker)(Ceed ceed);

static CeedScalar *Image(Ceed ceed, SpaceMaker make, Use (*use)(const Space *), CeedSize *length) {
  SeedRandom(7);
  const Space space = make(ceed);
  CeedOperator op = CoupledOperator(ceed, &(Coupling){.inputs = {use(&space)}, .outputs = {use(&space)}});
  *length = space.length;
  return Applied(op, NoisyVector(ceed, space.length));
}

static void CheckAgainstReference(Ceed ceed, SpaceMaker make, Use (*use)(const Space *)) {
  Ceed reference;
  CeedSize length;
  OK(CeedInit("/cpu/self/ref", &reference));
  const CeedScalar *expected = Image(reference, make, use, &length), *actual = Image(ceed, make, use, &length);
  CHECK_VECTOR(HoldVector(VectorFrom(ceed, length, actual)), expected, TIGHT);
  DestroyHeld();
  OK(CeedDestroy(&reference));
}

static Space ManyPoints(Ceed ceed) { return GridSpace(ceed, 3, 2, 6, 11, 3); }
static Space FewPoints(Ceed ceed) { return GridSpace(ceed, 3, 2, 2, 2, 3); }
static Space LargeMatrices(Ceed ceed) {
  return ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 5, 66, 91, 1);
}
static Space OrientedComponents(Ceed ceed) {
  return ChainSpace(ceed, CEED_FE_SPACE_HCURL, CEED_RESTRICTION_CURL_ORIENTED, 19, 21, 13, 2);
}
// An H100's shared memory holds 8 elements of the first, and fewer of the second.
static Space LongRows(Ceed ceed) {
  return ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_ORIENTED, 9, 17, 500, 2);
}
static Space LongerRows(Ceed ceed) {
  return ChainSpace(ceed, CEED_FE_SPACE_H1, CEED_RESTRICTION_STANDARD, 5, 17, 700, 3);
}
static Space HighDegree(Ceed ceed) { return GridSpace(ceed, 3, 1, 11, 12, 3); }

TEST(ThreeComponentsAtManyPoints) { CheckAgainstReference(ceed, ManyPoints, Values); }
TEST(ThreeComponentsAtFewPoints) { CheckAgainstReference(ceed, FewPoints, Values); }
TEST(DenseGradientOfOverTenThousandEntries) { CheckAgainstReference(ceed, LargeMatrices, Gradient); }
TEST(DenseValuesOfOrientedComponents) { CheckAgainstReference(ceed, OrientedComponents, Values); }
TEST(DenseGradientsThatCrowdSharedMemory) {
  CheckAgainstReference(ceed, LongRows, Gradient);
  CheckAgainstReference(ceed, LongerRows, Gradient);
}
TEST(ThreeGradientsAtHighDegree) { CheckAgainstReference(ceed, HighDegree, Gradient); }

// The unit square is lifted to z = 2x + 2y, which triples its area. The gradient of z along it has the square 8/9.
TEST(DiffusionOnBoundaryFaces) {
  const Space space = GridSpace(ceed, 2, 3, 3, 4, 1), mesh = GridSpace(ceed, 2, 3, 3, 4, 3);
  const CeedScalar *flat = VectorValues(GridCoordinates(ceed, 2, 3, 3));
  const CeedSize count = space.length;
  CeedScalar *coordinates = SCRATCH(CeedScalar, 3 * count), *z = coordinates + 2 * count;
  for (CeedSize i = 0; i < 3 * count; i++)
    coordinates[i] = i < 2 * count ? flat[i] : 2 * (flat[i % count] + flat[count + i % count]);
  CeedQFunction qfunction;
  CeedOperator op;
  OK(CeedQFunctionCreateInterior(ceed, 1, SurfaceDiffusion, SurfaceDiffusion_loc, &qfunction));
  OK(CeedQFunctionAddInput(qfunction, "du", 2, CEED_EVAL_GRAD));
  OK(CeedQFunctionAddInput(qfunction, "dx", 6, CEED_EVAL_GRAD));
  OK(CeedQFunctionAddInput(qfunction, "weights", 1, CEED_EVAL_WEIGHT));
  OK(CeedQFunctionAddOutput(qfunction, "dv", 2, CEED_EVAL_GRAD));
  OK(CeedOperatorCreate(ceed, qfunction, NULL, NULL, &op));
  HoldQFunction(qfunction), HoldOperator(op);
  OK(CeedOperatorSetField(op, "du", space.restriction, space.basis, CEED_VECTOR_ACTIVE));
  OK(CeedOperatorSetField(op, "dx", mesh.restriction, mesh.basis,
                          HoldVector(VectorFrom(ceed, 3 * count, coordinates))));
  OK(CeedOperatorSetField(op, "weights", CEED_ELEMRESTRICTION_NONE, mesh.basis, CEED_VECTOR_NONE));
  OK(CeedOperatorSetField(op, "dv", space.restriction, space.basis, CEED_VECTOR_ACTIVE));
  CHECK_NEAR(Dot(count, z, Applied(op, HoldVector(VectorFrom(ceed, count, z)))), 8.0 / 3, TIGHT);
  DestroyHeld();
}
