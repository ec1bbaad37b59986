// Matches kernels to the stages of a contraction. Each step is written as going from nodes to points, and turned round
// for an output.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cpu/transform.h"

enum { LARGE_SIDE = 48, CACHED_BYTES = 40 << 10 };

// Gives where an array starts, and its strides along each axis and from one component or bundle to the next.
static CeedSize Locate(const Program *program, const Transform *transform, Array array, const CeedInt shape[3],
                       CeedSize strides[4]) {
  const Contraction *contraction = &transform->channel->contraction;
  strides[0] = 1, strides[1] = shape[0], strides[2] = (CeedSize)shape[0] * shape[1];
  if (array.kind == ARRAY_NODES) {
    strides[3] = transform->channel->restriction.elem_size;
    return program->nodes;
  }
  if (array.kind == ARRAY_WORK) {
    CeedSize start = contraction->form == FORM_SERIES ? transform->series : program->arrays;
    for (int a = 0; a < array.number; a++) start += transform->count * contraction->work_sizes[a];
    strides[3] = contraction->work_sizes[array.number];
    return start;
  }
  const Slabs slabs = array.kind == ARRAY_VALUES ? transform->values : transform->derivatives;
  if (NumSlabs(program) > 1) strides[2] = slabs.step;
  strides[3] = program->slab_points;
  return slabs.start + array.number * transform->count * program->slab_points;
}

// A step from one array of a stage to the other, with the strides along `axis` first and then those between columns.
static Step Between(const Program *program, const Transform *transform, const Stage *stage, int axis) {
  const CeedInt swept[3] = {SweptSize(stage, 0), SweptSize(stage, 1), SweptSize(stage, 2)};
  CeedSize from[4], to[4];
  Step step = {.from = Locate(program, transform, stage->from, stage->shape, from),
               .to = Locate(program, transform, stage->to, swept, to)};
  step.product = (Product){.columns = transform->count,
                           .from_strides = {from[axis], from[3]},
                           .to_strides = {to[axis], to[3]},
                           .adds = stage->adds[transform->direction],
                           .dim = stage->dim};
  return step;
}

static void TurnRound(Step *step) {
  const Step forward = *step;
  step->from = forward.to, step->to = forward.from;
  for (int i = 0; i < 4; i++) {
    step->product.from_strides[i] = forward.product.to_strides[i];
    step->product.to_strides[i] = forward.product.from_strides[i];
  }
}

// Gives the step a copy of a one-dimensional matrix as it will act: by rows, or in even-odd form.
static int CopyMatrix(const Matrix *matrix, CeedTransposeMode direction, bool is_halved, CeedInt copies, Step *step) {
  Product *product = &step->product;
  const CeedInt rows = direction ? matrix->columns : matrix->rows, depth = direction ? matrix->rows : matrix->columns;
  const CeedInt num_even = (depth + 1) / 2, num_kept = is_halved ? (rows + 1) / 2 : rows;
  TRY(NEW_ALIGNED((size_t)num_kept * depth * copies, &step->own_matrix));
  for (CeedSize e = 0; e < (CeedSize)num_kept * depth * copies; e++) {
    const CeedInt i = (CeedInt)(e / copies / depth), j = (CeedInt)(e / copies % depth);
    step->own_matrix[e] = is_halved ? MatrixHalf(matrix, direction, i, j % num_even, j >= num_even)
                                    : MatrixEntry(matrix, direction, i, j);
  }
  product->matrix = step->own_matrix, product->rows = rows, product->depth = depth;
  product->matrix_strides[0] = depth, product->matrix_strides[1] = 1;
  product->symmetry = is_halved ? matrix->symmetry : SYMMETRY_NONE;
  return 0;
}

int ChooseSweep(const Kernels *kernels, const Matrix *matrix, CeedTransposeMode direction, bool is_halved, Step *step) {
  const CeedInt sides[2] = {matrix->rows, matrix->columns};
  ProductKernel *sized = is_halved ? kernels->find_sweep(sides[direction], sides[!direction], matrix->symmetry) : NULL;
  step->kernel = sized ? sized : kernels->sweep;
  return CopyMatrix(matrix, direction, is_halved, sized ? kernels->entry_copies : 1, step);
}

static int AddStep(Transform *transform, Step step) {
  TRY(RESIZE(transform->num_steps + 1, &transform->steps));
  transform->steps[transform->num_steps++] = step;
  return 0;
}

