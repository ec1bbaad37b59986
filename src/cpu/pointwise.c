// The pointwise step on one slab: calls the user's function, or probes it with unit vectors.
#include <string.h>

#include "base/memory.h"
#include "cpu/assembler.h"

static CeedSize PaddedCount(const Plan *plan, CeedSize count) {
  const CeedSize multiple = plan->function.vector_length;
  return multiple > 1 ? DivideUp(count, multiple) * multiple : count;
}

// The port through which a field comes or goes, or NULL.
static const Port *PortOf(const Program *program, int f) {
  const int channel = PlanField(program->plan, f)->channel;
  return channel < 0 ? NULL : (f < program->plan->in.num_fields ? program->inputs : program->outputs) + channel;
}

static Slabs PlaceField(Program *program, const Field *field, const Port *port) {
  const CeedSize slab_size = SlabSize(program);
  if (port) return field->kind == FIELD_VALUES ? port->transform.values : port->transform.derivatives;
  if (field->basis)
    return (Slabs){Reserve(program, (CeedSize)program->num_bundles * program->plan->num_points), slab_size};
  return (Slabs){field->kind == FIELD_PROBED ? 0 : Reserve(program, field->size * slab_size), 0};
}

int PreparePointwise(Program *program) {
  const Plan *plan = program->plan;
  const CeedSize slab_size = SlabSize(program);
  CeedSize num_values = 0;
  TRY(NEW(PlanNumFields(plan), &program->fields));
  for (int f = 0; f < PlanNumFields(plan); f++) {
    program->fields[f] = PlaceField(program, PlanField(plan, f), PortOf(program, f));
    num_values += PlanField(plan, f)->size;
  }
  const bool has_spare_lanes = plan->is_at_points || plan->num_elem % program->tour.width;
  if (plan->has_function && (has_spare_lanes || plan->function.vector_length > 1))
    program->compacted =
        Reserve(program, num_values * DivideUp(PaddedCount(plan, slab_size * program->lanes), program->lanes) + 1);
  if (plan->goal == GOAL_APPLY) return 0;
  // One run of ones between two long runs of zeros holds every unit vector.
  program->ones = Reserve(program, 2 * slab_size * plan->num_probed_in) + slab_size * plan->num_probed_in;
  program->answers = Reserve(program, slab_size * plan->num_probed_out);
  return 0;
}

static void FillWeights(const Worker *worker, const Basis *basis, CeedScalar *weights) {
  const Program *program = worker->program;
  const CeedInt num_points = basis ? program->plan->num_points : program->slab_points;
  for (CeedInt bundle = 0; bundle < program->num_bundles; bundle++)
    for (CeedInt point = 0; point < num_points; point++) {
      const CeedScalar weight = basis ? BasisWeight(basis, point) : 1;
      for (CeedInt lane = 0; lane < program->lanes; lane++) *weights++ = weight;
    }
}

void FillConstants(Worker *worker) {
  if (worker->has_constants) return;
  worker->has_constants = true;
  const Program *program = worker->program;
  const Plan *plan = program->plan;
  for (int f = 0; f < plan->in.num_fields; f++)
    if (plan->in.fields[f].kind == FIELD_WEIGHTS)
      FillWeights(worker, plan->in.fields[f].basis, Scratch(worker, program->fields[f].start));
  for (const Port *port = program->inputs; port < program->outputs; port++) ZeroDeadPoints(worker, &port->transform);
  const CeedSize num_zeros = SlabSize(program) * plan->num_probed_in;
  memset(Scratch(worker, program->ones - num_zeros), 0, 2 * num_zeros * program->lanes * sizeof(CeedScalar));
}

// The current slab of an array in scratch, or of a port's vector where that is used in place.
static CeedScalar *Locate(const Worker *worker, Slabs slabs, const Port *port) {
  if (!port || worker->batch.index >= port->num_packed) return CurrentSlab(worker, slabs);
  const Restriction *restriction = &port->channel->restriction;
  const CeedSize points = worker->batch.index * restriction->elem_size + worker->first_point;
  return port->vector + points * restriction->num_comp * worker->program->tour.width;
}

void LocateFields(Worker *worker) {
  const Program *program = worker->program;
  CeedScalar **fields = worker->fields;
  const int num_fields = PlanNumFields(program->plan);
  if (worker->slab) {
    for (int f = 0; f < num_fields; f++) fields[f] += program->fields[f].step * program->lanes;
  } else {
    for (int f = 0; f < num_fields; f++) fields[f] = Locate(worker, program->fields[f], PortOf(program, f));
  }
}

// Whether some lane of the slab only repeats a point. Those are the last lanes, since the fullest elements come first.
static inline bool HasSpareLanes(const Worker *worker) {
  const Batch *batch = &worker->batch;
  return batch->num_elem < worker->program->tour.width ||
         (worker->program->plan->is_at_points &&
          batch->counts[batch->num_elem - 1] < worker->first_point + worker->num_points);
}

