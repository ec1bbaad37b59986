// Writes one channel into a kernel: chooses its template, and calls its steps from each section of the body.
#include <stdio.h>

#include "gpu/program/draft.h"

enum { NAME_SIZE = 48 };

typedef struct {
  const Channel *channel;
  bool is_output;
  char values[NAME_SIZE], slopes[NAME_SIZE];  // the arrays that the pointwise function sees
} Site;

// The points of a run at which a dense table's derivatives need computing.
static int LivePoints(const Draft *draft, const Channel *channel) {
  const Contraction *contraction = &channel->contraction;
  if (contraction->form != FORM_DENSE || draft->schedule.span) return SpanOf(draft);
  return contraction->stages[contraction->num_stages - 1].num_live_points;
}

static int Bind(Draft *draft, const Site *site, TableKind table) {
  const Channel *channel = site->channel;
  Binding binding = {USE_READ, channel->operand, &channel->restriction,
                     .table = {.kind = table,
                               .channel = channel,
                               .is_output = site->is_output,
                               .span = SpanOf(draft),
                               .live = LivePoints(draft, channel)}};
  if (site->is_output) {
    const PlanSide *out = &draft->plan->out;
    int num_writers = 0;
    for (const Channel *other = out->channels; other < out->channels + out->num_channels; other++)
      num_writers += other->operand == channel->operand;
    DraftScatterUse(draft, num_writers, &binding);
  }
  return DraftBind(draft, binding);
}

static void CallSteps(Draft *draft, const Site *site, int id, Section load) {
  Text *sections = draft->sections;
  TextAppend(&sections[SECTION_DECLARE], "  Channel%d channel%d(batch, p.bindings[%d]);\n", id, id, id);
  if (site->is_output) {
    if (draft->plan->goal == GOAL_APPLY)
      TextAppend(&sections[SECTION_PUT], "    channel%d.Put(point, %s, %s);\n", id, site->values, site->slopes);
    TextAppend(&sections[SECTION_CLOSE], " channel%d.Close(run);", id);
    TextAppend(&sections[SECTION_STORE], "  channel%d.Store();\n", id);
  } else {
    TextAppend(&sections[load], "  channel%d.Load();\n", id);
    TextAppend(&sections[SECTION_OPEN], " channel%d.Open(run);", id);
    TextAppend(&sections[SECTION_GET], "    channel%d.Get(point, %s, %s);\n", id, site->values, site->slopes);
  }
}

// Atomic additions are paid for by the sector, so adjacent threads should take adjacent components.
static bool IsBuffered(const Draft *draft, const Site *site) {
  const Restriction *restriction = &site->channel->restriction;
  const bool is_interleaved = restriction->comp_stride == 1 && restriction->num_comp > 1 && restriction->num_comp <= 8;
  const bool has_barriers = draft->schedule.kind == BATCH_EVEN || draft->schedule.kind == BATCH_COLUMNS;
  return restriction->orientation != ORIENTATION_NONE ||
         (site->is_output && restriction->kind == RESTRICTION_OFFSETS && is_interleaved && has_barriers);
}

static void DraftDirect(Draft *draft, const Site *site) {
  const Restriction *restriction = &site->channel->restriction;
  const int id = Bind(draft, site, TABLE_NONE);
  TextAppend(&draft->types, "using Channel%d = ", id);
  if (!IsBuffered(draft, site)) {
    const int early = site->is_output ? 0 : draft->schedule.early_points;
    TextAppend(&draft->types, "Direct<Batch, Vector%d, %d, %d>", id, early,
               draft->schedule.is_streamed && restriction->kind == RESTRICTION_STRIDED);
    if (early) TextAppend(&draft->sections[SECTION_FETCH], " channel%d.Fetch(point);", id);
  } else {
    DraftBuffered(draft, id,
                  DraftReserve(draft, RowsLayout(draft, restriction->elem_size, restriction->num_comp).size));
  }
  TextAppend(&draft->types, ";\n");
  CallSteps(draft, site, id, SECTION_EARLY);
}

static void DraftDense(Draft *draft, const Site *site) {
  const Channel *channel = site->channel;
  const Basis *basis = channel->basis;
  const int values = ChannelNumValues(channel), slopes = ChannelNumModes(channel) - values;
  const bool is_on_warps = draft->schedule.kind == BATCH_WARPS, is_sparse = channel->contraction.form == FORM_SPARSE;
  const bool has_panels = draft->schedule.has_panels && !is_sparse;
  const int id = Bind(draft, site,
                      is_on_warps  ? TABLE_FRAGMENTS
                      : has_panels ? TABLE_PANELS
                      : is_sparse  ? TABLE_SPARSE
                                   : TABLE_DENSE);
  if (is_on_warps) {
    TextAppend(&draft->types, "using Channel%d = WarpDense<Batch, Vector%d, %d, %d, %d>;\n", id, id, values, slopes,
               site->is_output);
  } else {
    const int comps = channel->restriction.num_comp, live = LivePoints(draft, channel);
    const TileLayout nodes = RowsLayout(draft, basis->num_nodes, comps);
    const TileLayout points = RowsLayout(draft, (CeedSize)values * SpanOf(draft) + (CeedSize)slopes * live, comps);
    const Region region = {.shape = {FORM_DENSE, basis->num_nodes, comps, values, slopes, live}};
    const CeedSize offset = DraftShare(draft, site->is_output, region, nodes.size + points.size);
    TextAppend(&draft->types, "using Channel%d = Dense<Batch, ", id);
    DraftBuffered(draft, id, offset);
    TextAppend(&draft->types, ", ");
    DraftTile(draft, offset + nodes.size, &points);
    TextAppend(&draft->types, ", %d, %d, %d, %d, %sProduct>;\n", values, slopes, live, site->is_output,
               has_panels  ? "Panel"
               : is_sparse ? "Sparse"
                           : "Scalar");
  }
  CallSteps(draft, site, id, SECTION_LOAD);
}

