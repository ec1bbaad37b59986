// Runs a program: the steps of one batch, and the batches of one thread.
#include <string.h>

#include "base/status.h"
#include "cpu/blocks.h"

void SelectBatch(const Program *program, CeedSize index, Batch *batch) {
  const CeedInt width = program->num_groups * program->lanes;
  batch->index = index;
  batch->num_groups = program->num_groups;
  batch->num_elem = (CeedInt)Min(width, program->num_elem - index * width);
  const CeedInt first = (CeedInt)(index * width), last = batch->num_elem - 1;
  CeedInt *elements = batch->elements;
  batch->is_consecutive = !program->order && last + 1 == width;
  if (!batch->is_consecutive) {
    for (CeedInt lane = 0; lane < width; lane++) elements[lane] = ElementAt(program, (CeedSize)first + lane);
  } else {
    for (CeedInt lane = 0; lane < width; lane++) elements[lane] = first + lane;
  }
  batch->num_points = program->order ? 0 : program->plan->num_points;
  for (CeedInt lane = 0; program->order && lane < width; lane++) {
    batch->counts[lane] = RestrictionElemSize(&program->plan->places, batch->elements[lane]);
    batch->num_points = (CeedInt)Max(batch->num_points, batch->counts[lane]);
  }
}

bool SelectSlab(Worker *worker, CeedInt slab) {
  const CeedSize slab_points = worker->program->slab_points, first_point = slab * slab_points;
  if (first_point >= worker->batch.num_points) return false;
  worker->slab = slab;
  worker->first_point = (CeedInt)first_point;
  worker->num_points = (CeedInt)Min(slab_points, worker->batch.num_points - first_point);
  return true;
}

static int RunSlabs(Worker *worker) {
  const Program *program = worker->program;
  const Port *inputs = program->inputs, *outputs = program->outputs;
  for (CeedInt slab = 0; SelectSlab(worker, slab); slab++) {
    if (program->num_feeds && (!slab || program->has_long_feeds)) PrefetchBetweenSlabs(worker);
    for (int p = 0; p < program->num_inputs; p++)
      if (inputs[p].transform.works_on_slabs) TransformSlab(worker, &inputs[p].transform);
    program->kernels->prefetch(&worker->stream, 2);  // for the user's function, which cannot
    TRY(RunPointwise(worker));
    for (int p = 0; p < program->num_outputs; p++)
      if (outputs[p].transform.works_on_slabs) TransformSlab(worker, &outputs[p].transform);
  }
  return 0;
}

static int RunBatch(Worker *worker) {
  const Program *program = worker->program;
  const Plan *plan = program->plan;
  const Port *inputs = program->inputs, *outputs = program->outputs;
  for (int p = 0; p < program->num_inputs; p++) {
    if (worker->batch.index < inputs[p].num_packed) continue;
    GatherPort(worker, &inputs[p]);
    TransformBatch(worker, &inputs[p].transform);
  }
  if (program->num_terms) memset(worker->term_lengths, 0, program->num_terms * sizeof *worker->term_lengths);
  TRY(RunSlabs(worker));
  for (int p = 0; p < program->num_outputs; p++) ZeroNewLines(&outputs[p], worker->batch.index);
  for (int p = 0; p < plan->out.num_channels; p++) {
    if (worker->batch.index < outputs[p].num_packed) continue;
    TransformBatch(worker, &outputs[p].transform);
    ScatterPort(worker, &outputs[p]);
  }
  for (int b = 0; b < plan->num_blocks; b++) AssembleBlockOfBatch(worker, b);
  return 0;
}

// A run that must stay on one thread takes every turn of the round there, in order.
static void RunPart(void *opaque, int part) {
  const Program *program = opaque;
  Worker *worker = &program->workers[part];
  if (!worker->has_constants) FillConstants(worker);
  worker->has_constants = true;
  worker->status = 0;
  for (int p = 0; !program->round && p < program->num_outputs; p++)
    ZeroUnreachedLines(program, &program->outputs[p], part);
  const bool is_plain_gather = IsPlainGather(program);
  for (int w = part; w < program->num_workers; w += program->num_parts) {
    const Range range = BatchesOfTurn(program, program->round * program->num_workers + w);
    for (CeedSize index = range.first; index < range.end && !worker->status; index++) {
      SelectBatch(program, index, &worker->batch);
      if (is_plain_gather) {
        GatherPlainly(program, &worker->batch);
      } else {
        StartStream(worker);
        worker->status = RunBatch(worker);
      }
    }
  }
}

int CpuRun(Engine *engine, void *opaque, const Arguments *arguments) {
  (void)engine;
  Program *program = opaque;
  TRY(BindOperands(program, arguments));
  ZeroEmptyMatrices(program);
  for (program->round = 0; program->round < NumRounds(program); program->round++) {
    RunParts(program->num_parts, RunPart, program);
    for (int part = 0; part < program->num_parts; part++) {
      const int status = program->workers[part].status;
      if (status) return FAIL(status, "QFunction '%s' returned %d", program->plan->function.name, status);
    }
  }
  if (program->num_parts > 1) DeliverHeld(program);
  return 0;
}
