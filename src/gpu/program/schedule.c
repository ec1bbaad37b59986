// Chooses a schedule from a plan's shape and the device. Mesh sizes play no part, so ranks share their kernels.
#include "gpu/program/schedule.h"

#include "base/integers.h"

// The thresholds were measured on an H100 and an H200.
enum {
  THREADS = 128,
  MOST_HELD_VALUES = 12,   // scalars that a thread keeps across barriers; more cost too much occupancy
  MOST_EARLY_VALUES = 42,  // point data that a thread loads before it needs it
  MOST_WARP_VALUES = 48,   // scalars that a thread keeps across matrix products
  MOST_WARP_NODES = 12,    // operators with more are faster in panels, and much quicker to compile
  MOST_WARP_POINTS = 8,    // with point data, likewise: a warp reads it in small pieces
  CACHED_TABLE = 8192,     // entries of a table that stays in the first-level cache
  PANEL_WORK = 25,         // at most this many nodes and values for a thread of a block with such a table
  PANEL_EARLY_VALUES = 24,
  MOST_LIGHT_DATA = 8  // values at a point; a function with more is taken to need most of the registers
};

static int Clamp(CeedSize value, int low, int high) { return value < low ? low : value > high ? high : (int)value; }

int WholeWarps(CeedSize threads, const DeviceFacts *facts) {
  return DivideUp(Clamp(threads, 1, MOST_THREADS), facts->warp_size) * facts->warp_size;
}

static bool ChooseColumns(const Plan *plan, const DeviceFacts *facts, const Traits *traits, Schedule *schedule) {
  if (!traits->tensor || !traits->has_one_grid || traits->tensor->dim == 1 ||
      traits->num_with[FORM_TENSOR] < traits->num_bases)
    return false;
  const int levels = SweptSize(traits->tensor, 0), columns = plan->num_points / levels;
  const int held = levels * (traits->held[0] > traits->held[1] ? traits->held[0] : traits->held[1]);
  if (levels == 1 || held > MOST_HELD_VALUES) return false;
  // With nothing to interpolate, or a long function, several components gain more from threads of their own.
  if (traits->most_comps > 1 && (!traits->tensor->along[0] || traits->point_data > MOST_LIGHT_DATA)) return false;
  *schedule = (Schedule){BATCH_COLUMNS, Clamp(THREADS / columns, 1, 64), .levels = levels};
  // Values alone leave a block little to do but wait, which small blocks do best.
  if (!traits->has_slopes && columns > facts->warp_size) schedule->slots = 1;
  schedule->is_streamed = traits->most_comps == 1;  // otherwise the levels of a column come back for the same lines
  schedule->threads = WholeWarps(schedule->slots * columns, facts);
  // An operator on scalars or on values waits on its point data, and has registers to spare for it.
  if ((traits->most_comps == 1 || !traits->has_slopes) && traits->point_data)
    schedule->early_points = traits->point_data * levels <= MOST_EARLY_VALUES
                                 ? levels
                                 : MOST_EARLY_VALUES / (traits->tensor->along[0] ? 3 : 2) / traits->point_data;
  schedule->waits_for_memory = traits->most_comps == 1 && traits->has_slopes && traits->point_data > 1;
  return true;
}

static bool HasMatrixCores(const DeviceFacts *facts) {
  return facts->has_matrix_cores && sizeof(CeedScalar) == sizeof(double);
}

// A tracer or a probe is long and runs once, so no schedule should make several copies of it.
static bool RunsOnce(const Plan *plan) { return plan->function.trace || plan->function.probe; }

static bool ChooseWarps(const Plan *plan, const DeviceFacts *facts, const Traits *traits, Schedule *schedule) {
  if (!HasMatrixCores(facts) || !traits->num_bases || traits->num_with[FORM_DENSE] < traits->num_bases ||
      traits->has_oriented_points || traits->warp_values > MOST_WARP_VALUES)
    return false;
  if (plan->has_function && traits->most_nodes > MOST_WARP_NODES) return false;
  if (traits->most_comps == 1 && traits->point_data > 1 && plan->has_function && plan->num_points > MOST_WARP_POINTS)
    return false;
  *schedule = (Schedule){BATCH_WARPS, THREADS / 4, .threads = THREADS};
  return true;
}

// Small blocks overlap one another's waits best. But a large table comes from the second-level cache for every block,
// so more elements must share it; then each tile of nodes gets one or two warps, or each warp two tiles.
static Schedule ChoosePanels(const Plan *plan, const Traits *traits) {
  Schedule schedule = {BATCH_EVEN, 2 * PANEL, THREADS, .has_panels = true};
  if (traits->largest_table <= CACHED_TABLE) {
    while (schedule.slots < 8 * PANEL && traits->most_work * 2 * schedule.slots <= (CeedSize)PANEL_WORK * THREADS)
      schedule.slots *= 2;
    if (traits->most_work * schedule.slots > (CeedSize)2 * PANEL_WORK * THREADS) schedule.threads *= 2;
  } else {
    const CeedSize tiles = DivideUp(traits->most_nodes, 16);
    schedule.slots *= traits->most_comps == 1 ? 2 : 1;
    schedule.threads = 32 * Clamp(tiles <= 6 ? 2 * tiles : tiles <= 12 ? tiles : 0, 8, 12);
    schedule.min_blocks = 2;
  }
  const CeedSize rounds = DivideUp((CeedSize)schedule.slots * plan->num_points, schedule.threads);
  const int most =
      traits->point_data && plan->goal == GOAL_APPLY ? Clamp(PANEL_EARLY_VALUES / traits->point_data, 0, 4) : 0;
  if (most > 1 && rounds > 1 && !RunsOnce(plan)) schedule.early_points = (int)DivideUp(rounds, DivideUp(rounds, most));
  return schedule;
}

