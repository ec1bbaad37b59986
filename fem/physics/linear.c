// Chooses a preconditioner by what each is likely to cost, and changes it if it proves slow.
#include "physics/linear.h"

#include "physics/stages.h"
#include "solver/cholesky.h"
#include "solver/progress.h"

enum { MOST_NEWTON_ITERATIONS = 5000, LEAST_CYCLES = 40 };
static const double most_factor_entries = 1e8;

// Measured costs, in iterations with Jacobi's preconditioner. Those of multigrid are for well-shaped elements, where
// a cycle gains about a digit. Its set-up is partly on the host, and so weighs more beside a GPU's iterations.
static const double jacobi_per_digit_and_depth = 1.2;
static double CycleCost(const Space *space) { return 2 * SmootherSteps(space) + 3; }
static double HostWeight(const Space *space) { return IsOnDevice(space->ceed) ? 10 : 1; }
static double SetupCost(const Space *space) { return (space->numbering.degree > 1 ? 40 : 100) * HostWeight(space); }
static double AssemblyCost(const Space *space, double num_entries) {
  return 0.6 * num_entries / space->length * HostWeight(space);
}
static double MultiplicationsPerIteration(const Space *space) { return 100.0 * space->length / HostWeight(space); }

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

// Of all element matrices.
static double CountEntries(const Linearization *linearization) {
  CeedSize count;
  Check(CeedOperatorLinearAssembleGetNumEntries(linearization->jacobian.symmetric, &count));
  return count;
}

// Makes a factor of the whole matrix the preconditioner, if that takes no more than the solver allows.
static bool UseFactor(Solver *solver, Linearization *linearization) {
  if (CountEntries(linearization) > most_factor_entries / 2) return false;
  Progress(solver->options, "factoring the matrix");
  Sparse matrix = SparseAssemble(linearization->jacobian.symmetric, solver->equations->space->num_components,
                                 solver->constraints.free);
  Cholesky *factor = CholeskyCreate(linearization->pool, &matrix, solver->factor_allowance, most_factor_entries);
  SparseClear(&matrix);
  if (factor) linearization->preconditioner = (Preconditioner){.apply = CholeskySolve, .data = factor};
  if (!factor) solver->factor_allowance = -1;
  return factor;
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
  if (solver->factor_allowance > 0 && UseFactor(solver, &linearization)) return linearization;
  if (kind == SHEAF_DIRECT) Fail("the matrix is too large to factor: the limit is %.0e entries", most_factor_entries);
  if (kind == SHEAF_AUTOMATIC) linearization.depth = EstimateDepth(&linearization, free);
  // GMRES runs no race, so it starts with multigrid.
  if (kind == SHEAF_MULTIGRID || (kind == SHEAF_AUTOMATIC && (!linearization.jacobian.is_symmetric ||
                                                              IsMultigridPromising(solver, linearization.depth))))
    UseMultigrid(solver, &linearization);
  return linearization;
}

// Plates and nearly incompressible solids defeat Jacobi and multigrid alike. Once the cycles have cost several times
// what assembly would, and more than as much again is to come, this tries a direct solve.
static Outcome SolveByCycles(Solver *solver, Linearization *linearization, Method *method, Krylov *krylov,
                             CeedVector residual, CeedVector x) {
  const Space *space = solver->equations->space;
  const double num_entries = CountEntries(linearization);
  krylov->preconditioner = linearization->preconditioner;
  if (solver->factor_allowance || num_entries > most_factor_entries / 2) return method(krylov, residual, x);
  const int most_iterations = krylov->most_iterations;
  const int num_cycles = fmax(LEAST_CYCLES, 3 * AssemblyCost(space, num_entries) / CycleCost(space));
  const double digits = krylov->digits;
  krylov->most_iterations = fmin(krylov->iterations + num_cycles, most_iterations);
  const Outcome outcome = method(krylov, residual, x);
  krylov->most_iterations = most_iterations;
  if (outcome != STALLED) return outcome;
  const double multiple = -(log10(solver->options->tolerance) + krylov->digits) / fmax(krylov->digits - digits, 0.2);
  if (multiple > 1) {
    solver->factor_allowance = multiple * num_cycles * CycleCost(space) * MultiplicationsPerIteration(space);
    if (UseFactor(solver, linearization)) krylov->pace = (Pace){0};
    krylov->preconditioner = linearization->preconditioner;
  }
  return method(krylov, residual, x);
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
  }
  if (linearization->preconditioner.apply == CholeskySolve) return SolveByCg(krylov, residual, x);
  // Jacobi is not tried while even a quarter of its likely cost would be more.
  const double per_digit = fmax(2.5, jacobi_per_digit_and_depth * linearization->depth / 4 / cycle);
  krylov->pace = (Pace){per_digit, 0.7 * per_digit};
  Outcome outcome = SolveByCycles(solver, linearization, SolveByCg, krylov, residual, x);
  // A linear model is positive definite, so there the fault would lie with a smoother's bound.
  const bool is_broken = outcome == INDEFINITE && solver->equations->terms.is_linear;
  if (outcome != BEHIND && !is_broken) return outcome;
  const double rival = cycle * fmin(krylov->per_digit, 20);
  krylov->pace = (Pace){2 * rival, is_broken ? 0 : 1.5 * rival};
  krylov->preconditioner = (Preconditioner){.diagonal = linearization->diagonal.inverse};
  outcome = SolveByCg(krylov, residual, x);
  if (outcome != BEHIND) return outcome;
  krylov->pace = (Pace){0};
  return SolveByCycles(solver, linearization, SolveByCg, krylov, residual, x);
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
    outcome = kind == SHEAF_AUTOMATIC ? SolveByCycles(solver, linearization, SolveByGmres, &krylov, residual, x)
                                      : SolveByGmres(&krylov, residual, x);
    report->gmres_iterations += krylov.iterations;
  }
  report->preconditioner = kind != SHEAF_AUTOMATIC                        ? kind
                           : !krylov.preconditioner.apply                 ? SHEAF_JACOBI
                           : krylov.preconditioner.apply == CholeskySolve ? SHEAF_DIRECT
                                                                          : SHEAF_MULTIGRID;
  report->iterations += krylov.iterations;
  report->solve_seconds += Seconds();
  return outcome;
}