static void DraftWholeElement(Draft *draft, const Site *site) {
  const Channel *channel = site->channel;
  const int P = channel->restriction.elem_size, C = channel->restriction.num_comp, K = ChannelNumModes(channel);
  const int id = Bind(draft, site, TABLE_NONE);
  const Region region = {.shape = {FORM_NONE, P, C}};
  TextAppend(&draft->types, "using Channel%d = WholeElement<", id);
  DraftBuffered(draft, id, DraftShare(draft, site->is_output, region, RowsLayout(draft, P, C).size));
  if (channel->is_stacked) {
    TextAppend(&draft->types, ", IdentityLine<%d>, %d, 1, %d>;\n", P, P, P);
  } else {
    TextAppend(&draft->types, ", Line<%d, %d, %d, 0>, %d, %d, 1>;\n", draft->num_coefficients, site->is_output ? P : K,
               site->is_output ? K : P, ChannelNumValues(channel), C);
    for (int i = 0; i < P * K; i++)
      DraftCoefficient(draft,
                       ChannelEntry(channel, site->is_output ? i % K : i / P, 0, site->is_output ? i / K : i % P));
  }
  draft->has_whole_elements = true;
  CallSteps(draft, site, id, SECTION_LOAD);
}

static void DraftSeries(Draft *draft, const Site *site) {
  const Channel *channel = site->channel;
  const int id = Bind(draft, site, TABLE_NONE), dim = channel->basis->dim;
  DraftSweeps(draft, id, &(SweepRoute){channel->contraction.stages, NULL, true, site->is_output});
  const CeedSize rows = dim + (CeedSize)ChannelNumModes(channel) * channel->restriction.num_comp;
  const CeedSize offset = site->is_output ? DraftReserve(draft, rows * (draft->schedule.spots | 1)) : 0;
  TextAppend(&draft->types, "using Channel%d = Series<Batch, Sweeps%d, %d, %d, %td>;\n", id, id, channel->has_values,
             channel->has_derivatives, offset);
  CallSteps(draft, site, id, SECTION_LOAD);
}

static void DraftTensor(Draft *draft, const Site *site) {
  const Contraction *contraction = &site->channel->contraction;
  const int id = Bind(draft, site, TABLE_NONE);
  const Stage *sweeps = contraction->stages, *slope = contraction->num_stages > 1 ? sweeps + 1 : NULL;
  DraftSweeps(draft, id, &(SweepRoute){sweeps, slope, site->channel->has_values, site->is_output});
  TextAppend(&draft->types, "using Channel%d = Sweeps%d;\n", id, id);
  CallSteps(draft, site, id, SECTION_LOAD);
}

static void DraftFactors(Draft *draft, const Site *site) {
  const Channel *channel = site->channel;
  const PlanSide *in = &draft->plan->in;
  FamilyRoute route = {&channel->contraction,     channel->restriction.num_comp,
                       ChannelNumValues(channel), ChannelNumModes(channel),
                       site->is_output,           -1};
  for (const Channel *other = in->channels; other < in->channels + in->num_channels; other++)
    if (BasisEquals(other->basis, channel->basis) && other->has_values == channel->has_values &&
        other->has_derivatives == channel->has_derivatives && other->basis->num_values == channel->basis->num_values)
      route.kin = (int)(other - in->channels);
  const int id = Bind(draft, site, TABLE_NONE);
  DraftFamilies(draft, id, &route);
  TextAppend(&draft->types, "using Channel%d = Families%d;\n", id, id);
  CallSteps(draft, site, id, SECTION_LOAD);
}

void DraftChannel(Draft *draft, bool is_output, int number) {
  Site site = {.channel = &(is_output ? &draft->plan->out : &draft->plan->in)->channels[number],
               .is_output = is_output};
  snprintf(site.values, NAME_SIZE, site.channel->has_values ? "%s%d_values" : "nullptr", is_output ? "out" : "in",
           number);
  snprintf(site.slopes, NAME_SIZE, site.channel->has_derivatives ? "%s%d_slopes" : "nullptr", is_output ? "out" : "in",
           number);
  static void (*const writers[])(Draft *, const Site *) = {
      [FORM_NONE] = DraftDirect, [FORM_TENSOR] = DraftTensor, [FORM_FACTORS] = DraftFactors,
      [FORM_DENSE] = DraftDense, [FORM_SPARSE] = DraftDense,  [FORM_SERIES] = DraftSeries};
  (IsWholeElement(draft->plan, site.channel) ? DraftWholeElement : writers[KernelForm(site.channel)])(draft, &site);
}
