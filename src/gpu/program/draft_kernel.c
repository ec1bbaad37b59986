// Puts a kernel's source together around its pointwise step.
#include "base/status.h"
#include "gpu/lists/zeroing.h"
#include "gpu/program/draft.h"

enum { CONSTANT_BYTES = 48 << 10 };

static const char *Show(const Text *text) { return text->data ? text->data : ""; }

static void NameArgument(Text *text, const char *side, const Field *field, int number) {
  if (field->kind == FIELD_VALUES || field->kind == FIELD_DERIVATIVES) {
    TextAppend(text, "%s%d_%s", side, field->channel, field->kind == FIELD_VALUES ? "values" : "slopes");
  } else {
    TextAppend(text, "%s_field%d", side, number);
  }
}

static bool IsFirstUse(const PlanSide *side, int number) {
  const Field *field = &side->fields[number];
  for (int f = 0; f < number && field->channel >= 0; f++)
    if (side->fields[f].channel == field->channel && side->fields[f].kind == field->kind) return false;
  return true;
}

// Declares an array for each field, and `name`, the list of them.
static void DeclareArguments(Draft *draft, const PlanSide *side, const char *name) {
  Text *text = &draft->sections[SECTION_GET];
  for (int f = 0; f < side->num_fields; f++) {
    const Field *field = &side->fields[f];
    if (!IsFirstUse(side, f)) continue;
    TextAppend(text, "    Scalar ");
    NameArgument(text, name, field, f);
    TextAppend(text, "[%d]", field->size);
    if (field->kind == FIELD_WEIGHTS && field->basis) {
      const int id = DraftBind(draft, (Binding){.table = {.kind = TABLE_WEIGHTS, .basis = field->basis}});
      TextAppend(text, " = {Weight(p.bindings[%d], point)}", id);
    }
    TextAppend(text, field->kind == FIELD_WEIGHTS && !field->basis ? " = {1};\n" : ";\n");
  }
  TextAppend(text, "    Scalar *const %s[] = {", name);
  for (int f = 0; f < side->num_fields; f++) {
    NameArgument(text, name, &side->fields[f], f);
    TextAppend(text, ", ");
  }
  TextAppend(text, "nullptr};\n");
}

static void AppendCall(const Plan *plan, Text *text) {
  if (plan->function.linear) {
    DraftLinearMap(plan, text);
  } else {
    TextAppend(text, "    Function::Call(p.launch.context, in, out);\n");
  }
}

static void AppendProbe(const Plan *plan, Text *text) {
  TextAppend(text, "    use([&](int probed, Scalar *answers) SHEAF_LAMBDA {\n");
  for (int f = 0, first = 0; f < plan->in.num_fields; f++)
    if (plan->in.fields[f].kind == FIELD_PROBED) {
      TextAppend(text, "      SetUnit(in_field%d, probed - %d);\n", f, first);
      first += plan->in.fields[f].size;
    }
  AppendCall(plan, text);
  for (int f = 0, first = 0; f < plan->out.num_fields; f++)
    if (plan->out.fields[f].kind == FIELD_PROBED) {
      TextAppend(text, "      Copy<%d>(out[%d], answers + %d);\n", plan->out.fields[f].size, f, first);
      first += plan->out.fields[f].size;
    }
  TextAppend(text, "    });\n");
}

// What happens at one point: for an apply, everything; for assembly, `use` is handed a way to probe the function.
static void DraftPointwise(Draft *draft) {
  const Plan *plan = draft->plan;
  Text *text = &draft->sections[SECTION_GET];
  if (plan->goal != GOAL_APPLY && !plan->has_function) {
    const int id = DraftBind(draft, (Binding){.use = USE_READ, .restriction = &plan->in.channels->restriction});
    TextAppend(text, "    use(StoredAnswers<Vector%d, %d>(p.bindings[%d], point));\n", id, plan->num_probed_out, id);
    return;
  }
  DeclareArguments(draft, &plan->in, "in");
  DeclareArguments(draft, &plan->out, "out");
  for (int c = 0; c < plan->in.num_channels; c++) {
    if (HasConstants(plan, &plan->in.channels[c]))
      DraftConstants(draft, &plan->in.channels[c]);
    else
      DraftChannel(draft, false, c);
  }
  if (plan->goal != GOAL_APPLY) {
    AppendProbe(plan, text);
  } else if (plan->has_function) {
    AppendCall(plan, text);
  } else {
    for (int f = 0; f < plan->out.num_fields; f++)
      TextAppend(text, "    Copy<%d>(in[%d], out[%d]);\n", plan->out.fields[f].size, f, f);
  }
}

