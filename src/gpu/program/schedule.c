// Chooses a schedule from a plan's shape and the device. Mesh sizes play no part, so every rank gets the same kernel.
#include "gpu/program/schedule.h"

#include "base/integers.h"

// The thresholds were measured on an H100; docs/gpu.md says what they trade.
enum {
  THREADS = 128,
  MOST_THREADS = 256,      // so that a large function can still have every register
  MOST_HELD_VALUES = 12,   // scalars that a thread keeps across barriers; more cost too much occupancy
  MOST_EARLY_VALUES = 42,  // point data that a thread loads before it needs it
  MOST_WARP_VALUES = 48,   // scalars that a thread keeps across matrix products
  MOST_WARP_NODES = 12,    // operators with more are faster in panels, and much quicker to compile
  PANEL = 8,               // elements in a matrix instruction
  SMALL_SPILL = 128,       // bytes
  LARGE_SPILL = 1024
};

// Long lines take too much code and too many registers for sweeps.
const Repertoire gpu_repertoire = {
    .shortest_halved = 3, .longest_halved = INT32_MAX, .longest_1d_sweep = 16, .longest_summed_line = 20};

static int Clamp(CeedSize value, int low, int high) { return value < low ? low : value > high ? high : (int)value; }

static int ValuesAtPoint(const Channel *channel) { return channel->restriction.num_comp * ChannelNumModes(channel); }

// What the rules below look at.
typedef struct {
  int num_with[FORM_SERIES + 1];  // channels, by contraction
  const Stage *tensor;            // the first stage of a tensor basis
  bool has_one_grid;              // every swept basis has the same points
  bool has_oriented_points, has_slopes;
  int most_nodes, most_comps;           // of a channel or group with a basis
  int point_data;                       // values read at a point with no basis
  int held[2];                          // columns that the inputs, and the outputs, would keep in registers
  CeedSize warp_values, largest_table;  // of dense bases
} Traits;

static void NoteBasis(const Basis *basis, const Restriction *restriction, Traits *traits) {
  if (!basis) return;
  if (basis->num_nodes > traits->most_nodes) traits->most_nodes = basis->num_nodes;
  if (restriction->num_comp > traits->most_comps) traits->most_comps = restriction->num_comp;
}

static Traits TraitsOf(const Plan *plan) {
  Traits traits = {.has_one_grid = true, .most_nodes = 1, .most_comps = 1};
  for (int c = 0; c < PlanNumChannels(plan); c++) {
    const Channel *channel = PlanChannel(plan, c);
    const Basis *basis = channel->basis;
    const int comps = channel->restriction.num_comp;
    const Form form = channel->contraction.form;
    traits.num_with[form]++;
    traits.has_slopes |= channel->has_derivatives;
    NoteBasis(basis, &channel->restriction, &traits);
    if (form == FORM_NONE) {
      traits.has_oriented_points |= channel->restriction.orientation != ORIENTATION_NONE;
      if (c < plan->in.num_channels) traits.point_data += comps;
    } else if (form == FORM_DENSE) {
      traits.largest_table =
          Max(traits.largest_table, (CeedSize)basis->num_nodes * plan->num_points * ValuesAtPoint(channel));
      traits.warp_values += (CeedSize)comps * DivideUp(basis->num_nodes, 4) + 2 * ValuesAtPoint(channel);
    } else if (form == FORM_TENSOR) {
      traits.has_one_grid &= !traits.tensor || traits.tensor->dim == basis->dim;
      traits.tensor = channel->contraction.stages;
      traits.held[c >= plan->in.num_channels] +=
          HasCollocation(&channel->contraction) ? comps * (channel->has_values + 1) : ValuesAtPoint(channel);
    }
  }
  for (int g = 0; g < plan->num_groups; g++) NoteBasis(plan->groups[g].basis, &plan->groups[g].restriction, &traits);
  return traits;
}

static int WholeWarps(CeedSize threads, const DeviceFacts *facts) {
  return DivideUp(Clamp(threads, 1, MOST_THREADS), facts->warp_size) * facts->warp_size;
}

