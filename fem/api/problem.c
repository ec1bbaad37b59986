// The public functions that make and solve problems, and give out their equations.
#include "api/handles.h"
#include "physics/constraints.h"
#include "physics/equations.h"
#include "physics/solve.h"

static void ClearProblem(void *object) {
  SheafProblem problem = object;
  for (Condition *condition = problem->model.conditions, *next; condition; condition = next) {
    next = condition->next;
    Release(condition->pool);
  }
  GroupClear(&problem->boundary);
  Release(problem->inflows);
  if (problem->locator) LocatorDestroy(problem->locator);
}

int SheafProblemCreate(Ceed ceed, SheafMesh mesh, SheafPhysics physics, CeedInt degree, SheafProblem *problem) {
  BEGIN_CEED_CALL(ceed);
  REQUIRE_ARGUMENT(mesh), REQUIRE_ARGUMENT(problem);
  if ((unsigned)physics > SHEAF_KNOWN_POISSON) Fail("there is no physics %d", physics);
  Pool *pool = PoolCreate();
  const bool is_solid = physics == SHEAF_ELASTICITY || physics == SHEAF_NEO_HOOKEAN;
  const Space *space = CreateSpace(pool, ceed, mesh, degree, is_solid ? mesh->dim : 1);
  const Geometry *geometry = CreateGeometry(pool, ceed, mesh, mesh->box);
  SheafProblem created = Keep(pool, AllocateOwner(sizeof *created, ClearProblem));
  *created = (struct SheafProblem_private){.pool = pool,
                                           .model = {physics, geometry, space, NULL},
                                           .space = {NULL, space},
                                           .solution = CreateConstant(pool, ceed, space->length, 0)};
  if (physics == SHEAF_KNOWN_POISSON) StateKnownProblem(created);
  *problem = created;
  return END_CEED_CALL();
}

int SheafProblemDestroy(SheafProblem *problem) {
  if (problem && *problem) Release((*problem)->pool);
  if (problem) *problem = NULL;
  return CEED_ERROR_SUCCESS;
}

int SheafProblemGetSpace(SheafProblem problem, SheafSpace *space) {
  BEGIN_CALL();
  REQUIRE_ARGUMENT(problem), REQUIRE_ARGUMENT(space);
  *space = &problem->space;
  return EndCall();
}

void MarkChanged(SheafProblem problem, bool is_current) {
  Release(problem->inflows);
  problem->inflows = NULL;
  problem->is_current = is_current;
  problem->has_solution |= is_current;
}

void CheckFits(const Space *space, CeedVector vector) {
  REQUIRE_ARGUMENT(vector);
  if (CeedVectorReturnCeed(vector) != space->ceed) Fail("the vector belongs to another Ceed");
  if (VectorLength(vector) != space->length)
    Fail("the vector has %" CeedSize_FMT " entries, but the space has %" CeedSize_FMT, VectorLength(vector),
         space->length);
}

int SheafProblemSolve(SheafProblem problem, const SheafSolveOptions *options, SheafSolveReport *report) {
  BEGIN_CEED_CALL(CeedOfProblem(problem));
  SheafSolveReport made;
  SheafSolveOptions given = options ? *options : (SheafSolveOptions){0};
  if (given.start) CheckFits(problem->model.space, given.start);
  if (!given.start && problem->has_solution) given.start = problem->solution;
  CeedVector u = CreateVector(scratch, CeedOfProblem(problem), problem->model.space->length);
  SolveModel(&problem->model, given, u, &made);
  Check(CeedVectorCopy(u, problem->solution));
  MarkChanged(problem, true);
  if (report) *report = made;
  return END_CEED_CALL();
}

int SheafProblemSetSolution(SheafProblem problem, CeedVector solution) {
  BEGIN_CEED_CALL(CeedOfProblem(problem));
  CheckFits(problem->model.space, solution);
  Check(CeedVectorCopy(solution, problem->solution));
  MarkChanged(problem, true);
  return END_CEED_CALL();
}

int SheafProblemCreateEquations(SheafProblem problem, CeedOperator *internal, CeedVector *load) {
  BEGIN_CEED_CALL(CeedOfProblem(problem));
  REQUIRE_ARGUMENT(internal), REQUIRE_ARGUMENT(load);
  const Model *model = &problem->model;
  const Equations equations = CreateEquations(scratch, model, ListTerms(scratch, model), model->space);
  CeedOperator op = CreateInternal(scratch, &equations, 1);
  CeedVector vector = CreateLoad(scratch, model);
  *internal = NULL, *load = NULL;
  CeedOperatorReferenceCopy(op, internal);
  CeedVectorReferenceCopy(vector, load);
  return END_CEED_CALL();
}

int SheafProblemCreateConstraints(SheafProblem problem, SheafSpace space, CeedVector *free, CeedVector *values) {
  BEGIN_CEED_CALL(CeedOfProblem(problem));
  REQUIRE_ARGUMENT(space), REQUIRE_ARGUMENT(free), REQUIRE_ARGUMENT(values);
  CheckAlike(problem->model.space, space->space);
  const Constraints constraints = CreateConstraints(scratch, &problem->model, space->space, true);
  *free = *values = NULL;
  CeedVectorReferenceCopy(constraints.free, free);
  CeedVectorReferenceCopy(constraints.values, values);
  return END_CEED_CALL();
}

int SheafProblemCreateJacobian(SheafProblem problem, CeedVector u, SheafSpace space, CeedOperator *jacobian) {
  BEGIN_CEED_CALL(CeedOfProblem(problem));
  REQUIRE_ARGUMENT(space), REQUIRE_ARGUMENT(jacobian);
  const Model *model = &problem->model;
  CheckAlike(model->space, space->space);
  CheckFits(model->space, u);
  const Equations equations = CreateEquations(scratch, model, ListTerms(scratch, model), space->space);
  CeedOperator op = CreateJacobian(scratch, &equations, CreateCopy(scratch, u), 1).exact;
  *jacobian = NULL;
  CeedOperatorReferenceCopy(op, jacobian);
  return END_CEED_CALL();
}
