// Cuts a plan's elements into batches, and their points into slabs.
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cpu/transform.h"

enum {
  BATCH_BYTES = 2048,  // bundles are added to a batch of tiny elements until one value of a field takes about this much
  MIN_PLANE_LINE = 4,  // a cube with this many points along an axis is cut into planes
  FLAT_SLAB_POINTS = 64,
  RAGGED_SLAB_POINTS = 16,
  STRETCH_BYTES = 512,  // where elements are adjacent, what a batch should take of each value
  STRETCHED_BATCH_BYTES = 1 << 18,
  WIDE_BATCH_BYTES = 1 << 13,  // what a batch takes of its vectors, where an element has few points for its values
  MIN_THREAD_BATCHES = 4,
  SORTED_BUNDLES = 16  // elements at points are sorted this many bundles at a time, to keep neighbours together
};

static bool HasDenseProducts(const Plan *plan) {
  for (int c = 0; c < PlanNumChannels(plan); c++) {
    const Channel *channel = PlanChannel(plan, c);
    if (channel->contraction.form == FORM_DENSE && !channel->basis->is_tensor) return true;
  }
  // The assembled QFunction goes with the applies of its operator, with which it shares point data.
  for (int g = 0; !plan->num_blocks && g < plan->num_groups; g++)
    if (plan->groups[g].basis && !plan->groups[g].basis->is_tensor) return true;
  for (int b = 0; b < plan->num_blocks; b++)
    if (plan->blocks[b].summation == SUM_BY_TABLES) return true;
  return false;
}

static bool HasBasis(const Plan *plan) {
  for (int c = 0; c < PlanNumChannels(plan); c++)
    if (PlanChannel(plan, c)->basis) return true;
  for (int g = 0; g < plan->num_groups; g++)
    if (plan->groups[g].basis) return true;
  return false;
}

// Whether every channel can take its points a plane of a cube at a time, or in any slabs if it has no cube.
static bool AllowsSlabs(const Plan *plan, CeedSize line) {
  for (int c = 0; c < PlanNumChannels(plan); c++) {
    const Channel *channel = PlanChannel(plan, c);
    // Orientation works on whole lines of nodes.
    if (IsDirect(channel) && channel->restriction.orientation != ORIENTATION_NONE) return false;
    for (int s = 0; !plan->is_at_points && s < channel->contraction.num_stages; s++) {
      const Stage *stage = &channel->contraction.stages[s];
      const bool is_cube = stage->dim == 3 && SweptSize(stage, 0) == line && SweptSize(stage, 1) == line;
      if (stage->kind != STAGE_PICK && (stage->kind != STAGE_SWEEPS || !is_cube)) return false;
    }
  }
  return true;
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
    count += (CeedSize)(restriction->node_stride ? restriction->elem_size : 1) * restriction->num_comp;
  }
  return count;
}

// As far as possible this depends on the number of points alone, so that operators agree on how to pack shared data.
static void ChooseShape(Program *program) {
  const Plan *plan = program->plan;
  const CeedSize points = Max(plan->num_points, 1), line = lround(cbrt((double)points));
  const CeedSize vector_bytes = program->lanes * (CeedSize)sizeof(CeedScalar);
  const bool allows_slabs = AllowsSlabs(plan, line);
  CeedSize slab_points = points, num_bundles = Max(BATCH_BYTES / (points * vector_bytes), 1);
  if (plan->is_at_points) {
    num_bundles = 1;
    if (allows_slabs) slab_points = Min(points, RAGGED_SLAB_POINTS);
  } else if (points == 1 && !HasBasis(plan) && (plan->function.linear || plan->function.probe)) {
    num_bundles = Max(Min(num_bundles, WIDE_BATCH_BYTES / ValuesOfElement(plan) / vector_bytes), 1);
  } else if (HasAdjacentElements(plan)) {
    num_bundles = Max(Min(STRETCH_BYTES, STRETCHED_BATCH_BYTES / ValuesOfElement(plan)) / vector_bytes, 1);
  } else if (HasDenseProducts(plan)) {
    if (plan->function.linear) num_bundles = Min(num_bundles, WIDE_BATCH_BYTES / ValuesOfElement(plan) / vector_bytes);
    num_bundles = DENSE_BUNDLES * Max(num_bundles / DENSE_BUNDLES, 1);
  } else if (allows_slabs && line * line * line == points && line >= MIN_PLANE_LINE) {
    num_bundles = 1;
    slab_points = line * line;
  } else if (allows_slabs && !HasBasis(plan) && points > 4 * FLAT_SLAB_POINTS) {
    slab_points = FLAT_SLAB_POINTS;
  }
  program->slab_points = (CeedInt)slab_points;
  // Compiled code must not depend on the size of the mesh.
  if (!program->engine->is_compiling || !plan->has_function)
    num_bundles = Min(num_bundles, DivideUp(plan->num_elem, program->lanes));
  program->num_bundles = (CeedInt)num_bundles;
}