// Finds where each vector of the slab starts among the points that are kept, and gives their number.
static CeedSize ListStarts(const Worker *worker, bool drops_spares) {
  const Program *program = worker->program;
  const Batch *batch = &worker->batch;
  CeedInt *starts = worker->starts, count = 0;
  for (CeedInt bundle = 0; bundle < batch->num_bundles; bundle++) {
    CeedSize kept =
        drops_spares ? Max(Min(batch->num_elem - bundle * program->lanes, program->lanes), 0) : program->lanes;
    for (CeedInt point = worker->first_point; point < worker->first_point + worker->num_points; point++) {
      while (drops_spares && program->plan->is_at_points && batch->counts[kept - 1] <= point) kept--;
      *starts++ = count;
      count += (CeedInt)kept;
    }
  }
  return count;
}

// Calls the function on copies of the fields, which repeat their last point up to a multiple of its vector length.
__attribute__((noinline)) static int CallCompacted(const Worker *worker, CeedSize count, bool drops_spares) {
  const Program *program = worker->program;
  const Plan *plan = program->plan;
  const CeedSize num_kept = ListStarts(worker, drops_spares), length = PaddedCount(plan, num_kept);
  const CeedSize num_vectors = count / program->lanes;
  CeedScalar **copies = worker->fields + PlanNumFields(plan), *next = Scratch(worker, program->compacted);
  for (int f = 0; f < PlanNumFields(plan); next += PlanField(plan, f++)->size * length) copies[f] = next;
  memset(next, 0, program->lanes * sizeof *next);  // spare lanes read on past the last output
  for (int f = 0; f < plan->in.num_fields; f++)
    for (CeedSize value = 0; value < PlanField(plan, f)->size; value++) {
      CeedScalar *copy = copies[f] + value * length;
      program->kernels->compact(worker->starts, num_vectors, worker->fields[f] + value * count, copy, false);
      for (CeedSize i = num_kept; i < length; i++) copy[i] = copy[i - 1];
    }
  TRY(program->function.call(program->context, (CeedInt)length, (const CeedScalar *const *)copies,
                             copies + plan->in.num_fields));
  for (int f = plan->in.num_fields; f < PlanNumFields(plan); f++)
    for (CeedSize value = 0; value < PlanField(plan, f)->size; value++)
      program->kernels->compact(worker->starts, num_vectors, worker->fields[f] + value * count,
                                copies[f] + value * length, true);
  return 0;
}

static int CallLinear(Worker *worker, CeedSize count) {
  const Plan *plan = worker->program->plan;
  const int last_input = plan->in.num_fields - 1;
  CeedScalar **next = worker->values;
  for (int f = 0; f < PlanNumFields(plan); f++)
    for (CeedInt value = 0; f != last_input && value < PlanField(plan, f)->size; value++)
      *next++ = worker->fields[f] + value * count;
  worker->program->kernels->linear(plan->function.linear, worker->batch.num_bundles, worker->num_points, worker->values,
                                   worker->fields[last_input], &worker->stream);
  return 0;
}

// A function that may write its context could be summing into it, so it must see each point once.
static inline int Call(Worker *worker, CeedSize count) {
  const Program *program = worker->program;
  const Plan *plan = program->plan;
  if (plan->function.linear) return CallLinear(worker, count);
  const bool drops_spares = program->may_write_context && plan->goal == GOAL_APPLY && HasSpareLanes(worker);
  if (drops_spares || PaddedCount(plan, count) != count) return CallCompacted(worker, count, drops_spares);
  return program->function.call(program->context, (CeedInt)count, (const CeedScalar *const *)worker->fields,
                                worker->fields + plan->in.num_fields);
}

// Calls the function with one probed input set to 1, and leaves its probed outputs in `answers`.
static int Probe(Worker *worker, CeedSize count, CeedInt probed, CeedScalar *answers) {
  const Plan *plan = worker->program->plan;
  CeedScalar *ones = Scratch(worker, worker->program->ones), *input = ones - probed * count;
  for (; worker->num_ones < count; worker->num_ones++) ones[worker->num_ones] = 1;
  while (worker->num_ones > count) ones[--worker->num_ones] = 0;
  for (int f = 0; f < PlanNumFields(plan); f++) {
    if (PlanField(plan, f)->kind != FIELD_PROBED) continue;
    CeedScalar **next = f < plan->in.num_fields ? &input : &answers;
    worker->fields[f] = *next;
    *next += PlanField(plan, f)->size * count;
  }
  return Call(worker, count);
}

__attribute__((noinline)) static int Assemble(Worker *worker, CeedSize count) {
  const Program *program = worker->program;
  const Plan *plan = program->plan;
  CeedScalar *jacobian = plan->has_function ? NULL : worker->fields[0];
  if (plan->goal == GOAL_JACOBIAN) {
    jacobian = Locate(worker, program->outputs->transform.values, program->outputs);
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
  const CeedSize count = (CeedSize)worker->num_points * program->num_bundles * program->lanes;
  CeedScalar **fields = worker->fields;
  if (plan->goal != GOAL_APPLY) return Assemble(worker, count);
  if (plan->has_function) return Call(worker, count);
  if (fields[1] != fields[0]) memcpy(fields[1], fields[0], plan->in.fields[0].size * count * sizeof(CeedScalar));
  return 0;
}
