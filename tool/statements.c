// Turns the options about a part into calls of the library.
#include "statements.h"

#include <math.h>
#include <string.h>

#include "failure.h"

void ToCoordinates(const SheafMeshInfo *info, const Statement *statement, double coordinates[3]) {
  if (statement->count != 3 && statement->count != info->dim)
    FailUsage("--%s needs %s numbers here, not %d", statement->option, info->dim == 3 ? "three" : "two or three",
              statement->count);
  for (int c = 0; c < 3; c++) coordinates[c] = statement->numbers[statement->count == 3 ? info->axes[c] : c];
  if (info->dim == 2 && statement->kind != PROBE && fabs(coordinates[2]) > 0)
    FailUsage("--%s on '%s' has a %c component, but the mesh is flat and its strain is plane", statement->option,
              statement->group, "xyz"[info->axes[2]]);
}

// `all` is every cell or the whole boundary, unless the mesh has a group of that name.
static const char *ResolveGroup(SheafMesh mesh, const SheafMeshInfo *info, const Statement *statement) {
  const bool is_on_cells = statement->kind == MATERIAL || statement->kind == SOURCE || statement->kind == BODY_FORCE;
  SheafGroupInfo group;
  for (int i = 0; i < info->num_groups; i++) {
    Require(SheafMeshGetGroup(mesh, i, &group));
    if ((group.dim == info->dim) == is_on_cells && !strcmp(group.name, statement->group)) return statement->group;
  }
  return strcmp(statement->group, "all") != 0 ? statement->group : NULL;
}

static int SetMaterial(SheafProblem problem, const char *group, SheafPhysics physics, const Statement *statement) {
  const double *numbers = statement->numbers;
  if (physics == SHEAF_HEAT ? isnan(numbers[0]) : isnan(numbers[1]) || isnan(numbers[2]))
    FailUsage("--material for '%s' needs %s", statement->group,
              physics == SHEAF_HEAT ? "conductivity" : "young and poisson");
  return physics == SHEAF_HEAT
             ? SheafProblemSetConductivity(problem, group, SHEAF_CONSTANT(numbers[0]))
             : SheafProblemSetModuli(problem, group, SHEAF_CONSTANT(numbers[1]), SHEAF_CONSTANT(numbers[2]));
}

void ApplyStatement(SheafProblem problem, SheafMesh mesh, SheafPhysics physics, const Statement *statement) {
  static int (*const loads[])(SheafProblem, const char *, SheafValue) = {[SOURCE] = SheafProblemSetSource,
                                                                         [FLUX] = SheafProblemSetFlux,
                                                                         [BODY_FORCE] = SheafProblemSetBodyForce,
                                                                         [TRACTION] = SheafProblemSetTraction,
                                                                         [PRESSURE] = SheafProblemSetPressure};
  const StatementKind kind = statement->kind;
  SheafMeshInfo info;
  Require(SheafMeshGetInfo(mesh, &info));
  const char *group = ResolveGroup(mesh, &info, statement);
  SheafValue value = SHEAF_CONSTANT(statement->numbers[0], NAN, NAN);
  if (kind == BODY_FORCE || kind == TRACTION || (kind == FIX && physics != SHEAF_HEAT)) {
    ToCoordinates(&info, statement, value.constant);
  } else if (kind != MATERIAL && statement->count != 1 + (kind == CONVECTION)) {
    FailUsage("--%s needs %s here, not %d", statement->option, kind == CONVECTION ? "two numbers" : "one number",
              statement->count);
  }
  int components = 0;
  for (int c = 0; c < 3; c++) components |= !isnan(value.constant[c]) << c;
  Require(kind == MATERIAL     ? SetMaterial(problem, group, physics, statement)
          : kind == FIX        ? SheafProblemFix(problem, group, components, value)
          : kind == CONVECTION ? SheafProblemSetConvection(problem, group, value, SHEAF_CONSTANT(statement->numbers[1]))
                               : loads[kind](problem, group, value));
}