static int CompareKeys(const void *a, const void *b) {
  return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

// A bundle takes as long as its fullest element.
static int OrderByPoints(Program *program) {
  const Plan *plan = program->plan;
  Tour *tour = &program->tour;
  TRY(NEW(plan->num_elem, &tour->elements));
  tour->num_elem = 0;
  for (CeedInt elem = 0; elem < plan->num_elem;) {
    int64_t keys[SORTED_BUNDLES * MAX_LANES];
    int num_keys = 0;
    for (; elem < plan->num_elem && num_keys < SORTED_BUNDLES * program->lanes; elem++) {
      const int64_t count = RestrictionElemSize(&plan->places, elem);
      if (count) keys[num_keys++] = (INT32_MAX - count) << 32 | elem;
    }
    qsort(keys, num_keys, sizeof *keys, CompareKeys);
    for (int k = 0; k < num_keys; k++) tour->elements[tour->num_elem++] = (CeedInt)(keys[k] & INT32_MAX);
  }
  return 0;
}

int ChooseBatches(Program *program) {
  ChooseShape(program);
  Tour *tour = &program->tour;
  *tour = (Tour){.num_elem = program->plan->num_elem, .width = program->num_bundles * program->lanes};
  if (program->plan->is_at_points) TRY(OrderByPoints(program));
  tour->num_batches = DivideUp(tour->num_elem, tour->width);
  tour->num_workers = (int)Max(1, Min(program->engine->num_threads, tour->num_batches / MIN_THREAD_BATCHES));
  return 0;
}

void SelectBatch(const Program *program, CeedSize index, Batch *batch) {
  const Tour *tour = &program->tour;
  const Plan *plan = program->plan;
  const CeedInt width = tour->width, first = (CeedInt)(index * width);
  CeedInt *elements = batch->elements;
  batch->index = index;
  batch->num_bundles = program->num_bundles;
  batch->num_elem = (CeedInt)Min(width, tour->num_elem - first);
  batch->is_consecutive = !tour->elements && batch->num_elem == width;
  if (!batch->is_consecutive) {
    for (CeedInt lane = 0; lane < width; lane++) elements[lane] = TourElement(tour, (CeedSize)first + lane);
  } else {
    for (CeedInt lane = 0; lane < width; lane++) elements[lane] = first + lane;
  }
  batch->num_points = plan->is_at_points ? 0 : plan->num_points;
  for (CeedInt lane = 0; plan->is_at_points && lane < width; lane++) {
    batch->counts[lane] = RestrictionElemSize(&plan->places, elements[lane]);
    batch->num_points = (CeedInt)Max(batch->num_points, batch->counts[lane]);
  }
}

bool SelectSlab(Worker *worker, CeedInt slab) {
  const CeedSize slab_points = worker->program->slab_points, first_point = slab * slab_points;
  if (first_point >= worker->batch.num_points) return false;
  worker->slab = slab;
  worker->first_point = (CeedInt)first_point;
  worker->num_points = (CeedInt)Min(slab_points, worker->batch.num_points - first_point);
  return true;
}
