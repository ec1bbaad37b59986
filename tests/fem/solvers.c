// Each way to solve is taken where it should be.
#include <stdlib.h>

#include "boxes.h"

// Heat from a source, in a box that is held on one group. Destroys the mesh.
static SheafSolveReport SolveHeat(Ceed ceed, SheafMesh mesh, int degree, const char *held, SheafPreconditioner kind,
                                  double *mean) {
  SheafProblem problem;
  SheafSolveReport report;
  DONE(SheafProblemCreate(ceed, mesh, SHEAF_HEAT, degree, &problem));
  DONE(SheafProblemSetConductivity(problem, NULL, SHEAF_CONSTANT(1)));
  DONE(SheafProblemSetSource(problem, NULL, SHEAF_CONSTANT(2)));
  DONE(SheafProblemSetSource(problem, "first", SHEAF_CONSTANT(held ? 0 : 1)));
  DONE(SheafProblemFix(problem, held, SHEAF_ALL, SHEAF_CONSTANT(0)));
  DONE(SheafProblemSolve(problem, &(SheafSolveOptions){.preconditioner = kind}, &report));
  DONE(SheafProblemGetMean(problem, "z1", mean));
  SheafProblemDestroy(&problem);
  SheafMeshDestroy(&mesh);
  return report;
}

TEST(ASmallMatrixIsFactored) {
  double mean;
  CHECK(SolveHeat(ceed, CreateBox((int[]){7, 6, 5}, NULL), 1, "z0", SHEAF_MULTIGRID, &mean).iterations <=
        2 - IS_DOUBLE);
  CHECK_NEAR(mean, 1, ACCURACY);
}

TEST(ALargeOneIsAggregated) {
  double mean;
  const int iterations =
      SolveHeat(ceed, CreateBox((int[]){24, 24, 24}, NULL), 1, "z0", SHEAF_MULTIGRID, &mean).iterations;
  CHECK(iterations > 3 && iterations <= 14);
  CHECK_NEAR(mean, 1, ACCURACY);
}

TEST(MultigridIsChosenFarFromWhatIsHeld) {
  double mean;
  const SheafSolveReport report = SolveHeat(ceed, CreateBox((int[]){8, 8, 8}, NULL), 3, "z0", SHEAF_AUTOMATIC, &mean);
  CHECK(report.preconditioner == SHEAF_MULTIGRID && report.iterations <= 12);
}

TEST(JacobiIsChosenNearIt) {
  double mean;
  CHECK(SolveHeat(ceed, CreateBox((int[]){8, 8, 1}, (double[]){0, 0.1}), 3, NULL, SHEAF_AUTOMATIC, &mean)
            .preconditioner == SHEAF_JACOBI);
}

// Some cycles come first, and they are not lost.
TEST(JacobiTakesOverOnThinElements) {
  double heights[25], mean;
  for (int i = 0; i <= 24; i++) heights[i] = 0.02 * i / 24;
  const SheafSolveReport jacobi = SolveHeat(ceed, CreateBox((int[]){3, 3, 24}, heights), 3, NULL, SHEAF_JACOBI, &mean);
  const SheafSolveReport report =
      SolveHeat(ceed, CreateBox((int[]){3, 3, 24}, heights), 3, NULL, SHEAF_AUTOMATIC, &mean);
  CHECK(report.preconditioner == SHEAF_JACOBI && report.iterations != jacobi.iterations);
  CHECK(report.iterations < 1.2 * jacobi.iterations);
}

// One very thin layer makes all that lies beyond it look near to what is held.
TEST(MultigridTakesOverFromAPoorGuess) {
  double heights[202] = {0}, mean;
  for (int i = 0; i <= 200; i++) heights[i + 1] = 1e-5 + i / 2.0;
  const SheafSolveReport report =
      SolveHeat(ceed, CreateBox((int[]){2, 2, 201}, heights), 2, "z0", SHEAF_AUTOMATIC, &mean);
  CHECK(report.preconditioner == SHEAF_MULTIGRID && report.iterations > 100 && report.iterations < 150);
  CHECK_NEAR(mean / heights[201] / heights[201], 1, IS_DOUBLE ? 1e-8 : 1e-2);
}

TEST(APlateIsFactored) {
  SheafMesh mesh = CreateBox((int[]){6, 6, 1}, (double[]){0, IS_DOUBLE ? 0.002 : 0.02});
  SheafProblem problem;
  SheafSolveReport report;
  double mean[3];
  DONE(SheafProblemCreate(ceed, mesh, SHEAF_ELASTICITY, 3, &problem));
  DONE(SheafProblemSetModuli(problem, NULL, SHEAF_CONSTANT(IS_DOUBLE ? 1e6 : 1e4), SHEAF_CONSTANT(0)));
  DONE(SheafProblemFix(problem, "x0", SHEAF_ALL, SHEAF_CONSTANT(0)));
  DONE(SheafProblemSetTraction(problem, "x1", SHEAF_CONSTANT(0, 0, 1)));
  DONE(SheafProblemSolve(problem, NULL, &report));
  DONE(SheafProblemGetMean(problem, "x1", mean));
  CHECK_NEAR(mean[2], 1, IS_DOUBLE ? 1e-5 : 1e-2);  // beam theory's 4 t L^3 / E h^2
  CHECK(!IS_DOUBLE || (report.preconditioner == SHEAF_DIRECT && report.iterations < 150));
  SheafProblemDestroy(&problem);
  SheafMeshDestroy(&mesh);
}

static int NoteAssembled(void *unknowns, const char *line) {
  if (strstr(line, "assembled")) *(long *)unknowns = strtol(strchr(line, ':') + 1, NULL, 10);
  return 0;
}

TEST(RefinementIsUndone) {
  SheafMesh box = CreateBox((int[]){11, 11, 11}, NULL), mesh;
  SheafProblem problem;
  SheafSolveReport report;
  long assembled = 0;
  double mean[3];
  DONE(SheafMeshRefine(box, 1, &mesh));
  SheafMeshDestroy(&box);
  DONE(SheafProblemCreate(ceed, mesh, SHEAF_ELASTICITY, 1, &problem));
  DONE(SheafProblemSetModuli(problem, NULL, SHEAF_CONSTANT(1), SHEAF_CONSTANT(0)));
  DONE(SheafProblemFix(problem, "z0", SHEAF_ALL, SHEAF_CONSTANT(0)));
  DONE(SheafProblemFix(problem, NULL, SHEAF_X, SHEAF_CONSTANT(0)));
  DONE(SheafProblemSetBodyForce(problem, NULL, SHEAF_CONSTANT(0, 0, 2)));
  const SheafSolveOptions options = {
      .preconditioner = SHEAF_MULTIGRID, .progress = NoteAssembled, .progress_data = &assembled};
  DONE(SheafProblemSolve(problem, &options, &report));
  DONE(SheafProblemGetMean(problem, "z1", mean));
  CHECK_NEAR(mean[2], 1, ACCURACY);
  CHECK(assembled == 3 * 12 * 12 * 12 && report.iterations <= 12);
  SheafProblemDestroy(&problem);
  SheafMeshDestroy(&mesh);
}
