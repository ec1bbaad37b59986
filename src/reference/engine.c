// Runs a plan an element at a time.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/memory.h"
#include "base/poison.h"
#include "plan/job.h"
#include "reference/reference.h"

typedef struct {
  Engine engine;
  bool checks_outputs;
} ReferenceEngine;

typedef struct {
  Element element;
  bool checks_outputs;
  const CeedScalar **inputs;
  CeedScalar **outputs;
  void *context;
} ReferenceProgram;

// A NaN that arithmetic does not produce, so that it marks what a function left unwritten.
static CeedScalar Unwritten(void) {
  return (CeedScalar)(sizeof(CeedScalar) == sizeof(float) ? nanf("0x5eaf") : nan("0x5eaf"));
}

static CeedInt Padded(const Plan *plan, CeedInt count) {
  const CeedInt multiple = plan->has_function ? (CeedInt)Max(plan->function.vector_length, 1) : 1;
  return (count + multiple - 1) / multiple * multiple;
}

static void LoadInputs(ReferenceProgram *program) {
  Element *element = &program->element;
  const Plan *plan = element->plan;
  for (int f = 0; f < plan->in.num_fields; f++) {
    const Field *field = &plan->in.fields[f];
    CeedScalar *values = element->in[f];
    if (field->kind == FIELD_WEIGHTS) {
      for (CeedInt q = 0; q < element->num_points; q++) values[q] = field->basis ? BasisWeight(field->basis, q) : 1;
    } else if (field->kind != FIELD_PROBED) {
      const Channel *channel = &plan->in.channels[field->channel];
      Gather(element, &channel->restriction, program->inputs[channel->operand]);
      Contract(element, channel, field, CEED_NOTRANSPOSE, values);
    }
    // Padding repeats the last point, so that the function sees only values that the mesh holds.
    for (CeedInt s = 0; s < field->size; s++, values += element->stride)
      for (CeedInt q = element->num_points; q < element->stride; q++) values[q] = values[q - 1];
  }
}

// Under memcheck a field has room for more values than its own, so that writing them is noticed and harms nothing.
static CeedSize Room(const ReferenceProgram *program, const Field *field) {
  return program->checks_outputs ? 2 * (CeedSize)field->size + 16 : field->size;
}

static int CheckOutput(const ReferenceProgram *program, int f) {
  const Element *element = &program->element;
  const Field *field = &element->plan->out.fields[f];
  const char *name = element->plan->function.name;
  const CeedScalar unwritten = Unwritten();
  for (CeedSize i = Room(program, field) * element->stride - 1; i >= 0; i--) {
    const CeedSize value = i / element->stride;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that matter
    const bool is_written = memcmp(&element->out[f][i], &unwritten, sizeof unwritten) != 0;
    if (is_written && value >= field->size)
      return FAIL(CEED_ERROR_BACKEND, "QFunction '%s' wrote past output field %d, which has size %d, to value %td",
                  name, f, field->size, value);
    if (!is_written && value < field->size)
      return FAIL(CEED_ERROR_BACKEND, "QFunction '%s' did not write value %td of output field %d at point %td", name,
                  value, f, i % element->stride);
    if (IsPoisoned(element->out[f][i]))
      return FAIL(CEED_ERROR_BACKEND,
                  "QFunction '%s' read past its context, and used that for value %td of output field %d", name, value,
                  f);
  }
  return 0;
}

static int CallFunction(const ReferenceProgram *program) {
  const Element *element = &program->element;
  const Plan *plan = element->plan;
  const CeedScalar unwritten = Unwritten();
  for (int f = 0; program->checks_outputs && f < plan->out.num_fields; f++)
    for (CeedSize i = 0; i < Room(program, &plan->out.fields[f]) * element->stride; i++) element->out[f][i] = unwritten;
  const int status =
      plan->function.call(program->context, element->stride, (const CeedScalar *const *)element->in, element->out);
  if (status) return FAIL(status, "QFunction '%s' returned %d", plan->function.name, status);
  for (int f = 0; program->checks_outputs && f < plan->out.num_fields; f++) TRY(CheckOutput(program, f));
  return 0;
}

