// Makes the operators of a model's terms, and its load.
#include "physics/equations.h"

#include <ceed/backend.h>

#include "physics/surface.h"

enum { MAX_FIELDS = NUM_POINT_INPUTS + 4 };

// On the model's own space, a uniform stress must be in balance on curved cells too.
static int TermRule(const Model *model, const Term *term, int degree) {
  const Mesh *mesh = MeshOf(model->space);
  const Shape *shape = &shapes[term->patch.shape];
  if (shape->dim < mesh->dim) return MassRule(mesh, degree);
  const bool is_own = degree == model->space->numbering.degree;
  // The least rule moves the error on curved triangles by a percent, and a richer one costs little in 2D.
  const bool is_rich = IsUserLaw(term->law) ? is_own || degree == 1 : is_own && mesh->dim == 2 && mesh->order > 1;
  const int rule = is_rich ? 2 * degree : StiffnessDegree(shape, degree);
  return is_own ? fmax(rule, degree - 1 + (mesh->dim - 1) * (mesh->order - IsSimplex(shape))) : rule;
}

Equations CreateEquations(Pool *pool, const Model *model, Terms terms, const Space *space) {
  const Equations equations = {model, terms, space, Keep(pool, Allocate(terms.count, sizeof(Site))),
                               Keep(pool, Allocate(terms.count, sizeof(Field)))};
  for (int t = 0; t < terms.count; t++) {
    const Term *term = &terms.items[t];
    const int rule = TermRule(model, term, space->numbering.degree);
    equations.sites[t] = CreateSite(pool, model, term, rule);
    const Field own = equations.sites[t].inputs[IN_STATE];
    const bool is_own = space == model->space;
    equations.unknowns[t] =
        (Field){term->law->mode, is_own ? own.restriction : PatchRestriction(pool, space, &term->patch),
                is_own ? own.basis : CreateBasis(pool, space, term->patch.shape, rule), CEED_VECTOR_ACTIVE};
  }
  return equations;
}

static Field InMode(Field field, CeedEvalMode mode) {
  field.mode = mode;
  return field;
}

static CeedOperator CreateMember(Pool *pool, const Equations *equations, const Kernel *kernel, double load_factor,
                                 int num_inputs, int num_outputs, const Field *fields) {
  CeedQFunction qfunction = CreateKernel(pool, equations->model->geometry, kernel, load_factor);
  return CreateOperator(pool, qfunction, num_inputs, num_outputs, fields);
}

static void Add(CeedOperator composite, CeedOperator member) { Check(CeedOperatorCompositeAddSub(composite, member)); }

// A term's residual or, given a state, its derivative there.
static CeedOperator CreateNonlinear(Pool *pool, const Equations *equations, int t, CeedVector state,
                                    double load_factor) {
  const Law *law = equations->terms.items[t].law;
  const Field unknown = equations->unknowns[t];
  const int num_modes = IsUserLaw(law) ? 2 : 1;
  Field fields[MAX_FIELDS];
  int count = law->num_inputs;
  ListInputs(&equations->sites[t], count, state ? state : CEED_VECTOR_ACTIVE, fields);
  for (int i = 0; state && i < num_modes; i++) fields[count++] = InMode(unknown, i ? CEED_EVAL_INTERP : CEED_EVAL_GRAD);
  fields[count] = unknown;
  fields[count + 1] = InMode(unknown, CEED_EVAL_INTERP);
  return CreateMember(pool, equations, state ? &law->derivative : &law->residual, load_factor, count, num_modes,
                      fields);
}

