// Checks the Jacobian and the levels. A mistake in them would not change the answer, only delay it.
#include "elasticity.h"

// Fails unless the two agree. Overwrites `actual`.
static PetscErrorCode Compare(const char *what, Vec actual, Vec expected, PetscReal tolerance) {
  PetscReal size, difference;
  PetscCall(VecAXPY(actual, -1, expected));
  PetscCall(VecNorm(actual, NORM_2, &difference));
  PetscCall(VecNorm(expected, NORM_2, &size));
  PetscCall(PetscPrintf(PETSC_COMM_WORLD, "%s: %.1e\n", what, difference / size));
  PetscCheck(difference < tolerance * size, PETSC_COMM_WORLD, PETSC_ERR_PLIB, "That is not below %g", tolerance);
  return 0;
}

static PetscErrorCode VerifyJacobian(SNES snes, Mat jacobian, Vec u) {
  const PetscReal step = 1e-6;
  Vec *work;
  PetscCall(VecDuplicateVecs(u, 4, &work));
  Vec direction = work[0], moved = work[1], ahead = work[2], behind = work[3];
  PetscCall(VecSetRandom(direction, NULL));
  PetscCall(VecWAXPY(moved, step, direction, u));
  PetscCall(SNESComputeFunction(snes, moved, ahead));
  PetscCall(VecWAXPY(moved, -step, direction, u));
  PetscCall(SNESComputeFunction(snes, moved, behind));
  PetscCall(VecAXPBY(ahead, -0.5 / step, 0.5 / step, behind));
  PetscCall(MatMult(jacobian, direction, moved));
  PetscCall(Compare("Jacobian against central differences", moved, ahead, 1e-7));
  PetscCall(VecDestroyVecs(4, &work));
  return 0;
}

// With one quadrature throughout, the assembled matrix is exactly the finest Jacobian between the transfers.
static PetscErrorCode VerifyLevels(const Multigrid *multigrid) {
  const int finest = multigrid->num_levels - 1;
  Vec x[MAX_LEVELS] = {0}, y[MAX_LEVELS] = {0}, expected;
  PetscCall(MatCreateVecs(multigrid->assembled, &expected, NULL));
  for (int level = 0; level <= finest; level++)
    PetscCall(MatCreateVecs(multigrid->jacobians[level], &x[level], &y[level]));
  PetscCall(VecSetRandom(x[0], NULL));
  for (int level = 1; level <= finest; level++) PetscCall(MatMult(multigrid->transfers[level], x[level - 1], x[level]));
  PetscCall(MatMult(multigrid->jacobians[finest], x[finest], y[finest]));
  for (int level = finest; level > 0; level--)
    PetscCall(MatRestrict(multigrid->transfers[level], y[level], y[level - 1]));
  PetscCall(MatMult(multigrid->assembled, x[0], expected));
  PetscCall(Compare("Galerkin product against assembled matrix", y[0], expected, 1e-12));

  PetscCall(MatGetDiagonal(multigrid->jacobians[0], y[0]));
  PetscCall(MatGetDiagonal(multigrid->assembled, expected));
  PetscCall(Compare("Diagonal against assembled matrix", y[0], expected, 1e-12));
  for (int level = 0; level <= finest; level++) {
    PetscCall(VecDestroy(&x[level]));
    PetscCall(VecDestroy(&y[level]));
  }
  PetscCall(VecDestroy(&expected));
  return 0;
}

PetscErrorCode Verify(SNES snes, const Multigrid *multigrid, Vec u) {
  Mat jacobian, preconditioned;
  PetscCall(SNESGetJacobian(snes, &jacobian, &preconditioned, NULL, NULL));
  PetscCall(SNESComputeJacobian(snes, u, jacobian, preconditioned));
  PetscCall(VerifyJacobian(snes, jacobian, u));
  PetscCall(VerifyLevels(multigrid));
  return 0;
}
