// The flop estimate of an operator, which programs compare exactly.
#include "api/operator/operator.h"
#include "base/integers.h"

// Points count as if spread evenly, except on a device, where every element is padded to the most.
static CeedInt PointsForFlops(CeedOperator op) {
  if (!op->is_at_points) return op->num_points;
  if (EngineOf(op->object.ceed)->side == CEED_MEM_DEVICE) return op->places->view.elem_size;
  return DivideUp(op->places->num_points, op->num_elem);
}

static int AddFlops(CeedOperator op, CeedSize *flops) {
  if (!op->num_elem) return 0;
  TRY(PlanApply(op, NULL));  // which refuses what cannot be evaluated at points
  REQUIRE(op->qfunction->flops >= 0, op->object.ceed, CEED_ERROR_INCOMPLETE,
          "The QFunction of operator '%s' has no estimate: call CeedQFunctionSetUserFlopsEstimate", OperatorName(op));
  const CeedInt num_points = PointsForFlops(op);
  *flops += op->qfunction->flops * op->num_elem * num_points;
  for (CeedInt i = 0; i < NumFields(op); i++) {
    CeedOperatorField field = FieldAt(op, i);
    if (!IsActive(field)) continue;
    const CeedTransposeMode mode = i < op->sides[INPUT].count ? CEED_NOTRANSPOSE : CEED_TRANSPOSE;
    *flops += RestrictionFlops(field->restriction, mode);
    if (BasisOf(field->basis))
      *flops += op->num_elem * BasisFlops(field->basis, mode, field->declared->mode, op->is_at_points, num_points);
  }
  return 0;
}

int CeedOperatorGetFlopsEstimate(CeedOperator op, CeedSize *flops) {
  REQUIRE_ARGUMENTS(op, flops);
  TRY(CeedOperatorCheckReady(op));
  CeedSize sum = 0;
  for (CeedInt m = 0; m < op->num_members; m++) TRY(AddFlops(op->members[m], &sum));
  *flops = sum;
  return 0;
}