static int AddCubeStep(const Kernels *kernels, Transform *transform, Step step, const Matrix *matrix) {
  TRY(AddStep(transform, step));
  return CopyMatrix(matrix, transform->direction, true, kernels->entry_copies,
                    &transform->steps[transform->num_steps - 1]);
}

// One sweep along each axis that has a matrix, by way of the work arrays.
static int AddSweeps(const Program *program, Transform *transform, const Stage *stage) {
  const Matrix one = {1, 1, (CeedScalar[]){1}, SYMMETRY_NONE, true};
  const int last = stage->along[2] ? 2 : stage->along[1] ? 1 : 0;
  CeedInt shape[3] = {stage->shape[0], stage->shape[1], stage->shape[2]};
  CeedSize from[4], start = Locate(program, transform, stage->from, shape, from);
  for (int axis = 0, num_done = 0; axis <= last; axis++) {
    if (!stage->along[axis] && axis < last) continue;
    shape[axis] = SweptSize(stage, axis);
    CeedSize to[4] = {1, shape[0], (CeedSize)shape[0] * shape[1], (CeedSize)shape[0] * shape[1] * shape[2]};
    Step step = {.from = start, .to = program->work[num_done % 2]};
    if (axis == last) step.to = Locate(program, transform, stage->to, shape, to);
    // Lines that follow one another in both arrays are one run of columns.
    CeedSize counts[4] = {0};
    int rank = 0;
    Product *product = &step.product;
    product->from_strides[0] = from[axis], product->to_strides[0] = to[axis];
    for (int a = 0; a < 4; a++) {
      const CeedSize count = a == 3 ? transform->count : shape[a];
      if (a == axis && stage->along[axis]) continue;
      if (rank && from[a] == counts[rank] * product->from_strides[rank] &&
          to[a] == counts[rank] * product->to_strides[rank]) {
        counts[rank] *= count;
      } else if (count > 1 || !rank) {
        counts[++rank] = count, product->from_strides[rank] = from[a], product->to_strides[rank] = to[a];
      }
    }
    product->columns = counts[1], product->repeats[0] = Max(counts[2], 1), product->repeats[1] = Max(counts[3], 1);
    product->adds = stage->adds[transform->direction] && (transform->direction ? !num_done : axis == last);
    TRY(AddStep(transform, step));
    TRY(ChooseSweep(program->kernels, stage->along[axis] ? stage->along[axis] : &one, transform->direction,
                    stage->is_halved[axis], &transform->steps[transform->num_steps - 1]));
    start = step.to, num_done++;
    for (int a = 0; a < 4; a++) from[a] = to[a];
  }
  return 0;
}

static bool HasOneMatrix(const Stage *stage, int axis, const Matrix *matrix, Symmetry symmetry) {
  return stage->along[axis] == matrix && stage->is_halved[axis] && matrix->symmetry == symmetry;
}

static ProductKernel *FindCubeInterp(const Kernels *kernels, const Stage *stage, CeedTransposeMode direction) {
  for (int axis = 0; axis < stage->dim; axis++)
    if (stage->dim < 2 || !HasOneMatrix(stage, axis, stage->along[0], SYMMETRY_EVEN)) return NULL;
  return kernels->find_interp(stage->along[0]->columns, stage->along[0]->rows, direction);
}

const Stage *FindCubeSlopes(const Kernels *kernels, const Contraction *contraction) {
  if (!contraction->num_stages) return NULL;
  const Stage *last = &contraction->stages[contraction->num_stages - 1], *first = last + 1 - last->dim;
  if (last->dim < 2 || last->dim >= contraction->num_stages || first[-1].to.kind != ARRAY_VALUES || last->from.number)
    return NULL;
  for (int axis = 0; axis < last->dim; axis++)
    if (first[axis].from.kind != ARRAY_VALUES || first[axis].to.number != axis ||
        !HasOneMatrix(&first[axis], axis, first->along[0], SYMMETRY_ODD))
      return NULL;
  return kernels->find_slopes(first->shape[0], false, CEED_NOTRANSPOSE) ? first : NULL;
}

