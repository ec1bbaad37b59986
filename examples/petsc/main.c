// Solves for the large deformation of a clamped elastic cube, by Newton's method.
#include <time.h>

#include "elasticity.h"

static const char help[] =
    "Nonlinear elasticity with matrix-free p-multigrid.\n"
    "  -ceed RESOURCE            where the operators run (/cpu/self)\n"
    "  -degree P                 of the elements, from 2 to 8 (4)\n"
    "  -dm_plex_box_faces L,M,N  cells in each direction (4,4,4)\n";

static const double mu = 1, lambda = 4;
static const double peak[3] = {0.15, -0.1, 0.05};  // the exact displacement is peak * sin(pi X) sin(pi Y) sin(pi Z)

// Equilibrium is internal(u) = load.
typedef struct {
  SheafProblem solid;  // on this rank's cells
  CeedOperator internal;
  CeedVector load;
  Multigrid multigrid;
  const Space *finest;
} Problem;

static double Dot(const double a[3], const double b[3]) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

static int ExactDisplacement(void *data, CeedSize num_points, const double *X, double *u) {
  (void)data;
  for (; num_points--; X += 3) {
    for (int c = 0; c < 3; c++) *u++ = peak[c] * sin(PETSC_PI * X[0]) * sin(PETSC_PI * X[1]) * sin(PETSC_PI * X[2]);
  }
  return 0;
}

// The body force that the exact displacement balances. The stress is P = mu F + (lambda log J - mu) F^-T, so by Piola's
// identity div P = mu laplace(u) + (mu + lambda - lambda log J) F^-T grad(J) / J, and here F = I + peak slope^T.
static int ExactForce(void *data, CeedSize num_points, const double *X, double *force) {
  (void)data;
  for (const double pi = PETSC_PI; num_points--; X += 3) {
    const double sx = sin(pi * X[0]), sy = sin(pi * X[1]), sz = sin(pi * X[2]);
    const double dx = pi * cos(pi * X[0]), dy = pi * cos(pi * X[1]), dz = pi * cos(pi * X[2]);
    const double slope[3] = {dx * sy * sz, sx * dy * sz, sx * sy * dz};
    const double xx = -pi * pi * sx * sy * sz, xy = dx * dy * sz, xz = dx * sy * dz, yz = sx * dy * dz;
    const double hessian[3][3] = {{xx, xy, xz}, {xy, xx, yz}, {xz, yz, xx}};
    const double J = 1 + Dot(peak, slope), factor = (mu + lambda * (1 - log(J))) / J;
    const double grad_J[3] = {Dot(hessian[0], peak), Dot(hessian[1], peak), Dot(hessian[2], peak)};
    for (int c = 0; c < 3; c++)
      *force++ = -mu * 3 * xx * peak[c] - factor * (grad_J[c] - slope[c] * Dot(peak, grad_J) / J);
  }
  return 0;
}

// PETSc leaves the clamped nodes out of its vectors, so Sheaf need not know of them.
static PetscErrorCode CreateEquations(Ceed ceed, SheafMesh mesh, PetscInt degree, Problem *problem) {
  const double poisson = lambda / (2 * (lambda + mu)), young = 2 * mu * (1 + poisson);
  SheafCall(SheafProblemCreate(ceed, mesh, SHEAF_NEO_HOOKEAN, degree, &problem->solid));
  SheafCall(SheafProblemSetModuli(problem->solid, NULL, SHEAF_CONSTANT(young), SHEAF_CONSTANT(poisson)));
  SheafCall(SheafProblemSetBodyForce(problem->solid, NULL, (SheafValue){.function = ExactForce}));
  SheafCall(SheafProblemCreateEquations(problem->solid, &problem->internal, &problem->load));
  return 0;
}

static PetscErrorCode FormResidual(SNES snes, Vec u, Vec residual, void *context) {
  const Problem *problem = context;
  (void)snes;
  PetscCall(Scatter(problem->finest, u));
  if (problem->solid) {
    CeedOperatorApply(problem->internal, problem->finest->input, problem->finest->output, CEED_REQUEST_IMMEDIATE);
    CeedVectorAXPY(problem->finest->output, -1, problem->load);
  }
  return Collect(problem->finest, residual);
}

static PetscErrorCode FormJacobian(SNES snes, Vec u, Mat jacobian, Mat preconditioned, void *context) {
  Problem *problem = context;
  (void)snes, (void)jacobian, (void)preconditioned;
  return Linearize(problem->solid, u, &problem->multigrid);
}

static PetscErrorCode MeasureError(const Problem *problem, Vec u, double *error) {
  double own = 0;
  PetscCall(Scatter(problem->finest, u));
  if (problem->solid) {
    SheafCall(SheafProblemSetSolution(problem->solid, problem->finest->input));
    SheafCall(SheafProblemMeasureError(problem->solid, (SheafValue){.function = ExactDisplacement}, &own));
  }
  PetscCallMPI(MPI_Allreduce(&(double){own * own}, error, 1, MPI_DOUBLE, MPI_SUM, PETSC_COMM_WORLD));
  *error = sqrt(*error);
  return 0;
}

