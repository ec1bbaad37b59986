// Restrictions on their own, where lanes would only be in the way.
#include "cpu/port.h"

// Each element's values are stored, or read, as they come.
bool GoesAlone(const Program *program) {
  const Port *in = program->inputs, *out = program->outputs;
  if (!IsCopy(program->plan) || program->num_inputs != 1 || in->channel->basis || out->channel->basis) return false;
  const bool is_gather = out->move == MOVE_STORE;
  const Restriction *shared = &(is_gather ? in : out)->channel->restriction;
  const Restriction *own = &(is_gather ? out : in)->channel->restriction;
  return shared->kind == RESTRICTION_OFFSETS && shared->orientation == ORIENTATION_NONE && shared->node_stride == 1 &&
         own->kind == RESTRICTION_STRIDED && own->node_stride == 1 &&
         (is_gather || (program->num_parts == 1 && !out->is_locked && !out->num_zeroed));
}

void RunAlone(Worker *worker) {
  const Program *program = worker->program;
  const Batch *batch = &worker->batch;
  const bool is_gather = program->outputs->move == MOVE_STORE;
  const Port *shared_port = is_gather ? program->inputs : program->outputs;
  const Port *own_port = is_gather ? program->outputs : program->inputs;
  const Restriction shared = shared_port->channel->restriction, own = own_port->channel->restriction;
  for (CeedSize elem = batch->elements[0]; elem < batch->elements[0] + batch->num_elem; elem++) {
    const CeedInt *offsets = RestrictionOffsets(&shared) + elem * shared.elem_size;
    for (CeedSize comp = 0; comp < shared.num_comp; comp++) {
      CeedScalar *vector = shared_port->vector + comp * shared.comp_stride;
      CeedScalar *values = own_port->vector + elem * own.elem_stride + comp * own.comp_stride;
      for (CeedSize node = 0; node < shared.elem_size; node += 1 << LINE_SHIFT)
        PrefetchAt((uintptr_t)(values + node) + PAGE);
      if (is_gather) {
#pragma GCC unroll 4
        for (CeedSize node = 0; node < shared.elem_size; node++) values[node] = vector[offsets[node]];
      } else {
#pragma GCC unroll 4
        for (CeedSize node = 0; node < shared.elem_size; node++) vector[offsets[node]] += values[node];
      }
    }
  }
}
