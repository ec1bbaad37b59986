// A plan as text.
#include "plan/plan.h"

static void PrintRestriction(const Restriction *restriction, Text *text) {
  static const char *const kinds[] = {"strides", "offsets", "point indices"};
  static const char *const orientations[] = {"", " with signs", " with bands", " with absolute bands"};
  TextAppend(text, "%d x %d by %s%s", restriction->num_comp, restriction->elem_size, kinds[restriction->kind],
             orientations[restriction->orientation]);
}

static void PrintContraction(Contraction contraction, const Basis *basis, bool has_derivatives, Text *text) {
  if (contraction == CONTRACT_NONE) {
    TextAppend(text, "no contraction");
  } else if (contraction == CONTRACT_DENSE) {
    TextAppend(text, "dense %d to %d", basis->num_nodes, basis->num_points);
  } else if (contraction == CONTRACT_AT_POINTS) {
    TextAppend(text, "%dD Chebyshev series %d to %d", basis->dim, basis->chebyshev.columns, basis->chebyshev.rows);
  } else {
    const Matrix *interp = &basis->interp;
    TextAppend(text, "%dD sweeps %d to %d%s%s", basis->dim, interp->columns, interp->rows,
               interp->is_identity ? ", identity"
               : interp->symmetry  ? ", even-odd"
                                   : "",
               has_derivatives && basis->collocated.entries ? ", collocated gradient" : "");
  }
}

static void PrintChannels(const PlanSide *side, const char *step, const char *name, Text *text) {
  for (int c = 0; c < side->num_channels; c++) {
    const Channel *channel = &side->channels[c];
    TextAppend(text, "  %s %s%d: vector %d, ", step, name, c, channel->operand);
    PrintRestriction(&channel->restriction, text);
    TextAppend(text, "; ");
    PrintContraction(channel->contraction, channel->basis, channel->has_derivatives, text);
    TextAppend(text, "\n");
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
  for (const Block *block = plan->blocks; block && block < plan->blocks + plan->num_blocks; block++) {
    TextAppend(text, "  block: %d modes, ", block->rows->num_modes);
    PrintContraction(block->rows->contraction, block->rows->basis, false, text);
    TextAppend(text, "; by %d modes, ", block->columns->num_modes);
    PrintContraction(block->columns->contraction, block->columns->basis, false, text);
    TextAppend(text, "\n");
  }
}
