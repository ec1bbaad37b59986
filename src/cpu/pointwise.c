// The pointwise step on one slab: calls the user's function, or probes it with unit vectors.
#include <string.h>

#include "base/memory.h"
#include "cpu/blocks.h"

static int NumFields(const Plan *plan) { return plan->in.num_fields + plan->out.num_fields; }

static const Field *FieldAt(const Plan *plan, int f) {
  return f < plan->in.num_fields ? &plan->in.fields[f] : &plan->out.fields[f - plan->in.num_fields];
}

static CeedSize PaddedCount(const Plan *plan, CeedSize count) {
  const CeedSize multiple = plan->function.vector_length;
  return multiple > 1 ? DivideUp(count, multiple) * multiple : count;
}

static Binding BindField(Program *program, const Field *field, const Port *ports) {
  const CeedSize slab_size = SlabSize(program);
  if (field->kind == FIELD_WEIGHTS && field->basis)
    return (Binding){{Reserve(program, (CeedSize)program->num_groups * program->plan->num_points), slab_size}, NULL};
  if (field->kind == FIELD_WEIGHTS || field->kind == FIELD_DISCARDED)
    return (Binding){{Reserve(program, field->size * slab_size), 0}, NULL};
  if (field->kind == FIELD_PROBED) return (Binding){{0, 0}, NULL};
  const Port *port = &ports[field->channel];
  return (Binding){field->kind == FIELD_VALUES ? port->transform.values : port->transform.derivatives, port};
}

int PreparePointwise(Program *program) {
  const Plan *plan = program->plan;
  const CeedSize slab_size = SlabSize(program);
  CeedSize num_values = 0;
  TRY(NEW(NumFields(plan), &program->bindings));
  for (int f = 0; f < NumFields(plan); f++) {
    program->bindings[f] =
        BindField(program, FieldAt(plan, f), f < plan->in.num_fields ? program->inputs : program->outputs);
    num_values += FieldAt(plan, f)->size;
  }
  if (plan->function.vector_length > 1)
    program->padded =
        Reserve(program, num_values * DivideUp(PaddedCount(plan, slab_size * program->lanes), program->lanes));
  if (plan->goal == GOAL_APPLY) return 0;
  // One run of ones between two long runs of zeros holds every unit vector.
  program->ones = Reserve(program, 2 * slab_size * plan->num_probed_in) + slab_size * plan->num_probed_in;
  program->answers = Reserve(program, slab_size * plan->num_probed_out);
  return 0;
}

static void FillWeights(const Worker *worker, const Basis *basis, CeedScalar *weights) {
  const Program *program = worker->program;
  const CeedInt num_points = basis ? program->plan->num_points : program->slab_points;
  for (CeedInt group = 0; group < program->num_groups; group++)
    for (CeedInt point = 0; point < num_points; point++) {
      const CeedScalar weight = basis ? BasisWeight(basis, point) : 1;
      for (CeedInt lane = 0; lane < program->lanes; lane++) *weights++ = weight;
    }
}

void FillConstants(const Worker *worker) {
  const Program *program = worker->program;
  const Plan *plan = program->plan;
  for (int f = 0; f < plan->in.num_fields; f++)
    if (plan->in.fields[f].kind == FIELD_WEIGHTS)
      FillWeights(worker, plan->in.fields[f].basis, Scratch(worker, program->bindings[f].slabs.start));
  const CeedSize num_zeros = SlabSize(program) * plan->num_probed_in;
  memset(Scratch(worker, program->ones - num_zeros), 0, 2 * num_zeros * program->lanes * sizeof(CeedScalar));
}

static CeedScalar *Locate(const Worker *worker, Binding binding) {
  const Port *port = binding.port;
  if (!port || worker->batch.index >= port->num_packed) return CurrentSlab(worker, binding.slabs);
  const Packing *packing = &port->packing;
  const CeedSize points = worker->batch.index * packing->num_points + worker->first_point;
  return port->vector + points * packing->num_comp * packing->num_groups * packing->lanes;
}

