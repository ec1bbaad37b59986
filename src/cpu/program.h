// A plan made ready for SIMD lanes.
//
// Elements are taken in batches of a few groups, with an element in each lane of a group. The points of a batch are cut
// into slabs that fit the cache, and the pointwise function is called once a slab, with each field laid out as
// [value][group][point in slab][lane]. As in kernels.h, sizes, strides and positions count whole SIMD vectors.
#pragma once

#include "cpu/engine.h"

enum {
  LINE_ENTRIES = CACHE_LINE / sizeof(CeedScalar),
  SMALL_BYTES = 1 << 17  // an array this small is left to stay in the cache
};

typedef struct Assembler Assembler;

// An array in a worker's scratch, and the distance between its slabs.
typedef struct {
  CeedSize start, step;
} Slabs;

typedef enum {
  METHOD_DIRECT,    // the nodes are the points
  METHOD_EVEN_ODD,  // a sweep kernel made for this size
  METHOD_AXES,      // a matrix product along each axis
  METHOD_DENSE,     // a matrix product for each value and derivative
  METHOD_SERIES     // products along the axes give a Chebyshev series, which is summed at the points
} Method;

// A matrix product from one part of scratch to another.
typedef struct {
  Product product;
  CeedSize from, to;
} Step;

// The contraction of one channel.
typedef struct {
  const Channel *channel;
  CeedTransposeMode direction;
  Method method;
  InterpKernel *interp;        // METHOD_EVEN_ODD
  const SlopeKernels *slopes;  // set if derivatives are taken from the values at the points
  Sweeps sweeps;               // its count and strides describe `values` for every method
  Slabs values, derivatives;
  CeedSize values_size;
  bool works_on_slabs;
  bool is_shared;  // an input whose values an output overwrites
  Step *steps;     // the matrix products of any method
  CeedSize num_steps;
  CeedSize coefficients;  // METHOD_SERIES
} Transform;

// One value that a thread has held back, and where it is to be added.
typedef struct {
  CeedSize index, source;
} Delivery;

// What an output would add to another thread's part of the vector, kept until all threads are done.
typedef struct {
  CeedSize *starts;  // for each batch, the position of its slots in `values`, or -1 if it adds them itself
  CeedScalar *values;
  Delivery *deliveries;  // grouped by the thread that makes them
  CeedSize *first_deliveries;
} Held;

// Positions in a footprint's list. The lines that no earlier batch has reached come first.
typedef struct {
  CeedSize start, end_of_new, end;
} Span;

// The cache lines of a vector that each batch reaches and that have not been reached lately.
typedef struct {
  CeedSize length;  // of the vector for which it was made
  uint32_t *lines;
  Span *spans;  // for each batch, and then for the lines that none reaches
} Footprint;

// What to prefetch: one or two arrays by their footprint, or else one in order.
typedef struct {
  const char *arrays[2];
  const Footprint *footprint;
  CeedSize batch_bytes;
} Feed;

typedef enum { SCATTER_ADD, SCATTER_STORE, SCATTER_ATOMIC } Scattering;

// One way between a vector and a batch: a channel, the places of points, or the destination of a block.
typedef struct Port {
  Channel channel;
  struct Port *sibling;  // outputs: the next port into the same vector
  bool is_distinct;      // outputs: no entry of that vector is reached twice
  bool is_onto;          // ... and those that are reached are all the leading ones
  Route route;
  Transform transform;
  bool is_ragged;   // each lane has its own number of points, so there is no route
  CeedInt8 *bands;  // the orientation, as [group][node][band][lane]
  CeedSize slots;   // where nodes are gathered to, or scattered from
  Packing packing;  // how a vector would be packed for the function to use it in place; has no batches if it cannot
  Held held;
  Footprint footprint;  // of this port and its later siblings together; made when it is first needed

  // Set by each run.
  CeedScalar *vector;
  CeedSize num_packed;  // batches that are used in place
  CeedSize num_zeroed;  // leading entries of the vector that are zeroed by way of the footprint
  Scattering scattering;
} Port;

// Where an argument of the pointwise function lies.
typedef struct {
  Slabs slabs;
  const Port *port;  // set if the vector may be used in place
} Binding;

typedef struct Program Program;

// What each thread has to itself.
typedef struct {
  _Alignas(CACHE_LINE) const Program *program;
  CeedScalar *scratch;
  Batch batch;
  CeedInt slab, first_point, num_points;  // the current slab
  Stream stream;
  CeedSize step_share;  // of a batch's prefetching, for each step of the stream
  CeedScalar **fields;  // inputs, then outputs, and then both again, padded
  bool has_constants;
  CeedInt num_ones;       // in the unit vectors
  CeedInt *term_lengths;  // the points that each term of an assembly has so far; none while it is zero
  int status;             // of the pointwise function
} Worker;

struct Program {
  const Plan *plan;
  CpuEngine *engine;
  const Kernels *kernels;
  CeedInt lanes, num_groups, slab_points;
  CeedInt num_elem, *order;  // at points: the elements that have any, with similar counts together
  CeedSize num_batches;

  int num_inputs, num_outputs;
  Port *inputs, *outputs;  // one array: the input channels, the places if they are needed, and then the outputs
  const Port *places;
  Binding *bindings;  // inputs, then outputs

  CeedSize scratch_size;
  CeedSize nodes, work[2], work_size;  // shared by the steps, none of which leaves anything there
  CeedSize padded, ones, answers;      // for the pointwise step
  CeedSize terms, num_terms;           // see blocks.h
  CeedInt *term_of_entry;
  Assembler *assemblers;

