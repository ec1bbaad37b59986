// Describes a plain operator for lowering, and finds the job for each goal.
#include "api/operator/operator.h"
#include "plan/pattern.h"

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
static int UpdateOperands(CeedOperator op, CeedVector out) {
  if (op->is_at_points) TRY(CheckFieldsAtPoints(op));
  const bool has_changed = NumberOperands(&op->sides[INPUT], CEED_VECTOR_ACTIVE, &op->places_operand);
  if (NumberOperands(&op->sides[OUTPUT], IsVector(out) ? out : CEED_VECTOR_ACTIVE, &(int){0}) || has_changed)
    DropJobs(op);
  return 0;
}

static int Lower(CeedOperator op, Goal goal, const Restriction *jacobian, Plan *plan) {
  Function function;
  TRY(QFunctionDescribe(op->object.ceed, op->qfunction, &function));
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
  const Problem problem = ProblemOf(op, &function);
  return goal == GOAL_APPLY ? LowerApply(&problem, plan) : LowerAssembly(&problem, goal, jacobian, plan);
}

int LowerStructure(CeedOperator op, Plan *plan) {
  TRY(UpdateOperands(op, NULL));
  return Lower(op, GOAL_MATRICES, NULL, plan);
}

int ChooseJob(CeedOperator op, Goal goal, CeedVector out, const Restriction *jacobian) {
  TRY(UpdateOperands(op, out));
  TRY(JobCacheFind(&op->jobs, goal, (JobKey){jacobian != NULL, op->qfunction->cuda_kernel}, &op->job));
  if (JobHasPlan(op->job)) return 0;
  TRY(Lower(op, goal, jacobian, &op->job->plan));
  op->job->length = AssembledLength(&op->job->plan);
  return 0;
}