// Stores a term's tangent, and makes the product with it. A user's law may add a second to the Jacobian's symmetric
// part, and says whether the Jacobian is symmetric.
static CeedOperator CreateTangent(Pool *pool, const Equations *equations, int t, CeedVector state, Jacobian *jacobian) {
  const Term *term = &equations->terms.items[t];
  const Law *law = term->law;
  const Space *space = equations->space;
  const int sizes[] = {law->stored_sizes[MeshOf(space)->dim - 2], space->num_components, 1};
  const int num_outputs = IsUserLaw(law) ? 3 : 1;
  Pool *scratch = PoolCreate();
  Field fields[MAX_FIELDS], *stored = fields + law->num_inputs;
  ListInputs(&equations->sites[t], law->num_inputs, state, fields);
  for (int i = 0; i < num_outputs; i++)
    stored[i] = CreateStored(scratch, space->ceed, &term->patch, equations->sites[t].num_points, sizes[i]);
  ApplyOnce(CreateKernel(scratch, equations->model->geometry, &law->store, 1), law->num_inputs, num_outputs, fields,
            CEED_VECTOR_NONE);
  const Field unknown = equations->unknowns[t], value = InMode(unknown, CEED_EVAL_INTERP);
  if (IsUserLaw(law) && LargestMagnitude(stored[2].vector) > 0) jacobian->is_symmetric = false;
  if (IsUserLaw(law) && LargestMagnitude(stored[1].vector) > 0)
    Add(jacobian->symmetric, CreateMember(scratch, equations, &mass_kernels[space->num_components > 1], 1, 2, 1,
                                          (Field[]){value, stored[1], value}));
  CeedOperator tangent = CreateMember(pool, equations, &law->apply, 1, 2, 1, (Field[]){unknown, stored[0], unknown});
  Release(scratch);
  return tangent;
}

CeedOperator CreateInternal(Pool *pool, const Equations *equations, double load_factor) {
  CeedOperator internal = CreateComposite(pool, equations->space->ceed);
  for (int t = 0; t < equations->terms.count; t++)
    Add(internal, equations->terms.items[t].law->residual.name ? CreateNonlinear(pool, equations, t, NULL, load_factor)
                                                               : CreateTangent(pool, equations, t, NULL, NULL));
  return internal;
}

Jacobian CreateJacobian(Pool *pool, const Equations *equations, CeedVector state, double load_factor) {
  Ceed ceed = equations->space->ceed;
  Jacobian jacobian = {CreateComposite(pool, ceed), CreateComposite(pool, ceed), true};
  for (int t = 0; t < equations->terms.count; t++) {
    const Law *law = equations->terms.items[t].law;
    CeedOperator tangent = law->store.name ? CreateTangent(pool, equations, t, state, &jacobian) : NULL;
    if (tangent) Add(jacobian.symmetric, tangent);
    jacobian.is_symmetric &= tangent != NULL;
    Add(jacobian.exact, law->derivative.name ? CreateNonlinear(pool, equations, t, state, load_factor) : tangent);
  }
  return jacobian;
}

static void AddSupply(const Model *model, const Condition *condition, Patch patch, CeedVector load) {
  Pool *pool = PoolCreate();
  const Surface *surface = CreateSurface(pool, model, patch);
  const int n = model->space->num_components, size = surface->table.num_nodes;
  const double *moments = IntegrateAtNodes(pool, surface, Keep(pool, SampleSupply(surface, condition, NULL)));
  CeedElemRestriction restriction = PatchRestriction(pool, model->space, &patch);
  CeedInt layout[3];  // which differs between CPUs and GPUs
  Check(CeedElemRestrictionGetELayout(restriction, layout));
  const CeedSize count = (CeedSize)patch.members.count * n * size;
  double *ordered = Keep(pool, Allocate(count, sizeof *ordered));
  for (CeedSize i = 0; i < count; i++)
    ordered[i % size * layout[0] + i / size % n * layout[1] + i / size / n * layout[2]] = moments[i];
  Check(CeedElemRestrictionApply(restriction, CEED_TRANSPOSE,
                                 CreateFromDoubles(pool, model->space->ceed, count, ordered), load,
                                 CEED_REQUEST_IMMEDIATE));
  Release(pool);
}

CeedVector CreateLoad(Pool *pool, const Model *model) {
  const Mesh *mesh = MeshOf(model->space);
  CeedVector load = CreateConstant(pool, model->space->ceed, model->space->length, 0);
  for (const Condition *condition = model->conditions; condition; condition = condition->next) {
    if (condition->kind == CELL_LOAD)
      IntegrateCells(model, load_kernels, condition, MassRule(mesh, model->space->numbering.degree), NULL, load);
    for (int s = 0; IsSupply(condition) && s < NUM_SHAPES; s++)
      if (condition->group->members[s].count) AddSupply(model, condition, ConditionPatch(mesh, condition, s), load);
  }
  return load;
}
