// Contractions: chooses the kernels that take a channel between nodes and points, and calls them.
#include <string.h>

#include "base/memory.h"
#include "cpu/program.h"

// Splits a symmetric matrix, or its transpose, as the sweep kernels want it.
static int CreateHalves(const Matrix *matrix, CeedTransposeMode direction, CeedScalar **halves) {
  const bool is_back = direction == CEED_TRANSPOSE;
  const CeedSize rows = is_back ? matrix->columns : matrix->rows, columns = is_back ? matrix->rows : matrix->columns;
  const CeedSize row_stride = is_back ? 1 : columns, step = is_back ? rows : 1, num_even = (columns + 1) / 2;
  TRY(NEW((rows + 1) / 2 * columns, halves));
  for (CeedSize i = 0; i < (rows + 1) / 2; i++)
    for (CeedSize j = 0; j < num_even; j++) {
      const CeedScalar *row = matrix->entries + i * row_stride;
      const CeedScalar left = row[j * step], right = row[(columns - 1 - j) * step];
      (*halves)[i * columns + j] = (left + right) / 2;
      if (j < columns / 2) (*halves)[i * columns + num_even + j] = (left - right) / 2;
    }
  return 0;
}

static int ChooseSweeps(const Kernels *kernels, Transform *transform) {
  const Basis *basis = transform->channel->basis;
  const Matrix *interp = &basis->interp;
  if (transform->channel->has_derivatives && basis->collocated.entries && basis->collocated.symmetry == SYMMETRY_ODD)
    transform->slopes = kernels->find_slopes(interp->rows);
  if (transform->slopes) TRY(CreateHalves(&basis->collocated, transform->direction, &transform->sweeps.slope));
  transform->method = METHOD_AXES;
  if (transform->channel->has_derivatives && !transform->slopes) return 0;
  if (interp->is_identity) {
    transform->method = METHOD_DIRECT;
  } else if (interp->symmetry == SYMMETRY_EVEN) {
    transform->interp = kernels->find_interp(interp->columns, interp->rows, transform->direction);
  }
  if (!transform->interp) return 0;
  transform->method = METHOD_EVEN_ODD;
  return CreateHalves(interp, transform->direction, &transform->sweeps.interp);
}

