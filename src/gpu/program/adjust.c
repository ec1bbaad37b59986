// Changes a schedule whose kernel turns out to need too much shared memory, or too many registers.
#include "base/integers.h"
#include "gpu/program/schedule.h"

enum {
  MOST_KEPT_SUMS = 32,  // scalars of a dense output that a thread keeps from one run of points to the next
  SHORTEST_SPAN = 8,
  SMALL_SPILL = 128,  // bytes
  LARGE_SPILL = 1024
};

// Takes the points in shorter runs. For panels, a run's tiles must come out about even among the warps.
static bool ShortenRuns(Schedule *schedule, const Plan *plan) {
  const Traits traits = TraitsOf(plan);
  if (plan->goal != GOAL_APPLY || !traits.num_with[FORM_DENSE] || traits.num_with[FORM_SPARSE] ||
      traits.output_nodes * schedule->slots > (CeedSize)MOST_KEPT_SUMS * schedule->threads)
    return false;
  const CeedSize warps = schedule->threads / 32, bands = DivideUp((CeedSize)schedule->slots * traits.most_comps, 32);
  for (CeedSize runs = schedule->span ? DivideUp(plan->num_points, schedule->span) + 1 : 2;; runs++) {
    const CeedSize span = DivideUp(plan->num_points, runs),
                   left = DivideUp(span * traits.most_modes, 16) * bands % warps;
    if (span < SHORTEST_SPAN) return false;
    if (span == schedule->span || (schedule->has_panels && left && 2 * left <= warps)) continue;
    schedule->span = (int)span;
    schedule->early_points = 0;  // the sums need the registers
    return true;
  }
}

static void DropPanels(Schedule *schedule) {
  *schedule = (Schedule){BATCH_EVEN, schedule->slots, .threads = MOST_THREADS};
}

// Shorter runs come before a multiprocessor to itself, and that before fewer elements.
static bool FitPanels(Schedule *schedule, const Plan *plan, const DeviceFacts *facts, CeedSize scratch_bytes) {
  const bool is_paired = schedule->min_blocks == 2;
  if (scratch_bytes <=
      (is_paired ? facts->shared_per_multiprocessor / 2 - RESERVED_SHARED_BYTES : facts->shared_per_block))
    return false;
  if (ShortenRuns(schedule, plan)) return true;
  schedule->span = 0;
  if (is_paired) {
    schedule->min_blocks = 1;
    schedule->threads = 2 * MOST_THREADS;
  } else if (schedule->slots > PANEL) {
    schedule->slots /= 2;
  } else {
    DropPanels(schedule);
  }
  return true;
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
  if (schedule->has_panels) return FitPanels(schedule, plan, facts, (CeedSize)scratch_bytes);
  // Several blocks to a multiprocessor keep it busy while one of them waits at a barrier. Elements that share the loads
  // of a dense table count for more.
  const size_t quarter = facts->shared_per_multiprocessor / 4;
  const bool shares_table = schedule->kind == BATCH_EVEN && TraitsOf(plan).num_with[FORM_DENSE];
  if (shares_table && schedule->slots == PANEL) {
    if (scratch_bytes <= 2 * quarter) return false;
    if (ShortenRuns(schedule, plan)) return true;
  }
  if (schedule->slots > 1 && scratch_bytes > quarter) {
    const int fewest = shares_table && schedule->slots > PANEL ? PANEL : 1;
    schedule->slots = (int)Max((CeedSize)(schedule->slots * quarter / scratch_bytes), fewest);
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
// memory. From 12.9 to 13.5 it then overlaps operands A and C of mma.m16n8k4, and the answers are wrong. With the wider
// instruction of panels it falls back to as many as 56, which is not trusted either.
static bool MayBeMiscompiled(const Schedule *schedule, const Kernel *kernel) {
  const bool has_fallen_back = (kernel->local_bytes && kernel->num_registers <= 32) ||
                               (kernel->local_bytes > SMALL_SPILL && kernel->num_registers <= 56);
  return (schedule->kind == BATCH_WARPS || schedule->has_panels) && has_fallen_back;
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
    *schedule = ScheduleChooseEven(plan, facts);
    return true;
  }
  if (schedule->min_blocks > 1 && kernel->local_bytes > SMALL_SPILL) {
    schedule->min_blocks = 1;
    return true;
  }
  if (schedule->threads > MOST_THREADS && kernel->local_bytes > SMALL_SPILL) {
    schedule->threads = schedule->has_panels ? MOST_THREADS : schedule->threads / 2;
    return true;
  }
  if (schedule->has_panels && kernel->local_bytes > LARGE_SPILL) {
    DropPanels(schedule);
    return true;
  }
  // The fallback to 32 registers is slow in any kernel.
  if (kernel->local_bytes <= LARGE_SPILL || schedule->min_blocks || kernel->num_registers > 64) return false;
  schedule->min_blocks = 1;
  return true;
}