static PetscErrorCode CreateSolver(Problem *problem, SNES *snes) {
  Mat jacobian = problem->multigrid.jacobians[problem->multigrid.num_levels - 1].mat;
  KSP ksp;
  PC pc;
  PetscCall(SNESCreate(PETSC_COMM_WORLD, snes));
  PetscCall(SNESSetFunction(*snes, NULL, FormResidual, problem));
  PetscCall(SNESSetJacobian(*snes, jacobian, jacobian, FormJacobian, problem));
  PetscCall(SNESSetTolerances(*snes, PETSC_DEFAULT, 1e-10, 0, PETSC_DEFAULT, PETSC_DEFAULT));
  PetscCall(SNESGetKSP(*snes, &ksp));
  PetscCall(KSPSetType(ksp, KSPCG));
  PetscCall(KSPGetPC(ksp, &pc));
  PetscCall(UseMultigrid(&problem->multigrid, pc));
  PetscCall(SNESSetFromOptions(*snes));
  return 0;
}

static PetscErrorCode Report(SNES snes, const Problem *problem, Vec u, double seconds) {
  SNESConvergedReason reason;
  PetscCall(SNESGetConvergedReason(snes, &reason));
  PetscCheck(reason > 0, PETSC_COMM_WORLD, PETSC_ERR_NOT_CONVERGED, "Newton's method failed: %s",
             SNESConvergedReasons[reason]);

  PetscInt cells, unknowns, steps, iterations;
  PetscReal norm, error;
  PetscCall(VecGetSize(u, &unknowns));
  PetscCall(SNESGetIterationNumber(snes, &steps));
  PetscCall(SNESGetLinearSolveIterations(snes, &iterations));
  PetscCall(VecNorm(u, NORM_2, &norm));
  PetscCall(MeasureError(problem, u, &error));
  PetscCall(DMPlexGetHeightStratum(problem->finest->dm, 0, NULL, &cells));
  PetscCall(PetscPrintf(PETSC_COMM_WORLD, "Cells on each rank:"));
  PetscCall(PetscSynchronizedPrintf(PETSC_COMM_WORLD, " %" PetscInt_FMT, cells));
  PetscCall(PetscSynchronizedFlush(PETSC_COMM_WORLD, PETSC_STDOUT));
  PetscCall(PetscPrintf(PETSC_COMM_WORLD,
                        "\nUnknowns: %" PetscInt_FMT "\nNewton steps: %" PetscInt_FMT
                        "\nLinear iterations: %" PetscInt_FMT
                        "\nNorm of the solution: %.12e\nL2 error: %.6e\nCPU seconds on rank 0: %.2f\n",
                        unknowns, steps, iterations, norm, error, seconds));
  return 0;
}

int main(int argc, char **argv) {
  char resource[PETSC_MAX_PATH_LEN] = "/cpu/self";
  PetscInt degree = 4;
  PetscCall(PetscInitialize(&argc, &argv, NULL, help));
  PetscCall(PetscOptionsGetString(NULL, NULL, "-ceed", resource, sizeof resource, NULL));
  PetscCall(PetscOptionsGetInt(NULL, NULL, "-degree", &degree, NULL));
  PetscCheck(degree >= 2 && degree <= MAX_DEGREE, PETSC_COMM_WORLD, PETSC_ERR_ARG_OUTOFRANGE,
             "The degree must be from 2 to %d, not %" PetscInt_FMT, MAX_DEGREE, degree);

  const clock_t start = clock();
  Ceed ceed;
  DM plex;
  SheafMesh mesh;
  Problem problem = {0};
  SNES snes;
  Vec u;
  CeedInit(resource, &ceed);
  PetscCall(CreateMesh(&plex, &mesh));
  PetscCall(CreateMultigrid(ceed, plex, mesh, degree, &problem.multigrid));
  problem.finest = &problem.multigrid.spaces[problem.multigrid.num_levels - 1];
  if (mesh) PetscCall(CreateEquations(ceed, mesh, degree, &problem));
  PetscCall(CreateSolver(&problem, &snes));
  PetscCall(DMCreateGlobalVector(problem.finest->dm, &u));
  PetscCall(SNESSolve(snes, NULL, u));
  PetscCall(Report(snes, &problem, u, (double)(clock() - start) / CLOCKS_PER_SEC));

  PetscCall(VecDestroy(&u));
  PetscCall(SNESDestroy(&snes));
  PetscCall(DestroyMultigrid(&problem.multigrid));
  PetscCall(DMDestroy(&plex));
  CeedOperatorDestroy(&problem.internal);
  CeedVectorDestroy(&problem.load);
  SheafProblemDestroy(&problem.solid);
  SheafMeshDestroy(&mesh);
  CeedDestroy(&ceed);
  return PetscFinalize();
}
