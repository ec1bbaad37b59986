// A large tensor basis on an element or two would leave most lanes idle. Here they lie along x instead, so every array
// is [z][y][x], with its rows padded to whole vectors. Sweeps along y and z are as ever. Along x the roles change: the
// element's scalars multiply the columns of the matrix, which are vectors.
#include <string.h>

#include "base/memory.h"
#include "cpu/port.h"

enum { NUM_ARRAYS = 7 };  // nodes, values, three derivatives, and two for work

static Port *BasisPort(const Program *program) {
  return program->inputs->channel->basis ? program->inputs : program->outputs;
}

static CeedSize LongestLine(const Basis *basis) { return Max(basis->interp.rows, basis->interp.columns); }
static CeedSize RowVectors(const Program *program, const Basis *basis) {
  return DivideUp(LongestLine(basis), program->lanes);
}

static CeedSize ArrayStart(const Program *program, const Basis *basis, int number) {
  return program->arrays + number * RowVectors(program, basis) * Power(LongestLine(basis), basis->dim - 1);
}

static int NumberOf(Array array) {
  return array.kind == ARRAY_DERIVATIVES ? 2 + array.number : array.kind == ARRAY_VALUES;
}

void ChooseAcross(Program *program) {
  const Plan *plan = program->plan;
  if (!IsCopy(plan) || program->num_inputs != 1) return;
  Port *port = BasisPort(program);
  const Basis *basis = port->channel->basis;
  if (port->channel->contraction.form != FORM_TENSOR || IsDirect(port->channel) || basis->dim < 2) return;
  port->transform.is_across = program->tour.num_batches == 1 && LongestLine(basis) > 4 &&
                              2 * plan->num_elem * RowVectors(program, basis) <= LongestLine(basis) + 1 &&
                              plan->num_elem < program->lanes;
  if (port->transform.is_across)
    program->arrays_size = Max(program->arrays_size, ArrayStart(program, basis, NUM_ARRAYS) - program->arrays);
}

static int ChooseAlongX(const Program *program, const Matrix *matrix, CeedTransposeMode direction,
                        const CeedInt shape[3], CeedSize pitch, Step *step) {
  const CeedSize length = direction ? matrix->columns : matrix->rows, padded = pitch * program->lanes;
  TRY(NEW_ALIGNED(shape[0] * padded, &step->own_matrix));
  for (CeedSize e = 0; e < shape[0] * padded; e++)
    step->own_matrix[e] = e % padded < length ? MatrixEntry(matrix, direction, e % padded, e / padded) : 0;
  step->product = (Product){.rows = (CeedSize)shape[1] * shape[2],
                            .depth = shape[0],
                            .columns = DivideUp(length, program->lanes),
                            .matrix_strides = {padded, 1},
                            .from_strides = {pitch, 1},
                            .to_strides = {pitch, 1}};
  return 0;
}

static int AddStage(const Program *program, Transform *transform, const Stage *stage) {
  const Basis *basis = transform->channel->basis;
  const CeedTransposeMode direction = transform->direction;
  const CeedSize pitch = RowVectors(program, basis);
  const int last = stage->along[2] ? 2 : stage->along[1] ? 1 : 0;
  CeedInt shape[3];
  for (int axis = 0; axis < 3; axis++) shape[axis] = direction ? SweptSize(stage, axis) : stage->shape[axis];
  CeedSize from = ArrayStart(program, basis, NumberOf(direction ? stage->to : stage->from));
  for (int axis = 0; axis <= last; axis++) {
    const Matrix *matrix = stage->along[axis];
    if (!matrix) continue;
    Step *step = &transform->steps[transform->num_steps++];
    const CeedInt length = direction ? matrix->columns : matrix->rows;
    const CeedSize before = pitch * shape[1], after = pitch * (axis == 1 ? length : shape[1]);
    step->from = from;
    from = step->to =
        ArrayStart(program, basis, axis < last ? 5 + axis : NumberOf(direction ? stage->from : stage->to));
    step->product = (Product){.columns = DivideUp(shape[0], program->lanes),
                              .repeats = {shape[axis == 1 ? 2 : 1], 1},
                              .from_strides = {axis == 1 ? pitch : before, 1, axis == 1 ? before : pitch},
                              .to_strides = {axis == 1 ? pitch : after, 1, axis == 1 ? after : pitch}};
    TRY(axis ? ChooseSweep(program->kernels, matrix, direction, stage->is_halved[axis], step)
             : ChooseAlongX(program, matrix, direction, shape, pitch, step));
    step->product.adds = axis == last && stage->adds[direction];
    shape[axis] = length;
  }
  return 0;
}

