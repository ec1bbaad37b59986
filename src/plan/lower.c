// Lowers a problem to a plan: fields that go the same way share a channel, and identities vanish.
#include "plan/lower.h"

#include <stdlib.h>

#include "base/memory.h"
#include "plan/pattern.h"

static bool IsDerivative(const Term *term) { return term->mode != CEED_EVAL_NONE && term->mode != CEED_EVAL_INTERP; }

static int CheckTerm(const Plan *plan, const Term *term) {
  if (!plan->is_at_points || !term->basis || term->mode == CEED_EVAL_WEIGHT) return 0;
  if (!term->basis->is_tensor)
    return FAIL(CEED_ERROR_UNSUPPORTED, "Only tensor bases of up to 3 dimensions can be evaluated at points");
  if (!term->basis->chebyshev.entries)
    return FAIL(CEED_ERROR_UNSUPPORTED, "A basis needs distinct quadrature points to be evaluated at other points");
  if (term->basis->dim > plan->places.num_comp)
    return FAIL(CEED_ERROR_DIMENSION, "A basis of dimension %d cannot be evaluated at points with %d coordinates",
                term->basis->dim, plan->places.num_comp);
  return 0;
}

static void UseOperand(PlanSide *side, int operand) {
  if (operand >= side->num_operands) side->num_operands = operand + 1;
}

static int FindChannel(const Plan *plan, PlanSide *side, const Term *term) {
  for (int c = 0; c < side->num_channels; c++) {
    const Channel *channel = &side->channels[c];
    const bool is_taken = side == &plan->out && (IsDerivative(term) ? channel->has_derivatives : channel->has_values);
    if (!is_taken && channel->operand == term->operand &&
        RestrictionEquals(&channel->restriction, &term->restriction) && BasisEquals(channel->basis, term->basis))
      return c;
  }
  side->channels[side->num_channels] = (Channel){
      .operand = term->operand, .restriction = term->restriction, .basis = term->basis, .is_stacked = term->is_stacked};
  UseOperand(side, term->operand);
  return side->num_channels++;
}

static Field LowerTerm(const Plan *plan, PlanSide *side, const Term *term) {
  Field field = {.size = term->size, .channel = -1};
  if (term->mode == CEED_EVAL_WEIGHT) {
    field.kind = FIELD_WEIGHTS;
    field.basis = plan->is_at_points ? NULL : term->basis;
  } else if (plan->goal != GOAL_APPLY && (term->is_active || side == &plan->out)) {
    field.kind = term->is_active ? FIELD_PROBED : FIELD_DISCARDED;
  } else {
    field.kind = IsDerivative(term) ? FIELD_DERIVATIVES : FIELD_VALUES;
    field.channel = FindChannel(plan, side, term);
    Channel *channel = &side->channels[field.channel];
    *(IsDerivative(term) ? &channel->has_derivatives : &channel->has_values) = true;
  }
  return field;
}

static int LowerSide(Plan *plan, PlanSide *side, int num_terms, const Term *terms) {
  TRY(NEW(num_terms, &side->fields));
  TRY(NEW(num_terms + 1, &side->channels));  // one more for an assembled QFunction
  for (; side->num_fields < num_terms; side->num_fields++) {
    TRY(CheckTerm(plan, &terms[side->num_fields]));
    side->fields[side->num_fields] = LowerTerm(plan, side, &terms[side->num_fields]);
  }
  for (Channel *channel = side->channels; channel < side->channels + side->num_channels; channel++)
    if (channel->basis && !plan->is_at_points && !channel->has_derivatives && channel->basis->interp.is_identity &&
        channel->basis->num_values == 1)
      channel->basis = NULL;
  return 0;
}

static int LowerSteps(const Problem *problem, Goal goal, Plan *plan) {
  *plan = (Plan){.goal = goal, .num_elem = problem->num_elem, .num_points = problem->num_points};
  if (problem->places) {
    plan->is_at_points = true;
    plan->places = *problem->places;
    plan->places_operand = problem->places_operand;
    plan->num_points = problem->places->elem_size;
    UseOperand(&plan->in, problem->places_operand);
  }
  plan->has_function = problem->function != NULL;
  if (problem->function) plan->function = *problem->function;
  TRY(LowerSide(plan, &plan->in, problem->num_inputs, problem->inputs));
  return LowerSide(plan, &plan->out, problem->num_outputs, problem->outputs);
}

int LowerApply(const Problem *problem, Plan *plan) {
  const int status = LowerSteps(problem, GOAL_APPLY, plan);
  if (status) PlanClear(plan);
  return status;
}

