// A plan made ready for SIMD lanes.
//
// Elements are taken in batches of a few bundles, with an element in each lane of a bundle. The points of a batch are
// cut into slabs that fit the cache, and the pointwise function is called once a slab, with each field laid out as
// [value][bundle][point in slab][lane]. As in kernels.h, sizes, strides and positions count whole SIMD vectors.
#pragma once

#include "base/concurrency.h"
#include "cpu/engine.h"
#include "cpu/gen/function.h"
#include "plan/tour.h"

enum {
  LINE_SHIFT = sizeof(CeedScalar) == sizeof(float) ? 4 : 3,  // of the entries in a cache line
  SMALL_BYTES = 1 << 17                                      // an array this small is left to stay in the cache
};

typedef struct Port Port;
typedef struct Assembler Assembler;
typedef struct Program Program;

// An array in a worker's scratch, and the distance between its slabs.
typedef struct {
  CeedSize start, step;
} Slabs;

// What to prefetch: one or two arrays by their footprint, or else one in order.
typedef struct {
  const char *arrays[2];
  const Footprint *footprint;
  CeedSize batch_bytes;
} Feed;

// What each thread has to itself.
typedef struct {
  _Alignas(CACHE_LINE) const Program *program;
  CeedScalar *scratch;
  Batch batch;
  CeedInt slab, first_point, num_points;  // the current slab
  Stream stream;
  CeedSize step_share;  // of a batch's prefetching, for each step of the stream
  CeedScalar **fields;  // inputs, then outputs, and then both again, compacted
  CeedScalar **values;  // of a linear map: each input value, then each output value
  CeedInt *starts;      // where each vector of a slab goes when it is compacted
  LockSet locks;
  bool has_constants;
  CeedInt num_ones;       // in the unit vectors
  CeedInt *term_lengths;  // the points that each term of an assembly has so far; none while it is zero
  int status;             // of the pointwise function
} Worker;

struct Program {
  const Plan *plan;
  CpuEngine *engine;
  const Kernels *kernels;
  Compiled function;     // outside /cpu/self/gen, only its `call` is set
  void *step_library;    // holds the steps' kernels, if they were compiled at run time
  CeedSize num_samples;  // that have been checked against the pointer
  CeedInt lanes, num_bundles, slab_points;
  Tour tour;  // at points: of the elements that have any, with similar counts together

  // Each is one array: the input channels, the places if they are needed, the output channels, and the destinations.
  int num_inputs, num_outputs;
  Channel *channels;
  Port *inputs, *outputs;
  const Port *places;
  Slabs *fields;  // of the pointwise function: inputs, then outputs

  // Positions in scratch; scratch.c has the picture.
  CeedSize scratch_size;
  CeedSize nodes, arrays, work[2];
  CeedSize arrays_size, work_size;
  CeedSize compacted, ones, answers;
  CeedSize terms, num_terms;  // see assembler.h
  CeedInt *term_of_entry;
  int num_assemblers;
  Assembler *assemblers;

  Worker *workers;

  // Set by each run.
  int num_parts, round;
  const char *why_serial;
  void *context;
  bool may_write_context;
  Feed in_order, by_lines;  // prefetched by the kernels
  Feed *feeds;              // prefetched between slabs
  int num_feeds;
  bool has_long_feeds;  // so that they are spread over the slabs
  CeedScalar *matrices;
  bool has_run;
};

static inline CeedScalar *Scratch(const Worker *worker, CeedSize position) {
  return worker->scratch + position * worker->program->lanes;
}

static inline CeedScalar *CurrentSlab(const Worker *worker, Slabs slabs) {
  return Scratch(worker, slabs.start + worker->slab * slabs.step);
}

// A restriction or a basis on its own.
static inline bool IsCopy(const Plan *plan) { return !plan->has_function && plan->goal == GOAL_APPLY; }

// The constants of a linear map are held once for each element, in the first slab.
static inline bool HoldsConstants(const Plan *plan, const Channel *channel) {
  return plan->function.linear && !channel->basis && !channel->is_stacked && channel->has_values &&
         channel->restriction.kind == RESTRICTION_STRIDED && !channel->restriction.node_stride;
}

static inline CeedSize StorageLength(const Storage *storage) { return (CeedSize)(storage->bytes / sizeof(CeedScalar)); }

// The vectors that one value of a field takes in a full slab.
static inline CeedSize SlabSize(const Program *program) {
  return (CeedSize)program->num_bundles * program->slab_points;
}
static inline CeedSize NumSlabs(const Program *program) {
  return Max(DivideUp(program->plan->num_points, program->slab_points), 1);
}

// batches.c
// Sets the bundles of a batch, the points of a slab and the tour.
int ChooseBatches(Program *program);
void SelectBatch(const Program *program, CeedSize index, Batch *batch);
// Returns whether the batch has such a slab.
bool SelectSlab(Worker *worker, CeedInt slab);

// scratch.c
CeedSize Reserve(Program *program, CeedSize size);
// Fails if two arrays would be in one place at one time.
int CheckScratch(const Program *program);

// pointwise.c
int PreparePointwise(Program *program);
// Writes the weights, and the zeros of the unit vectors, into scratch that does not have them yet.
void FillConstants(Worker *worker);
// Points worker->fields at the current slab. The slabs of a batch must come in order.
void LocateFields(Worker *worker);
// Returns what the function does.
int RunPointwise(Worker *worker);

// operands.c
// Only a run that reads all of the inputs `may_pack` them.
int BindInputs(Program *program, const Arguments *arguments, bool may_pack);
int BindOutputs(Program *program, const Arguments *arguments);

// feeds.c
void ChooseFeeds(Program *program);
void StartStream(Worker *worker);
void PrefetchBetweenSlabs(const Worker *worker);

// prepare.c and run.c
int CpuPrepare(Engine *engine, const Plan *plan, const JitSettings *jit, void **opaque);
void CpuRelease(Engine *engine, void *opaque);
const char *CpuWhyUncompressed(Engine *engine, void *opaque, const Arguments *arguments);
int CpuRun(Engine *engine, void *opaque, const Arguments *arguments);
