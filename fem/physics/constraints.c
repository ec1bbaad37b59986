// Lists the fixed unknowns, and spreads them into vectors where the Ceed computes.
#include "physics/constraints.h"

typedef struct {
  uint8_t *components;  // that are fixed so far, by node
  size_t count, capacity;
  CeedInt *unknowns;
  double *values;
} Fixed;

// Adds the components that no later condition has fixed.
static void FixPatch(const Space *space, const Condition *condition, const Patch *patch, bool with_values,
                     Fixed *fixed) {
  const Mesh *mesh = MeshOf(space);
  const int n = space->num_components, degree = space->numbering.degree, dim = mesh->dim;
  const CeedSize count = (CeedSize)patch->members.count * LatticeCount(&shapes[patch->shape], degree);
  CeedInt *nodes = PatchNodes(space, patch);
  double *positions = Allocate(count, dim * sizeof *positions);
  if (with_values && !IsConstant(condition)) {
    Tabulation map = TabulateAtNodes(&shapes[patch->shape], mesh->order, LagrangeNodes, degree, LagrangeNodes);
    PatchPositions(mesh, patch, &map, positions);
    TabulationClear(&map);
  }
  double *samples = with_values ? SampleCondition(condition, dim, count, positions) : NULL;
  fixed->unknowns = Reserve(fixed->unknowns, &(size_t){fixed->capacity}, fixed->count + count * n, sizeof(CeedInt));
  fixed->values = Reserve(fixed->values, &fixed->capacity, fixed->count + count * n, sizeof(double));
  for (CeedSize i = 0; i < count; i++) {
    for (int c = 0; c < n; c++) {
      if (!((condition->components & ~fixed->components[nodes[i]]) >> c & 1)) continue;
      fixed->unknowns[fixed->count] = nodes[i] * n + c;
      fixed->values[fixed->count++] = samples ? samples[i * n + c] : 0;
    }
    fixed->components[nodes[i]] |= condition->components;
  }
  Release(samples);
  Release(positions);
  Release(nodes);
}

Constraints CreateConstraints(Pool *pool, const Model *model, const Space *space, bool with_values) {
  Pool *scratch = PoolCreate();
  Fixed fixed = {.components = Keep(scratch, Allocate(space->numbering.count, 1))};
  for (const Condition *condition = model->conditions; condition; condition = condition->next) {
    for (int s = 0; condition->kind == FIXED && s < NUM_SHAPES; s++) {
      const Patch patch = ConditionPatch(MeshOf(space), condition, s);
      if (patch.members.count) FixPatch(space, condition, &patch, with_values, &fixed);
    }
  }
  Ceed ceed = space->ceed;
  Constraints constraints = {CreateConstant(pool, ceed, space->length, 1),
                             with_values ? CreateConstant(pool, ceed, space->length, 0) : NULL,
                             space->length - fixed.count, 0};
  for (size_t i = 0; i < fixed.count; i++) constraints.mean += fixed.values[i] / fixed.count;
  if (fixed.count) {
    CeedElemRestriction *list = NewHandle(scratch);
    Check(CeedElemRestrictionCreate(ceed, fixed.count, 1, 1, 1, space->length, CEED_MEM_HOST, CEED_COPY_VALUES,
                                    fixed.unknowns, list));
    Check(CeedElemRestrictionApply(*list, CEED_TRANSPOSE, CreateConstant(scratch, ceed, fixed.count, -1),
                                   constraints.free, CEED_REQUEST_IMMEDIATE));
    if (with_values)
      Check(CeedElemRestrictionApply(*list, CEED_TRANSPOSE, CreateFromDoubles(scratch, ceed, fixed.count, fixed.values),
                                     constraints.values, CEED_REQUEST_IMMEDIATE));
  }
  Release(fixed.unknowns);
  Release(fixed.values);
  Release(scratch);
  return constraints;
}
