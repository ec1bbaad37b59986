// The table of kernels. The build compiles this file for each instruction set, under another name.
#include "cpu/simd/arithmetic.h"
#include "cpu/simd/linear.h"
#include "cpu/simd/lines.h"
#include "cpu/simd/moves.h"
#include "cpu/simd/series.h"
#include "cpu/simd/sweeps.h"

const Kernels KERNEL_TABLE = {.lanes = LANES,
                              .pages_at_once = PAGES_AT_ONCE,
                              .entry_copies = ENTRY_COPIES,
                              .prefetch = PrefetchSteps,
                              .gather = Gather,
                              .scatter = Scatter,
                              .gather_points = GatherPoints,
                              .orient = Orient,
                              .find_interp = FindInterp,
                              .find_slopes = FindSlopes,
                              .compact = Compact,
                              .multiply = Multiply,
                              .multiply_large = MultiplyLarge,
                              .multiply_listed = MultiplyListed,
                              .sweep = SweepAnyLines,
                              .find_sweep = FindSweep,
                              .pick = Pick,
                              .place = Place,
                              .series = EvaluateSeries,
                              .linear = ApplyMap,
                              .is_zero = IsZero,
                              .accumulate = Accumulate,
                              .compute = Compute};