static int AddCubeSlopes(const Program *program, Transform *transform, const Stage *first) {
  const Kernels *kernels = program->kernels;
  const CeedInt line = first->shape[0];
  Step *in_planes = &transform->in_planes;
  in_planes->kernel = kernels->find_slopes(line, false, transform->direction);
  in_planes->product.columns = transform->count * program->slab_points / line / line;
  in_planes->product.adds = transform->channel->has_values;
  TRY(CopyMatrix(first->along[0], transform->direction, true, kernels->entry_copies, in_planes));
  if (first->dim < 3) return 0;
  Step along_z = Between(program, transform, &first[2], 2);
  along_z.kernel = kernels->find_slopes(line, true, transform->direction);
  return AddCubeStep(kernels, transform, along_z, first->along[0]);
}

// Adds a product in blocks of its depth, so that what it reads of the vectors stays in the first-level cache.
static int AddBlocked(const Program *program, Transform *transform, Step step, bool is_last) {
  Product *product = &step.product;
  const bool is_back = transform->direction == CEED_TRANSPOSE, adds = product->adds;
  const CeedSize depth = product->depth,
                 bytes = depth * product->columns * program->lanes * (CeedSize)sizeof(CeedScalar);
  const CeedSize length = depth < LARGE_SIDE ? depth : Max(DivideUp(depth, DivideUp(bytes, CACHED_BYTES)), LARGE_SIDE);
  for (CeedSize first = 0; first < depth; first += length, *(is_back ? &step.to : &step.from) += length) {
    product->depth = Min(length, depth - first);
    product->adds = adds || (is_back ? !is_last || first + length < depth : first > 0);
    TRY(AddStep(transform, step));
    product->matrix += length * product->matrix_strides[1];
  }
  return 0;
}

// Each value or derivative is a product of its own; but going back, one product sums over all those of a small table.
static int AddDense(const Program *program, Transform *transform, const Stage *stage) {
  const Matrix *matrix = stage->matrix;
  const CeedSize points = program->slab_points, nodes = matrix->columns;
  const bool is_back = transform->direction == CEED_TRANSPOSE;
  const bool is_large = Min(points, nodes) >= LARGE_SIDE && transform->count % DENSE_BUNDLES == 0;
  Step step = Between(program, transform, stage, 0);
  Product *product = &step.product;
  step.kernel = is_large ? program->kernels->multiply_large : program->kernels->multiply;
  product->matrix = matrix->entries;
  product->matrix_strides[is_back] = nodes, product->matrix_strides[!is_back] = 1;
  product->rows = is_back ? nodes : stage->num_live_points, product->depth = is_back ? stage->num_live_points : nodes;
  if (is_back && !is_large && stage->num_live_points == points) {
    product->num_more = matrix->rows / points - 1, product->run_stride = points * transform->count;
    return AddStep(transform, step);
  }
  for (CeedSize row = 0; row < matrix->rows; row += points) {
    TRY(AddBlocked(program, transform, step, row + points == matrix->rows));
    product->matrix += points * nodes, step.to += points * transform->count;
  }
  return 0;
}

// Adds a product by `matrix` between listed rows: `lists` has the places of its columns, then those of its rows.
static int AddListed(const Program *program, Transform *transform, Step step, const Matrix *matrix, CeedInt *lists) {
  const bool is_back = transform->direction == CEED_TRANSPOSE;
  Product *product = &step.product;
  step.kernel = program->kernels->multiply_listed, step.own_indices = lists;
  product->matrix = matrix->entries;
  product->matrix_strides[is_back] = matrix->columns, product->matrix_strides[!is_back] = 1;
  product->rows = is_back ? matrix->columns : matrix->rows, product->depth = is_back ? matrix->rows : matrix->columns;
  product->starts = lists + !is_back * matrix->columns, product->indices = lists + is_back * matrix->columns;
  product->from_strides[0] = product->to_strides[0] = 0;
  const int status = AddStep(transform, step);
  if (status) free(lists);
  return status;
}

