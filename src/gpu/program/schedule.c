// Chooses a schedule from a plan's shape and the device. Mesh sizes play no part, so every rank gets the same kernel.
#include "gpu/program/schedule.h"

enum {
  LONGEST_1D_SWEEP = 16,
  MOST_COLUMNS = 512,
  MOST_HELD_VALUES = 48,  // scalars that a thread keeps across barriers
  MOST_WARP_VALUES = 92,  // scalars that a thread keeps across matrix products
  TOLERATED_SPILL = 128   // bytes
};

static int Clamp(CeedSize value, int low, int high) { return value < low ? low : value > high ? high : (int)value; }
static int DivideUp(int a, int b) { return (a + b - 1) / b; }

static int NumChannels(const Plan *plan) { return plan->in.num_channels + plan->out.num_channels; }

static const Channel *ChannelAt(const Plan *plan, int c) {
  return c < plan->in.num_channels ? &plan->in.channels[c] : &plan->out.channels[c - plan->in.num_channels];
}

Contraction ContractionOnDevice(const Channel *channel) {
  const Basis *basis = channel->basis;
  const bool is_long_line = channel->contraction == CONTRACT_SWEEPS && basis->dim == 1 &&
                            (basis->num_nodes > LONGEST_1D_SWEEP || basis->num_points > LONGEST_1D_SWEEP);
  return is_long_line ? CONTRACT_DENSE : channel->contraction;
}

static int ValuesAtPoint(const Channel *channel) {
  const Basis *basis = channel->basis;
  return channel->restriction.num_comp *
         (basis ? channel->has_values * basis->num_values + channel->has_derivatives * basis->num_derivatives : 1);
}

// What the rules below look at.
typedef struct {
  int num_with[CONTRACT_AT_POINTS + 1];  // channels, by contraction
  const Basis *tensor;                   // a basis that is swept
  bool has_one_grid;                     // every swept basis has the same points
  bool has_oriented_points, has_slopes;
  int most_nodes, most_comps;  // of a channel or group with a basis
  int point_data;              // values read at a point with no basis
  int held[2];                 // columns that the inputs, and the outputs, would keep in registers
  CeedSize warp_values;
} Survey;

static void NoteBasis(const Basis *basis, const Restriction *restriction, Survey *survey) {
  if (!basis) return;
  if (basis->num_nodes > survey->most_nodes) survey->most_nodes = basis->num_nodes;
  if (restriction->num_comp > survey->most_comps) survey->most_comps = restriction->num_comp;
}

static Survey SurveyPlan(const Plan *plan) {
  Survey survey = {.has_one_grid = true, .most_nodes = 1, .most_comps = 1};
  for (int c = 0; c < NumChannels(plan); c++) {
    const Channel *channel = ChannelAt(plan, c);
    const Basis *basis = channel->basis;
    const int comps = channel->restriction.num_comp;
    const Contraction contraction = ContractionOnDevice(channel);
    survey.num_with[contraction]++;
    survey.has_slopes |= channel->has_derivatives;
    NoteBasis(basis, &channel->restriction, &survey);
    if (contraction == CONTRACT_NONE) {
      survey.has_oriented_points |= channel->restriction.orientation != ORIENTATION_NONE;
      if (c < plan->in.num_channels) survey.point_data += comps;
    } else if (contraction == CONTRACT_DENSE) {
      survey.warp_values += (CeedSize)comps * DivideUp(basis->num_nodes, 4) + 2 * ValuesAtPoint(channel);
    } else if (contraction == CONTRACT_SWEEPS) {
      survey.has_one_grid &= !survey.tensor || survey.tensor->dim == basis->dim;
      survey.tensor = basis;
      survey.held[c >= plan->in.num_channels] +=
          basis->collocated.entries ? comps * (channel->has_values + channel->has_derivatives) : ValuesAtPoint(channel);
    }
  }
  for (int g = 0; g < plan->num_groups; g++) NoteBasis(plan->groups[g].basis, &plan->groups[g].restriction, &survey);
  return survey;
}

static void FitColumns(Schedule *schedule, const Plan *plan, const DeviceFacts *facts) {
  schedule->threads =
      DivideUp(schedule->slots * plan->num_points / schedule->levels, facts->warp_size) * facts->warp_size;
}

