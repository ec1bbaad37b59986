// Evaluates and checks the values of conditions.
#include "physics/condition.h"

#include <stdio.h>

#include "mesh/quadrature.h"

enum { BATCH_POINTS = 1 << 16 };

const char *DescribeGroup(const Group *group) {
  static _Thread_local char text[300];
  if (!group || !group->name) return group ? "the boundary" : "the mesh";
  snprintf(text, sizeof text, "'%s'", group->name);
  return text;
}

const char *DescribePosition(int dim, const double *position) {
  static _Thread_local char text[100];
  snprintf(text, sizeof text, dim == 2 ? "(%g, %g)" : "(%g, %g, %g)", position[0], position[1], position[dim - 1]);
  return text;
}

Patch ConditionPatch(const Mesh *mesh, const Condition *condition, int shape) {
  return condition->group ? (Patch){shape, condition->group->members[shape]} : AllCells(mesh, shape);
}

// `position` is NULL for a constant.
static void CheckRange(const Condition *condition, const Quantity *quantity, double value, int dim,
                       const double *position) {
  static const char *const ranges[] = {"a finite number", "positive and finite", "finite and not negative",
                                       "above -1 and below 0.5"};
  const CeedScalar x = value;
  const bool holds[] = {true, x > 0, x >= 0, x > -1 && x < 0.5};
  if (isfinite(x) && holds[quantity->range]) return;
  Fail("%s of %s is %g%s%s, but must be %s", quantity->name, DescribeGroup(condition->group), value,
       position ? " at " : "", position ? DescribePosition(dim, position) : "", ranges[quantity->range]);
}

static bool IsUsed(const Condition *condition, int component) {
  return condition->kind != FIXED || condition->components >> component & 1;
}

void CheckConstants(const Condition *condition) {
  for (const Quantity *quantity = condition->quantities; quantity < condition->quantities + condition->num_quantities;
       quantity++)
    for (int c = 0; c < condition->size && !quantity->value.function; c++)
      if (IsUsed(condition, c)) CheckRange(condition, quantity, quantity->value.constant[c], 0, NULL);
}

bool IsConstant(const Condition *condition) {
  for (int k = 0; k < condition->num_quantities; k++)
    if (condition->quantities[k].value.function) return false;
  return true;
}

double *SampleCondition(const Condition *condition, int dim, CeedSize num_points, const double *positions) {
  const int count = condition->num_quantities, size = condition->size;
  double *samples = Allocate(num_points, sizeof(double) * count * size);
  for (int k = 0; k < count; k++) {
    const Quantity *quantity = &condition->quantities[k];
    const SheafValue *value = &quantity->value;
    double *given = value->function ? Allocate(num_points, sizeof(double) * size) : NULL;
    if (given && num_points && value->function(value->data, num_points, positions, given))
      Fail("the function for %s of %s failed", quantity->name, DescribeGroup(condition->group));
    for (CeedSize i = 0; i < num_points; i++) {
      for (int c = 0; c < size; c++) {
        samples[(i * count + k) * size + c] = given ? given[i * size + c] : value->constant[c];
        if (given && IsUsed(condition, c))
          CheckRange(condition, quantity, given[i * size + c], dim, &positions[i * dim]);
      }
    }
    Release(given);
  }
  return samples;
}

static Tabulation TabulateMap(const Mesh *mesh, const Shape *shape, int rule) {
  if (rule < 0) return TabulateAtNodes(shape, mesh->order, LagrangeNodes, -rule, LagrangeNodes);
  Quadrature quadrature = QuadratureCreate(shape, rule);
  const Tabulation map = Tabulate(shape, mesh->order, quadrature.count, quadrature.points);
  QuadratureClear(&quadrature);
  return map;
}

// Fills the values of the members from `first` on that have its condition, and marks them as done.
static void SampleMembers(const Mesh *mesh, const Patch *patch, const Tabulation *map,
                          const Condition *const *conditions, bool is_shared, CeedInt first, CeedInt stop,
                          bool *is_done, CeedScalar *values) {
  const Condition *condition = conditions[is_shared ? 0 : first];
  Patch batch = {patch->shape, {.items = Allocate(stop - first, sizeof(Member))}};
  CeedInt *places = Allocate(stop - first, sizeof *places);
  for (CeedInt i = first; i < stop; i++) {
    if (!is_shared && conditions[i] != condition) continue;
    is_done[i] = true;
    places[batch.members.count] = i;
    batch.members.items[batch.members.count++] = PatchMember(patch, i);
  }
  const CeedSize count = batch.members.count,
                 member_size = map->num_points * condition->num_quantities * condition->size;
  double *positions = Allocate(count * map->num_points, sizeof(double) * mesh->dim);
  PatchPositions(mesh, &batch, map, positions);
  double *samples = SampleCondition(condition, mesh->dim, count * map->num_points, positions);
  for (CeedSize i = 0; i < count; i++)
    for (CeedSize k = 0; k < member_size; k++) values[places[i] * member_size + k] = samples[i * member_size + k];
  Release(samples);
  Release(positions);
  Release(places);
  Release(batch.members.items);
}

Field CreateValues(Pool *pool, const Geometry *geometry, const Patch *patch, int rule, int num_points,
                   const Condition *const *conditions, bool is_shared) {
  const Mesh *mesh = MeshOf(&geometry->space);
  const CeedInt count = patch->members.count, num_conditions = is_shared ? 1 : count;
  const int size = conditions[0]->num_quantities * conditions[0]->size;
  bool varies = false;
  for (CeedInt i = 0; i < num_conditions; i++) varies |= !IsConstant(conditions[i]);
  Ceed ceed = geometry->space.ceed;
  const Field field = varies
                          ? CreateStrided(pool, ceed, patch, num_points, size, (CeedInt[]){size, 1, num_points * size})
                          : CreateUniform(pool, ceed, patch, num_points, size);
  Pool *scratch = PoolCreate();
  CeedScalar *values = WriteVector(scratch, field.vector);
  if (varies) {
    Tabulation map = TabulateMap(mesh, &shapes[patch->shape], rule);
    bool *is_done = Keep(scratch, Allocate(count, sizeof *is_done));
    const CeedInt batch = 1 + BATCH_POINTS / num_points;
    for (CeedInt i = 0; i < count; i++) {
      const CeedInt stop = (i / batch + 1) * batch;
      if (!is_done[i])
        SampleMembers(mesh, patch, &map, conditions, is_shared, i, stop < count ? stop : count, is_done, values);
    }
    TabulationClear(&map);
  } else {
    for (CeedInt i = 0; i < count; i++)
      for (int k = 0; k < size; k++)
        *values++ =
            conditions[is_shared ? 0 : i]->quantities[k / conditions[0]->size].value.constant[k % conditions[0]->size];
  }
  Release(scratch);
  return field;
}
