// Every built-in kernel and a user's law, on the test's resource, against solutions that the elements hold exactly.
#include "boxes.h"

static SheafProblem CreateOnCube(Ceed ceed, SheafPhysics physics) {
  SheafMesh mesh = CreateBox((int[]){2, 2, 2}, NULL);
  SheafProblem problem;
  DONE(SheafProblemCreate(ceed, mesh, physics, 2, &problem));
  SheafMeshDestroy(&mesh);
  for (int c = 0; c < 3 && physics != SHEAF_HEAT; c++)
    DONE(SheafProblemFix(problem, (const char *[]){"x0", "y0", "z0"}[c], 1 << c, SHEAF_CONSTANT(0)));
  return problem;
}

static int Parabola(void *data, CeedSize count, const double *positions, double *values) {
  for (CeedSize i = 0; i < count; i++) values[i] = *(double *)data + positions[3 * i] * positions[3 * i];
  return 0;
}

TEST(HeatWithEveryCondition) {
  SheafProblem problem = CreateOnCube(ceed, SHEAF_HEAT);
  const SheafValue exact = {.function = Parabola, .data = &(double){5}};
  DONE(SheafProblemSetConductivity(problem, NULL, SHEAF_CONSTANT(3)));
  DONE(SheafProblemSetSource(problem, NULL, SHEAF_CONSTANT(-6)));
  DONE(SheafProblemFix(problem, "y0", SHEAF_ALL, exact));
  DONE(SheafProblemSetConvection(problem, "x1", SHEAF_CONSTANT(2), SHEAF_CONSTANT(8)));
  DONE(SheafProblemSetFlux(problem, "x1", SHEAF_CONSTANT(2)));
  DONE(SheafProblemSolve(problem, &(SheafSolveOptions){.preconditioner = SHEAF_MULTIGRID}, NULL));
  double value;
  DONE(SheafProblemMeasureError(problem, exact, &value));
  CHECK(value < ACCURACY);
  DONE(SheafProblemEvaluate(problem, 1, (double[]){0.3, 0.9, 0.1}, &value));
  CHECK_NEAR(value, 5.09, ACCURACY);
  DONE(SheafProblemGetMean(problem, "z1", &value));
  CHECK_NEAR(value, 5 + 1.0 / 3, ACCURACY);
  DONE(SheafProblemGetTotal(problem, "x1", &value));
  CHECK_NEAR(value, 6, ACCURACY);
  DONE(SheafProblemGetTotal(problem, "y0", &value));
  CHECK_NEAR(value, 0, ACCURACY);
  SheafProblemDestroy(&problem);
}

// Solves, and checks the displacement of x1 and the force on x0, both along x. Destroys the problem.
static SheafSolveReport CheckPull(SheafProblem problem, double displacement, double force) {
  SheafSolveReport report;
  double values[3];
  DONE(SheafProblemSolve(problem, &(SheafSolveOptions){.preconditioner = SHEAF_MULTIGRID}, &report));
  DONE(SheafProblemGetMean(problem, "x1", values));
  CHECK_NEAR(values[0], displacement, ACCURACY);
  DONE(SheafProblemGetTotal(problem, "x0", values));
  CHECK_NEAR(values[0], force, ACCURACY);
  SheafProblemDestroy(&problem);
  return report;
}

TEST(ElasticityWithEveryLoad) {
  SheafProblem problem = CreateOnCube(ceed, SHEAF_ELASTICITY);
  DONE(SheafProblemSetModuli(problem, NULL, SHEAF_CONSTANT(10), SHEAF_CONSTANT(0)));
  DONE(SheafProblemSetTraction(problem, "x1", SHEAF_CONSTANT(3, 0, 0)));
  DONE(SheafProblemSetPressure(problem, "x1", SHEAF_CONSTANT(1)));
  DONE(SheafProblemSetBodyForce(problem, NULL, SHEAF_CONSTANT(4, 0, 0)));
  CHECK_EQUAL(CheckPull(problem, 0.2 + 0.2, -6).newton_steps, 0);
}

// With lambda = mu = 1.
static SheafProblem CreateSqueezed(Ceed ceed, double stretch, double *force) {
  SheafProblem problem = CreateOnCube(ceed, SHEAF_NEO_HOOKEAN);
  *force = (1 - stretch * stretch - 3 * log(stretch)) / stretch;
  DONE(SheafProblemSetModuli(problem, NULL, SHEAF_CONSTANT(2.5), SHEAF_CONSTANT(0.25)));
  for (int c = 0; c < 3; c++)
    DONE(SheafProblemSetPressure(problem, (const char *[]){"x1", "y1", "z1"}[c],
                                 SHEAF_CONSTANT(*force / stretch / stretch)));
  return problem;
}

TEST(NeoHookeanUnderPressure) {
  double force;
  SheafProblem problem = CreateSqueezed(ceed, 0.93, &force);
  const SheafSolveReport report = CheckPull(problem, -0.07, force);
  CHECK(report.gmres_iterations > 0 && report.newton_steps <= 6);
}

TEST(AUsersLawBesideTheBuiltInOne) {
  double force;
  SheafProblem problem = CreateSqueezed(ceed, 0.93, &force);
  DONE(SheafProblemSetLaw(problem, "first",
                          "Matrix F = I + grad_u; stress = mu * F + (log(det(F)) - mu) * transpose(inverse(F));", 1,
                          (const char *[]){"mu"}, &SHEAF_CONSTANT(1)));
  CHECK(CheckPull(problem, -0.07, force).newton_steps <= 6);
}

TEST(ErrorsReturnWhateverTheHandler) {
  SheafProblem problem = CreateOnCube(ceed, SHEAF_HEAT);
  CeedErrorHandler handler;
  CeedVector empty;
  OK(CeedVectorCreate(ceed, 125, &empty));
  OK(CeedSetErrorHandler(ceed, CeedErrorAbort));
  FAILS(SheafProblemSetSolution(problem, empty), "CeedVector");
  OK(SheafGetErrorHandler(ceed, &handler));
  CHECK(handler == CeedErrorAbort);
  FAILS(SheafProblemSolve(NULL, NULL, NULL), "NULL");
  FAILS(SheafProblemSetTraction(problem, "x1", SHEAF_CONSTANT(1)), "the traction is for solids");
  OK(CeedVectorDestroy(&empty));
  SheafProblemDestroy(&problem);
}
