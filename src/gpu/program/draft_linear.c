// Writes a linear map into the pointwise step, a constant at a time, so that each is read once and then let go.
#include "gpu/program/draft.h"

enum { MOST_HELD_CONSTANTS = 24 };

static void AppendValue(const PlanSide *side, const char *name, CeedInt value, Text *text) {
  int f = 0;
  for (; value >= side->fields[f].size; f++) value -= side->fields[f].size;
  TextAppend(text, "%s[%d][%d]", name, f, value);
}

void DraftConstants(Draft *draft, const Channel *channel) {
  const Schedule *schedule = &draft->schedule;
  const int id =
      DraftBind(draft, (Binding){.use = USE_READ, .operand = channel->operand, .restriction = &channel->restriction});
  const bool has_one_element =
      schedule->kind != BATCH_EVEN || (CeedSize)schedule->slots * SpanOf(draft) <= schedule->threads;
  TextAppend(&draft->sections[SECTION_EARLY],
             "  Constants<Batch, Vector%d, %d> constants(batch, p.bindings[%d]);\n  constants.Load();\n", id,
             has_one_element && channel->restriction.num_comp <= MOST_HELD_CONSTANTS, id);
}

void DraftLinearMap(const Plan *plan, Text *text) {
  const LinearMap *map = plan->function.linear;
  TextAppend(text, "    const auto constant = constants.At(point);\n");
  for (CeedInt o = 0; o < map->num_out; o++) {
    TextAppend(text, "    ");
    AppendValue(&plan->out, "out", o, text);
    TextAppend(text,
               map->starts[o] < map->starts[o + 1] ? " = -0.0;\n" : " = 0;\n");  // adding to -0 takes no instruction
  }
  for (CeedInt k = 0; k < plan->in.fields[plan->in.num_fields - 1].size; k++) {
    TextAppend(text, "    { const Scalar c = constant(%d);", k);
    for (CeedInt o = 0; o < map->num_out; o++)
      for (CeedInt term = map->starts[o]; term < map->starts[o + 1]; term++) {
        if (map->constants[term] != k) continue;
        TextAppend(text, " ");
        AppendValue(&plan->out, "out", o, text);
        TextAppend(text, " += c * ");
        AppendValue(&plan->in, "in", map->inputs[term], text);
        TextAppend(text, ";");
      }
    TextAppend(text, " }\n");
  }
}
