// The flop estimates of an operator. Programs compare these totals, so they count libCEED's algorithms and not Sheaf's.
#include "api/operator/operator.h"
#include "base/integers.h"

// Points count as if spread evenly, except on a device, where every element is padded to the most.
static CeedInt PointsForFlops(CeedOperator op) {
  if (!op->is_at_points) return op->num_points;
  if (EngineOf(op->object.ceed)->side == CEED_MEM_DEVICE) return op->places->view.elem_size;
  return DivideUp(op->places->num_points, op->num_elem);
}

static int AddFunctionFlops(CeedOperator op, CeedSize num_calls, CeedSize *flops) {
  REQUIRE(op->qfunction->flops >= 0, CEED_ERROR_INCOMPLETE,
          "The QFunction of operator '%s' has no estimate: call CeedQFunctionSetUserFlopsEstimate", OperatorName(op));
  *flops += op->qfunction->flops * num_calls;
  return 0;
}

static CeedSize FieldFlops(CeedOperator op, CeedInt i, bool is_at_points) {
  CeedOperatorField field = FieldAt(op, i);
  const CeedTransposeMode mode = i < op->sides[INPUT].count ? CEED_NOTRANSPOSE : CEED_TRANSPOSE;
  return RestrictionFlops(field->restriction, mode) +
         op->num_elem * BasisFlops(field->basis, mode, field->declared->mode, is_at_points, PointsForFlops(op));
}

static int AddApplyFlops(CeedOperator op, CeedSize *flops) {
  for (CeedInt i = 0; i < NumFields(op); i++)
    if (IsActive(FieldAt(op, i))) *flops += FieldFlops(op, i, op->is_at_points);
  return AddFunctionFlops(op, (CeedSize)op->num_elem * PointsForFlops(op), flops);
}

// The modes of the active fields that have the restriction and the basis of field `first`; 0 if an earlier one has.
static CeedSize CountModes(const OperatorSide *side, CeedInt first) {
  CeedOperatorField leader = side->fields[first];
  CeedSize count = 0;
  for (CeedInt i = 0; IsActive(leader) && i < side->count; i++) {
    CeedOperatorField field = side->fields[i];
    if (!IsActive(field) || field->basis != leader->basis || field->restriction != leader->restriction) continue;
    if (i < first) return 0;
    count += field->declared->size / field->restriction->view.num_comp;
  }
  return count;
}

// For input field `i` and output field `o`, together with the fields that share their spaces.
static CeedSize PairFlops(CeedOperator op, Goal goal, CeedSize num_points, CeedInt i, CeedInt o) {
  const CeedSize modes_in = CountModes(&op->sides[INPUT], i), modes_out = CountModes(&op->sides[OUTPUT], o);
  CeedOperatorField input = op->sides[INPUT].fields[i], output = op->sides[OUTPUT].fields[o];
  const Restriction *in = &input->restriction->view, *out = &output->restriction->view;
  if (!modes_in || !modes_out) return 0;
  if (goal == GOAL_MATRICES)
    return 2 * num_points * in->num_comp * out->num_comp * out->elem_size * modes_in * (modes_out + in->elem_size);
  if (input->basis != output->basis) return 0;
  const CeedSize rows = goal == GOAL_DIAGONAL ? 1 : out->num_comp;
  return rows * in->num_comp * in->elem_size * (3 * num_points * modes_in * modes_out + op->num_elem * rows);
}

static int AddAssemblyFlops(CeedOperator op, Goal goal, CeedSize *flops) {
  const bool is_ragged = op->is_at_points && !HasDeviceLayouts(op->object.ceed);
  const CeedSize num_points = is_ragged ? op->places->num_points : (CeedSize)op->num_elem * PointsForFlops(op);
  for (CeedInt i = 0; i < op->sides[INPUT].count; i++)
    for (CeedInt o = 0; o < op->sides[OUTPUT].count; o++) *flops += PairFlops(op, goal, num_points, i, o);
  if (JacobianIsCurrent(op)) return 0;
  for (CeedInt i = 0; i < op->sides[INPUT].count; i++)
    if (!IsActive(FieldAt(op, i)) && !IsWeight(FieldAt(op, i))) *flops += FieldFlops(op, i, false);
  return AddFunctionFlops(op, num_points * NumActiveValues(&op->sides[INPUT]), flops);
}

static int Estimate(CeedOperator op, Goal goal, CeedSize *flops) {
  REQUIRE_ARGUMENTS(op, flops);
  TRY(CeedOperatorCheckReady(op));
  CeedSize sum = 0;
  for (CeedInt m = 0; m < op->num_members; m++) {
    CeedOperator member = op->members[m];
    if (!member->num_elem) continue;
    TRY(ChooseJob(member, GOAL_APPLY, NULL, NULL));  // which refuses what cannot be evaluated at points
    TRY(goal == GOAL_APPLY ? AddApplyFlops(member, &sum) : AddAssemblyFlops(member, goal, &sum));
  }
  *flops = sum;
  return 0;
}

int CeedOperatorGetFlopsEstimate(CeedOperator op, CeedSize *flops) { return Estimate(op, GOAL_APPLY, flops); }

int CeedOperatorLinearAssembleGetFlopsEstimate(CeedOperator op, CeedSize *flops) {
  return Estimate(op, GOAL_MATRICES, flops);
}

int CeedOperatorLinearAssembleDiagonalGetFlopsEstimate(CeedOperator op, CeedSize *flops) {
  return Estimate(op, GOAL_DIAGONAL, flops);
}

int CeedOperatorLinearAssemblePointBlockDiagonalGetFlopsEstimate(CeedOperator op, CeedSize *flops) {
  return Estimate(op, GOAL_POINT_BLOCKS, flops);
}
