// The values of diagonals, point blocks and element matrices.
#include "api/operator/operator.h"
#include "base/integers.h"
#include "plan/pattern.h"

static int PrepareFromKept(CeedOperator op, Goal goal, CeedVector result) {
  CeedVector vector;
  CeedElemRestriction restriction;
  TRY(GetJacobian(op, true, &vector, &restriction));
  int status = ChooseJob(op, goal, NULL, &restriction->view);
  if (!status) status = RefuseAliasing(vector, result);
  if (!status) status = VectorUse(op->object.ceed, vector, ACCESS_READ, &op->inputs[0]);
  CeedVectorDestroy(&vector);
  CeedElemRestrictionDestroy(&restriction);
  return status;
}

static int PrepareMember(CeedOperator op, Goal goal, CeedVector result) {
  if (goal != GOAL_MATRICES) TRY(CheckDiagonal(op, goal));
  if (!op->num_elem) return 0;
  TRY(CheckLinear(op, goal));
  if (KeepsJacobian(op)) return PrepareFromKept(op, goal, result);
  TRY(ChooseJob(op, goal, NULL, NULL));
  TRY(UsePassiveInputs(op, result));
  return CheckContext(op);
}

// A program may have been built around the place of its entries, so moving them takes a new one.
static void MoveEntries(Job *job, CeedSize first_entry) {
  const CeedSize distance = first_entry - job->plan.blocks[0].first_entry;
  if (distance) JobReleaseProgram(job);
  for (int b = 0; b < job->plan.num_blocks; b++) job->plan.blocks[b].first_entry += distance;
}

// Element matrices follow one another, and diagonals lie on top of one another.
static int PrepareMembers(CeedOperator op, Goal goal, CeedVector result, CeedSize *length) {
  for (CeedInt m = 0; m < op->num_members; m++) {
    TRY(PrepareMember(op->members[m], goal, result));
    const CeedSize own = op->members[m]->num_elem ? op->members[m]->job->length : 0;
    *length = goal == GOAL_MATRICES ? SaturatingSum(*length, own) : Max(*length, own);
  }
  return 0;
}

static bool HasBlocks(CeedOperator op) { return op->num_elem && op->job->plan.num_blocks; }

static int Assemble(CeedOperator op, Goal goal, bool is_added, CeedVector result, CeedRequest *request) {
  TRY(CeedOperatorCheckReady(op));
  Ceed ceed = op->object.ceed;
  CompleteRequest(request);
  CeedSize length = 0, first_entry = 0;
  TRY(PrepareMembers(op, goal, result, &length));
  Output output = {.is_overwritten = !is_added};
  TRY(UseVector(op, "Argument", goal == GOAL_MATRICES ? "values" : "assembled", result, length,
                is_added ? ACCESS_UPDATE : ACCESS_OVERWRITE, &output.storage));
  for (CeedInt m = 1; goal != GOAL_MATRICES && m < op->num_members; m++)
    if (HasBlocks(op->members[m])) TRY(PrepareAhead(op->members[m], &output));
  if (goal == GOAL_MATRICES && result->length > length) {
    TRY(EngineZeroRange(EngineOf(ceed), output.storage, ACCESS_OVERWRITE, length, result->length));
    output.is_overwritten = false;
  }
  for (CeedInt m = 0; m < op->num_members; m++) {
    if (!HasBlocks(op->members[m])) continue;
    if (goal == GOAL_MATRICES) {
      MoveEntries(op->members[m]->job, first_entry);
      first_entry += op->members[m]->job->length;
    }
    TRY(RunJob(op->members[m], &output));
    output.is_overwritten = false;
  }
  if (output.is_overwritten) TRY(EngineZero(EngineOf(ceed), output.storage));
  return 0;
}

int CeedOperatorLinearAssembleDiagonal(CeedOperator op, CeedVector assembled, CeedRequest *request) {
  return Assemble(op, GOAL_DIAGONAL, false, assembled, request);
}

int CeedOperatorLinearAssembleAddDiagonal(CeedOperator op, CeedVector assembled, CeedRequest *request) {
  return Assemble(op, GOAL_DIAGONAL, true, assembled, request);
}

int CeedOperatorLinearAssemblePointBlockDiagonal(CeedOperator op, CeedVector assembled, CeedRequest *request) {
  return Assemble(op, GOAL_POINT_BLOCKS, false, assembled, request);
}

int CeedOperatorLinearAssembleAddPointBlockDiagonal(CeedOperator op, CeedVector assembled, CeedRequest *request) {
  return Assemble(op, GOAL_POINT_BLOCKS, true, assembled, request);
}

int CeedOperatorLinearAssemble(CeedOperator op, CeedVector values) {
  return Assemble(op, GOAL_MATRICES, false, values, CEED_REQUEST_IMMEDIATE);
}
