// Contractions that have no kernel of their own, as lists of matrix products.
#include "base/memory.h"
#include "cpu/program.h"

// Adds a step that is described as going from nodes to points. For an output, every role in it is reversed.
static int AddStep(Transform *transform, const Matrix *matrix, Step step) {
  Product *p = &step.product;
  p->depth = p->matrix_strides[0] = matrix->columns;
  p->matrix_strides[1] = 1;
  const Step reversed = {.product = {.matrix = p->matrix,
                                     .rows = p->depth,
                                     .depth = p->rows,
                                     .columns = p->columns,
                                     .matrix_strides = {1, matrix->columns},
                                     .from_strides = {p->to_strides[0], p->to_strides[1]},
                                     .to_strides = {p->from_strides[0], p->from_strides[1]},
                                     .adds = p->adds},
                         .from = step.to,
                         .to = step.from};
  TRY(RESIZE(transform->num_steps + 1, &transform->steps));
  transform->steps[transform->num_steps++] = transform->direction == CEED_TRANSPOSE ? reversed : step;
  return 0;
}

// Where the arrays at the points lie, and how far apart they and their planes are.
typedef struct {
  CeedSize start, stride, plane_stride;
} Cubes;

// A tensor product of `base`, with the derivative along `slope_axis` unless that is -1. Each sweep contracts the
// fastest axis and makes it the slowest, so that all its lines form one product; the last sorts the arrays out again.
static int AddSweeps(const Program *program, Transform *transform, const Matrix *base, CeedInt slope_axis,
                     Cubes points) {
  const Basis *basis = transform->channel->basis;
  const CeedSize p = base->columns, q = base->rows, count = transform->sweeps.count;
  const CeedInt last = basis->dim - 1;
  const bool is_back = transform->direction == CEED_TRANSPOSE, adds = is_back && transform->num_steps;
  for (CeedInt i = 0; i <= last; i++) {
    const CeedInt axis = is_back ? last - i : i;
    const Matrix *matrix = axis == slope_axis ? &basis->derivative : base;
    const CeedSize lines = Power(q, axis) * Power(p, last - axis);
    Step step = {.product = {.matrix = matrix->entries,
                             .rows = q,
                             .columns = axis < last ? count * lines : lines,
                             .from_strides = {1, axis < last ? p : count * p},
                             .to_strides = {axis < last ? count * lines : points.plane_stride, 1},
                             .adds = adds && !axis},
                 .from = axis ? program->work[axis - 1] : program->nodes,
                 .to = axis < last ? program->work[axis] : points.start};
    for (CeedSize c = 0; c < (axis < last ? 1 : count); c++, step.from += p, step.to += points.stride)
      TRY(AddStep(transform, matrix, step));
  }
  return 0;
}

static int AddAxes(const Program *program, Transform *transform) {
  const Channel *channel = transform->channel;
  const Matrix *interp = &channel->basis->interp;
  const Sweeps *sweeps = &transform->sweeps;
  if (channel->has_values || transform->slopes)
    TRY(AddSweeps(program, transform, interp, -1,
                  (Cubes){transform->values.start, sweeps->stride, sweeps->plane_stride}));
  for (CeedInt axis = 0; channel->has_derivatives && !transform->slopes && axis < sweeps->dim; axis++) {
    const CeedSize start = transform->derivatives.start + axis * sweeps->count * sweeps->stride;
    TRY(AddSweeps(program, transform, interp, axis, (Cubes){start, sweeps->stride, sweeps->slope_plane_stride}));
  }
  return 0;
}

static int AddDense(const Program *program, Transform *transform, const Matrix *matrix, CeedSize start) {
  const CeedSize points = transform->channel->basis->num_points, count = transform->sweeps.count;
  for (CeedSize row = 0; row < matrix->rows; row += points) {
    const Product product = {.matrix = matrix->entries + row * matrix->columns,
                             .rows = points,
                             .columns = count,
                             .from_strides = {1, matrix->columns},
                             .to_strides = {1, points},
                             .adds = transform->direction == CEED_TRANSPOSE && transform->num_steps};
    TRY(AddStep(transform, matrix, (Step){product, program->nodes, start + row * count}));
    if (transform->direction != CEED_TRANSPOSE) continue;
    // Going back, one product sums over all the values.
    transform->steps[transform->num_steps - 1].product.num_more = matrix->rows / points - 1;
    transform->steps[transform->num_steps - 1].product.run_stride = points * count;
    break;
  }
  return 0;
}

int PlanProducts(const Program *program, Transform *transform) {
  if (transform->method == METHOD_DIRECT || transform->method == METHOD_EVEN_ODD) return 0;
  if (transform->method == METHOD_AXES) return AddAxes(program, transform);
  const Channel *channel = transform->channel;
  const Basis *basis = channel->basis;
  if (transform->method == METHOD_SERIES) {
    const CeedSize plane = Power(basis->chebyshev.rows, basis->dim - 1);
    return AddSweeps(program, transform, &basis->chebyshev, -1,
                     (Cubes){transform->coefficients, plane * basis->chebyshev.rows, plane});
  }
  if (channel->has_values) TRY(AddDense(program, transform, &basis->interp, transform->values.start));
  return channel->has_derivatives ? AddDense(program, transform, &basis->derivative, transform->derivatives.start) : 0;
}
