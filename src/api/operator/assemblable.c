// Which operators can be assembled.
#include "api/operator/operator.h"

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