// One product gives every value or derivative at the anchors, and a second spreads them all, in place.
static int AddSkeleton(const Program *program, Transform *transform, const Stage *stage) {
  const Skeleton *skeleton = stage->skeleton;
  const CeedInt nodes = skeleton->anchored.columns, rank = skeleton->spread.columns;
  Step step = Between(program, transform, stage, 0);
  CeedInt *lists;
  TRY(NEW(nodes + skeleton->anchored.rows, &lists));
  for (CeedInt node = 0; node < nodes; node++) lists[node] = node;
  for (CeedInt row = 0; row < skeleton->anchored.rows; row++)
    lists[nodes + row] = (CeedInt)(row / rank * transform->count * program->slab_points + skeleton->points[row % rank]);
  TRY(AddListed(program, transform, step, &skeleton->anchored, lists));

  TRY(NEW(stage->num_live_points, &lists));
  memcpy(lists, skeleton->points, stage->num_live_points * sizeof *lists);
  step.from = step.to, step.product.from_strides[1] = step.product.to_strides[1];
  step.product.columns *= skeleton->anchored.rows / rank;
  step.product.adds = transform->direction == CEED_TRANSPOSE;
  return AddListed(program, transform, step, &skeleton->spread, lists);
}

static int AddSparse(const Program *program, Transform *transform, const Stage *stage) {
  const bool is_back = transform->direction == CEED_TRANSPOSE;
  const Sparse *sparse = stage->sparse + (stage->kind == STAGE_SPARSE && is_back);
  Step step = Between(program, transform, stage, 0);
  Product *product = &step.product;
  step.kernel = stage->kind == (is_back ? STAGE_PICK : STAGE_PLACE) ? program->kernels->place : program->kernels->pick;
  product->matrix = sparse->entries, product->rows = sparse->rows;
  product->starts = sparse->starts, product->indices = sparse->columns;
  if (stage->kind != STAGE_SPARSE) return AddStep(transform, step);
  // Each value or derivative lies apart from the next, with all its columns between.
  const CeedSize points = program->slab_points;
  if (is_back) {
    const CeedInt count = sparse->starts[sparse->rows];
    TRY(AddStep(transform, step));
    Step *added = &transform->steps[transform->num_steps - 1];
    TRY(NEW(count, &added->own_indices));
    for (CeedInt e = 0; e < count; e++)
      added->own_indices[e] =
          (CeedInt)(sparse->columns[e] / points * points * transform->count + sparse->columns[e] % points);
    added->product.indices = added->own_indices;
    return 0;
  }
  product->rows = points;
  for (CeedSize row = 0; row < sparse->rows;
       row += points, product->starts += points, step.to += points * transform->count)
    TRY(AddStep(transform, step));
  return 0;
}

static int AddStage(const Program *program, Transform *transform, const Stage *stage) {
  if (stage->kind == STAGE_SERIES) return 0;
  if (stage->kind == STAGE_DENSE) return AddDense(program, transform, stage);
  if (stage->kind == STAGE_SKELETON) return AddSkeleton(program, transform, stage);
  if (stage->kind != STAGE_SWEEPS) return AddSparse(program, transform, stage);
  Step cube = Between(program, transform, stage, 2);
  cube.kernel = FindCubeInterp(program->kernels, stage, transform->direction);
  const bool is_contiguous = cube.product.from_strides[1] == Power(stage->shape[0], stage->dim);
  if (!cube.kernel || !is_contiguous || cube.product.adds || stage->to.kind != ARRAY_VALUES)
    return AddSweeps(program, transform, stage);
  return AddCubeStep(program->kernels, transform, cube, stage->along[0]);
}

int StepsCreate(const Program *program, Transform *transform) {
  const Contraction *contraction = &transform->channel->contraction;
  const Stage *slopes = FindCubeSlopes(program->kernels, contraction);
  const int end = slopes ? (int)(slopes - contraction->stages) : contraction->num_stages;
  for (int s = transform->is_direct; s < end; s++) TRY(AddStage(program, transform, &contraction->stages[s]));
  if (slopes) TRY(AddCubeSlopes(program, transform, slopes));
  if (transform->direction != CEED_TRANSPOSE) return 0;
  for (int i = 0, j = transform->num_steps - 1; i <= j; i++, j--) {
    const Step first = transform->steps[i];
    transform->steps[i] = transform->steps[j], transform->steps[j] = first;
  }
  for (int s = 0; s < transform->num_steps; s++) TurnRound(&transform->steps[s]);
  return 0;
}

void StepsClear(Transform *transform) {
  for (int s = 0; s < transform->num_steps; s++)
    free(transform->steps[s].own_matrix), free(transform->steps[s].own_indices);
  free(transform->steps);
  free(transform->in_planes.own_matrix);
}
