// Sheaf's operators as PETSc's matrices: levels of halving degree, down to an assembled one under algebraic multigrid.
#include "elasticity.h"

static PetscErrorCode Apply(CeedOperator op, const Space *from, Vec x, const Space *to, Vec y) {
  PetscCall(Scatter(from, x));
  if (op) CeedOperatorApply(op, from->input, to->output, CEED_REQUEST_IMMEDIATE);
  return Collect(to, y);
}

static PetscErrorCode Multiply(Mat mat, Vec x, Vec y) {
  Shell *shell;
  PetscCall(MatShellGetContext(mat, &shell));
  return Apply(shell->op, shell->from, x, shell->to, y);
}

static PetscErrorCode MultiplyTranspose(Mat mat, Vec y, Vec x) {
  Shell *shell;
  PetscCall(MatShellGetContext(mat, &shell));
  return Apply(shell->transpose, shell->to, y, shell->from, x);
}

static PetscErrorCode GetDiagonal(Mat mat, Vec diagonal) {
  Shell *shell;
  PetscCall(MatShellGetContext(mat, &shell));
  if (shell->op) CeedOperatorLinearAssembleDiagonal(shell->op, shell->to->output, CEED_REQUEST_IMMEDIATE);
  return Collect(shell->to, diagonal);
}

static PetscErrorCode CountOwned(const Space *space, PetscInt *count) {
  PetscSection section;
  PetscCall(DMGetGlobalSection(space->dm, &section));
  return PetscSectionGetConstrainedStorageSize(section, count);
}

static PetscErrorCode CreateShell(const Space *from, const Space *to, Shell *shell) {
  PetscInt rows, columns;
  *shell = (Shell){.from = from, .to = to};
  PetscCall(CountOwned(to, &rows));
  PetscCall(CountOwned(from, &columns));
  PetscCall(MatCreateShell(PETSC_COMM_WORLD, rows, columns, PETSC_DETERMINE, PETSC_DETERMINE, shell, &shell->mat));
  PetscCall(MatShellSetOperation(shell->mat, MATOP_MULT, (void (*)(void))Multiply));
  if (from == to) return MatShellSetOperation(shell->mat, MATOP_GET_DIAGONAL, (void (*)(void))GetDiagonal);
  return MatShellSetOperation(shell->mat, MATOP_MULT_TRANSPOSE, (void (*)(void))MultiplyTranspose);
}

static PetscErrorCode DestroyShell(Shell *shell) {
  CeedOperatorDestroy(&shell->op);
  CeedOperatorDestroy(&shell->transpose);
  return MatDestroy(&shell->mat);
}

// Every rank that has a fine node interpolates to it, so the sum is divided by their number.
static PetscErrorCode CreateTransfer(const Space *coarse, const Space *fine, Shell *shell) {
  Vec shares;
  PetscCall(CreateShell(coarse, fine, shell));
  if (fine->nodes) {
    SheafCall(SheafSpaceCreateTransfers(coarse->nodes, fine->nodes, &shell->op, &shell->transpose));
    CeedVectorSetValue(fine->output, 1);
  }
  PetscCall(DMCreateGlobalVector(fine->dm, &shares));
  PetscCall(Collect(fine, shares));
  PetscCall(VecReciprocal(shares));
  PetscCall(MatDiagonalScale(shell->mat, shares, NULL));
  return VecDestroy(&shares);
}

static PetscErrorCode CreateAssembled(DM dm, Mat *assembled) {
  PetscInt size;
  MatNullSpace rigid_motions;
  PetscCall(DMSetMatrixPreallocateSkip(dm, PETSC_TRUE));
  PetscCall(DMCreateMatrix(dm, assembled));
  PetscCall(MatGetSize(*assembled, &size, NULL));
  PetscCheck(size > 0, PETSC_COMM_WORLD, PETSC_ERR_SUP, "The mesh needs at least two cells in each direction");
  PetscCall(DMPlexCreateRigidBody(dm, 0, &rigid_motions));
  PetscCall(MatSetNearNullSpace(*assembled, rigid_motions));
  PetscCall(MatSetOption(*assembled, MAT_SPD, PETSC_TRUE));
  PetscCall(MatSetOption(*assembled, MAT_SPD_ETERNAL, PETSC_TRUE));
  return MatNullSpaceDestroy(&rigid_motions);
}

