// The preconditioner: matrix-free levels of halving degree, down to an assembled one under algebraic multigrid.
#include "elasticity.h"

// Every level uses the quadrature of the finest, and so its stored geometry and state.
PetscErrorCode CreateSpaces(Ceed ceed, DM mesh, PetscInt degree, Multigrid *multigrid) {
  *multigrid = (Multigrid){0};
  while (degree >> multigrid->num_levels) multigrid->num_levels++;
  for (int level = 0, finest = multigrid->num_levels - 1; level <= finest; level++) {
    PetscCall(CreateSpace(ceed, mesh, degree >> (finest - level), degree + 1, &multigrid->spaces[level]));
  }
  return 0;
}

// Leaves in the space's output the number of ranks that have each node.
static PetscErrorCode CountSharers(const Space *space) {
  Vec count;
  PetscCall(DMCreateGlobalVector(space->dm, &count));
  PetscCall(VecSet(space->output, 1));
  PetscCall(DMLocalToGlobal(space->dm, space->output, ADD_VALUES, count));
  PetscCall(DMGlobalToLocal(space->dm, count, INSERT_VALUES, space->output));
  PetscCall(VecDestroy(&count));
  return 0;
}

// Makes the level below this one, and the transfer between them.
static PetscErrorCode Coarsen(Multigrid *multigrid, int level) {
  const Space *fine = &multigrid->spaces[level], *coarse = &multigrid->spaces[level - 1];
  CeedOperator fine_jacobian, jacobian, prolongation, restriction;
  PetscCall(GetShellOperator(multigrid->jacobians[level], &fine_jacobian));
  PetscCall(CountSharers(fine));
  PetscCall(Lend(fine->output, fine->ceed_output));
  CeedOperatorMultigridLevelCreate(fine_jacobian, fine->ceed_output, coarse->restriction, coarse->basis, &jacobian,
                                   &prolongation, &restriction);
  PetscCall(TakeBack(fine->output, fine->ceed_output));
  PetscCall(CreateShell(jacobian, jacobian, coarse, coarse, &multigrid->jacobians[level - 1]));
  PetscCall(CreateShell(prolongation, restriction, coarse, fine, &multigrid->transfers[level]));
  CeedOperatorDestroy(&jacobian);
  CeedOperatorDestroy(&prolongation);
  CeedOperatorDestroy(&restriction);
  return 0;
}

// Tells PETSc once where each entry of each element matrix belongs. It drops those on the boundary.
static PetscErrorCode CreateAssembled(Ceed ceed, Multigrid *multigrid) {
  DM dm = multigrid->spaces[0].dm;
  CeedOperator jacobian;
  CeedSize count;
  CeedInt *rows, *columns;
  PetscInt size;
  PetscInt *petsc_rows, *petsc_columns;  // which may be wider
  PetscCall(GetShellOperator(multigrid->jacobians[0], &jacobian));
  CeedOperatorLinearAssembleSymbolic(jacobian, &count, &rows, &columns);
  CeedVectorCreate(ceed, count, &multigrid->entries);
  PetscCall(PetscMalloc2(count, &petsc_rows, count, &petsc_columns));
  for (CeedSize i = 0; i < count; i++) petsc_rows[i] = rows[i], petsc_columns[i] = columns[i];
  free(rows);
  free(columns);
  PetscCall(DMSetMatrixPreallocateSkip(dm, PETSC_TRUE));
  PetscCall(DMCreateMatrix(dm, &multigrid->assembled));
  PetscCall(MatGetSize(multigrid->assembled, &size, NULL));
  PetscCheck(size > 0, PETSC_COMM_WORLD, PETSC_ERR_SUP, "The mesh needs at least two cells in each direction");
  PetscCall(MatSetPreallocationCOOLocal(multigrid->assembled, count, petsc_rows, petsc_columns));
  PetscCall(PetscFree2(petsc_rows, petsc_columns));

  MatNullSpace rigid_motions;
  PetscCall(DMPlexCreateRigidBody(dm, 0, &rigid_motions));
  PetscCall(MatSetNearNullSpace(multigrid->assembled, rigid_motions));
  PetscCall(MatNullSpaceDestroy(&rigid_motions));
  PetscCall(MatSetOption(multigrid->assembled, MAT_SPD, PETSC_TRUE));
  PetscCall(MatSetOption(multigrid->assembled, MAT_SPD_ETERNAL, PETSC_TRUE));
  return 0;
}

