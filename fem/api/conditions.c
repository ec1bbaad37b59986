// The public functions that state a problem.
#include <string.h>

#include "api/handles.h"

// In a call of its own, since the problem is older than the call in hand.
static int FindBoundary(SheafProblem problem) {
  BEGIN_CALL();
  if (!problem->boundary.dim) problem->boundary = BoundaryGroup(MeshOf(problem->model.space));
  return EndCall();
}

const Group *FindGroup(SheafProblem problem, unsigned dims, const char *name) {
  const Mesh *mesh = MeshOf(problem->model.space);
  if (!name && dims == CellGroups(mesh)) return NULL;
  if (!name) Require(FindBoundary(problem));
  const Group *group = name ? MeshFindGroup(mesh, dims, name) : &problem->boundary;
  if (!GroupSize(group)) Fail("%s has no elements", DescribeGroup(group));
  return group;
}

// Puts a copy first in the list, in place of any that it overrides wholly. It takes over the condition's pool.
static void Insert(SheafProblem problem, const Condition *given) {
  CheckConstants(given);
  Pool *pool = given->pool ? given->pool : PoolCreate();
  Condition *condition = Keep(pool, Duplicate(given, 1, sizeof *given));
  condition->pool = pool;
  condition->next = problem->model.conditions;
  problem->model.conditions = condition;
  for (Condition **link = &condition->next; *link;) {
    Condition *old = *link;
    if (old->kind == given->kind && old->group == given->group && !(old->components & ~given->components)) {
      *link = old->next;
      Release(old->pool);
    } else {
      link = &old->next;
    }
  }
  MarkChanged(problem, false);
}

typedef enum { FOR_HEAT = 1, FOR_SOLIDS = 2, FOR_BOTH = 3 } Use;

static const Group *ResolveGroup(SheafProblem problem, Use use, const Condition *condition, const char *group) {
  const Mesh *mesh = MeshOf(problem->model.space);
  const SheafPhysics physics = problem->model.physics;
  if (physics == SHEAF_KNOWN_POISSON) Fail("the known problem takes no materials or conditions");
  if (!(use & (physics == SHEAF_HEAT ? FOR_HEAT : FOR_SOLIDS)))
    Fail("%s is for %s", condition->quantities->name, use == FOR_HEAT ? "heat, not solids" : "solids, not heat");
  const bool is_on_cells = condition->kind == MATERIAL || condition->kind == CELL_LOAD;
  return FindGroup(problem,
                   is_on_cells                ? CellGroups(mesh)
                   : condition->kind == FIXED ? LowerGroups(mesh)
                                              : FacetGroups(mesh),
                   group);
}

static int State(SheafProblem problem, Use use, const char *group, Condition condition) {
  BEGIN_CEED_CALL(CeedOfProblem(problem));
  const int n = problem->model.space->num_components;
  condition.group = ResolveGroup(problem, use, &condition, group);
  condition.num_quantities = condition.quantities[1].name ? 2 : 1;
  condition.size = condition.kind == FIXED || condition.kind == CELL_LOAD || condition.kind == SIDE_LOAD ? n : 1;
  if (condition.kind == FIXED && (condition.components > SHEAF_ALL || !(condition.components &= (1u << n) - 1)))
    Fail("no component of the solution is chosen to be fixed on %s", DescribeGroup(condition.group));
  Insert(problem, &condition);
  return END_CEED_CALL();
}

int SheafProblemSetConductivity(SheafProblem problem, const char *group, SheafValue conductivity) {
  return State(
      problem, FOR_HEAT, group,
      (Condition){
          .kind = MATERIAL, .law = &conduction_law, .quantities = {{"the conductivity", POSITIVE, conductivity}}});
}

int SheafProblemSetModuli(SheafProblem problem, const char *group, SheafValue young, SheafValue poisson) {
  const bool is_finite_strain = problem && problem->model.physics == SHEAF_NEO_HOOKEAN;
  return State(
      problem, FOR_SOLIDS, group,
      (Condition){.kind = MATERIAL,
                  .law = is_finite_strain ? &neo_hookean_law : &elastic_law,
                  .quantities = {{"Young's modulus", POSITIVE, young}, {"Poisson's ratio", POISSON_RATIO, poisson}}});
}

