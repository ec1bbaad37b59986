// Cuts a plan's elements into batches, and their points into slabs.
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cpu/program.h"

enum {
  BATCH_BYTES = 2048,  // groups are added to a batch of tiny elements until one value of a field takes about this much
  DENSE_GROUPS = 3,    // the columns of a tile of a matrix product
  MIN_PLANE_LINE = 4,  // a cube with this many points along an axis is cut into planes
  FLAT_SLAB_POINTS = 64,
  RAGGED_SLAB_POINTS = 16,
  STRETCH_BYTES = 512,  // where elements are adjacent, what a batch should take of each value
  STRETCHED_BATCH_BYTES = 1 << 18,
  SORTED_GROUPS = 16  // elements at points are sorted this many groups at a time, to keep neighbours together
};

typedef struct {
  bool has_dense, has_sweeps, needs_whole;
} Survey;

static void SurveyBasis(const Basis *basis, Survey *survey) {
  survey->has_dense |= basis && !basis->is_tensor;
  survey->has_sweeps |= basis && basis->is_tensor;
}

static void SurveyChannels(const Plan *plan, const PlanSide *side, Survey *survey) {
  for (const Channel *channel = side->channels; channel < side->channels + side->num_channels; channel++) {
    const Basis *basis = channel->basis;
    SurveyBasis(basis, survey);
    if (basis && !plan->is_at_points) survey->needs_whole |= !basis->is_tensor || basis->dim != 3;
    // Orientation works on whole lines of nodes.
    if (!basis || basis->interp.is_identity)
      survey->needs_whole |= channel->restriction.orientation != ORIENTATION_NONE;
  }
}

// As in the arrays of a basis on its own.
static bool HasAdjacentElements(const Plan *plan) {
  bool is_adjacent = IsCopy(plan);
  for (int c = 0; c < PlanNumChannels(plan); c++) {
    const Restriction *restriction = &PlanChannel(plan, c)->restriction;
    is_adjacent &= restriction->kind == RESTRICTION_STRIDED && restriction->elem_stride == 1;
  }
  return is_adjacent;
}

static CeedSize ValuesOfElement(const Plan *plan) {
  CeedSize count = 1;
  for (int c = 0; c < PlanNumChannels(plan); c++) {
    const Restriction *restriction = &PlanChannel(plan, c)->restriction;
    count += (CeedSize)restriction->elem_size * restriction->num_comp;
  }
  return count;
}

// As far as possible this depends on the number of points alone, so that operators agree on how to pack shared data.
static void ChooseShape(Program *program) {
  const Plan *plan = program->plan;
  Survey survey = {0};
  SurveyChannels(plan, &plan->in, &survey);
  SurveyChannels(plan, &plan->out, &survey);
  for (int g = 0; g < plan->num_groups; g++) SurveyBasis(plan->groups[g].basis, &survey);
  const CeedSize points = Max(plan->num_points, 1), line = lround(cbrt((double)points));
  const CeedSize vector_bytes = program->lanes * (CeedSize)sizeof(CeedScalar);
  CeedSize slab_points = points, num_groups = Max(BATCH_BYTES / (points * vector_bytes), 1);
  if (plan->is_at_points) {
    num_groups = 1;
    if (!survey.needs_whole) slab_points = Min(points, RAGGED_SLAB_POINTS);
  } else if (HasAdjacentElements(plan)) {
    num_groups = Max(Min(STRETCH_BYTES, STRETCHED_BATCH_BYTES / ValuesOfElement(plan)) / vector_bytes, 1);
  } else if (survey.has_dense) {
    num_groups = DENSE_GROUPS * Max(num_groups / DENSE_GROUPS, 1);
  } else if (!survey.needs_whole && line * line * line == points && line >= MIN_PLANE_LINE) {
    num_groups = 1;
    slab_points = line * line;
  } else if (!survey.needs_whole && !survey.has_sweeps && points > 4 * FLAT_SLAB_POINTS) {
    slab_points = FLAT_SLAB_POINTS;
  }
  program->slab_points = (CeedInt)slab_points;
  program->num_groups = (CeedInt)Min(num_groups, DivideUp(plan->num_elem, program->lanes));
}

static int CompareKeys(const void *a, const void *b) {
  return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

// A group takes as long as its fullest element.
static int OrderByPoints(Program *program) {
  const Plan *plan = program->plan;
  TRY(NEW(plan->num_elem, &program->order));
  program->num_elem = 0;
  for (CeedInt elem = 0; elem < plan->num_elem;) {
    int64_t keys[SORTED_GROUPS * MAX_LANES];
    int num_keys = 0;
    for (; elem < plan->num_elem && num_keys < SORTED_GROUPS * program->lanes; elem++) {
      const int64_t count = RestrictionElemSize(&plan->places, elem);
      if (count) keys[num_keys++] = (INT32_MAX - count) << 32 | elem;
    }
    qsort(keys, num_keys, sizeof *keys, CompareKeys);
    for (int k = 0; k < num_keys; k++) program->order[program->num_elem++] = (CeedInt)(keys[k] & INT32_MAX);
  }
  return 0;
}

int ChooseBatches(Program *program) {
  ChooseShape(program);
  if (program->plan->is_at_points) TRY(OrderByPoints(program));
  program->num_batches = DivideUp(program->num_elem, (CeedSize)program->num_groups * program->lanes);
  return 0;
}
