// Runs a program: the steps of one batch, and the batches of one thread.
#include <string.h>

#include "base/status.h"
#include "cpu/assembler.h"
#include "cpu/gen/kernels.h"

enum { FIRST_SAMPLES = 32 };

// From the vectors to the points, but for what is done a slab at a time.
static inline void LoadBatch(Worker *worker) {
  const Program *program = worker->program;
  for (const Port *port = program->inputs; port < program->outputs; port++) {
    if (worker->batch.index < port->num_packed) continue;
    GatherPort(worker, port);
    TransformBatch(worker, &port->transform);
  }
}

// Makes the function's inputs ready at the current slab.
static inline void OpenSlab(Worker *worker) {
  const Program *program = worker->program;
  for (const Port *port = program->inputs; port < program->outputs; port++)
    if (WorksOnSlabs(&port->transform)) TransformSlab(worker, &port->transform);
  LocateFields(worker);
}

static int RunBatch(Worker *worker) {
  const Program *program = worker->program;
  const Port *outputs = program->outputs;
  const int num_channels = program->plan->out.num_channels;
  LoadBatch(worker);
  if (program->num_terms) memset(worker->term_lengths, 0, program->num_terms * sizeof *worker->term_lengths);
  for (CeedInt slab = 0; SelectSlab(worker, slab); slab++) {
    if (program->num_feeds && (!slab || program->has_long_feeds)) PrefetchBetweenSlabs(worker);
    OpenSlab(worker);
    program->kernels->prefetch(&worker->stream, 2);  // for the user's function, which cannot
    TRY(RunPointwise(worker));
    for (int p = 0; p < num_channels; p++)
      if (WorksOnSlabs(&outputs[p].transform)) TransformSlab(worker, &outputs[p].transform);
  }
  for (int p = 0; p < program->num_outputs; p++) ZeroNewLines(&outputs[p], worker->batch.index);
  for (int p = 0; p < num_channels; p++) {
    if (worker->batch.index < outputs[p].num_packed) continue;
    TransformBatch(worker, &outputs[p].transform);
    ScatterPort(worker, &outputs[p]);
  }
  if (program->num_assemblers) AssembleBatch(worker);
  return 0;
}

// A run that must stay on one thread takes every turn of the round there, in order.
static void RunPart(void *opaque, int part) {
  const Program *program = opaque;
  Worker *worker = &program->workers[part];
  FillConstants(worker);
  worker->status = 0;
  for (int p = 0; !program->round && p < program->num_outputs; p++)
    ZeroUnreachedLines(program, &program->outputs[p], part);
  const Tour *tour = &program->tour;
  void (*const run_without_bundles)(Worker *) = GoesAlone(program) ? RunAlone : GoesAcross(program) ? RunAcross : NULL;
  for (int w = part; w < tour->num_workers; w += program->num_parts) {
    const int turn = program->round * tour->num_workers + w;
    const CeedSize end = TurnBound(tour, turn, true);
    for (CeedSize index = TurnBound(tour, turn, false); index < end && !worker->status; index++) {
      SelectBatch(program, index, &worker->batch);
      if (run_without_bundles) {
        run_without_bundles(worker);
      } else {
        StartStream(worker);
        worker->status = RunBatch(worker);
      }
    }
  }
}

// Checks the compiled function at one window of SAMPLE_POINTS points. Returns whether there is such a window.
static bool SampleWindow(Program *program, const Arguments *arguments, CeedSize window, CeedSize slab_windows) {
  Worker *worker = program->workers;
  const CeedSize slab = window / slab_windows % NumSlabs(program), first = window % slab_windows * SAMPLE_POINTS;
  SelectBatch(program, window / slab_windows / NumSlabs(program), &worker->batch);
  if (!SelectSlab(worker, (CeedInt)slab)) return false;
  const CeedSize count = (CeedSize)worker->num_points * program->tour.width;
  if (first >= count) return false;
  worker->stream = (Stream){0};
  FillConstants(worker);
  LoadBatch(worker);
  for (CeedInt earlier = 0; earlier < slab && SelectSlab(worker, earlier); earlier++) LocateFields(worker);
  SelectSlab(worker, (CeedInt)slab);
  OpenSlab(worker);
  CompiledSample(&program->function, arguments, worker->fields, count, first);
  return true;
}

// Successive samples lie far apart, and in time take every window, since the stride is a prime above their number.
static void Sample(Program *program, const Arguments *arguments) {
  const CeedSize slab_windows = DivideUp(SlabSize(program) * program->lanes, SAMPLE_POINTS);
  const uint64_t num_windows = program->tour.num_batches * NumSlabs(program) * slab_windows;
  CeedSize num_left = Min(program->num_samples ? 1 : FIRST_SAMPLES, (CeedSize)num_windows);
  for (uint64_t tries = 0; num_left && tries < num_windows && NeedsSample(&program->function); tries++) {
    const uint64_t window = program->num_samples++ % num_windows * 2654435761U % num_windows;
    num_left -= SampleWindow(program, arguments, (CeedSize)window, slab_windows);
  }
}

// A compressed form rests on the source being the pointer, so it too is sampled in every run.
const char *CpuWhyUncompressed(Engine *engine, void *opaque, const Arguments *arguments) {
  const CpuEngine *cpu = (const CpuEngine *)engine;
  Program *program = opaque;
  if (cpu->is_compression_off) return "the resource has compress=0";
  if (!cpu->is_compiling) return "that takes the QFunction's source, which /cpu/self/gen compiles";
  if (NeedsSample(&program->function) && !BindInputs(program, arguments, false)) Sample(program, arguments);
  return NeedsSample(&program->function) ? NULL : "the QFunction runs by its pointer";
}

int CpuRun(Engine *engine, void *opaque, const Arguments *arguments) {
  Program *program = opaque;
  // Not sooner, since the program of an operator that is compressed never runs.
  if (!program->has_run && program->engine->is_compiling && program->plan->has_function)
    SpecialiseSteps(program, engine->jit);
  TRY(BindInputs(program, arguments, true));
  if (NeedsSample(&program->function)) Sample(program, arguments);
  TRY(CompiledStatus(&program->function));
  TRY(BindOutputs(program, arguments));
  ChooseFeeds(program);
  program->has_run = true;
  ZeroEmptyMatrices(program);
  for (program->round = 0; program->round < TourRounds(&program->tour); program->round++) {
    RunParts(program->num_parts, RunPart, program);
    for (int part = 0; part < program->num_parts; part++) {
      const int status = program->workers[part].status;
      if (status) return FAIL(status, "QFunction '%s' returned %d", program->plan->function.name, status);
    }
  }
  if (program->num_parts > 1) DeliverHeld(program);
  return 0;
}