static bool ChooseColumns(const Plan *plan, const DeviceFacts *facts, const Traits *traits, Schedule *schedule) {
  if (!traits->tensor || !traits->has_one_grid || traits->tensor->dim == 1) return false;
  const int levels = SweptSize(traits->tensor, 0), columns = plan->num_points / levels;
  const int held = levels * (traits->held[0] > traits->held[1] ? traits->held[0] : traits->held[1]);
  if (levels == 1 || held > MOST_HELD_VALUES) return false;
  // With nothing to interpolate, several components gain more from threads of their own.
  if (traits->most_comps > 1 && !traits->tensor->along[0]) return false;
  *schedule = (Schedule){BATCH_COLUMNS, Clamp(THREADS / columns, 1, 64), .levels = levels};
  schedule->threads = WholeWarps(schedule->slots * columns, facts);
  // A scalar operator with derivatives waits on its point data, and has registers to spare for it.
  if (traits->most_comps == 1 && traits->has_slopes && traits->point_data)
    schedule->early_levels =
        traits->point_data * levels <= MOST_EARLY_VALUES ? levels : MOST_EARLY_VALUES / 2 / traits->point_data;
  return true;
}

static bool HasMatrixCores(const DeviceFacts *facts) {
  return facts->has_matrix_cores && sizeof(CeedScalar) == sizeof(double);
}

static bool ChooseWarps(const Plan *plan, const DeviceFacts *facts, const Traits *traits, Schedule *schedule) {
  if (!HasMatrixCores(facts) || !traits->num_with[FORM_DENSE] || traits->num_with[FORM_TENSOR] ||
      traits->has_oriented_points || traits->warp_values > MOST_WARP_VALUES)
    return false;
  if (plan->has_function && traits->most_nodes > MOST_WARP_NODES) return false;
  *schedule = (Schedule){BATCH_WARPS, THREADS / 4, .threads = THREADS};
  return true;
}

// Small blocks overlap one another's waits best. A larger basis leaves room for fewer, and has work for more threads.
static Schedule ChoosePanels(const Traits *traits) {
  const int threads = THREADS * (1 + (traits->largest_table > 2048) + (traits->largest_table > 12288));
  return (Schedule){BATCH_EVEN, 2 * PANEL, threads, .min_blocks = threads > MOST_THREADS ? 2 : 0, .has_panels = true};
}

static Schedule ChooseEven(const Plan *plan, const DeviceFacts *facts, const Traits *traits) {
  const int size = plan->num_points > traits->most_nodes ? plan->num_points : traits->most_nodes;
  if (plan->num_blocks) return (Schedule){BATCH_EVEN, Clamp(2 * THREADS / size, 1, THREADS), .threads = THREADS};
  if (!traits->tensor || traits->num_with[FORM_DENSE]) {
    if (traits->num_with[FORM_DENSE] && HasMatrixCores(facts)) return ChoosePanels(traits);
    const int fewest = traits->num_with[FORM_DENSE] ? 16 : 1;  // elements that share the loads of a dense basis
    return (Schedule){BATCH_EVEN, Clamp(2 * MOST_THREADS / size, fewest, 2 * MOST_THREADS), .threads = MOST_THREADS};
  }
  // A thread for each line of a sweep.
  const CeedSize lines = (CeedSize)traits->most_comps * plan->num_points / SweptSize(traits->tensor, 0);
  const int slots = Clamp(2 * THREADS / size, Clamp(THREADS / lines, 1, THREADS), THREADS);
  const CeedSize rounds = (slots * lines - 1) / MOST_THREADS + 1;
  return (Schedule){BATCH_EVEN, slots, .threads = WholeWarps((slots * lines - 1) / rounds + 1, facts)};
}

Schedule ScheduleChoose(const Plan *plan, const DeviceFacts *facts) {
  const Traits traits = TraitsOf(plan);
  if (plan->is_at_points) {
    // Applications put about as many points in an element as it has nodes.
    const int slots = Clamp(THREADS / (traits.most_nodes > 1 ? traits.most_nodes : 16), 1, 64);
    return (Schedule){BATCH_RAGGED, slots, THREADS, .spots = plan->num_blocks || slots > 2 ? THREADS : 2 * THREADS};
  }
  Schedule schedule;
  const bool is_in_registers = plan->goal == GOAL_APPLY && (ChooseWarps(plan, facts, &traits, &schedule) ||
                                                            ChooseColumns(plan, facts, &traits, &schedule));
  return is_in_registers ? schedule : ChooseEven(plan, facts, &traits);
}

