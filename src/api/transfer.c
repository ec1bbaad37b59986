// Lowers and runs the one-field jobs of restrictions and bases.
#include "api/transfer.h"

#include "api/vector.h"

int TransferLower(Job *job, CeedInt num_points, const Restriction *places, Term from, Term to) {
  const Problem problem = {.num_elem = to.restriction.num_elem,
                           .num_points = num_points,
                           .places = places,
                           .places_operand = 1,
                           .num_inputs = 1,
                           .num_outputs = 1,
                           .inputs = &from,
                           .outputs = &to};
  return LowerApply(&problem, &job->plan);
}

int TransferRun(Ceed ceed, Job *job, TransferVectors vectors) {
  const CeedVector sources[2] = {vectors.input, vectors.places};
  Storage *inputs[2] = {NULL, NULL};
  for (int i = 0; i < 2; i++) {
    if (!sources[i]) continue;
    TRY(RefuseAliasing(sources[i], vectors.output));
    TRY(VectorUse(ceed, sources[i], ACCESS_READ, &inputs[i]));
  }

  Output output = {.is_overwritten = vectors.num_overwritten > 0};
  TRY(VectorUse(ceed, vectors.output, output.is_overwritten ? ACCESS_OVERWRITE : ACCESS_UPDATE, &output.storage));
  // A job can overwrite only a whole vector, so to keep the rest it adds to zeros.
  if (output.is_overwritten && vectors.num_overwritten < vectors.output->length && StorageHasData(output.storage)) {
    TRY(EngineZeroRange(EngineOf(ceed), output.storage, ACCESS_UPDATE, 0, vectors.num_overwritten));
    output.is_overwritten = false;
  }
  return JobRun(job, EngineOf(ceed), &(Arguments){.inputs = inputs, .outputs = &output});
}
