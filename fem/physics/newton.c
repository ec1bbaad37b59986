// Load step t solves internal(u) = t load + (1 - t) internal(start), with the fixed values that share of the way from
// the start to theirs. So the start solves step 0 whatever it is, and even a source inside a user's law is stepped.
#include "physics/newton.h"

#include "solver/progress.h"

enum { MOST_STEPS = sizeof(((SheafSolveReport *)0)->residuals) / sizeof(double) - 1, MOST_TRIALS = 12, EASY_STEPS = 5 };
static const double least_load_step = 1e-3;    // of the largest
static const double passing_tolerance = 1e-3;  // for load steps before the last
static const double near_enough = 1e-2;        // a residual from which the preconditioner is kept

typedef struct {
  Solver *solver;
  CeedVector u, start, start_internal, load;
  CeedVector target;    // for internal(u) in this load step
  CeedVector gap;       // what the fixed values have yet to change by in it
  CeedVector residual;  // target - internal(u)
  CeedVector step, work;
  CeedOperator internal;
  double load_factor;
  const char *trouble;  // why the last load step failed
} Newton;

static void FindResidual(const Newton *newton) {
  Multiply((Map){.op = newton->internal}, newton->u, newton->residual);
  FUSE({.w = newton->residual, .alpha = 1, .x = newton->target, .beta = -1});
}

static double ResidualNorm(const Newton *newton, const Linearization *linearization, CeedVector residual) {
  return sqrt(fabs(Precondition(linearization->preconditioner, residual, newton->work)));
}

// Moves u along the step, and returns how far, or 0. The residual along the step is the slope of the energy, if there
// is one, and must not have swung far past zero. That lets it rise for a while, as it does when a thin part bends.
// Where the step does not start downhill, the residual must fall. With `is_trusted` it need only be finite.
static double SearchLine(const Newton *newton, const Linearization *linearization, double norm, bool is_trusted) {
  const double first = DotProduct(newton->step, newton->residual);
  double length = 1, taken = 0;
  for (int trial = 0; trial < MOST_TRIALS; trial++) {
    Check(CeedVectorAXPY(newton->u, length - taken, newton->step));
    taken = length;
    FindResidual(newton);
    const double along = DotProduct(newton->step, newton->residual);
    if (isfinite(along) &&
        (is_trusted || (first > 0 ? along >= -first : ResidualNorm(newton, linearization, newton->residual) < norm)))
      return length;
    length *= isfinite(along) && first > 0 ? fmax(sqrt(first / (first - along)), 0.1) : 0.3;
  }
  return 0;
}

// Whether rounding could account for the step: in the solution itself, or in I + grad u.
static bool IsRounding(const Newton *newton, double share) {
  const Model *model = newton->solver->equations->model;
  const double floor = model->space->num_components > 1 ? 10 * CEED_EPSILON * model->geometry->box.size : 0;
  return LargestMagnitude(newton->step) <= share * LargestMagnitude(newton->u) + floor;
}