// A block that is alone on its multiprocessor has only its own threads to hide latency with.
static bool Widen(Schedule *schedule, const Plan *plan, const DeviceFacts *facts, size_t scratch_bytes) {
  if (schedule->is_widened || schedule->kind != BATCH_EVEN || plan->num_blocks ||
      2 * scratch_bytes <= (size_t)facts->shared_per_multiprocessor)
    return false;
  schedule->threads *= 2;
  return schedule->is_widened = true;
}

bool ScheduleFit(Schedule *schedule, const Plan *plan, const DeviceFacts *facts, size_t scratch_bytes) {
  if (schedule->is_in_global_memory || !scratch_bytes) return false;
  if (schedule->has_panels) {
    if (scratch_bytes <= (size_t)facts->shared_per_block) return false;
    schedule->has_panels = schedule->slots > PANEL;
    schedule->slots /= 2;
    schedule->threads = MOST_THREADS;
    return true;
  }
  // Several blocks to a multiprocessor keep it busy while one of them waits at a barrier.
  if (schedule->slots > 1 && scratch_bytes > (size_t)facts->shared_per_multiprocessor / 4) {
    schedule->slots =
        Clamp(schedule->slots * (facts->shared_per_multiprocessor / 4) / scratch_bytes, 1, schedule->slots - 1);
    if (schedule->kind == BATCH_COLUMNS)
      schedule->threads = WholeWarps(schedule->slots * plan->num_points / schedule->levels, facts);
    return true;
  }
  if (scratch_bytes <= (size_t)facts->shared_per_block) return Widen(schedule, plan, facts, scratch_bytes);
  if (schedule->spots > schedule->threads) {
    schedule->spots = schedule->threads;
  } else {
    schedule->is_in_global_memory = true;
  }
  return true;
}

// Under great register pressure and with no bound on blocks, ptxas falls back to 32 registers and keeps the rest in
// memory. From 12.9 to 13.5 it then overlaps operands A and C of mma.m16n8k4, and the answers are wrong.
static bool MayBeMiscompiled(const Schedule *schedule, const Kernel *kernel) {
  return (schedule->kind == BATCH_WARPS || schedule->has_panels) && kernel->local_bytes && kernel->num_registers <= 32;
}

// With a bound of one block the assembler uses every register. Failing that, matrix cores are given up.
static void AvoidMiscompilation(Schedule *schedule, const Plan *plan, DeviceFacts facts) {
  if (schedule->min_blocks != 1) {
    schedule->min_blocks = 1;
    return;
  }
  facts.has_matrix_cores = false;
  *schedule = ScheduleChoose(plan, &facts);
}

bool ScheduleRelax(Schedule *schedule, const Plan *plan, const DeviceFacts *facts, const Kernel *kernel) {
  // This rule is for right answers, and the rest are for speed.
  if (MayBeMiscompiled(schedule, kernel)) return AvoidMiscompilation(schedule, plan, *facts), true;
  if (schedule->kind == BATCH_COLUMNS || schedule->kind == BATCH_WARPS) {
    if (kernel->local_bytes <= SMALL_SPILL) return false;
    const Traits traits = TraitsOf(plan);
    *schedule = ChooseEven(plan, facts, &traits);
    return true;
  }
  if (schedule->threads > MOST_THREADS && kernel->local_bytes > SMALL_SPILL) {
    schedule->threads /= 2;
    return true;
  }
  if (schedule->has_panels && kernel->local_bytes > LARGE_SPILL) {
    schedule->has_panels = false;
    return true;
  }
  // The fallback to 32 registers is slow in any kernel.
  if (kernel->local_bytes <= LARGE_SPILL || schedule->min_blocks || kernel->num_registers > 64) return false;
  schedule->min_blocks = 1;
  return true;
}

void SchedulePrint(const Schedule *schedule, Text *text) {
  static const char *const kinds[] = {"a thread per line", "columns in registers", "a thread per point",
                                      "matrix cores in registers"};
  TextAppend(text, "%s, %d elements to %d threads%s",
             schedule->has_panels ? "matrix cores on panels" : kinds[schedule->kind], schedule->slots,
             schedule->threads,
             schedule->is_in_global_memory ? ", staged in global memory (one element is too large for shared)" : "");
}
