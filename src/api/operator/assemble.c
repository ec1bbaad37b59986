// The values of diagonals, point blocks and element matrices.
#include "api/operator/operator.h"
#include "base/integers.h"
#include "plan/pattern.h"

int CheckLinear(CeedOperator op, Goal goal) {
  for (Role role = INPUT; role <= OUTPUT; role++)
    REQUIRE(FirstActiveField(op, role), CEED_ERROR_BACKEND, "Cannot assemble operator '%s', which has no active %s",
            OperatorName(op), RoleName(role));
  return RefuseActivePoints(op, goal == GOAL_JACOBIAN ? CEED_ERROR_BACKEND : CEED_ERROR_UNSUPPORTED);
}

int RefuseActivePoints(CeedOperator op, int code) {
  for (CeedInt i = 0; i < NumFields(op); i++) {
    CeedOperatorField field = FieldAt(op, i);
    REQUIRE(!IsActive(field) || field->restriction->view.kind != RESTRICTION_POINTS, code,
            "Cannot assemble operator '%s', whose active field '%s' has a points restriction", OperatorName(op),
            field->declared->name);
  }
  return 0;
}

int CheckDiagonal(CeedOperator op, Goal goal) {
  REQUIRE(ActiveLength(op, INPUT) == ActiveLength(op, OUTPUT), CEED_ERROR_DIMENSION,
          "Operator '%s' has no diagonal: its active input has length %td and its active output %td", OperatorName(op),
          ActiveLength(op, INPUT), ActiveLength(op, OUTPUT));
  bool shares_restriction = false, shares_basis = false;
  for (CeedInt i = 0; i < op->sides[INPUT].count; i++) {
    CeedOperatorField input = FieldAt(op, i);
    if (!IsActive(input)) continue;
    REQUIRE(goal == GOAL_DIAGONAL || (!op->is_at_points && input->restriction->view.kind == RESTRICTION_OFFSETS),
            CEED_ERROR_UNSUPPORTED, "Operator '%s' has no point blocks: it is at points, or field '%s' is strided",
            OperatorName(op), input->declared->name);
    for (CeedInt o = 0; o < op->sides[OUTPUT].count; o++) {
      CeedOperatorField output = op->sides[OUTPUT].fields[o];
      shares_restriction |= IsActive(output) && input->restriction == output->restriction;
      shares_basis |= IsActive(output) && input->basis == output->basis;
    }
  }
  REQUIRE(shares_restriction || !shares_basis || !op->num_elem, CEED_ERROR_UNSUPPORTED,
          "Cannot assemble the diagonal of operator '%s': its active input and output have different restrictions",
          OperatorName(op));
  return 0;
}

int PlanAssembly(CeedOperator op, Goal goal, const Restriction *jacobian) {
  Problem problem;
  TRY(DescribeOperator(op, NULL, &problem));
  KeptJob *kept = &op->jobs[goal];
  if (kept->is_planned && kept->reads_jacobian == (jacobian != NULL)) return 0;
  DropJob(kept);
  TRY(LowerAssembly(&problem, goal, jacobian, &kept->job.plan));
  kept->is_planned = true;
  kept->reads_jacobian = jacobian != NULL;
  kept->length = AssembledLength(&kept->job.plan);
  return 0;
}

int BindPassiveInputs(CeedOperator op, CeedVector result) {
  for (CeedInt i = 0; i < op->sides[INPUT].count; i++) {
    CeedOperatorField field = FieldAt(op, i);
    if (IsActive(field)) op->inputs[op->sides[INPUT].terms[i].operand] = NULL;
    if (IsActive(field) || IsWeight(field)) continue;
    TRY(BindInput(op, i, NULL, ACCESS_READ));
    TRY(RefuseAliasing(field->vector, result));
  }
  if (op->is_at_points) TRY(RefuseAliasing(op->coordinates, result));
  return BindCoordinates(op, ACCESS_READ);
}

static int PrepareFromKept(CeedOperator op, Goal goal, CeedVector result) {
  CeedVector vector;
  CeedElemRestriction restriction;
  TRY(GetJacobian(op, true, &vector, &restriction));
  int status = PlanAssembly(op, goal, &restriction->view);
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
  TRY(PlanAssembly(op, goal, NULL));
  TRY(BindPassiveInputs(op, result));
  return CheckContext(op);
}

// A program may have been built around the place of its entries, so moving them takes a new one.
static void MoveEntries(KeptJob *kept, CeedSize first_entry) {
  if (first_entry == kept->first_entry) return;
  JobReleaseProgram(&kept->job);
  Plan *plan = &kept->job.plan;
  for (int b = 0; b < plan->num_blocks; b++) plan->blocks[b].first_entry += first_entry - kept->first_entry;
  kept->first_entry = first_entry;
}

// Element matrices follow one another, and diagonals lie on top of one another.
static int PrepareMembers(CeedOperator op, Goal goal, CeedVector result, CeedSize *length) {
  for (CeedInt m = 0; m < op->num_members; m++) {
    TRY(PrepareMember(op->members[m], goal, result));
    const CeedSize own = op->members[m]->num_elem ? op->members[m]->jobs[goal].length : 0;
    *length = goal == GOAL_MATRICES ? SaturatingSum(*length, own) : Max(*length, own);
  }
  return 0;
}

static bool HasBlocks(CeedOperator op, Goal goal) { return op->num_elem && op->jobs[goal].job.plan.num_blocks; }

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
    if (HasBlocks(op->members[m], goal)) TRY(PrepareAhead(op->members[m], &op->members[m]->jobs[goal], &output));
  if (goal == GOAL_MATRICES && result->length > length) {
    TRY(EngineZeroRange(EngineOf(ceed), output.storage, ACCESS_OVERWRITE, length, result->length));
    output.is_overwritten = false;
  }
  for (CeedInt m = 0; m < op->num_members; m++) {
    KeptJob *kept = &op->members[m]->jobs[goal];
    if (!HasBlocks(op->members[m], goal)) continue;
    if (goal == GOAL_MATRICES) {
      MoveEntries(kept, first_entry);
      first_entry += kept->length;
    }
    TRY(RunKeptJob(op->members[m], kept, &output));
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
