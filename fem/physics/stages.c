// Builds multigrid from a model, by halving the degree and then undoing refinements.
#include "physics/stages.h"

#include "physics/rigid.h"
#include "space/parent.h"

// A matrix with fewer unknowns is quick to assemble and to coarsen on the host.
enum { LEAST_TO_UNREFINE = 30000 };

// Jacobi grows weaker with the degree, and faster on the nodes of tetrahedra and prisms; more steps make up for that.
int SmootherSteps(const Space *space) {
  const int degree = space->numbering.degree;
  const bool is_weak = degree > 3 && MeshOf(space)->dim == 3 &&
                       (space->restrictions[TETRAHEDRON] || space->restrictions[PYRAMID] || space->restrictions[PRISM]);
  return 1 + (is_weak ? degree * degree / 3 : degree);
}

static void ClearGroup(void *group) { GroupClear(group); }

// The same statement on the mesh that this one was refined from, at degree 1.
static const Model *CreateParentModel(Pool *pool, const Model *model) {
  const Mesh *mesh = MeshOf(model->space), *parent = mesh->parent;
  Ceed ceed = model->space->ceed;
  Group *boundary = Keep(pool, AllocateOwner(sizeof *boundary, ClearGroup));
  *boundary = BoundaryGroup(parent);
  Model *coarse = Keep(pool, Duplicate(model, 1, sizeof *model));
  coarse->geometry = CreateGeometry(pool, ceed, parent, parent->box);
  coarse->space = CreateSpace(pool, ceed, parent, 1, model->space->num_components);
  for (Condition **link = &coarse->conditions; *link; link = &(*link)->next) {
    Condition *copy = *link = Keep(pool, Duplicate(*link, 1, sizeof **link));
    if (copy->group) copy->group = copy->group->name ? &parent->groups[copy->group - mesh->groups] : boundary;
  }
  return coarse;
}

// These set the transfers of a stage, and return the equations of the next.
static Equations HalveDegree(Pool *pool, const Equations *fine, Stage *stage) {
  const Space *space = fine->space;
  const Space *coarse =
      CreateSpace(pool, space->ceed, MeshOf(space), (space->numbering.degree + 1) / 2, space->num_components);
  CreateTransfers(pool, coarse, space, &stage->prolongation.op, &stage->restriction.op);
  return CreateEquations(pool, fine->model, fine->terms, coarse);
}

static Equations Unrefine(Pool *pool, const Equations *fine, Stage *stage) {
  const Model *model = CreateParentModel(pool, fine->model);
  Sparse up = InterpolateFromParent(model->space, fine->space), down = SparseTranspose(&up);
  stage->prolongation.sparse = SparseUpload(pool, fine->space->ceed, &up);
  stage->restriction.sparse = SparseUpload(pool, fine->space->ceed, &down);
  SparseClear(&up);
  SparseClear(&down);
  return CreateEquations(pool, model, ListTerms(pool, model), model->space);
}

// A nonlinear model stays on the mesh that has its state.
static void AddStages(Solver *solver) {
  for (; solver->num_stages < MAX_STAGES; solver->num_stages++) {
    Equations *fine = &solver->equations[solver->num_stages - 1], *coarse = fine + 1;
    Stage *stage = &solver->stages[solver->num_stages - 1];
    const Space *space = fine->space;
    const bool is_lowest = space->numbering.degree == 1;
    if (is_lowest && (!MeshOf(space)->parent || !fine->terms.is_linear || space->length < LEAST_TO_UNREFINE)) return;
    *coarse = (is_lowest ? Unrefine : HalveDegree)(solver->pool, fine, stage);
    stage->num_steps = is_lowest ? LINEAR_SMOOTHER_STEPS : SmootherSteps(space);
    stage[1].free = CreateConstraints(solver->pool, coarse->model, coarse->space, false).free;
  }
}

static Modes CreateModes(const Geometry *geometry, const Space *space) {
  const int n = space->num_components, count = CountModes(n);
  const Modes modes = {count, Allocate(space->length, count * sizeof(double))};
  double *positions = n > 1 ? PlacedPositions(&space->numbering, LagrangeNodes) : NULL;
  for (CeedSize i = 0; i < space->length; i++) {
    double x[3] = {0};
    for (int c = 0; positions && c < n; c++) x[c] = positions[i / n * 3 + c] - geometry->box.lower[c];
    for (int mode = 0; mode < count; mode++) modes.values[i * count + mode] = RigidMode(n, mode, i % n, x);
  }
  Release(positions);
  return modes;
}

void UseMultigrid(Solver *solver, Linearization *linearization) {
  if (solver->num_stages == 1) AddStages(solver);
  Stage *stages = solver->stages;
  stages[0].free = solver->constraints.free;
  stages[0].op = linearization->jacobian.symmetric;
  stages[0].inverse_diagonal = linearization->diagonal.inverse;
  for (int i = 1; i < solver->num_stages; i++)
    stages[i].op = CreateJacobian(linearization->pool, &solver->equations[i], linearization->state, 1).symmetric;
  const Equations *last = &solver->equations[solver->num_stages - 1];
  linearization->preconditioner =
      CreateMultigrid(linearization->pool, solver->num_stages, stages, last->space->num_components,
                      CreateModes(last->model->geometry, last->space), solver->options);
  if (!IsOnDevice(last->space->ceed)) return;
  Pool *scratch = PoolCreate();  // an idle cycle compiles the kernels that set-up has not used
  Precondition(linearization->preconditioner, stages->free, CreateCopy(scratch, stages->free));
  Release(scratch);
}