static int Probe(const ReferenceProgram *program) {
  const Element *element = &program->element;
  const Plan *plan = element->plan;
  const CeedSize stride = element->stride;
  CeedScalar *next = element->jacobian;
  for (CeedInt probed = 0; probed < plan->num_probed_in; probed++) {
    for (int f = 0, value = 0; f < plan->in.num_fields; f++)
      for (CeedInt s = 0; plan->in.fields[f].kind == FIELD_PROBED && s < plan->in.fields[f].size; s++, value++)
        for (CeedSize q = 0; q < stride; q++) element->in[f][s * stride + q] = value == probed;
    TRY(CallFunction(program));
    for (int f = 0; f < plan->out.num_fields; f++)
      if (plan->out.fields[f].kind == FIELD_PROBED) {
        memcpy(next, element->out[f], plan->out.fields[f].size * stride * sizeof *next);
        next += plan->out.fields[f].size * stride;
      }
  }
  return 0;
}

static void StoreField(const ReferenceProgram *program, const Field *field, CeedScalar *values) {
  const Channel *channel = &program->element.plan->out.channels[field->channel];
  Contract(&program->element, channel, field, CEED_TRANSPOSE, values);
  Scatter(&program->element, &channel->restriction, program->outputs[channel->operand]);
}

static int RunElement(ReferenceProgram *program, CeedInt index) {
  Element *element = &program->element;
  const Plan *plan = element->plan;
  element->index = index;
  element->num_points = plan->is_at_points ? RestrictionElemSize(&plan->places, index) : plan->num_points;
  element->stride = Padded(plan, element->num_points);
  if (plan->is_at_points) {
    Gather(element, &plan->places, program->inputs[plan->places_operand]);
    memcpy(element->places, element->nodes, (size_t)plan->places.num_comp * element->num_points * sizeof(CeedScalar));
  }
  LoadInputs(program);

  if (!plan->has_function) {
    CeedScalar *copy = plan->goal == GOAL_APPLY ? element->out[0] : element->jacobian;
    memcpy(copy, element->in[0], (size_t)plan->in.fields[0].size * element->stride * sizeof *copy);
  } else if (element->num_points) {
    TRY(plan->goal == GOAL_APPLY ? CallFunction(program) : Probe(program));
  }

  for (int f = 0; plan->goal == GOAL_APPLY && f < plan->out.num_fields; f++)
    StoreField(program, &plan->out.fields[f], element->out[f]);
  if (plan->goal == GOAL_JACOBIAN)
    StoreField(program, &(Field){.size = plan->num_probed_in * plan->num_probed_out}, element->jacobian);
  for (int b = 0; b < plan->num_blocks; b++) AssembleBlock(element, &plan->blocks[b], program->outputs[0]);
  return 0;
}

static int Run(Engine *engine, void *opaque, const Arguments *arguments) {
  ReferenceProgram *program = opaque;
  const Plan *plan = program->element.plan;
  program->context = arguments->context;
  for (int c = plan->is_at_points ? -1 : 0; c < plan->in.num_channels; c++) {
    const int operand = c < 0 ? plan->places_operand : plan->in.channels[c].operand;
    TRY(StorageAccess(arguments->inputs[operand], CEED_MEM_HOST, ACCESS_READ, &program->inputs[operand]));
  }
  for (int operand = 0; operand < plan->out.num_operands; operand++) {
    const Output *output = &arguments->outputs[operand];
    if (output->is_overwritten && plan->goal != GOAL_MATRICES) TRY(EngineZero(engine, output->storage));
    TRY(StorageAccess(output->storage, CEED_MEM_HOST, output->is_overwritten ? ACCESS_OVERWRITE : ACCESS_UPDATE,
                      &program->outputs[operand]));
  }
  for (CeedInt index = 0; index < plan->num_elem; index++) TRY(RunElement(program, index));
  return 0;
}

static int AllocateFields(const ReferenceProgram *program, const PlanSide *side, CeedSize stride,
                          CeedScalar ***fields) {
  TRY(NEW(side->num_fields, fields));
  for (int f = 0; f < side->num_fields; f++) TRY(NEW(Room(program, &side->fields[f]) * stride, &(*fields)[f]));
  return 0;
}