// Calls the function on copies of the fields that repeat their last point up to a multiple of its vector length.
__attribute__((noinline)) static int CallPadded(const Worker *worker, CeedSize count) {
  const Plan *plan = worker->program->plan;
  const CeedSize padded_count = PaddedCount(plan, count);
  CeedScalar **padded = worker->fields + NumFields(plan), *next = Scratch(worker, worker->program->padded);
  for (int f = 0; f < NumFields(plan); next += FieldAt(plan, f++)->size * padded_count) padded[f] = next;
  for (int f = 0; f < plan->in.num_fields; f++)
    for (CeedSize value = 0; value < FieldAt(plan, f)->size; value++)
      for (CeedSize i = 0; i < padded_count; i++)
        padded[f][value * padded_count + i] = worker->fields[f][value * count + Min(i, count - 1)];
  TRY(plan->function.call(worker->program->context, (CeedInt)padded_count, (const CeedScalar *const *)padded,
                          padded + plan->in.num_fields));
  for (int f = plan->in.num_fields; f < NumFields(plan); f++)
    for (CeedSize value = 0; value < FieldAt(plan, f)->size; value++)
      memcpy(worker->fields[f] + value * count, padded[f] + value * padded_count, count * sizeof(CeedScalar));
  return 0;
}

static inline int Call(const Worker *worker, CeedSize count) {
  const Plan *plan = worker->program->plan;
  if (PaddedCount(plan, count) != count) return CallPadded(worker, count);
  return plan->function.call(worker->program->context, (CeedInt)count, (const CeedScalar *const *)worker->fields,
                             worker->fields + plan->in.num_fields);
}

// Calls the function with one probed input set to 1, and leaves its probed outputs in `answers`.
static int Probe(Worker *worker, CeedSize count, CeedInt probed, CeedScalar *answers) {
  const Plan *plan = worker->program->plan;
  CeedScalar *ones = Scratch(worker, worker->program->ones), *input = ones - probed * count;
  for (; worker->num_ones < count; worker->num_ones++) ones[worker->num_ones] = 1;
  while (worker->num_ones > count) ones[--worker->num_ones] = 0;
  for (int f = 0; f < NumFields(plan); f++) {
    if (FieldAt(plan, f)->kind != FIELD_PROBED) continue;
    CeedScalar **next = f < plan->in.num_fields ? &input : &answers;
    worker->fields[f] = *next;
    *next += FieldAt(plan, f)->size * count;
  }
  return Call(worker, count);
}

__attribute__((noinline)) static int Assemble(Worker *worker, CeedSize count) {
  const Program *program = worker->program;
  const Plan *plan = program->plan;
  CeedScalar *jacobian = plan->has_function ? NULL : worker->fields[0];
  if (plan->goal == GOAL_JACOBIAN) {
    jacobian = Locate(worker, (Binding){program->outputs->transform.values, program->outputs});
    if (!plan->has_function) memcpy(jacobian, worker->fields[0], plan->in.fields[0].size * count * sizeof *jacobian);
  }
  for (CeedInt probed = 0; probed < plan->num_probed_in; probed++) {
    CeedScalar *answers =
        jacobian ? jacobian + probed * count * plan->num_probed_out : Scratch(worker, program->answers);
    if (plan->has_function) TRY(Probe(worker, count, probed, answers));
    if (plan->goal != GOAL_JACOBIAN) CollectTerms(worker, probed, answers);
  }
  return 0;
}

int RunPointwise(Worker *worker) {
  const Program *program = worker->program;
  const Plan *plan = program->plan;
  const CeedSize count = (CeedSize)worker->num_points * program->num_groups * program->lanes;
  CeedScalar **fields = worker->fields;
  const CeedSize num_fields = NumFields(plan), lanes = program->lanes;
  if (worker->slab) {
    for (CeedSize f = 0; f < num_fields; f++) fields[f] += program->bindings[f].slabs.step * lanes;
  } else {
    for (CeedSize f = 0; f < num_fields; f++) fields[f] = Locate(worker, program->bindings[f]);
  }
  if (plan->goal != GOAL_APPLY) return Assemble(worker, count);
  if (plan->has_function) return Call(worker, count);
  if (fields[1] != fields[0]) memcpy(fields[1], fields[0], plan->in.fields[0].size * count * sizeof(CeedScalar));
  return 0;
}
