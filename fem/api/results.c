// The public functions that ask for results.
#include "results/results.h"

#include "api/handles.h"
#include "io/vtu.h"

static CeedVector CurrentSolution(SheafProblem problem) {
  if (!problem->is_current)
    Fail(problem->has_solution ? "the problem has changed since it was solved" : "the problem has not been solved");
  return problem->solution;
}

int SheafProblemGetSolution(SheafProblem problem, CeedVector solution) {
  BEGIN_CEED_CALL(CeedOfProblem(problem));
  CheckFits(problem->model.space, solution);
  Check(CeedVectorCopy(CurrentSolution(problem), solution));
  return END_CEED_CALL();
}

// In a call of its own, since the problem is older than the call in hand.
static int KeepLocator(SheafProblem problem) {
  BEGIN_CALL();
  if (!problem->locator) problem->locator = LocatorCreate(MeshOf(problem->model.space), NULL);
  return EndCall();
}

int SheafProblemEvaluate(SheafProblem problem, CeedSize num_points, const double *positions, double *values) {
  BEGIN_CEED_CALL(CeedOfProblem(problem));
  if (num_points > 0) REQUIRE_ARGUMENT(positions), REQUIRE_ARGUMENT(values);
  Require(KeepLocator(problem));
  EvaluateAtPoints(problem->model.space, problem->locator, CurrentSolution(problem), num_points, positions, values);
  return END_CEED_CALL();
}

int SheafProblemGetMean(SheafProblem problem, const char *group, double *mean) {
  BEGIN_CEED_CALL(CeedOfProblem(problem));
  REQUIRE_ARGUMENT(mean);
  const Group *sides = FindGroup(problem, FacetGroups(MeshOf(problem->model.space)), group);
  FindMean(&problem->model, CurrentSolution(problem), sides, mean);
  return END_CEED_CALL();
}

int SheafProblemGetTotal(SheafProblem problem, const char *group, double *total) {
  BEGIN_CEED_CALL(CeedOfProblem(problem));
  REQUIRE_ARGUMENT(total);
  const Mesh *mesh = MeshOf(problem->model.space);
  const int n = problem->model.space->num_components;
  const Group *sides = FindGroup(problem, FacetGroups(mesh), group);
  if (!problem->inflows) problem->inflows = FindInflows(&problem->model, CurrentSolution(problem));
  for (int c = 0; c < n; c++) {
    total[c] = 0;
    for (int s = 0; s < NUM_SHAPES; s++)
      for (CeedInt i = 0; i < sides->members[s].count; i++)
        total[c] += problem->inflows[(CeedSize)MemberEntity(mesh, sides->members[s].items[i]) * n + c];
  }
  return END_CEED_CALL();
}

int SheafProblemMeasureError(SheafProblem problem, SheafValue exact, double *error) {
  BEGIN_CEED_CALL(CeedOfProblem(problem));
  REQUIRE_ARGUMENT(error);
  if (problem->model.physics == SHEAF_KNOWN_POISSON) exact = SHEAF_CONSTANT(0);
  *error = MeasureError(&problem->model, CurrentSolution(problem), exact);
  return END_CEED_CALL();
}

int SheafProblemWrite(SheafProblem problem, const char *path) {
  BEGIN_CEED_CALL(CeedOfProblem(problem));
  REQUIRE_ARGUMENT(path);
  WriteSolution(&problem->model, CurrentSolution(problem), path);
  return END_CEED_CALL();
}

int SheafCheckOutputPath(const char *path) {
  BEGIN_CALL();
  REQUIRE_ARGUMENT(path);
  VtuCheckPath(path);
  return EndCall();
}
