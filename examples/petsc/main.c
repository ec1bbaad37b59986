// Solves for the large deformation of a clamped elastic cube, by Newton's method.
#include <time.h>

#include "elasticity.h"

static const char help[] =
    "Nonlinear elasticity with matrix-free p-multigrid.\n"
    "  -ceed RESOURCE            where the operators run (/cpu/self)\n"
    "  -degree P                 of the elements, from 2 to 8 (4)\n"
    "  -dm_plex_box_faces L,M,N  cells in each direction (4,4,4)\n"
    "  -verify                   also check the Jacobian and the levels\n";

typedef struct {
  Equations equations;
  Multigrid multigrid;
} Problem;

static PetscErrorCode FormJacobian(SNES snes, Vec u, Mat jacobian, Mat preconditioned, void *context) {
  const Problem *problem = context;
  const Equations *equations = &problem->equations;
  (void)snes, (void)jacobian, (void)preconditioned;
  PetscCall(ApplyToLocal(equations->linearize, equations->space, u, equations->state));
  PetscCall(UpdateLevels(&problem->multigrid));
  return 0;
}

static PetscErrorCode CreateSolver(Problem *problem, SNES *snes) {
  Mat jacobian = problem->multigrid.jacobians[problem->multigrid.num_levels - 1];
  KSP ksp;
  PC pc;
  PetscCall(SNESCreate(PETSC_COMM_WORLD, snes));
  PetscCall(SNESSetFunction(*snes, NULL, FormResidual, &problem->equations));
  PetscCall(SNESSetJacobian(*snes, jacobian, jacobian, FormJacobian, problem));
  PetscCall(SNESSetTolerances(*snes, PETSC_DEFAULT, 1e-10, 0, PETSC_DEFAULT, PETSC_DEFAULT));
  PetscCall(SNESGetKSP(*snes, &ksp));
  PetscCall(KSPSetType(ksp, KSPCG));
  PetscCall(KSPGetPC(ksp, &pc));
  PetscCall(UseLevels(&problem->multigrid, pc));
  PetscCall(SNESSetFromOptions(*snes));
  return 0;
}

static PetscErrorCode Report(SNES snes, const Equations *equations, Vec u, double seconds) {
  SNESConvergedReason reason;
  PetscCall(SNESGetConvergedReason(snes, &reason));
  PetscCheck(reason > 0, PETSC_COMM_WORLD, PETSC_ERR_NOT_CONVERGED, "Newton's method failed: %s",
             SNESConvergedReasons[reason]);

  PetscInt unknowns, steps, iterations;
  PetscReal norm, error;
  CeedInt cells;
  PetscCall(VecGetSize(u, &unknowns));
  PetscCall(SNESGetIterationNumber(snes, &steps));
  PetscCall(SNESGetLinearSolveIterations(snes, &iterations));
  PetscCall(VecNorm(u, NORM_2, &norm));
  PetscCall(MeasureError(equations, u, &error));
  CeedElemRestrictionGetNumElements(equations->space->restriction, &cells);
  PetscCall(PetscPrintf(PETSC_COMM_WORLD, "Cells on each rank:"));
  PetscCall(PetscSynchronizedPrintf(PETSC_COMM_WORLD, " %d", cells));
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
  PetscBool verify = PETSC_FALSE;
  PetscCall(PetscInitialize(&argc, &argv, NULL, help));
  PetscCall(PetscOptionsGetString(NULL, NULL, "-ceed", resource, sizeof resource, NULL));
  PetscCall(PetscOptionsGetInt(NULL, NULL, "-degree", &degree, NULL));
  PetscCall(PetscOptionsGetBool(NULL, NULL, "-verify", &verify, NULL));
  PetscCheck(degree >= 2 && degree <= MAX_DEGREE, PETSC_COMM_WORLD, PETSC_ERR_ARG_OUTOFRANGE,
             "The degree must be from 2 to %d, not %" PetscInt_FMT, MAX_DEGREE, degree);

  const clock_t start = clock();
  Ceed ceed;
  DM mesh;
  Problem problem;
  SNES snes;
  Vec u;
  CeedInit(resource, &ceed);
  PetscCall(CreateMesh(&mesh));
  PetscCall(CreateSpaces(ceed, mesh, degree, &problem.multigrid));
  Space *finest = &problem.multigrid.spaces[problem.multigrid.num_levels - 1];
  PetscCall(CreateEquations(ceed, finest, &problem.equations));
  PetscCall(CreateLevels(ceed, problem.equations.jacobian, &problem.multigrid));
  PetscCall(CreateSolver(&problem, &snes));
  PetscCall(DMCreateGlobalVector(finest->dm, &u));
  PetscCall(SNESSolve(snes, NULL, u));
  PetscCall(Report(snes, &problem.equations, u, (double)(clock() - start) / CLOCKS_PER_SEC));
  if (verify) PetscCall(Verify(snes, &problem.multigrid, u));

  PetscCall(VecDestroy(&u));
  PetscCall(SNESDestroy(&snes));
  PetscCall(DestroyEquations(&problem.equations));
  PetscCall(DestroyMultigrid(&problem.multigrid));
  PetscCall(DMDestroy(&mesh));
  CeedDestroy(&ceed);
  return PetscFinalize();
}