// An output with no values of its own builds them where an input's were, a slab after the function has read those.
static CeedSize ReserveValues(Program *program, const Transform *transform) {
  for (int p = 0; transform->direction == CEED_TRANSPOSE && !transform->channel->has_values && p < program->num_inputs;
       p++) {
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
  const CeedSize start = Reserve(program, (num_slabs - 1) * step + slab_size);
  const bool is_reversed = transform->direction == CEED_TRANSPOSE;
  transform->derivatives = is_reversed ? (Slabs){start + (num_slabs - 1) * step, -step} : (Slabs){start, step};
}

int TransformCreate(Program *program, const Channel *channel, CeedTransposeMode direction, Transform *transform) {
  const Basis *basis = channel->basis;
  *transform = (Transform){.channel = channel, .direction = direction, .method = METHOD_DIRECT};
  Sweeps *sweeps = &transform->sweeps;
  *sweeps =
      (Sweeps){.count = (CeedSize)channel->restriction.num_comp * program->num_groups, .stride = program->slab_points};
  if (channel->contraction == CONTRACT_AT_POINTS) {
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
  sweeps->dim = basis->dim;
  sweeps->plane_stride = num_slabs > 1 ? transform->values.step : plane;
  sweeps->slope_plane_stride = num_slabs > 1 ? transform->derivatives.step : plane;
  if (transform->method == METHOD_AXES || transform->method == METHOD_SERIES)
    program->work_size = Max(program->work_size, sweeps->count * Power(Max(line, basis->interp.columns), basis->dim));
  return 0;
}

// The product that takes lines of nodes to lines of points or, with every role reversed, back.
static void MultiplyLines(Worker *worker, const Matrix *matrix, Product product, CeedTransposeMode direction,
                          CeedSize nodes, CeedSize points) {
  product.depth = product.matrix_strides[0] = matrix->columns;
  product.matrix_strides[1] = 1;
  if (direction == CEED_TRANSPOSE)
    product = (Product){.matrix = product.matrix,
                        .rows = product.depth,
                        .depth = product.rows,
                        .columns = product.columns,
                        .matrix_strides = {1, matrix->columns},
                        .from_strides = {product.to_strides[0], product.to_strides[1]},
                        .to_strides = {product.from_strides[0], product.from_strides[1]},
                        .adds = product.adds};
  worker->program->kernels->multiply(&product, Scratch(worker, direction == CEED_TRANSPOSE ? points : nodes),
                                     Scratch(worker, direction == CEED_TRANSPOSE ? nodes : points), &worker->stream);
}

// One tensor product of `base`, with the derivative along `slope_axis` unless that is -1. Each step contracts the
// fastest axis and makes it the slowest, so that all its lines form one product; the last sorts the arrays out again.
static void SweepAxes(Worker *worker, const Transform *transform, const Matrix *base, CeedInt slope_axis,
                      CeedSize points, CeedSize stride, CeedSize plane_stride, bool adds) {
  const Program *program = worker->program;
  const Basis *basis = transform->channel->basis;
  const CeedSize p = base->columns, q = base->rows, count = transform->sweeps.count;
  const CeedInt last = basis->dim - 1;
  for (CeedInt step = 0; step <= last; step++) {
    const CeedInt axis = transform->direction == CEED_TRANSPOSE ? last - step : step;
    const Matrix *matrix = axis == slope_axis ? &basis->derivative : base;
    const CeedSize from = axis ? program->work[axis - 1] : program->nodes,
                   lines = Power(q, axis) * Power(p, last - axis);
    Product product = {.matrix = matrix->entries, .rows = q, .adds = adds && !axis};
    if (axis < last) {
      product.columns = product.to_strides[0] = count * lines;
      product.from_strides[0] = product.to_strides[1] = 1;
      product.from_strides[1] = p;
      MultiplyLines(worker, matrix, product, transform->direction, from, program->work[axis]);
      continue;
    }
    product.columns = lines;
    product.from_strides[0] = product.to_strides[1] = 1;
    product.from_strides[1] = count * p;
    product.to_strides[0] = plane_stride;
    for (CeedSize c = 0; c < count; c++)
      MultiplyLines(worker, matrix, product, transform->direction, from + c * p, points + c * stride);
  }
}

static void SweepModes(Worker *worker, const Transform *transform) {
  const Basis *basis = transform->channel->basis;
  const Sweeps *sweeps = &transform->sweeps;
  const bool has_values = transform->channel->has_values || transform->slopes;
  const bool is_back = transform->direction == CEED_TRANSPOSE;
  if (has_values)
    SweepAxes(worker, transform, &basis->interp, -1, transform->values.start, sweeps->stride, sweeps->plane_stride,
              false);
  for (CeedInt axis = 0; transform->channel->has_derivatives && !transform->slopes && axis < basis->dim; axis++)
    SweepAxes(worker, transform, &basis->interp, axis,
              transform->derivatives.start + axis * sweeps->count * sweeps->stride, sweeps->stride,
              sweeps->slope_plane_stride, is_back && (has_values || axis));
}

static void MultiplyModes(Worker *worker, const Transform *transform) {
  const Channel *channel = transform->channel;
  const Basis *basis = channel->basis;
  const CeedSize points = basis->num_points, count = transform->sweeps.count;
  const CeedInt num_values = channel->has_values ? basis->num_values : 0;
  for (CeedInt mode = 0; mode < num_values + (channel->has_derivatives ? basis->num_derivatives : 0); mode++) {
    const Matrix *matrix = mode < num_values ? &basis->interp : &basis->derivative;
    const CeedSize k = mode < num_values ? mode : mode - num_values;
    const Product product = {.matrix = matrix->entries + k * points * basis->num_nodes,
                             .rows = points,
                             .columns = count,
                             .from_strides = {1, basis->num_nodes},
                             .to_strides = {1, points},
                             .adds = transform->direction == CEED_TRANSPOSE && mode};
    MultiplyLines(worker, matrix, product, transform->direction, worker->program->nodes,
                  (mode < num_values ? transform->values : transform->derivatives).start + k * count * points);
  }
}

static void DifferentiateAlongZ(Worker *worker, const Transform *transform) {
  const Sweeps *sweeps = &transform->sweeps;
  if (transform->slopes && sweeps->dim == 3)
    transform->slopes->along_z[transform->direction](
        sweeps, Scratch(worker, transform->values.start),
        Scratch(worker, transform->derivatives.start + 2 * sweeps->count * sweeps->stride), &worker->stream);
}

void TransformBatch(Worker *worker, const Transform *transform) {
  const Basis *basis = transform->channel->basis;
  if (transform->direction == CEED_TRANSPOSE) DifferentiateAlongZ(worker, transform);
  if (transform->method == METHOD_EVEN_ODD) {
    transform->interp(&transform->sweeps, Scratch(worker, worker->program->nodes),
                      Scratch(worker, transform->values.start), &worker->stream);
  } else if (transform->method == METHOD_AXES) {
    SweepModes(worker, transform);
  } else if (transform->method == METHOD_DENSE) {
    MultiplyModes(worker, transform);
  } else if (transform->method == METHOD_SERIES) {
    const CeedSize plane = Power(basis->chebyshev.rows, basis->dim - 1);
    SweepAxes(worker, transform, &basis->chebyshev, -1, transform->coefficients, plane * basis->chebyshev.rows, plane,
              false);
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