// Returns the number of Newton steps, or -1.
static int Iterate(Newton *newton, Pool **kept, Pool **latest, double tolerance) {
  Solver *solver = newton->solver;
  SheafSolveReport *report = solver->report;
  Linearization linearization = {0};
  bool has_gap = LargestMagnitude(newton->gap) > 0;
  double first = 0, share = 1;
  report->residuals[0] = report->num_residuals = 1;
  for (int k = 1; k <= MOST_STEPS; k++) {
    Release(*latest);
    *latest = PoolCreate();
    const bool is_kept = share < near_enough && !has_gap;
    if (!is_kept) {
      Release(*kept);
      linearization = Linearize(*kept = PoolCreate(), solver, newton->u, newton->load_factor);
    }
    const Jacobian jacobian =
        is_kept ? CreateJacobian(*latest, solver->equations, newton->u, newton->load_factor) : linearization.jacobian;
    CeedVector right = CreateCopy(*latest, newton->residual);
    FUSE({.w = newton->step, .alpha = -1, .x = newton->gap});
    if (has_gap) MultiplyAdd((Map){.op = jacobian.exact}, newton->step, right);
    if (k == 1) first = ResidualNorm(newton, &linearization, right);
    // Solving as accurately as the residual is small keeps the convergence quadratic. A gap starts as a steep layer
    // along the boundary, which must be smoothed well.
    const double forcing = has_gap ? 1e-6 : fmax(fmin(share, 1e-2), 0.1 * tolerance / share);
    Check(CeedVectorCopy(newton->gap, newton->step));
    const Outcome outcome = SolveLinear(solver, &linearization, jacobian, forcing, right, newton->step);
    report->newton_steps++;
    newton->trouble = DescribeOutcome(outcome);
    if (outcome != CONVERGED) return -1;

    const bool is_tiny = IsRounding(newton, sqrt(CEED_EPSILON));
    const double length = SearchLine(newton, &linearization, share * first, has_gap || is_tiny), last_share = share;
    newton->trouble = "no step along Newton's direction helps";
    if (!length) return -1;
    Check(CeedVectorScale(newton->gap, 1 - length));
    has_gap &= length < 1;
    share = first ? ResidualNorm(newton, &linearization, newton->residual) / first : 0;
    report->residuals[report->num_residuals++] = share;
    Progress(solver->options, "load %.3g, Newton step %d: residual %.1e, to reach %.0e", newton->load_factor, k, share,
             tolerance);
    if (has_gap) share = fmax(share, 1 - length);
    if (!has_gap && (share <= tolerance || (is_tiny && share > last_share / 2))) return k;
  }
  newton->trouble = "the residual does not fall";
  return -1;
}

static int SolveLoadStep(Newton *newton, double t) {
  const Solver *solver = newton->solver;
  Pool *pool = PoolCreate(), *kept = NULL, *latest = NULL;
  newton->load_factor = t;
  newton->internal = CreateInternal(pool, solver->equations, t);
  FUSE({.w = newton->target, .alpha = t, .x = newton->load},
       {.w = newton->target, .alpha = 1 - t, .x = newton->start_internal, .beta = 1},
       {.w = newton->gap, .alpha = t, .x = solver->constraints.values},
       {.w = newton->gap, .alpha = 1 - t, .x = newton->start, .beta = 1},
       {.w = newton->gap, .alpha = -1, .x = newton->u, .beta = 1},
       {.w = newton->gap, .alpha = -1, .x = newton->gap, .y = solver->constraints.free, .beta = 1});
  FindResidual(newton);
  const double tolerance = solver->options->tolerance;
  const int steps = Iterate(newton, &kept, &latest, t < 1 ? fmax(tolerance, passing_tolerance) : tolerance);
  Release(latest);
  Release(kept);
  Release(pool);
  return steps;
}

void SolveNonlinear(Solver *solver, CeedVector u) {
  Pool *pool = PoolCreate();
  Newton newton = {.solver = solver, .u = u, .load = CreateLoad(pool, solver->equations->model)};
  CeedVector reached, *vectors[] = {&reached,    &newton.start,    &newton.start_internal, &newton.target,
                                    &newton.gap, &newton.residual, &newton.step,           &newton.work};
  for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++) *vectors[i] = CreateCopy(pool, u);
  Multiply((Map){.op = CreateInternal(pool, solver->equations, 0)}, u, newton.start_internal);
  if (!isfinite(DotProduct(newton.start_internal, solver->constraints.free)))
    Fail("Newton's method cannot start: a law gives no finite number there; give it another start");

  const double largest = 1.0 / solver->options->load_steps;
  for (double t = 0, stride = largest; t < 1;) {
    const double next = t + stride > 1 - least_load_step * largest / 2 ? 1 : t + stride;
    const int steps = SolveLoadStep(&newton, next);
    if (steps >= 0) {
      Check(CeedVectorCopy(u, reached));
      solver->report->load_steps++;
      t = next;
      if (steps <= EASY_STEPS) stride = fmin(2 * stride, largest);
      continue;
    }
    Check(CeedVectorCopy(reached, u));
    stride = (next - t) / 3;
    if (stride < least_load_step * largest)
      Fail("Newton's method diverges beyond %.1f%% of the load: %s", 100 * t, newton.trouble);
  }
  Release(pool);
}
