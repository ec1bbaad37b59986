// Contractions: chooses the kernels that take a channel between nodes and points, and calls them.
#include <string.h>

#include "base/memory.h"
#include "cpu/program.h"

// Splits a symmetric matrix, or its transpose, as the sweep kernels want it.
static int CreateHalves(const Kernels *kernels, const Matrix *matrix, CeedTransposeMode direction,
                        CeedScalar **halves) {
  const bool is_back = direction == CEED_TRANSPOSE;
  const CeedSize rows = is_back ? matrix->columns : matrix->rows, columns = is_back ? matrix->rows : matrix->columns;
  const CeedSize row_stride = is_back ? 1 : columns, step = is_back ? rows : 1, num_even = (columns + 1) / 2;
  TRY(NEW_ALIGNED((rows + 1) / 2 * columns * kernels->entry_copies, halves));
  CeedScalar *next = *halves;
  for (CeedSize i = 0; i < (rows + 1) / 2; i++)
    for (CeedSize k = 0; k < columns; k++) {
      const CeedScalar *row = matrix->entries + i * row_stride;
      const CeedScalar left = row[k % num_even * step], right = row[(columns - 1 - k % num_even) * step];
      for (CeedInt copy = 0; copy < kernels->entry_copies; copy++)
        *next++ = (k < num_even ? left + right : left - right) / 2;
    }
  return 0;
}