int SheafProblemSetLaw(SheafProblem problem, const char *group, const char *text, CeedInt num_parameters,
                       const char *const *names, const SheafValue *values) {
  BEGIN_CEED_CALL(CeedOfProblem(problem));
  REQUIRE_ARGUMENT(text);
  if (num_parameters > 0) REQUIRE_ARGUMENT(names), REQUIRE_ARGUMENT(values);
  if (num_parameters < 0 || num_parameters > MAX_PARAMETERS)
    Fail("the law has %d parameters, but can have up to %d", num_parameters, MAX_PARAMETERS);
  // A field cannot be empty, so a law with no parameters gets one that it does not know of.
  Condition condition = {
      .kind = MATERIAL, .num_quantities = num_parameters ? num_parameters : 1, .size = 1, .pool = PoolCreate()};
  condition.group = ResolveGroup(problem, FOR_BOTH, &condition, group);
  condition.law =
      CreateUserLaw(condition.pool, problem->model.geometry, problem->model.physics, text, num_parameters, names);
  for (int i = 0; i < num_parameters; i++)
    condition.quantities[i] =
        (Quantity){Keep(condition.pool, Duplicate(names[i], strlen(names[i]) + 1, 1)), ANY_NUMBER, values[i]};
  Insert(problem, &condition);
  return END_CEED_CALL();
}

int SheafProblemFix(SheafProblem problem, const char *group, int components, SheafValue value) {
  return State(
      problem, FOR_BOTH, group,
      (Condition){.kind = FIXED, .components = components, .quantities = {{"the fixed value", ANY_NUMBER, value}}});
}

static int StateLoad(SheafProblem problem, Use use, const char *group, ConditionKind kind, const char *name,
                     SheafValue value) {
  return State(problem, use, group, (Condition){.kind = kind, .quantities = {{name, ANY_NUMBER, value}}});
}

int SheafProblemSetSource(SheafProblem problem, const char *group, SheafValue source) {
  return StateLoad(problem, FOR_HEAT, group, CELL_LOAD, "the source", source);
}

int SheafProblemSetBodyForce(SheafProblem problem, const char *group, SheafValue force) {
  return StateLoad(problem, FOR_SOLIDS, group, CELL_LOAD, "the body force", force);
}

int SheafProblemSetFlux(SheafProblem problem, const char *group, SheafValue flux) {
  return StateLoad(problem, FOR_HEAT, group, SIDE_LOAD, "the flux", flux);
}

int SheafProblemSetTraction(SheafProblem problem, const char *group, SheafValue traction) {
  return StateLoad(problem, FOR_SOLIDS, group, SIDE_LOAD, "the traction", traction);
}

int SheafProblemSetPressure(SheafProblem problem, const char *group, SheafValue pressure) {
  return StateLoad(problem, FOR_SOLIDS, group, PRESSURE, "the pressure", pressure);
}

int SheafProblemSetConvection(SheafProblem problem, const char *group, SheafValue coefficient, SheafValue ambient) {
  return State(problem, FOR_HEAT, group,
               (Condition){.kind = CONVECTION,
                           .quantities = {{"the convection coefficient", NOT_NEGATIVE, coefficient},
                                          {"the ambient temperature", ANY_NUMBER, ambient}}});
}

static int FindKnownValues(void *geometry, CeedSize num_points, const double *positions, double *values) {
  const int dim = MeshOf(&((const Geometry *)geometry)->space)->dim;
  for (CeedSize i = 0; i < num_points; i++) values[i] = KnownValue(geometry, &positions[i * dim]);
  return 0;
}

// The source's value is not used: its kernel knows it.
void StateKnownProblem(SheafProblem problem) {
  Condition condition = {.kind = MATERIAL, .law = &conduction_law, .num_quantities = 1, .size = 1};
  condition.quantities[0] = (Quantity){"the known solution", ANY_NUMBER, SHEAF_CONSTANT(1)};
  Insert(problem, &condition);
  condition.kind = CELL_LOAD;
  Insert(problem, &condition);
  condition.kind = FIXED;
  condition.components = SHEAF_X;
  condition.group = FindGroup(problem, FacetGroups(MeshOf(problem->model.space)), NULL);
  condition.quantities->value = (SheafValue){.function = FindKnownValues, .data = (void *)problem->model.geometry};
  Insert(problem, &condition);
}