static void DeclareBatch(Draft *draft) {
  const Plan *plan = draft->plan;
  const Schedule *s = &draft->schedule;
  Text *types = &draft->types;
  if (s->kind == BATCH_RAGGED) {
    DraftBind(draft, (Binding){.use = USE_READ, .operand = plan->places_operand, .restriction = &plan->places});
    TextAppend(types, "using Batch = RaggedBatch<%d, %d, %d, Vector0>;\n", s->slots, s->threads, s->spots);
  } else if (s->kind == BATCH_WARPS) {
    TextAppend(types, "using Batch = WarpBatch<%d, %d>;\n", s->threads, plan->num_points);
  } else if (s->kind == BATCH_COLUMNS) {
    TextAppend(types, "using Batch = ColumnBatch<%d, %d, %d, %d>;\n", s->slots, s->threads, plan->num_points,
               s->levels);
  } else {
    TextAppend(types, "using Batch = EvenBatch<%d, %d, %d, %d, %d>;\n", s->slots, s->threads, plan->num_points,
               SpanOf(draft), s->early_points);
  }
}

// Only the headers in use, since parsing is a good part of a small kernel's compilation.
static void AppendHeaders(const Draft *draft, Text *source) {
  const Plan *plan = draft->plan;
  TextAppend(source, "#define SHEAF_IS_REORDERED %d\n", draft->schedule.is_reordered);
  const bool is_constant = draft->num_coefficients * sizeof(CeedScalar) < CONSTANT_BYTES;
  TextAppend(source, "#define SHEAF_OUTPUT_SIZE %d\nnamespace sheaf {\n%s CeedScalar coefficients[] = {\n%s0};\n}\n",
             plan->out.num_fields ? plan->out.fields->size : 0, is_constant ? "__constant__" : "__device__",
             Show(&draft->coefficients));
  bool is_used[FORM_SERIES + 1] = {false};
  for (int c = 0; c < PlanNumChannels(plan); c++) is_used[KernelForm(PlanChannel(plan, c))] = true;
  TextAppend(source, "#include <sheaf/batch.h>\n#include <sheaf/direct.h>\n");
  if (is_used[FORM_TENSOR]) TextAppend(source, "#include <sheaf/sweeps.h>\n");
  if (draft->has_whole_elements) TextAppend(source, "#include <sheaf/whole.h>\n");
  if (draft->has_families) TextAppend(source, "#include <sheaf/families.h>\n");
  if (draft->is_paced) TextAppend(source, "#include <sheaf/pace.h>\n");
  if (draft->has_detours) TextAppend(source, "#include <sheaf/scatter.h>\n");
  if (draft->has_zeroing) TextAppend(source, "#include <sheaf/zeroing.h>\n");
  if (is_used[FORM_SERIES]) TextAppend(source, "#include <sheaf/series.h>\n");
  if (is_used[FORM_DENSE])
    TextAppend(source, "#include <sheaf/%s.h>\n", draft->schedule.kind == BATCH_WARPS ? "warp" : "dense");
  if (is_used[FORM_SPARSE]) TextAppend(source, "#include <sheaf/sparse_product.h>\n");
  if (draft->schedule.has_panels) TextAppend(source, "#include <sheaf/panels.h>\n");
  if (draft->has_families && plan->num_blocks) TextAppend(source, "#include <sheaf/family_product.h>\n");
  if (plan->goal != GOAL_APPLY)
    TextAppend(source, "#include <sheaf/general_product.h>\n#include <sheaf/tensor_product.h>\n");
}

