// Checks a model, and solves it at once or by Newton's method.
#include "physics/solve.h"

#include "physics/newton.h"
#include "solver/progress.h"

enum { MOST_LOAD_STEPS = 10000 };

double ChooseTolerance(double tolerance) {
  if (!(tolerance >= 0 && tolerance < 1)) Fail("the tolerance is %g, but must be between 0 and 1", tolerance);
  return tolerance ? tolerance : sizeof(CeedScalar) == sizeof(double) ? 1e-10 : 1e-6;
}

static void CompleteOptions(SheafSolveOptions *options) {
  options->tolerance = ChooseTolerance(options->tolerance);
  if (options->load_steps < 0 || options->load_steps > MOST_LOAD_STEPS)
    Fail("there are %d load steps, but there can be from 1 to %d", options->load_steps, MOST_LOAD_STEPS);
  if (!options->load_steps) options->load_steps = 1;
  if ((unsigned)options->preconditioner > SHEAF_DIRECT) Fail("there is no preconditioner %d", options->preconditioner);
}

// A solid starts at rest, and a temperature near its answer, so that no tolerance depends on where zero is.
static double GuessSolution(const Model *model, Constraints constraints) {
  if (model->physics != SHEAF_HEAT) return 0;
  if (constraints.num_free == model->space->length)
    for (const Condition *condition = model->conditions; condition; condition = condition->next)
      if (condition->kind == CONVECTION && IsConstant(condition)) return condition->quantities[1].value.constant[0];
  return constraints.mean;
}

// Rounding can make a singular system look solved, but then the work of the residual is not the energy of the step.
static bool IsBalanced(Pool *pool, Map matrix, CeedVector residual, CeedVector step) {
  CeedVector image = CreateVector(pool, CeedVectorReturnCeed(step), VectorLength(step));
  Multiply(matrix, step, image);
  const double work = DotProduct(step, residual);
  return fabs(DotProduct(step, image) - work) <= 0.01 * work;
}

static void SolveAtOnce(Solver *solver, CeedVector u) {
  const Model *model = solver->equations->model;
  FUSE({.w = u, .alpha = 1, .x = u, .y = solver->constraints.free},
       {.w = u, .alpha = 1, .x = solver->constraints.values, .beta = 1});
  if (!solver->constraints.num_free) return;
  Pool *pool = PoolCreate();
  CeedVector residual = CreateLoad(pool, model), step = CreateCopy(pool, u);
  Linearization linearization = Linearize(pool, solver, NULL, 1);
  const Map matrix = {.op = linearization.jacobian.exact};
  Check(CeedVectorScale(step, -1));
  MultiplyAdd(matrix, step, residual);
  Check(CeedVectorSetValue(step, 0));
  const Outcome outcome = SolveLinear(solver, &linearization, linearization.jacobian, solver->options->tolerance,
                                      CreateCopy(pool, residual), step);
  if (outcome != CONVERGED)
    Fail("conjugate gradients broke down after %d iterations: %s", solver->report->iterations,
         DescribeOutcome(outcome));
  if (!IsBalanced(pool, matrix, residual, step))
    Fail("the solve failed: the system is singular, or too nearly so for this precision");
  Check(CeedVectorAXPY(u, 1, step));
  Release(pool);
}

void SolveModel(const Model *model, SheafSolveOptions options, CeedVector u, SheafSolveReport *report) {
  const double start = Seconds();
  CompleteOptions(&options);
  Pool *pool = PoolCreate();
  const Terms terms = ListTerms(pool, model);
  CheckHeld(model, terms);
  Solver solver = {.pool = pool,
                   .options = &options,
                   .report = report,
                   .constraints = CreateConstraints(pool, model, model->space, true),
                   .factor_allowance = options.preconditioner == SHEAF_DIRECT ? INFINITY : 0,
                   .num_stages = 1,
                   .equations = {CreateEquations(pool, model, terms, model->space)}};
  *report = (SheafSolveReport){.preconditioner = options.preconditioner, .unknowns = solver.constraints.num_free};
  Check(options.start && !terms.is_linear ? CeedVectorCopy(options.start, u)
                                          : CeedVectorSetValue(u, GuessSolution(model, solver.constraints)));
  (terms.is_linear ? SolveAtOnce : SolveNonlinear)(&solver, u);
  report->setup_seconds = Seconds() - start - report->solve_seconds;
  Release(pool);
}
