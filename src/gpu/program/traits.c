#include "gpu/program/traits.h"

#include "base/integers.h"

enum { MOST_WHOLE_NODES = 16 };

// Long lines take too much code and too many registers for sweeps. Dense tables have matrix cores, or at least share
// their loads.
const Repertoire gpu_repertoire = {.shortest_halved = 3,
                                   .longest_halved = INT32_MAX,
                                   .longest_1d_sweep = 16,
                                   .longest_summed_line = 20,
                                   .factor_gain = 2,
                                   .sparse_gain = 8,
                                   .assembles_factors = true};

Form KernelForm(const Channel *channel) {
  const Contraction *contraction = &channel->contraction;
  const bool has_own_routes = contraction->form == FORM_TENSOR && channel->has_derivatives &&
                              !IsCollocated(&contraction->stages[contraction->num_stages - 1], contraction);
  return has_own_routes ? FORM_FACTORS : contraction->form;
}

bool HasConstants(const Plan *plan, const Channel *channel) {
  return plan->has_function && plan->function.linear &&
         channel == &plan->in.channels[plan->in.fields[plan->in.num_fields - 1].channel];
}

bool IsWholeElement(const Plan *plan, const Channel *channel) {
  const bool is_small_table = channel->contraction.form == FORM_DENSE && plan->num_points == 1 &&
                              plan->goal == GOAL_APPLY &&
                              (CeedSize)channel->basis->num_nodes * channel->restriction.num_comp <= MOST_WHOLE_NODES;
  return channel->is_stacked || is_small_table;
}

static void NoteBasis(const Basis *basis, const Restriction *restriction, Traits *traits) {
  if (!basis) return;
  if (basis->num_nodes > traits->most_nodes) traits->most_nodes = basis->num_nodes;
  if (restriction->num_comp > traits->most_comps) traits->most_comps = restriction->num_comp;
}

static void NoteDense(const Channel *channel, bool is_output, Traits *traits) {
  const CeedSize comps = channel->restriction.num_comp, nodes = channel->basis->num_nodes;
  const CeedSize modes = ChannelNumModes(channel), values = comps * modes * channel->basis->num_points;
  const int loads = channel->restriction.orientation >= ORIENTATION_BANDS ? 3 : 1;
  traits->warp_values += comps * (DivideUp(nodes, 4) + 2 * modes);
  traits->largest_table = Max(traits->largest_table, nodes * values);
  traits->most_modes = Max(traits->most_modes, modes);
  traits->most_work = Max(traits->most_work, values + loads * comps * nodes);
  if (is_output) traits->output_nodes += comps * DivideUp(nodes, 16) * 16;
}

static void NoteFamilies(const Channel *channel, Traits *traits) {
  const Contraction *contraction = &channel->contraction;
  for (const Stage *stage = contraction->stages; stage < contraction->stages + contraction->num_stages; stage++)
    if (stage->kind == STAGE_SWEEPS)
      traits->family_lines = Max(traits->family_lines, (CeedSize)channel->restriction.num_comp *
                                                           Max(stage->shape[1], SweptSize(stage, 1)) *
                                                           Max(stage->shape[2], SweptSize(stage, 2)));
}

Traits TraitsOf(const Plan *plan) {
  Traits traits = {.has_one_grid = true, .most_nodes = 1, .most_comps = 1};
  for (int c = 0; c < PlanNumChannels(plan); c++) {
    const Channel *channel = PlanChannel(plan, c);
    const Basis *basis = channel->basis;
    const int comps = channel->restriction.num_comp;
    const Form form = KernelForm(channel);
    if (HasConstants(plan, channel)) continue;
    if (IsWholeElement(plan, channel)) {
      traits.has_whole_elements = true;
      continue;
    }
    traits.num_with[form]++;
    traits.num_bases += form != FORM_NONE;
    traits.has_slopes |= channel->has_derivatives;
    NoteBasis(basis, &channel->restriction, &traits);
    if (form == FORM_NONE) {
      traits.has_oriented_points |= channel->restriction.orientation != ORIENTATION_NONE;
      if (c < plan->in.num_channels) traits.point_data += comps;
    } else if (form == FORM_DENSE) {
      NoteDense(channel, c >= plan->in.num_channels, &traits);
    } else if (form == FORM_FACTORS) {
      NoteFamilies(channel, &traits);
    } else if (form == FORM_TENSOR) {
      traits.has_one_grid &= !traits.tensor || traits.tensor->dim == basis->dim;
      traits.tensor = channel->contraction.stages;
      traits.held[c >= plan->in.num_channels] += comps * (channel->has_values + channel->has_derivatives);
    }
  }
  for (int g = 0; g < plan->num_groups; g++) NoteBasis(plan->groups[g].basis, &plan->groups[g].restriction, &traits);
  return traits;
}