static void AppendBody(const Draft *draft, int first_output, Text *source) {
  const Plan *plan = draft->plan;
  const Text *sections = draft->sections;
  TextAppend(source,
             "template <class Function>\n"
             "SHEAF_INLINE void Run(const Parameters &p, Index number, Scalar *scratch) {\n"
             "  const Batch batch(number, p.launch, scratch%s);\n%s%s%s"
             "  const auto pointwise = [&](const Point &point%s) SHEAF_LAMBDA {\n%s%s  };\n",
             plan->is_at_points ? ", p.bindings[0]" : "", Show(&sections[SECTION_DECLARE]),
             Show(&sections[SECTION_EARLY]), Show(&sections[SECTION_LOAD]),
             plan->goal == GOAL_APPLY ? "" : ", auto use", Show(&sections[SECTION_GET]), Show(&sections[SECTION_PUT]));
  bool scatters_at_points = false;
  for (int c = 0; c < plan->out.num_channels; c++)
    scatters_at_points |= !plan->out.channels[c].basis && !plan->out.channels[c].is_stacked;
  const char *wait = draft->is_paced      ? "  AwaitZeros(p.launch, seen);\n"
                     : draft->has_zeroing ? "  AwaitEarlierKernel();\n"
                                          : "";
  if (draft->is_paced) TextAppend(source, "  const unsigned seen = KeepPace(p.launch);\n");
  if (scatters_at_points) TextAppend(source, "%s", wait);
  if (plan->goal == GOAL_APPLY)
    TextAppend(source,
               "  batch.ForPoints([&](const auto &run) SHEAF_LAMBDA {%s },\n"
               "                  [&](const Point &point) SHEAF_LAMBDA {%s }, pointwise,\n"
               "                  [&](const auto &run) SHEAF_LAMBDA {%s });\n",
               Show(&sections[SECTION_OPEN]), Show(&sections[SECTION_FETCH]), Show(&sections[SECTION_CLOSE]));
  if (plan->goal == GOAL_JACOBIAN)
    TextAppend(source, "  StoreAnswers<%d, %d>(batch, channel%d, pointwise);\n", plan->num_probed_in,
               plan->num_probed_out, first_output);
  if (!scatters_at_points) TextAppend(source, "%s", wait);
  TextAppend(source, "%s%s%s}\n", Show(&sections[SECTION_LOOK_UP]), Show(&sections[SECTION_STORE]),
             Show(&sections[SECTION_MERGE]));
}

int DraftKernel(const Plan *plan, const Schedule *schedule, const Device *device, Draft *draft) {
  *draft = (Draft){.plan = plan, .schedule = *schedule, .device = device};
  DeclareBatch(draft);
  DraftPointwise(draft);
  const int first_output = draft->num_bindings;
  for (int c = 0; c < plan->out.num_channels; c++) DraftChannel(draft, true, c);
  for (int b = 0; b < plan->num_blocks; b++) DraftBlock(draft, &plan->blocks[b]);
  for (int b = 0; b < draft->num_bindings; b++)
    draft->has_zeroing |= IsSummed(&draft->bindings[b]) && device->facts.has_early_launch;
  draft->is_paced =
      draft->has_zeroing && !schedule->is_in_global_memory && !schedule->is_reordered && IsWorthPacing(device, plan);

  Text *source = &draft->source;
  AppendHeaders(draft, source);
  TextAppend(source, "namespace sheaf {\nstruct Parameters {\n  SheafLaunch launch;\n  Binding bindings[%d];\n};\n%s",
             draft->num_bindings + !draft->num_bindings, Show(&draft->types));
  AppendBody(draft, first_output, source);
  TextAppend(source, "}\n#include <sheaf/launch.h>\n");

  TRY(draft->status);
  TRY(draft->coefficients.status);
  TRY(draft->types.status);
  for (int s = 0; s < NUM_SECTIONS; s++) TRY(draft->sections[s].status);
  return source->status;
}