static int ChooseSweeps(const Kernels *kernels, Transform *transform) {
  const Basis *basis = transform->channel->basis;
  const Matrix *interp = &basis->interp;
  if (transform->channel->has_derivatives && basis->collocated.entries && basis->collocated.symmetry == SYMMETRY_ODD) {
    transform->slopes = kernels->find_slopes(interp->rows);
    if (transform->slopes)
      TRY(CreateHalves(kernels, &basis->collocated, transform->direction, &transform->sweeps.slope));
  }
  transform->method = METHOD_AXES;
  if (transform->channel->has_derivatives && !transform->slopes) return 0;
  if (interp->is_identity) {
    transform->method = METHOD_DIRECT;
  } else if (interp->symmetry == SYMMETRY_EVEN) {
    transform->interp = kernels->find_interp(interp->columns, interp->rows, transform->direction);
  }
  if (!transform->interp) return 0;
  transform->method = METHOD_EVEN_ODD;
  return CreateHalves(kernels, interp, transform->direction, &transform->sweeps.interp);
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

// An output with no values of its own builds them where an input's were, once the function has read those.
static CeedSize ReserveValues(Program *program, const Transform *transform) {
  const Slabs *copied = transform->channel->has_values ? FindCopied(program, transform, false) : NULL;
  if (copied) return copied->start;
  const bool may_share = transform->direction == CEED_TRANSPOSE && !transform->channel->has_values;
  for (int p = 0; may_share && p < program->plan->in.num_channels; p++) {
    Transform *input = &program->inputs[p].transform;
    if (input->slopes && !input->is_shared && input->values_size == transform->values_size &&
        input->values.step == transform->values.step) {
      input->is_shared = true;
      return input->values.start;
    }
  }
  return Reserve(program, transform->values_size);
}

static void LayOutValues(Program *program, Transform *transform, CeedSize num_slabs) {
  const Basis *basis = transform->channel->basis;
  const CeedSize size = transform->sweeps.count * program->slab_points * (basis ? basis->num_values : 1);
  // Planes a power of two apart would compete for the same few cache sets along z.
  const bool is_padded = basis && num_slabs > 1 && size % 16 == 0;
  transform->values.step = transform->method == METHOD_SERIES ? 0 : size + (is_padded ? 2 : 0);
  transform->values_size = (num_slabs - 1) * transform->values.step + size;
  if (!basis)
    transform->values_size =
        Max(transform->values_size, transform->sweeps.count * transform->channel->restriction.elem_size);
  if (transform->channel->has_values || transform->slopes) transform->values.start = ReserveValues(program, transform);
}

// Only z derivatives need to outlive their slab, so each slab's [x][y][z] overlaps the last one's by two thirds.
// Inputs overwrite z derivatives that have been read; outputs run backwards, over places not yet written.
static void LayOutDerivatives(Program *program, Transform *transform, CeedSize num_slabs) {
  const CeedSize size = transform->sweeps.count * program->slab_points;
  const CeedSize slab_size = size * transform->channel->basis->num_derivatives;
  const CeedSize step = transform->slopes ? size : transform->method == METHOD_SERIES ? 0 : slab_size;
  const Slabs *copied = FindCopied(program, transform, true);
  const CeedSize start = copied ? copied->start : Reserve(program, (num_slabs - 1) * step + slab_size);
  const bool is_reversed = transform->direction == CEED_TRANSPOSE;
  transform->derivatives = is_reversed ? (Slabs){start + (num_slabs - 1) * step, -step} : (Slabs){start, step};
}

int TransformCreate(Program *program, const Channel *channel, CeedTransposeMode direction, Transform *transform) {
  const Basis *basis = channel->basis;
  *transform = (Transform){.channel = channel, .direction = direction, .method = METHOD_DIRECT};
  Sweeps *sweeps = &transform->sweeps;
  *sweeps =
      (Sweeps){.count = (CeedSize)channel->restriction.num_comp * program->num_groups, .stride = program->slab_points};
  if (channel->contraction.form == FORM_SERIES) {
    transform->method = METHOD_SERIES;
    transform->coefficients = Reserve(program, sweeps->count * Power(basis->chebyshev.rows, basis->dim));
    program->work_size = Max(program->work_size, 6 * (CeedSize)basis->chebyshev.rows);
  } else if (basis && (!basis->is_tensor || basis->dim == 1)) {
    transform->method = METHOD_DENSE;
  } else if (basis) {
    TRY(ChooseSweeps(program->kernels, transform));
  }
  const CeedSize num_slabs = Max(DivideUp(program->plan->num_points, program->slab_points), 1);
  LayOutValues(program, transform, num_slabs);
  if (!basis) return 0;
  if (channel->has_derivatives) LayOutDerivatives(program, transform, num_slabs);
  const CeedSize line = basis->interp.rows, plane = basis->is_tensor ? Power(line, basis->dim - 1) : 0;
  transform->works_on_slabs = transform->slopes || transform->method == METHOD_SERIES;
  sweeps->dim = basis->dim;
  sweeps->plane_stride = num_slabs > 1 ? transform->values.step : plane;
  sweeps->slope_plane_stride = num_slabs > 1 ? transform->derivatives.step : plane;
  if (transform->method == METHOD_AXES || transform->method == METHOD_SERIES)
    program->work_size = Max(program->work_size, sweeps->count * Power(Max(line, basis->interp.columns), basis->dim));
  return 0;
}

static void DifferentiateAlongZ(Worker *worker, const Transform *transform) {
  const Sweeps *sweeps = &transform->sweeps;
  if (transform->slopes && sweeps->dim == 3)
    transform->slopes->along_z[transform->direction](
        sweeps, Scratch(worker, transform->values.start),
        Scratch(worker, transform->derivatives.start + 2 * sweeps->count * sweeps->stride), &worker->stream);
}

void TransformBatch(Worker *worker, const Transform *transform) {
  if (transform->direction == CEED_TRANSPOSE) DifferentiateAlongZ(worker, transform);
  if (transform->interp)
    transform->interp(&transform->sweeps, Scratch(worker, worker->program->nodes),
                      Scratch(worker, transform->values.start), &worker->stream);
  for (CeedSize s = 0; s < transform->num_steps; s++) {
    const Step *step = &transform->steps[s];
    worker->program->kernels->multiply(&step->product, Scratch(worker, step->from), Scratch(worker, step->to),
                                       &worker->stream);
  }
  if (transform->direction != CEED_TRANSPOSE) DifferentiateAlongZ(worker, transform);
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
  const Basis *basis = channel->basis;
  Series series = SeriesAtSlab(worker, basis->dim, basis->chebyshev.rows, channel->restriction.num_comp);
  series.coefficients = Scratch(worker, transform->coefficients);
  if (channel->has_values) series.values = Scratch(worker, transform->values.start);
  if (channel->has_derivatives) series.derivatives = Scratch(worker, transform->derivatives.start);
  if (transform->direction == CEED_TRANSPOSE && !worker->slab)
    memset(series.coefficients, 0,
           series.count * Power(series.length, series.dim) * worker->program->lanes * sizeof(CeedScalar));
  worker->program->kernels->series(&series, transform->direction);
}

void TransformSlab(Worker *worker, const Transform *transform) {
  const Sweeps *sweeps = &transform->sweeps;
  if (transform->method == METHOD_SERIES) SumAtPoints(worker, transform);
  if (!transform->slopes) return;
  const bool is_cube = sweeps->dim == 3 && sweeps->stride == transform->channel->basis->num_points;
  transform->slopes->in_planes[transform->direction](
      sweeps, sweeps->count * (is_cube ? transform->channel->basis->interp.rows : 1),
      CurrentSlab(worker, transform->values), CurrentSlab(worker, transform->derivatives),
      transform->channel->has_values, &worker->stream);
}
