// The error falls at the theoretical rate, and multigrid's iterations do not grow with the degree.
#include <math.h>

#include "command.h"

// Compares refinement `refine` with the next. Single precision has too few digits for the high degrees.
static void CheckRate(const char *mesh, int degree, int refine) {
  if (!IS_DOUBLE && degree > 2) return;
  const double coarse = Solve(mesh, degree, refine).error, fine = Solve(mesh, degree, refine + 1).error;
  CHECK_NEAR(log2(coarse / fine), degree + 1, 0.25);
}

TEST(HexahedraConverge) {
  for (int degree = 1; degree <= 4; degree++) CheckRate(MESH("demo"), degree, degree == 1);
}

TEST(CurvedTrianglesAndQuadrilateralsConverge) {
  for (int degree = 1; degree <= 4; degree++) CheckRate(MESH("disc"), degree, 1);
}

TEST(CurvedTetrahedraConverge) {
  for (int degree = 1; degree <= 4; degree++) CheckRate(MESH("ball"), degree, degree == 1 ? 2 : 1);
}

TEST(CurvedTetrahedraPrismsAndHexahedraConverge) {
  for (int degree = 1; degree <= 4; degree++) CheckRate(MESH("elbow"), degree, degree == 1 ? 2 : degree < 4);
}

TEST(TheHighestDegreeReachesRounding) { CHECK(Solve(MESH("disc"), 16, 0).error < (IS_DOUBLE ? 1e-9 : 1e-2)); }

static Solved SolveByMultigrid(const char *mesh, int degree, int refine) {
  char degree_option[32], refine_option[32];
  snprintf(degree_option, sizeof degree_option, "--degree=%d", degree);
  snprintf(refine_option, sizeof refine_option, "--refine=%d", refine);
  const Result result =
      SHEAF("solve", mesh, degree_option, refine_option, "--resource", TestResource(), "--preconditioner=multigrid");
  return (Solved){Printed(result, "unknowns"), Printed(result, "iterations"), Printed(result, "L2 error")};
}

// The error must fall too, or few iterations would prove nothing.
static void CheckFlat(const char *mesh, int refine, int step) {
  const Solved first = SolveByMultigrid(mesh, 2, refine);
  CHECK(first.iterations <= 13);
  double last_error = first.error;
  for (int degree = 2 + step; degree <= 8; degree += step) {
    const Solved solved = SolveByMultigrid(mesh, degree, refine);
    CHECK(solved.iterations <= first.iterations + 2);
    CHECK(solved.error < fmax(last_error / 3, ROUNDING(1e4)));
    last_error = solved.error;
  }
}

TEST(MultigridIsFlatOnHexahedra) { CheckFlat(MESH("demo"), 0, 1); }
TEST(MultigridIsFlatInThePlane) { CheckFlat(MESH("disc"), 1, 1); }
TEST(MultigridIsFlatOnTetrahedra) { CheckFlat(MESH("ball"), 0, 2); }
TEST(MultigridIsFlatOnMixedSolids) { CheckFlat(MESH("elbow"), 0, 3); }

// A few unknowns of degree 1 are solved directly, and so at once if the assembled matrix is the operator's.
TEST(TheAssembledMatrixIsTheOperator) {
  const char *meshes[] = {MESH("demo"), MESH("disc"), MESH("elbow")};
  for (int i = 0; i < 3; i++) {
    const Solved solved = SolveByMultigrid(meshes[i], 1, i > 0);
    CHECK(solved.unknowns > 20 && solved.iterations <= (IS_DOUBLE ? 1 : 2));
  }
}

// Jacobi needs over 500 iterations here.
TEST(AggregationCopesWithFineMeshes) { CHECK(SolveByMultigrid(MESH("disc"), 1, 5).iterations <= 25); }
