// Builds the stages of multigrid from a model, and runs Krylov methods with them.
#include "physics/linear.h"

#include "physics/rigid.h"
#include "solver/progress.h"

enum { MOST_NEWTON_ITERATIONS = 5000 };

// Jacobi grows weaker with the degree, and faster on the nodes of tetrahedra and prisms; more steps make up for that.
static int SmootherSteps(const Space *space) {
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

static void UseMultigrid(Solver *solver, Linearization *linearization) {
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
}

// Measured costs, in iterations with Jacobi's preconditioner. Those of multigrid are for well-shaped elements, where
// a cycle gains about a digit. Its set-up is partly on the host, and so weighs more beside a GPU's iterations.
static const double jacobi_per_digit_and_depth = 1.2;
static double CycleCost(const Space *space) { return 2 * SmootherSteps(space) + 3; }
static double SetupCost(const Space *space) {
  return (space->numbering.degree > 1 ? 40 : 100) * (IsOnDevice(space->ceed) ? 10 : 1);
}

// The energy of a constant, cut off where it is fixed, falls as one over the depth.
static double EstimateDepth(const Linearization *linearization, CeedVector free) {
  Pool *pool = PoolCreate();
  CeedVector image = CreateVector(pool, CeedVectorReturnCeed(free), VectorLength(free));
  Multiply((Map){.op = linearization->jacobian.symmetric}, free, image);
  const double depth = linearization->diagonal.trace / fabs(DotProduct(free, image));
  Release(pool);
  return depth;
}

// Thin elements can make multigrid much slower than at best, so it must promise a clear gain.
static bool IsMultigridPromising(const Solver *solver, double depth) {
  const Space *space = solver->equations->space;
  const double digits = -log10(solver->options->tolerance);
  return jacobi_per_digit_and_depth * depth * digits > 1.5 * (SetupCost(space) + CycleCost(space) * digits);
}

Linearization Linearize(Pool *pool, Solver *solver, CeedVector state, double load_factor) {
  Progress(solver->options, "setting up the operator: %" CeedInt_FMT " unknowns", solver->constraints.num_free);
  const SheafPreconditioner kind = solver->options->preconditioner;
  CeedVector free = solver->constraints.free;
  Linearization linearization = {.pool = pool, .state = state ? CreateCopy(pool, state) : NULL};
  linearization.jacobian = CreateJacobian(pool, solver->equations, linearization.state, load_factor);
  linearization.diagonal = CreateDiagonal(pool, linearization.jacobian.symmetric, free);
  linearization.preconditioner.diagonal = kind == SHEAF_UNPRECONDITIONED ? free : linearization.diagonal.inverse;
  if (!linearization.diagonal.is_positive) return linearization;
  if (kind == SHEAF_AUTOMATIC) linearization.depth = EstimateDepth(&linearization, free);
  // Only conjugate gradients can change its mind later.
  if (kind == SHEAF_MULTIGRID || (kind == SHEAF_AUTOMATIC && (!linearization.jacobian.is_symmetric ||
                                                              IsMultigridPromising(solver, linearization.depth))))
    UseMultigrid(solver, &linearization);
  return linearization;
}

// Conjugate gradients with whichever preconditioner proves faster, each going on from where the other fell behind.
// Where thin elements defeat its smoother, multigrid takes about twice as long as Jacobi.
static Outcome Race(Solver *solver, Linearization *linearization, Krylov *krylov, CeedVector residual, CeedVector x) {
  const Space *space = solver->equations->space;
  const double cycle = CycleCost(space);
  if (!linearization->preconditioner.apply) {
    krylov->pace = (Pace){5 * cycle, 2.5 * SetupCost(space)};
    const Outcome outcome = SolveByCg(krylov, residual, x);
    if (outcome != BEHIND) return outcome;
    solver->report->solve_seconds += Seconds();
    UseMultigrid(solver, linearization);
    solver->report->solve_seconds -= Seconds();
    krylov->preconditioner = linearization->preconditioner;
  }
  // Jacobi is not tried while even a quarter of its likely cost would be more.
  const double per_digit = fmax(2.5, jacobi_per_digit_and_depth * linearization->depth / 4 / cycle);
  krylov->pace = (Pace){per_digit, 0.7 * per_digit};
  Outcome outcome = SolveByCg(krylov, residual, x);
  // A linear model is positive definite, so there the fault would lie with a smoother's bound.
  const bool is_broken = outcome == INDEFINITE && solver->equations->terms.is_linear;
  if (outcome != BEHIND && !is_broken) return outcome;
  const double rival = cycle * fmin(krylov->per_digit, 20);
  krylov->pace = (Pace){2 * rival, is_broken ? 0 : 1.5 * rival};
  krylov->preconditioner = (Preconditioner){.diagonal = linearization->diagonal.inverse};
  outcome = SolveByCg(krylov, residual, x);
  if (outcome != BEHIND) return outcome;
  krylov->pace = (Pace){0};
  krylov->preconditioner = linearization->preconditioner;
  return SolveByCg(krylov, residual, x);
}

Outcome SolveLinear(Solver *solver, Linearization *linearization, Jacobian jacobian, double tolerance,
                    CeedVector residual, CeedVector x) {
  if (!linearization->diagonal.is_positive) return INDEFINITE;
  const Terms terms = solver->equations->terms;
  const SheafPreconditioner kind = solver->options->preconditioner;
  SheafSolveReport *report = solver->report;
  report->solve_seconds -= Seconds();
  Krylov krylov = {.matrix.op = jacobian.exact,
                   .preconditioner = linearization->preconditioner,
                   .tolerance = tolerance,
                   .most_iterations = terms.is_linear ? MOST_ITERATIONS : MOST_NEWTON_ITERATIONS,
                   .options = solver->options};
  Outcome outcome = !jacobian.is_symmetric    ? INDEFINITE
                    : kind == SHEAF_AUTOMATIC ? Race(solver, linearization, &krylov, residual, x)
                                              : SolveByCg(&krylov, residual, x);
  // A solid that has lost its stability is better served by a smaller load step.
  bool may_be_indefinite = !jacobian.is_symmetric;
  for (int t = 0; t < terms.count; t++) may_be_indefinite |= terms.items[t].law->may_hold;
  if (outcome == INDEFINITE && may_be_indefinite) {
    krylov.pace = (Pace){0};
    krylov.preconditioner = linearization->preconditioner;
    report->gmres_iterations -= krylov.iterations;
    outcome = SolveByGmres(&krylov, residual, x);
    report->gmres_iterations += krylov.iterations;
  }
  report->preconditioner = kind != SHEAF_AUTOMATIC       ? kind
                           : krylov.preconditioner.apply ? SHEAF_MULTIGRID
                                                         : SHEAF_JACOBI;
  report->iterations += krylov.iterations;
  report->solve_seconds += Seconds();
  return outcome;
}