PetscErrorCode CreateLevels(Ceed ceed, CeedOperator jacobian, Multigrid *multigrid) {
  const int finest = multigrid->num_levels - 1;
  const Space *space = &multigrid->spaces[finest];
  CeedOperatorSetQFunctionAssemblyReuse(jacobian, true);  // the levels share one linearized QFunction
  PetscCall(CreateShell(jacobian, jacobian, space, space, &multigrid->jacobians[finest]));
  for (int level = finest; level > 0; level--) PetscCall(Coarsen(multigrid, level));
  PetscCall(CreateAssembled(ceed, multigrid));
  return 0;
}

PetscErrorCode UseLevels(const Multigrid *multigrid, PC pc) {
  PetscCall(PCSetType(pc, PCMG));
  PetscCall(PCMGSetLevels(pc, multigrid->num_levels, NULL));
  for (int level = 0; level < multigrid->num_levels; level++) {
    Mat mat = level ? multigrid->jacobians[level] : multigrid->assembled;
    KSP smoother;
    PC inner;
    PetscCall(PCMGGetSmoother(pc, level, &smoother));
    PetscCall(KSPGetPC(smoother, &inner));
    PetscCall(KSPSetOperators(smoother, mat, mat));
    PetscCall(KSPSetType(smoother, level ? KSPCHEBYSHEV : KSPPREONLY));
    PetscCall(PCSetType(inner, level ? PCJACOBI : PCGAMG));
    if (level) PetscCall(PCMGSetInterpolation(pc, level, multigrid->transfers[level]));
  }
  return 0;
}

// Call this whenever the state has changed.
PetscErrorCode UpdateLevels(const Multigrid *multigrid) {
  CeedOperator jacobian;
  for (int level = multigrid->num_levels - 1; level >= 0; level--) {
    PetscCall(GetShellOperator(multigrid->jacobians[level], &jacobian));
    CeedOperatorSetQFunctionAssemblyDataUpdateNeeded(jacobian, true);
    // This is how PETSc learns that the diagonal and the bounds on the eigenvalues are out of date.
    PetscCall(MatAssemblyBegin(multigrid->jacobians[level], MAT_FINAL_ASSEMBLY));
    PetscCall(MatAssemblyEnd(multigrid->jacobians[level], MAT_FINAL_ASSEMBLY));
  }
  const CeedScalar *entries;
  PetscCall(GetShellOperator(multigrid->jacobians[0], &jacobian));
  CeedOperatorLinearAssemble(jacobian, multigrid->entries);
  CeedVectorGetArrayRead(multigrid->entries, CEED_MEM_HOST, &entries);
  PetscCall(MatSetValuesCOO(multigrid->assembled, entries, INSERT_VALUES));
  CeedVectorRestoreArrayRead(multigrid->entries, &entries);
  return 0;
}

PetscErrorCode DestroyMultigrid(Multigrid *multigrid) {
  for (int level = 0; level < multigrid->num_levels; level++) {
    PetscCall(MatDestroy(&multigrid->jacobians[level]));
    PetscCall(MatDestroy(&multigrid->transfers[level]));
    PetscCall(DestroySpace(&multigrid->spaces[level]));
  }
  PetscCall(MatDestroy(&multigrid->assembled));
  CeedVectorDestroy(&multigrid->entries);
  return 0;
}
