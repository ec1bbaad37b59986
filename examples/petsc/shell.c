// A CeedOperator as a PETSc matrix. PETSc exchanges the nodes that ranks share; the operator sees one rank's cells.
#include "elasticity.h"

typedef struct {
  CeedOperator op, transpose;
  const Space *from, *to;
} Shell;

PetscErrorCode Lend(Vec vec, CeedVector borrower) {
  static PetscScalar nothing;  // an empty rank has no array, and NULL cannot be lent
  PetscScalar *array;
  PetscCall(VecGetArray(vec, &array));
  CeedVectorSetArray(borrower, CEED_MEM_HOST, CEED_USE_POINTER, array ? array : &nothing);
  return 0;
}

PetscErrorCode TakeBack(Vec vec, CeedVector borrower) {
  PetscScalar *array;
  CeedVectorTakeArray(borrower, CEED_MEM_HOST, &array);
  PetscCall(VecRestoreArray(vec, &array));
  return 0;
}

// Nothing writes the boundary nodes of `input`, so they keep their value of zero.
PetscErrorCode ApplyToLocal(CeedOperator op, const Space *from, Vec x, CeedVector result) {
  PetscCall(DMGlobalToLocal(from->dm, x, INSERT_VALUES, from->input));
  PetscCall(Lend(from->input, from->ceed_input));
  CeedOperatorApply(op, from->ceed_input, result, CEED_REQUEST_IMMEDIATE);
  PetscCall(TakeBack(from->input, from->ceed_input));
  return 0;
}

// Takes back the space's output, and sums it over the ranks into y.
static PetscErrorCode Collect(const Space *space, Vec y) {
  PetscCall(TakeBack(space->output, space->ceed_output));
  PetscCall(VecZeroEntries(y));
  PetscCall(DMLocalToGlobal(space->dm, space->output, ADD_VALUES, y));
  return 0;
}

PetscErrorCode Apply(CeedOperator op, const Space *from, Vec x, const Space *to, Vec y) {
  PetscCall(Lend(to->output, to->ceed_output));
  PetscCall(ApplyToLocal(op, from, x, to->ceed_output));
  PetscCall(Collect(to, y));
  return 0;
}

static PetscErrorCode Multiply(Mat mat, Vec x, Vec y) {
  Shell *shell;
  PetscCall(MatShellGetContext(mat, &shell));
  PetscCall(Apply(shell->op, shell->from, x, shell->to, y));
  return 0;
}

static PetscErrorCode MultiplyTranspose(Mat mat, Vec y, Vec x) {
  Shell *shell;
  PetscCall(MatShellGetContext(mat, &shell));
  PetscCall(Apply(shell->transpose, shell->to, y, shell->from, x));
  return 0;
}

static PetscErrorCode GetDiagonal(Mat mat, Vec diagonal) {
  Shell *shell;
  PetscCall(MatShellGetContext(mat, &shell));
  PetscCall(Lend(shell->to->output, shell->to->ceed_output));
  CeedOperatorLinearAssembleDiagonal(shell->op, shell->to->ceed_output, CEED_REQUEST_IMMEDIATE);
  PetscCall(Collect(shell->to, diagonal));
  return 0;
}

static PetscErrorCode Destroy(Mat mat) {
  Shell *shell;
  PetscCall(MatShellGetContext(mat, &shell));
  CeedOperatorDestroy(&shell->op);
  CeedOperatorDestroy(&shell->transpose);
  PetscCall(PetscFree(shell));
  return 0;
}

static PetscErrorCode CountOwned(const Space *space, PetscInt *count) {
  PetscSection section;
  PetscCall(DMGetGlobalSection(space->dm, &section));
  PetscCall(PetscSectionGetConstrainedStorageSize(section, count));
  return 0;
}

// The matrix takes its own references to the operators.
PetscErrorCode CreateShell(CeedOperator op, CeedOperator transpose, const Space *from, const Space *to, Mat *mat) {
  Shell *shell;
  PetscInt rows, columns;
  PetscCall(PetscNew(&shell));
  *shell = (Shell){.from = from, .to = to};
  CeedOperatorReferenceCopy(op, &shell->op);
  CeedOperatorReferenceCopy(transpose, &shell->transpose);
  PetscCall(CountOwned(to, &rows));
  PetscCall(CountOwned(from, &columns));
  PetscCall(MatCreateShell(PETSC_COMM_WORLD, rows, columns, PETSC_DETERMINE, PETSC_DETERMINE, shell, mat));
  PetscCall(MatShellSetOperation(*mat, MATOP_MULT, (void (*)(void))Multiply));
  PetscCall(MatShellSetOperation(*mat, MATOP_MULT_TRANSPOSE, (void (*)(void))MultiplyTranspose));
  PetscCall(MatShellSetOperation(*mat, MATOP_GET_DIAGONAL, (void (*)(void))GetDiagonal));
  PetscCall(MatShellSetOperation(*mat, MATOP_DESTROY, (void (*)(void))Destroy));
  return 0;
}

PetscErrorCode GetShellOperator(Mat mat, CeedOperator *op) {
  Shell *shell;
  PetscCall(MatShellGetContext(mat, &shell));
  *op = shell->op;
  return 0;
}