// A sweep fills one warp or two, whichever it leaves less idle, and two sweeps go side by side.
static Schedule ChooseFamilies(const DeviceFacts *facts, const Traits *traits) {
  const CeedSize lines = traits->family_lines, in_one = facts->warp_size / lines,
                 in_two = 2 * (CeedSize)facts->warp_size / lines;
  const int slots = Clamp(in_two > 2 * in_one ? in_two : in_one, 1, THREADS);
  return (Schedule){BATCH_EVEN, slots, .threads = WholeWarps(2 * (CeedSize)WholeWarps(slots * lines, facts), facts)};
}

static Schedule ChooseEven(const Plan *plan, const DeviceFacts *facts, const Traits *traits) {
  const int size = plan->num_points > traits->most_nodes ? plan->num_points : traits->most_nodes;
  if (plan->num_blocks) return (Schedule){BATCH_EVEN, Clamp(2 * THREADS / size, 1, THREADS), .threads = THREADS};
  if (traits->has_whole_elements && !traits->num_bases) return (Schedule){BATCH_EVEN, THREADS, .threads = THREADS};
  if (traits->num_with[FORM_FACTORS] && !traits->num_with[FORM_DENSE]) return ChooseFamilies(facts, traits);
  if (!traits->tensor || traits->num_with[FORM_DENSE]) {
    if (traits->num_with[FORM_DENSE] && HasMatrixCores(facts)) return ChoosePanels(plan, traits);
    // Elements share the loads of a table.
    const int fewest = traits->num_with[FORM_DENSE] ? 2 * PANEL : traits->num_with[FORM_SPARSE] ? PANEL : 1;
    return (Schedule){BATCH_EVEN, Clamp(2 * MOST_THREADS / size, fewest, 2 * MOST_THREADS), .threads = MOST_THREADS};
  }
  // A thread for each line of a sweep.
  const CeedSize lines = (CeedSize)traits->most_comps * plan->num_points / SweptSize(traits->tensor, 0);
  const int slots = Clamp(2 * THREADS / size, Clamp(THREADS / lines, 1, THREADS), THREADS);
  const CeedSize rounds = (slots * lines - 1) / MOST_THREADS + 1;
  const int threads = WholeWarps((slots * lines - 1) / rounds + 1, facts);
  // With the registers of a long function, large blocks would be few, and their threads would wait for one another.
  const bool is_crowded = traits->point_data > MOST_LIGHT_DATA && size <= 2 * THREADS && 4 * threads > 5 * THREADS;
  return (Schedule){BATCH_EVEN, slots, .threads = is_crowded ? THREADS : threads};
}

// Applications put about as many points in an element as it has nodes.
static Schedule ChooseRagged(const Plan *plan, const DeviceFacts *facts, const Traits *traits) {
  const int slots = Clamp(THREADS / (traits->most_nodes > 1 ? traits->most_nodes : 16), 1, 64);
  if (plan->num_blocks || slots > 2) return (Schedule){BATCH_RAGGED, slots, THREADS, .spots = THREADS};
  // So few elements seldom fill a round of points evenly. Three components give the way back work for three warps.
  const int threads = traits->most_comps == 3 && slots == 2 ? WholeWarps(3 * THREADS / 4, facts) : THREADS;
  return (Schedule){BATCH_RAGGED, slots, threads, .spots = 2 * threads};
}

Schedule ScheduleChooseEven(const Plan *plan, const DeviceFacts *facts) {
  const Traits traits = TraitsOf(plan);
  Schedule schedule = ChooseEven(plan, facts, &traits);
  schedule.is_streamed = plan->goal == GOAL_APPLY && traits.num_bases;
  return schedule;
}

Schedule ScheduleChoose(const Plan *plan, const DeviceFacts *facts) {
  const Traits traits = TraitsOf(plan);
  if (plan->is_at_points) return ChooseRagged(plan, facts, &traits);
  Schedule schedule;
  const bool is_in_registers =
      plan->goal == GOAL_APPLY && !RunsOnce(plan) && !traits.has_whole_elements &&
      (ChooseWarps(plan, facts, &traits, &schedule) || ChooseColumns(plan, facts, &traits, &schedule));
  return is_in_registers ? schedule : ScheduleChooseEven(plan, facts);
}

void SchedulePrint(const Schedule *schedule, Text *text) {
  static const char *const kinds[] = {"a thread per line", "columns in registers", "a thread per point",
                                      "matrix cores in registers"};
  TextAppend(text, "%s, %d elements to %d threads",
             schedule->has_panels ? "matrix cores on panels" : kinds[schedule->kind], schedule->slots,
             schedule->threads);
  if (schedule->span) TextAppend(text, ", runs of %d points", schedule->span);
  if (schedule->is_reordered) TextAppend(text, ", elements reordered");
  if (schedule->is_in_global_memory)
    TextAppend(text, ", staged in global memory (one element is too large for shared)");
}
