// Every resource and preconditioner gives the answer of the reference engine with no preconditioner.
#include "command.h"

static Solved SolveWith(const char *mesh, const char *degree, const char *refine, const char *resource,
                        const char *preconditioner) {
  const Result result = SHEAF("solve", mesh, "--degree", degree, "--refine", refine, "--resource", resource,
                              "--preconditioner", preconditioner);
  CHECK(Printed(result, "unknowns per second") > 0);
  return (Solved){Printed(result, "unknowns"), Printed(result, "iterations"), Printed(result, "L2 error")};
}

static void CheckAgreement(const char *mesh, const char *degree, const char *refine) {
  const Solved plain = SolveWith(mesh, degree, refine, "/cpu/self/ref", "none");
  const Solved jacobi = SolveWith(mesh, degree, refine, TestResource(), "jacobi");
  const Solved multigrid = SolveWith(mesh, degree, refine, TestResource(), "multigrid");
  CheckSame(jacobi, plain, 2e-6);
  CheckSame(multigrid, plain, 2e-6);
  CHECK(jacobi.iterations < plain.iterations && 2 * multigrid.iterations < jacobi.iterations);
}

TEST(OnHexahedra) { CheckAgreement(MESH("demo"), "3", "0"); }
TEST(OnMixedSolids) { CheckAgreement(MESH("elbow"), "3", "0"); }
TEST(InThePlaneWithAggregation) { CheckAgreement(MESH("disc"), "2", "2"); }
