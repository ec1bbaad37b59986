// Describes a plain operator for lowering, and decides when its plans are out of date.
#include "api/operator/operator.h"

void DropJob(KeptJob *job) {
  JobClear(&job->job);
  *job = (KeptJob){0};
}

void DropJobs(CeedOperator op) {
  for (Goal goal = GOAL_APPLY; goal <= GOAL_MATRICES; goal++) DropJob(&op->jobs[goal]);
}

int RequirePoints(CeedOperator op) {
  REQUIRE(!op->is_at_points || op->places, CEED_ERROR_INCOMPLETE,
          "Operator '%s' has no points: call CeedOperatorAtPointsSetPoints", OperatorName(op));
  return 0;
}

static int CheckFieldsAtPoints(CeedOperator op) {
  TRY(RequirePoints(op));
  const Restriction *places = &op->places->view;
  REQUIRE(places->num_elem == op->num_elem, CEED_ERROR_DIMENSION,
          "Operator '%s' has %d elements, but its points have %d", OperatorName(op), op->num_elem, places->num_elem);
  for (CeedInt i = 0; op->num_elem && i < NumFields(op); i++) {
    CeedOperatorField field = FieldAt(op, i);
    const Restriction *view = &field->restriction->view;
    if (IsWeight(field) || view->kind == RESTRICTION_POINTS) continue;
    if (BasisOf(field->basis))
      REQUIRE(field->basis->dim == places->num_comp, CEED_ERROR_DIMENSION,
              "Field '%s' has a basis of dimension %d, but the points have %d coordinates", field->declared->name,
              field->basis->dim, places->num_comp);
    else
      REQUIRE(op->places->min_points == view->elem_size && places->elem_size == view->elem_size, CEED_ERROR_DIMENSION,
              "Field '%s' has %d values in every element, but elements have %d to %d points", field->declared->name,
              view->elem_size, op->places->min_points, places->elem_size);
  }
  return 0;
}

// Numbers the distinct vectors of a side, and says whether any field's number changed. This is all that a plan knows
// about vectors.
static bool NumberOperands(const OperatorSide *side, CeedVector active, int *count) {
  bool has_changed = false;
  *count = 0;
  for (CeedInt i = 0; i < side->count; i++) {
    CeedVector vector = VectorOf(side->fields[i], active);
    if (!vector) continue;
    CeedInt first = 0;
    while (VectorOf(side->fields[first], active) != vector) first++;
    const int operand = first < i ? side->terms[first].operand : (*count)++;
    has_changed |= side->terms[i].operand != operand;
    side->terms[i].operand = operand;
  }
  return has_changed;
}

// This runs before every apply.
static int DropOutdatedJobs(CeedOperator op, CeedVector out) {
  if (op->is_at_points) TRY(CheckFieldsAtPoints(op));
  if (NumberOperands(&op->sides[INPUT], CEED_VECTOR_ACTIVE, &op->places_operand) ||
      op->function.cuda_kernel != op->qfunction->cuda_kernel)
    DropJobs(op);
  if (NumberOperands(&op->sides[OUTPUT], IsVector(out) ? out : CEED_VECTOR_ACTIVE, &(int){0}))
    DropJob(&op->jobs[GOAL_APPLY]);
  return 0;
}

int DescribeOperator(CeedOperator op, CeedVector out, Problem *problem) {
  TRY(DropOutdatedJobs(op, out));
  TRY(QFunctionDescribe(op->object.ceed, op->qfunction, &op->function));
  for (CeedInt i = 0; i < NumFields(op); i++) {
    CeedOperatorField field = FieldAt(op, i);
    Term *term = &op->sides[INPUT].terms[i];
    *term = (Term){.mode = field->declared->mode,
                   .size = field->declared->size,
                   .operand = term->operand,
                   .is_active = IsActive(field),
                   .restriction_id = field->restriction,
                   .restriction = RestrictionOf(field->restriction),
                   .basis = BasisOf(field->basis)};
  }
  *problem = (Problem){.num_elem = op->num_elem,
                       .num_points = op->num_points,
                       .places = op->is_at_points ? &op->places->view : NULL,
                       .places_operand = op->places_operand,
                       .function = &op->function,
                       .num_inputs = op->sides[INPUT].count,
                       .num_outputs = op->sides[OUTPUT].count,
                       .inputs = op->sides[INPUT].terms,
                       .outputs = op->sides[OUTPUT].terms};
  return 0;
}

int PlanApply(CeedOperator op, CeedVector out) {
  KeptJob *kept = &op->jobs[GOAL_APPLY];
  TRY(DropOutdatedJobs(op, out));
  if (kept->is_planned) return 0;
  Problem problem;
  TRY(DescribeOperator(op, out, &problem));
  TRY(LowerApply(&problem, &kept->job.plan));
  kept->is_planned = true;
  return 0;
}
