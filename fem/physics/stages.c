// Builds multigrid from a model, by halving the degree.
#include "physics/stages.h"

#include "physics/rigid.h"

// Jacobi grows weaker with the degree, and faster on the nodes of tetrahedra and prisms; more steps make up for that.
int SmootherSteps(const Space *space) {
  const int degree = space->numbering.degree;
  const bool is_weak = degree > 3 && MeshOf(space)->dim == 3 &&
                       (space->restrictions[TETRAHEDRON] || space->restrictions[PYRAMID] || space->restrictions[PRISM]);
  return 1 + (is_weak ? degree * degree / 3 : degree);
}

static void AddStages(Solver *solver) {
  const Equations *finest = solver->equations;
  for (const Space *fine = finest->space; fine->numbering.degree > 1; solver->num_stages++) {
    const Space *coarse =
        CreateSpace(solver->pool, fine->ceed, MeshOf(fine), (fine->numbering.degree + 1) / 2, fine->num_components);
    Stage *stage = &solver->stages[solver->num_stages - 1];
    stage->num_steps = SmootherSteps(fine);
    CreateTransfers(solver->pool, coarse, fine, &stage->prolongation, &stage->restriction);
    stage[1].free = CreateConstraints(solver->pool, finest->model, coarse, false).free;
    solver->equations[solver->num_stages] = CreateEquations(solver->pool, finest->model, finest->terms, coarse);
    fine = coarse;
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