  int num_workers;
  Worker *workers;

  // Set by each run.
  int num_parts, round;
  const char *why_serial;
  void *context;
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

static inline CeedSize StorageLength(const Storage *storage) { return (CeedSize)(storage->bytes / sizeof(CeedScalar)); }

// The element in a lane, counting lanes across batches.
static inline CeedInt ElementAt(const Program *program, CeedSize position) {
  position = Min(position, program->num_elem - 1);
  return program->order ? program->order[position] : (CeedInt)position;
}

// The vectors that one value of a field takes in a full slab.
static inline CeedSize SlabSize(const Program *program) { return (CeedSize)program->num_groups * program->slab_points; }

typedef struct {
  CeedSize first, end;
} Range;

// Workers take their batches in rounds, with a wait between. Neighbouring ranges fall in different rounds, so that in a
// well-ordered mesh no two workers reach the same node at once. Turns count through the workers of each round.
static inline int NumRounds(const Program *program) { return program->num_workers > 1 ? 2 : 1; }
static inline int NumTurns(const Program *program) { return NumRounds(program) * program->num_workers; }
static inline Range BatchesOfTurn(const Program *program, int turn) {
  const int range = turn % program->num_workers * NumRounds(program) + turn / program->num_workers;
  return (Range){PartStart(program->num_batches, NumTurns(program), range),
                 PartStart(program->num_batches, NumTurns(program), range + 1)};
}

// The first of the ports into an output operand, or NULL.
static inline Port *FirstPort(const Program *program, int operand) {
  for (Port *port = program->outputs; port < program->outputs + program->num_outputs; port++)
    if (port->channel.operand == operand) return port;
  return NULL;
}

// shape.c: sets the groups of a batch and the points of a slab, and at points the order of the elements.
int ChooseBatches(Program *program);

// prepare.c
int CpuPrepare(Engine *engine, const Plan *plan, const JitSettings *jit, void **opaque);
void CpuRelease(Engine *engine, void *opaque);
CeedSize Reserve(Program *program, CeedSize size);
// About how much of its vectors a batch reads and writes.
CeedSize BatchBytes(const Program *program);

// route.c
// slots[comp * elem_size + node] says where each value of the first group belongs.
int RouteCreate(const Restriction *restriction, const CeedInt *slots, CeedSize group_stride, Route *route);
void RouteClear(Route *route);

// bands.c
int BandsCreate(const Program *program, const Restriction *restriction, CeedTransposeMode direction, CeedInt8 **bands);
// Orients `count` lines of one group of the batch.
void ApplyBands(const Worker *worker, const Restriction *restriction, const CeedInt8 *bands, CeedInt group,
                CeedSize step, CeedSize count, CeedSize stride, CeedScalar *values);

// port.c
// Also takes the groups that the kernel leaves out.
void RouteStore(Worker *worker, const Route *route, CeedScalar *vector, const CeedScalar *slots);
// A restriction on its own needs no lanes if each element's values are stored as they come.
bool IsPlainGather(const Program *program);
void GatherPlainly(const Program *program, const Batch *batch);
void GatherPort(Worker *worker, const Port *port);
void ScatterPort(Worker *worker, const Port *port);
// The vectors that a port's slots take for this batch.
CeedSize PortSize(const Port *port, const Batch *batch);
// Lists where each scalar in those slots goes, padding aside, and returns their number. Uses the first worker's batch.
CeedSize ListDeliveries(const Program *program, const Port *port, CeedSize batch, Delivery *deliveries);
// Makes room for the longest such list of a port or its siblings.
int AllocateDeliveries(const Program *program, const Port *first, Delivery **deliveries);

// transform.c
int TransformCreate(Program *program, const Channel *channel, CeedTransposeMode direction, Transform *transform);
// Once the nodes and the work arrays have their places in scratch.
int PlanProducts(const Program *program, Transform *transform);
// The work of a contraction that is done once a batch, and once a slab.
void TransformBatch(Worker *worker, const Transform *transform);
void TransformSlab(Worker *worker, const Transform *transform);
// Describes a series at the current slab, but for its coefficients and values.
Series SeriesAtSlab(const Worker *worker, CeedInt dim, CeedInt length, CeedInt count);

// pointwise.c
int PreparePointwise(Program *program);
// Writes the weights, and the zeros of the unit vectors, into new scratch.
void FillConstants(const Worker *worker);
// Returns what the function does.
int RunPointwise(Worker *worker);

// operands.c
int BindOperands(Program *program, const Arguments *arguments);

// held.c and footprint.c. Each is created for a port and all its siblings.
int HeldCreate(const Program *program, Port *first);
void HeldClear(Held *held);
// Once all the batches of a threaded run are done.
void DeliverHeld(Program *program);
// Does without if memory is short.
void ProvideFootprint(const Program *program, Port *first, const Storage *storage);
void FootprintClear(Footprint *footprint);
void ZeroNewLines(const Port *port, CeedSize batch);
void ZeroUnreachedLines(const Program *program, const Port *port, int part);

// feeds.c
void ChooseFeeds(Program *program, Storage *const *inputs);
void StartStream(Worker *worker);
void PrefetchBetweenSlabs(const Worker *worker);

// run.c
void SelectBatch(const Program *program, CeedSize index, Batch *batch);
// Returns whether the batch has such a slab.
bool SelectSlab(Worker *worker, CeedInt slab);
int CpuRun(Engine *engine, void *opaque, const Arguments *arguments);