PetscErrorCode CreateMultigrid(Ceed ceed, DM plex, SheafMesh mesh, PetscInt degree, Multigrid *multigrid) {
  *multigrid = (Multigrid){0};
  while (degree >> multigrid->num_levels) multigrid->num_levels++;
  for (int level = 0; level < multigrid->num_levels; level++) {
    Space *space = &multigrid->spaces[level];
    PetscCall(CreateSpace(ceed, plex, mesh, degree >> (multigrid->num_levels - 1 - level), space));
    PetscCall(CreateShell(space, space, &multigrid->jacobians[level]));
    if (level) PetscCall(CreateTransfer(space - 1, space, &multigrid->transfers[level]));
  }
  return CreateAssembled(multigrid->spaces[0].dm, &multigrid->assembled);
}

PetscErrorCode UseMultigrid(const Multigrid *multigrid, PC pc) {
  PetscCall(PCSetType(pc, PCMG));
  PetscCall(PCMGSetLevels(pc, multigrid->num_levels, NULL));
  for (int level = 0; level < multigrid->num_levels; level++) {
    Mat mat = level ? multigrid->jacobians[level].mat : multigrid->assembled;
    KSP smoother;
    PC inner;
    PetscCall(PCMGGetSmoother(pc, level, &smoother));
    PetscCall(KSPGetPC(smoother, &inner));
    PetscCall(KSPSetOperators(smoother, mat, mat));
    PetscCall(KSPSetType(smoother, level ? KSPCHEBYSHEV : KSPPREONLY));
    PetscCall(PCSetType(inner, level ? PCJACOBI : PCGAMG));
    if (level) PetscCall(PCMGSetInterpolation(pc, level, multigrid->transfers[level].mat));
  }
  return 0;
}

// Tells PETSc where each entry of each element matrix belongs. It drops those on the boundary.
static PetscErrorCode SetPattern(Multigrid *multigrid) {
  const Shell *coarsest = &multigrid->jacobians[0];
  CeedInt *rows = NULL, *columns = NULL;
  PetscInt *petsc_rows, *petsc_columns;
  CeedSize count = 0;
  if (coarsest->op) {
    CeedOperatorLinearAssembleSymbolic(coarsest->op, &count, &rows, &columns);
    CeedVectorCreate(CeedOperatorReturnCeed(coarsest->op), count, &multigrid->entries);
  }
  PetscCall(PetscMalloc2(count, &petsc_rows, count, &petsc_columns));
  for (CeedSize i = 0; i < count; i++) {
    petsc_rows[i] = coarsest->to->places[rows[i]];
    petsc_columns[i] = coarsest->to->places[columns[i]];
  }
  free(rows);
  free(columns);
  PetscCall(MatSetPreallocationCOOLocal(multigrid->assembled, count, petsc_rows, petsc_columns));
  multigrid->has_pattern = PETSC_TRUE;
  return PetscFree2(petsc_rows, petsc_columns);
}

PetscErrorCode Linearize(SheafProblem problem, Vec u, Multigrid *multigrid) {
  const Space *finest = &multigrid->spaces[multigrid->num_levels - 1];
  PetscCall(Scatter(finest, u));
  for (int level = 0; level < multigrid->num_levels; level++) {
    Shell *jacobian = &multigrid->jacobians[level];
    CeedOperatorDestroy(&jacobian->op);
    if (problem) SheafCall(SheafProblemCreateJacobian(problem, finest->input, jacobian->to->nodes, &jacobian->op));
    // This is how PETSc learns that the diagonal and the bounds on the eigenvalues are out of date.
    PetscCall(MatAssemblyBegin(jacobian->mat, MAT_FINAL_ASSEMBLY));
    PetscCall(MatAssemblyEnd(jacobian->mat, MAT_FINAL_ASSEMBLY));
  }
  if (!multigrid->has_pattern) PetscCall(SetPattern(multigrid));
  const CeedScalar *entries = NULL;
  if (problem) {
    CeedOperatorLinearAssemble(multigrid->jacobians[0].op, multigrid->entries);
    CeedVectorGetArrayRead(multigrid->entries, CEED_MEM_HOST, &entries);
  }
  PetscCall(MatSetValuesCOO(multigrid->assembled, entries, INSERT_VALUES));
  if (problem) CeedVectorRestoreArrayRead(multigrid->entries, &entries);
  return 0;
}

PetscErrorCode DestroyMultigrid(Multigrid *multigrid) {
  for (int level = 0; level < multigrid->num_levels; level++) {
    PetscCall(DestroyShell(&multigrid->jacobians[level]));
    PetscCall(DestroyShell(&multigrid->transfers[level]));
    PetscCall(DestroySpace(&multigrid->spaces[level]));
  }
  CeedVectorDestroy(&multigrid->entries);
  return MatDestroy(&multigrid->assembled);
}