static bool ChooseColumns(const Plan *plan, const DeviceFacts *facts, const Survey *survey, Schedule *schedule) {
  if (!survey->tensor || !survey->has_one_grid || survey->tensor->dim == 1) return false;
  const int levels = survey->tensor->interp.rows, columns = plan->num_points / levels;
  const int held = levels * (survey->held[0] > survey->held[1] ? survey->held[0] : survey->held[1]);
  if (levels == 1 || levels > LONGEST_1D_SWEEP || columns > MOST_COLUMNS || held > MOST_HELD_VALUES) return false;
  schedule->kind = BATCH_COLUMNS;
  schedule->levels = levels;
  schedule->slots = Clamp(128 / columns, 1, 64);
  schedule->early_levels = survey->point_data ? Clamp(8 / survey->point_data, 0, levels) : 0;
  FitColumns(schedule, plan, facts);
  return true;
}

static bool ChooseWarps(const DeviceFacts *facts, const Survey *survey, Schedule *schedule) {
  if (!facts->has_matrix_cores || sizeof(CeedScalar) != sizeof(double) || !survey->num_with[CONTRACT_DENSE] ||
      survey->num_with[CONTRACT_SWEEPS] || survey->has_oriented_points || survey->warp_values > MOST_WARP_VALUES)
    return false;
  schedule->kind = BATCH_WARPS;
  schedule->groups = survey->most_comps == 1 && 2 * survey->warp_values <= MOST_WARP_VALUES ? 2 : 1;
  schedule->slots = schedule->groups * schedule->threads / 4;
  return true;
}

static Schedule ChooseEven(const Plan *plan, const Survey *survey) {
  const int size = plan->num_points > survey->most_nodes ? plan->num_points : survey->most_nodes;
  const int threads = plan->num_blocks ? 128 : 256, fewest_slots = survey->num_with[CONTRACT_DENSE] ? 8 : 1;
  return (Schedule){BATCH_EVEN, Clamp(2 * threads / size, fewest_slots, 2 * threads), threads, .unroll = 1};
}

Schedule ScheduleChoose(const Plan *plan, const DeviceFacts *facts) {
  const Survey survey = SurveyPlan(plan);
  Schedule schedule = {.threads = 128, .unroll = 1};
  if (plan->is_at_points) {
    schedule.kind = BATCH_RAGGED;
    schedule.slots = Clamp(128 / (survey.most_nodes > 1 ? survey.most_nodes : 16), 1, 64);
    schedule.spots = plan->num_blocks ? 128 : 256;
    return schedule;
  }
  const bool is_in_registers = plan->goal == GOAL_APPLY && (ChooseWarps(facts, &survey, &schedule) ||
                                                            ChooseColumns(plan, facts, &survey, &schedule));
  return is_in_registers ? schedule : ChooseEven(plan, &survey);
}

bool ScheduleShrink(Schedule *schedule, const Plan *plan, const DeviceFacts *facts, size_t scratch_bytes) {
  if (schedule->is_in_global_memory || !scratch_bytes) return false;
  // Several blocks to a multiprocessor keep it busy while one of them waits at a barrier.
  if (schedule->slots > 1 && scratch_bytes > (size_t)facts->shared_per_multiprocessor / 4) {
    schedule->slots =
        Clamp(schedule->slots * (facts->shared_per_multiprocessor / 4) / scratch_bytes, 1, schedule->slots - 1);
    if (schedule->kind == BATCH_COLUMNS) FitColumns(schedule, plan, facts);
    return true;
  }
  if (scratch_bytes <= (size_t)facts->shared_per_block) return false;
  if (schedule->spots > schedule->threads) {
    schedule->spots = schedule->threads;
  } else {
    schedule->is_in_global_memory = true;
  }
  return true;
}

bool ScheduleRelax(Schedule *schedule, const Plan *plan, const Kernel *kernel) {
  if (kernel->local_bytes <= TOLERATED_SPILL || (schedule->kind != BATCH_COLUMNS && schedule->kind != BATCH_WARPS))
    return false;
  const Survey survey = SurveyPlan(plan);
  *schedule = ChooseEven(plan, &survey);
  return true;
}

void SchedulePrint(const Schedule *schedule, Text *text) {
  static const char *const kinds[] = {"a thread per line", "columns in registers", "a thread per point",
                                      "matrix cores"};
  TextAppend(text, "%s, %d elements to %d threads%s", kinds[schedule->kind], schedule->slots, schedule->threads,
             schedule->is_in_global_memory ? ", staged in global memory (one element is too large for shared)" : "");
}
