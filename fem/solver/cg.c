// Conjugate gradients, and Jacobi's preconditioner.
#include "solver/cg.h"

Cg CgCreate(System system, Preconditioner preconditioner) {
  Cg cg = {.system = system, .preconditioner = preconditioner};
  cg.residual = CreateZeros(system.ceed, system.length);
  cg.direction = CreateZeros(system.ceed, system.length);
  cg.image = CreateZeros(system.ceed, system.length);
  // The image is dead by the time that the preconditioner runs.
  cg.preconditioned = preconditioner.apply ? cg.image : cg.residual;
  cg.residual_dot = DotCreate(system.ceed, cg.residual, cg.preconditioned);
  cg.direction_dot = DotCreate(system.ceed, cg.direction, cg.image);
  return cg;
}

void CgClear(Cg *cg) {
  DotClear(&cg->residual_dot);
  DotClear(&cg->direction_dot);
  CeedVectorDestroy(&cg->residual);
  CeedVectorDestroy(&cg->direction);
  CeedVectorDestroy(&cg->image);
}

static void Precondition(Cg *cg) {
  if (cg->preconditioner.apply) cg->preconditioner.apply(cg->preconditioner.data, cg->residual, cg->preconditioned);
  cg->energy = DotEvaluate(&cg->residual_dot);
}

void CgStart(Cg *cg) {
  ZeroTail(cg->residual, cg->system.size);
  Precondition(cg);
  cg->beta = 0;
}

void CgStep(Cg *cg, CeedVector x) {
  const double energy = cg->energy;
  CeedVectorAXPBY(cg->direction, 1, cg->beta, cg->preconditioned);
  CeedOperatorApply(cg->system.op, cg->direction, cg->image, CEED_REQUEST_IMMEDIATE);
  ZeroTail(cg->image, cg->system.size);
  cg->alpha = energy / DotEvaluate(&cg->direction_dot);
  if (x) CeedVectorAXPY(x, cg->alpha, cg->direction);
  CeedVectorAXPY(cg->residual, -cg->alpha, cg->image);
  Precondition(cg);
  cg->beta = cg->energy / energy;
}

CeedVector CreateInverseDiagonal(System system) {
  CeedVector diagonal = CreateZeros(system.ceed, system.length);
  CeedOperatorLinearAssembleAddDiagonal(system.op, diagonal, CEED_REQUEST_IMMEDIATE);
  CeedOperatorAssemblyDataStrip(system.op);
  ZeroTail(diagonal, system.size);
  CeedVectorReciprocal(diagonal);
  return diagonal;
}

static void ApplyJacobi(void *inverse_diagonal, CeedVector r, CeedVector z) {
  CeedVectorPointwiseMult(z, inverse_diagonal, r);
}

Preconditioner Jacobi(CeedVector inverse_diagonal) { return (Preconditioner){ApplyJacobi, inverse_diagonal}; }