static int AllocateSteps(Element *element) {
  const Plan *plan = element->plan;
  CeedSize nodes = plan->is_at_points ? (CeedSize)plan->places.num_comp * plan->num_points : 0;
  CeedSize work = plan->num_points, full_nodes = 0, matrix = 0;
  TRY(NEW(nodes, &element->places));
  for (int c = 0; c < PlanNumChannels(plan); c++) {
    const Channel *channel = PlanChannel(plan, c);
    const CeedSize size = channel->restriction.elem_size;
    nodes = Max(nodes, channel->restriction.num_comp * size);
    work = Max(work, size);
    if (channel->basis && plan->is_at_points) full_nodes = Max(full_nodes, size);
  }
  for (int b = 0; b < plan->num_blocks; b++) {
    const Restriction *rows = &plan->blocks[b].rows->restriction, *columns = &plan->blocks[b].columns->restriction;
    const CeedSize diagonals = (CeedSize)rows->num_comp * columns->num_comp * rows->elem_size;
    nodes = Max(nodes, diagonals);
    full_nodes = Max(full_nodes, Max(rows->elem_size, columns->elem_size));
    if (plan->goal == GOAL_MATRICES) matrix = Max(matrix, diagonals * columns->elem_size);
  }
  TRY(NEW(nodes, &element->nodes));
  TRY(NEW(work, &element->work[0]));
  TRY(NEW(work, &element->work[1]));
  TRY(NEW(full_nodes * plan->num_points, &element->row_basis));
  TRY(NEW(full_nodes * plan->num_points, &element->column_basis));
  return NEW(matrix, &element->matrix);
}

static int Prepare(Engine *engine, const Plan *plan, const JitSettings *jit, void **opaque) {
  (void)jit;
  if (plan->has_function && !plan->function.call)
    return FAIL(CEED_ERROR_BACKEND, "QFunction '%s' has no host function to call", plan->function.name);
  ReferenceProgram *program;
  TRY(NEW(1, &program));
  *opaque = program;
  program->checks_outputs = ((ReferenceEngine *)engine)->checks_outputs;
  Element *element = &program->element;
  element->plan = plan;
  const CeedSize stride = Padded(plan, plan->num_points);
  TRY(NEW(plan->in.num_operands, &program->inputs));
  TRY(NEW(plan->out.num_operands, &program->outputs));
  TRY(AllocateFields(program, &plan->in, stride, &element->in));
  TRY(AllocateFields(program, &plan->out, stride, &element->out));
  TRY(NEW(stride * plan->num_probed_in * plan->num_probed_out, &element->jacobian));
  return AllocateSteps(element);
}

static void Release(Engine *engine, void *opaque) {
  (void)engine;
  ReferenceProgram *program = opaque;
  Element *element = &program->element;
  for (int f = 0; element->in && f < element->plan->in.num_fields; f++) free(element->in[f]);
  for (int f = 0; element->out && f < element->plan->out.num_fields; f++) free(element->out[f]);
  void *blocks[] = {
      element->in,      element->out,       element->places,       element->jacobian, element->nodes,  element->work[0],
      element->work[1], element->row_basis, element->column_basis, element->matrix,   program->inputs, program->outputs,
      program};
  for (size_t b = 0; b < sizeof blocks / sizeof *blocks; b++) free(blocks[b]);
}

static void Describe(Engine *engine, const void *program, Detail detail, Text *text) {
  (void)engine, (void)program;
  if (detail == DETAIL_SCHEDULE)
    TextAppend(text,
               "reference, plain loops; unfused and unthreaded: this resource is for checking, /cpu/self for speed");
}

static void Destroy(Engine *engine) { free(engine); }

int ReferenceEngineCreate(const EngineOptions *options, Engine **engine) {
  static const EngineMethods methods = {.destroy = Destroy,
                                        .prepare = Prepare,
                                        .run = Run,
                                        .release = Release,
                                        .compute = ReferenceCompute,
                                        .describe = Describe};
  ReferenceEngine *reference;
  TRY(NEW(1, &reference));
  *reference = (ReferenceEngine){{.methods = &methods, .side = CEED_MEM_HOST}, options->checks_outputs};
  *engine = &reference->engine;
  return 0;
}
