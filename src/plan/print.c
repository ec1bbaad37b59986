// A plan as text.
#include "plan/plan.h"

static void PrintRestriction(const Restriction *restriction, Text *text) {
  static const char *const kinds[] = {"strides", "offsets", "point indices"};
  static const char *const orientations[] = {"", " with signs", " with bands", " with absolute bands"};
  TextAppend(text, "%d x %d by %s%s", restriction->num_comp, restriction->elem_size, kinds[restriction->kind],
             orientations[restriction->orientation]);
}

static void PrintArray(Array array, Text *text) {
  static const char *const kinds[] = {"nodes", "work", "value", "derivative"};
  TextAppend(text, array.kind == ARRAY_NODES ? "%s" : "%s %d", kinds[array.kind], array.number);
}

static void PrintStage(const Stage *stage, const Contraction *contraction, Text *text) {
  static const char *const kinds[] = {"pick", "place", "sweeps", "dense", "sparse", "skeleton", "Chebyshev series"};
  TextAppend(text, "    ");
  PrintArray(stage->from, text);
  TextAppend(text, " - ");
  PrintArray(stage->to, text);
  TextAppend(text, ": %s%s", IsCollocated(stage, contraction) ? "collocated " : "", kinds[stage->kind]);
  for (int axis = 0; axis < stage->dim; axis++)
    if (stage->along[axis])
      TextAppend(text, ", %c %d to %d%s", "xyz"[axis], stage -> shape[axis], SweptSize(stage, axis),
                 stage -> is_halved[axis] ? " even-odd" : "");
  if (stage->matrix) TextAppend(text, " %d to %d", stage->matrix->columns, stage->matrix->rows);
  if (stage->skeleton) TextAppend(text, ", by way of %d points", stage->skeleton->spread.columns);
  TextAppend(text, "\n");
}

static void PrintChannels(const PlanSide *side, const char *step, const char *name, Text *text) {
  for (int c = 0; c < side->num_channels; c++) {
    const Channel *channel = &side->channels[c];
    TextAppend(text, "  %s %s%d: vector %d, ", step, name, c, channel->operand);
    PrintRestriction(&channel->restriction, text);
    if (channel->basis) TextAppend(text, "; a basis of %d nodes", channel->basis->num_nodes);
    TextAppend(text, "\n");
    for (int s = 0; s < channel->contraction.num_stages; s++)
      PrintStage(&channel->contraction.stages[s], &channel->contraction, text);
  }
}

static void PrintFields(const PlanSide *side, const char *name, Text *text) {
  static const char *const kinds[] = {"values", "derivatives", "weights", "probed", "discarded"};
  for (int f = 0; f < side->num_fields; f++) {
    const Field *field = &side->fields[f];
    TextAppend(text, "%s%d %s", f ? ", " : "", field->size, kinds[field->kind]);
    if (field->channel >= 0) TextAppend(text, " of %s%d", name, field->channel);
  }
}

const char *GoalName(Goal goal) {
  static const char *const goals[] = {"apply", "assembled QFunction", "diagonal", "point blocks", "element matrices"};
  return goals[goal];
}

const char *SummationName(Summation summation) {
  static const char *const names[] = {"entries", "tables", "axes", "the factors of dense tables"};
  return names[summation];
}

void PlanPrint(const Plan *plan, Text *text) {
  TextAppend(text, "Plan for %s: %d elements of %s%d points\n", GoalName(plan->goal), plan->num_elem,
             plan->is_at_points ? "at most " : "", plan->num_points);
  PrintChannels(&plan->in, "gather", "in", text);
  TextAppend(text, "  pointwise %s: ", plan->has_function ? plan->function.name : "copy");
  PrintFields(&plan->in, "in", text);
  TextAppend(text, " -> ");
  PrintFields(&plan->out, "out", text);
  TextAppend(text, "\n");
  PrintChannels(&plan->out, "scatter", "out", text);
  for (int b = 0; b < plan->num_blocks; b++)
    TextAppend(text, "  block: %d by %d modes, summed by %s\n", plan->blocks[b].rows->num_modes,
               plan->blocks[b].columns->num_modes, SummationName(plan->blocks[b].summation));
}