// Appends the groups of one side's active terms, and counts that side's probed values.
static int AddGroups(Plan *plan, int num_terms, const Term *terms, CeedInt *num_probed) {
  Group *const first = plan->groups + plan->num_groups;
  for (const Term *term = terms; term < terms + num_terms; term++) {
    if (!term->is_active || term->mode == CEED_EVAL_WEIGHT) continue;
    TRY(CheckTerm(plan, term));
    Group *group = first, *end = plan->groups + plan->num_groups;
    while (group < end && !(group->basis == term->basis && group->restriction_id == term->restriction_id)) group++;
    if (group == end)
      plan->groups[plan->num_groups++] =
          (Group){.restriction = term->restriction, .restriction_id = term->restriction_id, .basis = term->basis};
    const CeedInt num_comp = term->restriction.num_comp, num_directions = term->size / num_comp;
    TRY(RESIZE(group->num_modes + num_directions, &group->modes));
    for (CeedInt direction = 0; direction < num_directions; direction++, *num_probed += num_comp)
      group->modes[group->num_modes++] = (Mode){IsDerivative(term), direction, *num_probed};
  }
  return 0;
}

static Restriction DestinationOf(Goal goal, Restriction restriction) {
  if (goal == GOAL_POINT_BLOCKS) restriction = PointBlockRestriction(restriction);
  // Signs cancel on the diagonal.
  const bool keeps_bands = goal == GOAL_DIAGONAL && restriction.orientation >= ORIENTATION_BANDS;
  restriction.orientation = keeps_bands ? ORIENTATION_ABSOLUTE_BANDS : ORIENTATION_NONE;
  return restriction;
}

static CeedSize ElementValues(const Group *group) {
  return (CeedSize)group->restriction.elem_size * group->restriction.num_comp;
}

static int AddBlocks(const Problem *problem, Plan *plan) {
  TRY(NEW(problem->num_inputs + problem->num_outputs, &plan->groups));
  TRY(AddGroups(plan, problem->num_inputs, problem->inputs, &plan->num_probed_in));
  const Group *const first_rows = plan->groups + plan->num_groups;
  TRY(AddGroups(plan, problem->num_outputs, problem->outputs, &plan->num_probed_out));
  if (plan->goal == GOAL_JACOBIAN) return 0;
  TRY(NEW((size_t)plan->num_groups * plan->num_groups, &plan->blocks));
  CeedSize num_entries = 0;
  for (const Group *columns = plan->groups; columns < first_rows; columns++)
    for (const Group *rows = first_rows; rows < plan->groups + plan->num_groups; rows++) {
      Block block = {.rows = rows, .columns = columns, .first_entry = num_entries};
      if (plan->goal == GOAL_MATRICES) {
        num_entries += plan->num_elem * ElementValues(rows) * ElementValues(columns);
      } else if (rows->restriction_id == columns->restriction_id) {
        block.destination = DestinationOf(plan->goal, rows->restriction);
      } else {
        continue;
      }
      plan->blocks[plan->num_blocks++] = block;
    }
  return 0;
}

int LowerAssembly(const Problem *problem, Goal goal, const Restriction *jacobian, Plan *plan) {
  Problem source = *problem;
  Term stored = {.mode = CEED_EVAL_NONE};
  if (jacobian && goal != GOAL_JACOBIAN) {
    stored.size = jacobian->num_comp;
    stored.restriction = *jacobian;
    source.function = NULL;
    source.inputs = &stored;
    source.num_inputs = source.places_operand = 1;
    source.num_outputs = 0;
  }
  int status = LowerSteps(&source, goal, plan);
  if (!status) status = AddBlocks(problem, plan);
  if (status) {
    PlanClear(plan);
    return status;
  }
  UseOperand(&plan->out, 0);
  if (jacobian && goal == GOAL_JACOBIAN)
    plan->out.channels[plan->out.num_channels++] = (Channel){.restriction = *jacobian, .has_values = true};
  return 0;
}

void PlanClear(Plan *plan) {
  for (int c = 0; c < PlanNumChannels(plan); c++) free(PlanChannel(plan, c)->contraction.stages);
  for (int g = 0; g < plan->num_groups; g++) free(plan->groups[g].modes);
  free(plan->groups);
  free(plan->blocks);
  free(plan->in.channels);
  free(plan->in.fields);
  free(plan->out.channels);
  free(plan->out.fields);
  *plan = (Plan){0};
}
