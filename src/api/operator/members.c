// The plain operators that an operator sums, their active fields, and whether they are ready. The other files of this
// directory stand on this one.
#include "api/operator/operator.h"
#include "base/memory.h"

const char *OperatorName(CeedOperator op) {
  const char *name = "";
  CeedOperatorGetName(op, &name);
  return name;
}

int CeedOperatorGetName(CeedOperator op, const char **name) {
  REQUIRE_ARGUMENTS(op, name);
  if (op->name) *name = op->name;
  return op->name || op->is_composite ? 0 : CeedQFunctionGetName(op->qfunction, name);
}

CeedOperatorField FirstActiveField(CeedOperator op, Role role) {
  const OperatorSide *side = &op->sides[role];
  for (CeedInt i = 0; i < side->count; i++)
    if (IsActive(side->fields[i])) return side->fields[i];
  return NULL;
}

int FindActiveField(CeedOperator op, Role role, SharedPart part, CeedOperatorField *first) {
  *first = FirstActiveField(op, role);
  REQUIRE(*first, CEED_ERROR_INCOMPLETE, "Operator '%s' has no active %s", OperatorName(op), RoleName(role));
  for (CeedInt i = 0; i < op->sides[role].count; i++) {
    CeedOperatorField field = op->sides[role].fields[i];
    const bool is_shared =
        part == SHARED_BASIS ? field->basis == (*first)->basis : field->restriction == (*first)->restriction;
    REQUIRE(is_shared || !IsActive(field), CEED_ERROR_MINOR,
            "Active %ss '%s' and '%s' of operator '%s' have different %s", RoleName(role), (*first)->declared->name,
            field->declared->name, OperatorName(op), part == SHARED_BASIS ? "bases" : "restrictions");
  }
  return 0;
}

CeedSize NumActiveValues(const OperatorSide *side) {
  CeedSize count = 0;
  for (CeedInt i = 0; i < side->count; i++) count += IsActive(side->fields[i]) ? side->fields[i]->declared->size : 0;
  return count;
}

int RequirePoints(CeedOperator op) {
  REQUIRE(!op->is_at_points || op->places, CEED_ERROR_INCOMPLETE,
          "Operator '%s' has no points: call CeedOperatorAtPointsSetPoints", OperatorName(op));
  return 0;
}

static int AppendMembers(CeedOperator root, CeedOperator op) {
  for (CeedInt i = 0; i < op->num_subs; i++) TRY(AppendMembers(root, op->subs[i]));
  if (op->is_composite) return 0;
  if (root->num_members == root->member_capacity) {
    TRY(RESIZE(2 * root->member_capacity + 1, &root->members));
    root->member_capacity = 2 * root->member_capacity + 1;
  }
  root->members[root->num_members++] = op;
  return 0;
}

int ListMembers(CeedOperator op) {
  op->num_members = 0;
  return AppendMembers(op, op);
}

CeedSize ActiveLength(CeedOperator op, Role role) {
  CeedOperatorField field = FirstActiveField(op, role);
  CeedSize length = field ? field->restriction->view.l_size : -1;
  for (CeedInt i = 0; length < 0 && i < op->num_subs; i++) length = ActiveLength(op->subs[i], role);
  return length;
}

int CheckLengths(CeedOperator op, CeedOperator term) {
  for (Role role = INPUT; role <= OUTPUT; role++) {
    const CeedSize length = ActiveLength(term, role), expected = length < 0 ? length : ActiveLength(op, role);
    REQUIRE(expected < 0 || length == expected, CEED_ERROR_MAJOR,
            "Sub-operator '%s' has an active %s of length %td, but the composite has one of length %td",
            OperatorName(term), RoleName(role), length, expected);
  }
  return 0;
}

static int CheckMemberLengths(CeedOperator op) {
  for (CeedInt i = 0; op->is_composite && i < op->num_members; i++) TRY(CheckLengths(op, op->members[i]));
  return 0;
}

int CeedOperatorGetActiveVectorLengths(CeedOperator op, CeedSize *input_size, CeedSize *output_size) {
  REQUIRE_HANDLE(op);
  TRY(ListMembers(op));
  TRY(CheckMemberLengths(op));
  const bool is_empty = op->was_checked && !op->num_members;
  if (input_size) *input_size = is_empty ? 0 : ActiveLength(op, INPUT);
  if (output_size) *output_size = is_empty ? 0 : ActiveLength(op, OUTPUT);
  return 0;
}

static int CheckMemberReady(CeedOperator op) {
  REQUIRE(NumFields(op), CEED_ERROR_INCOMPLETE, "Operator '%s' has no field set", OperatorName(op));
  bool has_restriction = false;
  for (CeedInt i = 0; i < NumFields(op); i++) {
    REQUIRE(FieldAt(op, i)->restriction, CEED_ERROR_INCOMPLETE, "Field '%s' of operator '%s' has not been set",
            FieldAt(op, i)->declared->name, OperatorName(op));
    has_restriction |= !IsWeight(FieldAt(op, i));
  }
  REQUIRE(has_restriction, CEED_ERROR_INCOMPLETE, "No field of operator '%s' has a restriction", OperatorName(op));
  REQUIRE(op->is_at_points || op->num_points, CEED_ERROR_INCOMPLETE, "Operator '%s' has no quadrature points",
          OperatorName(op));
  for (int i = 0; i < 2; i++)
    if (IsQFunction(op->derivatives[i])) op->derivatives[i]->is_immutable = true;
  return 0;
}

// The rest of this directory relies on this to list the members.
int CeedOperatorCheckReady(CeedOperator op) {
  REQUIRE_HANDLE(op);
  TRY(ListMembers(op));
  for (CeedInt i = 0; i < op->num_members; i++) TRY(CheckMemberReady(op->members[i]));
  op->was_checked = true;
  return CheckMemberLengths(op);
}