int AcrossStepsCreate(const Program *program, Transform *transform) {
  const Contraction *contraction = &transform->channel->contraction;
  TRY(NEW(3 * contraction->num_stages, &transform->steps));
  for (int s = 0; s < contraction->num_stages; s++)
    TRY(AddStage(program, transform, &contraction->stages[transform->direction ? contraction->num_stages - 1 - s : s]));
  return 0;
}

// Moves one component of one element, at the nodes or as one value at the points.
static void MoveArray(const Worker *worker, const Port *port, CeedInt elem, CeedInt comp, int number) {
  const Program *program = worker->program;
  const Basis *basis = BasisPort(program)->channel->basis;
  const Restriction *restriction = &port->channel->restriction;
  const CeedSize length = number ? basis->interp.rows : basis->interp.columns, stride = restriction->node_stride;
  const CeedSize padded = RowVectors(program, basis) * program->lanes, num_rows = restriction->elem_size / length;
  CeedScalar *entry = port->vector + elem * restriction->elem_stride + comp * restriction->comp_stride;
  CeedScalar *row = Scratch(worker, ArrayStart(program, basis, number));
  if (port->move == MOVE_GATHER) memset(row, 0, num_rows * padded * sizeof *row);
  for (CeedSize r = 0; r < num_rows; r++, row += padded, entry += length * stride) {
    if (stride == 1 && port->move != MOVE_ADD) {
      memcpy(port->move == MOVE_GATHER ? row : entry, port->move == MOVE_GATHER ? entry : row, length * sizeof *row);
    } else if (port->move == MOVE_GATHER) {
      for (CeedSize x = 0; x < length; x++) row[x] = entry[x * stride];
    } else {
      for (CeedSize x = 0; x < length; x++)
        entry[x * stride] = port->move == MOVE_ADD ? entry[x * stride] + row[x] : row[x];
    }
  }
}

static void MovePort(const Worker *worker, const Port *port, CeedInt elem, CeedInt comp) {
  const Channel *channel = BasisPort(worker->program)->channel;
  if (port->channel == channel) MoveArray(worker, port, elem, comp, 0);
  for (int k = 0; port->channel != channel && k < ChannelNumModes(channel); k++)
    MoveArray(worker, port, elem, k * channel->restriction.num_comp + comp, channel->has_values ? 1 : 2 + k);
}

bool GoesAcross(const Program *program) {
  return IsCopy(program->plan) && program->num_inputs && BasisPort(program)->transform.is_across;
}

void RunAcross(Worker *worker) {
  const Program *program = worker->program;
  const Port *port = BasisPort(program);
  const CeedInt *elements = worker->batch.elements;
  for (const CeedInt *elem = elements; elem < elements + worker->batch.num_elem; elem++)
    for (CeedInt comp = 0; comp < port->channel->restriction.num_comp; comp++) {
      MovePort(worker, program->inputs, *elem, comp);
      for (const Step *step = port->transform.steps; step < port->transform.steps + port->transform.num_steps; step++) {
        Product product = step->product;
        CeedScalar *from = Scratch(worker, step->from);
        if (!step->kernel) product.matrix = from, from = step->own_matrix;
        (step->kernel ? step->kernel : program->kernels->multiply)(&product, from, Scratch(worker, step->to),
                                                                   &worker->stream);
      }
      if (program->outputs->is_locked) LockBatch(worker, program->outputs);
      MovePort(worker, program->outputs, *elem, comp);
      LocksRelease(&worker->locks);
    }
}
