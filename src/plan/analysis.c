#include "plan/analysis.h"

#include "base/memory.h"

struct OffsetFacts {
  CeedInt least, most, divisor;
  bool is_in_order;
  CeedInt steps[];
};

static CeedInt CommonDivisor(CeedInt a, CeedInt b) { return b ? CommonDivisor(b, a % b) : a; }

static void ReadRange(const CeedInt *offsets, CeedSize count, struct OffsetFacts *facts) {
  CeedInt least = INT32_MAX, most = -1, divisor = 0;
  for (CeedSize i = 0; i < count; i++) {
    least = offsets[i] < least ? offsets[i] : least;
    most = offsets[i] > most ? offsets[i] : most;
  }
  for (CeedSize i = 0; i < count && divisor != 1; i++)
    if (!divisor || offsets[i] % divisor) divisor = CommonDivisor(offsets[i], divisor);
  CeedSize num_in_order = 0;
  while (num_in_order < count && offsets[num_in_order] == num_in_order) num_in_order++;
  *facts = (struct OffsetFacts){least, most, divisor, num_in_order == count};
}

static void ReadSteps(const CeedInt *offsets, CeedSize num_elem, CeedSize size, CeedInt *restrict steps) {
  for (CeedSize node = 0; node + 1 < size; node++) steps[node] = offsets[node + 1] - offsets[node];
  for (CeedSize elem = 1; elem < num_elem; elem++) {
    offsets += size;
    for (CeedSize node = 0; node + 1 < size; node++)
      steps[node] = offsets[node + 1] - offsets[node] == steps[node] ? steps[node] : 0;
  }
}

static int ReadOffsets(const Restriction *restriction) {
  struct OffsetFacts *facts = AllocateZeroed(1, sizeof *facts + restriction->elem_size * sizeof *facts->steps);
  if (!facts) return CEED_ERROR_MAJOR;
  const CeedInt *offsets = RestrictionOffsets(restriction);
  if (restriction->kind == RESTRICTION_POINTS) {
    ReadRange(offsets + offsets[0], RestrictionNumNodes(restriction), facts);
  } else {
    const CeedSize count = (CeedSize)(restriction->offsets->bytes / sizeof *offsets);
    ReadRange(offsets, count, facts);
    ReadSteps(offsets, count / restriction->elem_size, restriction->elem_size, facts->steps);
  }
  restriction->offsets->facts = facts;
  return 0;
}

int RestrictionAnalyse(const Restriction *restriction, Analysis *analysis) {
  *analysis = (Analysis){.last = -1};
  if (!restriction->num_elem) return 0;
  const CeedSize comp_reach = (restriction->num_comp - 1) * restriction->comp_stride;
  if (restriction->kind == RESTRICTION_STRIDED) {
    analysis->last = RestrictionIndex(restriction, restriction->num_elem - 1, restriction->elem_size - 1) + comp_reach;
    analysis->is_distinct = StridesAreDistinct(restriction, &analysis->is_onto);
    return 0;
  }
  if (!restriction->offsets->facts) TRY(ReadOffsets(restriction));
  const struct OffsetFacts *facts = restriction->offsets->facts;
  *analysis = (Analysis){.last = -1,
                         .is_in_order = facts->is_in_order && !restriction->elements,
                         .divisor = facts->divisor,
                         .steps = facts->steps};
  if (facts->most < 0) return 0;
  analysis->first = facts->least * restriction->node_stride;
  analysis->last = facts->most * restriction->node_stride + comp_reach;
  return 0;
}
