// Lays out a contraction's values and derivatives, and runs its steps.
#include <string.h>

#include "cpu/port.h"

bool IsDirect(const Channel *channel) {
  const Contraction *contraction = &channel->contraction;
  if (contraction->form != FORM_TENSOR) return contraction->form == FORM_NONE;
  const Stage *first = contraction->stages, *last = first + contraction->num_stages - 1;
  return first->to.kind == ARRAY_VALUES && !first->along[0] && IsCollocated(last, contraction);
}

// With no function, the output takes over the input's array, if that is laid out alike. Gives NULL otherwise.
static const Slabs *FindCopied(const Program *program, const Transform *output, bool is_derivative) {
  const Plan *plan = program->plan;
  if (!IsCopy(plan) || output->direction != CEED_TRANSPOSE || !plan->in.num_channels) return NULL;
  const Transform *input = &program->inputs->transform;
  const Slabs *slabs = input->channel->has_values ? &input->values : &input->derivatives;
  const bool is_alike = !is_derivative && input->channel->has_values && input->values_size == output->values_size &&
                        input->values.step == output->values.step;
  return is_alike || program->slab_points >= plan->num_points ? slabs : NULL;
}

static CeedSize ReserveValues(Program *program, const Transform *transform) {
  const Slabs *copied = transform->channel->has_values ? FindCopied(program, transform, false) : NULL;
  if (copied) return copied->start;
  const bool may_share = transform->direction == CEED_TRANSPOSE && !transform->channel->has_values;
  for (int p = 0; may_share && p < program->plan->in.num_channels; p++) {
    Transform *input = &program->inputs[p].transform;
    if (input->has_cube_slopes && !input->is_shared && input->values_size == transform->values_size &&
        input->values.step == transform->values.step) {
      input->is_shared = true;
      return input->values.start;
    }
  }
  return Reserve(program, transform->values_size);
}

static void LayOutValues(Program *program, Transform *transform) {
  const Channel *channel = transform->channel;
  const bool is_constant = HoldsConstants(program->plan, channel);
  const CeedSize size =
      transform->count * (is_constant ? 1 : program->slab_points) * (channel->basis ? channel->basis->num_values : 1);
  // Planes a power of two apart would compete for the same few cache sets along z.
  const bool is_padded = channel->basis && NumSlabs(program) > 1 && size % 16 == 0;
  transform->values.step = channel->contraction.form == FORM_SERIES || is_constant ? 0 : size + (is_padded ? 2 : 0);
  transform->values_size = (NumSlabs(program) - 1) * transform->values.step + size;
  if (!channel->basis)
    transform->values_size = Max(transform->values_size, transform->count * channel->restriction.elem_size);
  if (channel->has_values || channel->contraction.writes_values)
    transform->values.start = ReserveValues(program, transform);
}

static void LayOutDerivatives(Program *program, Transform *transform) {
  const CeedSize size = transform->count * program->slab_points, last = NumSlabs(program) - 1;
  const CeedSize slab_size = size * transform->channel->basis->num_derivatives;
  const CeedSize step = transform->has_cube_slopes ? size : WorksOnSlabs(transform) ? 0 : slab_size;
  const Slabs *copied = FindCopied(program, transform, true);
  const CeedSize start = copied ? copied->start : Reserve(program, last * step + slab_size);
  transform->derivatives =
      transform->direction == CEED_TRANSPOSE ? (Slabs){start + last * step, -step} : (Slabs){start, step};
}

void TransformLayOut(Program *program, const Channel *channel, CeedTransposeMode direction, Transform *transform) {
  const Contraction *contraction = &channel->contraction;
  *transform = (Transform){.channel = channel,
                           .direction = direction,
                           .count = (CeedSize)channel->restriction.num_comp * program->num_bundles,
                           .is_direct = IsDirect(channel),
                           .has_cube_slopes = FindCubeSlopes(program->kernels, contraction)};
  LayOutValues(program, transform);
  if (channel->basis && channel->has_derivatives) LayOutDerivatives(program, transform);
  CeedSize size = 0;
  for (int a = 0; a < contraction->num_work_arrays; a++) size += transform->count * contraction->work_sizes[a];
  if (contraction->form == FORM_SERIES) {
    transform->series = Reserve(program, size);
    program->work_size = Max(program->work_size, 6 * (CeedSize)contraction->stages[1].shape[0]);
  } else {
    program->arrays_size = Max(program->arrays_size, size);
  }
  for (const Stage *stage = contraction->stages; stage && stage < contraction->stages + contraction->num_stages;
       stage++) {
    size = transform->count;
    for (int axis = 0; axis < stage->dim; axis++) size *= Max(stage->shape[axis], SweptSize(stage, axis));
    program->work_size = Max(program->work_size, size);
  }
}

void ZeroDeadPoints(const Worker *worker, const Transform *transform) {
  const Contraction *contraction = &transform->channel->contraction;
  for (int s = 0; contraction->form == FORM_DENSE && s < contraction->num_stages; s++) {
    const Stage *stage = &contraction->stages[s];
    if (stage->num_live_points < worker->program->slab_points)
      memset(CurrentSlab(
                 worker,
                 (Slabs){stage->to.kind == ARRAY_VALUES ? transform->values.start : transform->derivatives.start, 0}),
             0, transform->count * stage->matrix->rows * worker->program->lanes * sizeof(CeedScalar));
  }
}

void TransformBatch(Worker *worker, const Transform *transform) {
  for (int s = 0; s < transform->num_steps; s++) {
    const Step *step = &transform->steps[s];
    step->kernel(&step->product, Scratch(worker, step->from), Scratch(worker, step->to), &worker->stream);
  }
}

Series SeriesAtSlab(const Worker *worker, CeedInt dim, CeedInt length, CeedInt count) {
  return (Series){.dim = dim,
                  .length = length,
                  .count = count,
                  .first_point = worker->first_point,
                  .num_points = worker->num_points,
                  .counts = worker->batch.counts,
                  .places = CurrentSlab(worker, worker->program->places->transform.values),
                  .work = Scratch(worker, worker->program->work[0])};
}

static void SumAtPoints(const Worker *worker, const Transform *transform) {
  const Channel *channel = transform->channel;
  const Stage *stage = &channel->contraction.stages[1];
  Series series = SeriesAtSlab(worker, stage->dim, stage->shape[0], channel->restriction.num_comp);
  series.coefficients = Scratch(worker, transform->series);
  if (channel->has_values) series.values = Scratch(worker, transform->values.start);
  if (channel->has_derivatives) series.derivatives = Scratch(worker, transform->derivatives.start);
  if (transform->direction == CEED_TRANSPOSE && !worker->slab)
    memset(series.coefficients, 0,
           transform->count * channel->contraction.work_sizes[0] * worker->program->lanes * sizeof(CeedScalar));
  worker->program->kernels->series(&series, transform->direction);
}

void TransformSlab(Worker *worker, const Transform *transform) {
  if (!transform->has_cube_slopes) {
    SumAtPoints(worker, transform);
    return;
  }
  CeedScalar *arrays[2] = {CurrentSlab(worker, transform->values), CurrentSlab(worker, transform->derivatives)};
  transform->in_planes.kernel(&transform->in_planes.product, arrays[transform->direction],
                              arrays[!transform->direction], &worker->stream);
}
