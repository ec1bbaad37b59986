// Sorts a model's cells and sides into terms, and gives those their fields.
#include "physics/model.h"

const char *DescribeCell(const Mesh *mesh, int shape, CeedInt element) {
  const Group *smallest = NULL;
  for (const Group *group = mesh->groups; group < mesh->groups + mesh->num_groups; group++)
    for (CeedInt i = 0; group->dim == mesh->dim && i < group->members[shape].count; i++)
      if (group->members[shape].items[i].element == element && (!smallest || GroupSize(group) < GroupSize(smallest)))
        smallest = group;
  return DescribeGroup(smallest);
}

// The material of each cell of a shape, in a new array.
static const Condition **FindMaterials(const Model *model, int shape) {
  const Mesh *mesh = MeshOf(model->space);
  const Condition **materials = Allocate(mesh->elements[shape].count, sizeof *materials);
  for (const Condition *condition = model->conditions; condition; condition = condition->next) {
    const Patch patch = ConditionPatch(mesh, condition, shape);
    for (CeedInt i = 0; condition->kind == MATERIAL && i < patch.members.count; i++)
      if (!materials[PatchMember(&patch, i).element]) materials[PatchMember(&patch, i).element] = condition;
  }
  for (CeedInt e = 0; e < mesh->elements[shape].count; e++)
    if (!materials[e])
      Fail("%s has no material at %s", DescribeCell(mesh, shape, e),
           DescribePosition(mesh->dim, mesh->points[*ElementPoints(&mesh->elements[shape], e)]));
  return materials;
}

// The term of all cells from `first` on that have its law. Their materials become NULL.
static Term TakeCells(Pool *pool, const Mesh *mesh, int shape, const Condition **materials, CeedInt first) {
  const Patch all = AllCells(mesh, shape);
  Term term = {.law = materials[first]->law, .patch = {.shape = shape}, .is_shared = true};
  CeedInt count = 0;
  for (CeedInt e = first; e < all.members.count; e++) count += materials[e] && materials[e]->law == term.law;
  term.conditions = Keep(pool, Allocate(count, sizeof *term.conditions));
  Members *members = &term.patch.members;
  if (count < all.members.count) members->items = Keep(pool, Allocate(count, sizeof(Member)));
  for (CeedInt e = first; e < all.members.count; e++) {
    if (!materials[e] || materials[e]->law != term.law) continue;
    if (members->items) members->items[members->count] = PatchMember(&all, e);
    term.conditions[members->count++] = materials[e];
    term.is_shared &= materials[e] == term.conditions[0];
    materials[e] = NULL;
  }
  return term;
}

static void AddTerm(Terms *terms, size_t *capacity, Term term) {
  terms->items = Reserve(terms->items, capacity, terms->count + 1, sizeof(Term));
  terms->items[terms->count++] = term;
  terms->is_linear &= !term.law->residual.name;
}

Terms ListTerms(Pool *pool, const Model *model) {
  const Mesh *mesh = MeshOf(model->space);
  Terms terms = {.is_linear = true};
  size_t capacity = 0;
  for (int s = 0; s < NUM_SHAPES; s++) {
    if (!mesh->elements[s].count) continue;
    const Condition **materials = FindMaterials(model, s);
    for (CeedInt e = 0; e < mesh->elements[s].count; e++)
      if (materials[e]) AddTerm(&terms, &capacity, TakeCells(pool, mesh, s, materials, e));
    Release(materials);
  }
  for (const Condition *condition = model->conditions; condition; condition = condition->next) {
    const bool follows = condition->kind == PRESSURE && model->physics == SHEAF_NEO_HOOKEAN;
    for (int s = 0; s < NUM_SHAPES && (follows || condition->kind == CONVECTION); s++)
      if (condition->group->members[s].count)
        AddTerm(&terms, &capacity,
                (Term){follows ? &follower_law : &convection_law, ConditionPatch(mesh, condition, s),
                       Keep(pool, Duplicate(&condition, 1, sizeof condition)), true});
  }
  Keep(pool, terms.items);
  return terms;
}

Site CreateSite(Pool *pool, const Model *model, const Term *term, int rule) {
  const Geometry *geometry = model->geometry;
  const Patch *patch = &term->patch;
  CeedElemRestriction points = PatchRestriction(pool, &geometry->space, patch);
  CeedElemRestriction nodes = PatchRestriction(pool, model->space, patch);
  CeedBasis map = CreateBasis(pool, &geometry->space, patch->shape, rule);
  CeedBasis basis = CreateBasis(pool, model->space, patch->shape, rule);
  CeedInt num_points;
  Check(CeedBasisGetNumQuadraturePoints(map, &num_points));
  return (Site){num_points,
                {[IN_WEIGHT] = {CEED_EVAL_WEIGHT, CEED_ELEMRESTRICTION_NONE, map, CEED_VECTOR_NONE},
                 [IN_TANGENTS] = {CEED_EVAL_GRAD, points, map, geometry->coordinates},
                 [IN_VALUES] = CreateValues(pool, geometry, patch, rule, num_points, term->conditions, term->is_shared),
                 [IN_GRADIENT] = {CEED_EVAL_GRAD, nodes, basis, NULL},
                 [IN_STATE] = {CEED_EVAL_INTERP, nodes, basis, NULL},
                 [IN_POSITION] = {CEED_EVAL_INTERP, points, map, geometry->coordinates}}};
}

void ListInputs(const Site *site, int count, CeedVector state, Field *fields) {
  for (int i = 0; i < count; i++) {
    fields[i] = site->inputs[i];
    if (!fields[i].vector) fields[i].vector = state;
  }
}

int MassRule(const Mesh *mesh, int degree) { return degree + fmax(degree, mesh->dim * (mesh->order - 1)); }

void IntegrateCells(const Model *model, const Kernel kernels[3], const Condition *condition, int rule, CeedVector state,
                    CeedVector out) {
  const bool is_known = model->physics == SHEAF_KNOWN_POISSON;
  for (int s = 0; s < NUM_SHAPES; s++) {
    const Term term = {NULL, ConditionPatch(MeshOf(model->space), condition, s), &condition, true};
    if (!term.patch.members.count) continue;
    Pool *pool = PoolCreate();
    const Site site = CreateSite(pool, model, &term, rule);
    Field fields[] = {site.inputs[IN_WEIGHT], site.inputs[IN_TANGENTS], site.inputs[is_known ? IN_POSITION : IN_VALUES],
                      site.inputs[IN_STATE], site.inputs[IN_STATE]};
    const int num_inputs = state ? 4 : 3;
    fields[3].vector = state;
    fields[num_inputs].vector = CEED_VECTOR_ACTIVE;
    const Kernel *kernel = &kernels[is_known ? 2 : model->space->num_components > 1];
    ApplyOnce(CreateKernel(pool, model->geometry, kernel, 1), num_inputs, 1, fields, out);
    Release(pool);
  }
}
