// A plan made ready for SIMD lanes.
//
// Elements are taken in batches of a few groups, with an element in each lane of a group. The points of a batch are cut
// into slabs that fit the cache, and the pointwise function is called once a slab, with each field laid out as
// [value][group][point in slab][lane]. As in kernels.h, sizes, strides and positions count whole SIMD vectors.
#pragma once

#include "cpu/engine.h"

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
  bool is_shared;         // an input whose values an output overwrites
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

typedef enum { SCATTER_ADD, SCATTER_STORE, SCATTER_ATOMIC } Scattering;

// One way between a vector and a batch: a channel, the places of points, or the destination of a block.
typedef struct {
  Channel channel;
  Route route;
  Transform transform;
  bool is_ragged;   // each lane has its own number of points, so there is no route
  CeedInt8 *bands;  // the orientation, as [group][node][band][lane]
  CeedSize slots;   // where nodes are gathered to, or scattered from
  Packing packing;  // how a vector would be packed for the function to use it in place; has no batches if it cannot
  Held held;

  // Set by each run.
  CeedScalar *vector;
  CeedSize num_packed;  // batches that are used in place
  Scattering scattering;
} Port;

// When each chunk of an output operand is first reached, so that it can be zeroed just before.
typedef struct {
  CeedSize length;         // of the part of the vector that the chunks cover
  CeedSize *chunks;        // in the order of the batches; NULL until it is needed
  CeedSize *first_chunks;  // for each batch
  CeedSize num_zeroed;     // set by each run: the entries that batches are to zero
  CeedScalar *vector;      // set by each run
} Schedule;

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
  uintptr_t stream_step;
  CeedScalar **fields;  // inputs, then outputs, and then both again, padded
  bool has_constants;
  CeedInt num_ones;  // in the unit vectors
  bool *is_live;     // for each term of an assembly, whether it has been non-zero in this batch
  int status;        // of the pointwise function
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
  Schedule *schedules;

  CeedSize scratch_size;
  CeedSize nodes, work[2], work_size;  // shared by the steps, none of which leaves anything there
  CeedSize padded, ones, answers;      // for the pointwise step
  CeedSize terms, num_terms;           // see blocks.h
  CeedInt *term_of_entry;
  Assembler *assemblers;

  int num_workers;
  Worker *workers;

  // Set by each run.
  int num_parts;
  void *context;
  const Port *streamed;  // the input to prefetch
};

static inline CeedScalar *Scratch(const Worker *worker, CeedSize position) {
  return worker->scratch + position * worker->program->lanes;
}

static inline CeedScalar *CurrentSlab(const Worker *worker, Slabs slabs) {
  return Scratch(worker, slabs.start + worker->slab * slabs.step);
}

// The element in a lane, counting lanes across batches.
static inline CeedInt ElementAt(const Program *program, CeedSize position) {
  position = Min(position, program->num_elem - 1);
  return program->order ? program->order[position] : (CeedInt)position;
}

// The vectors that one value of a field takes in a full slab.
static inline CeedSize SlabSize(const Program *program) { return (CeedSize)program->num_groups * program->slab_points; }

// prepare.c
int CpuPrepare(Engine *engine, const Plan *plan, const JitSettings *jit, void **opaque);
void CpuRelease(Engine *engine, void *opaque);
CeedSize Reserve(Program *program, CeedSize size);

// route.c
// slots[comp * elem_size + node] says where each value of the first group belongs.
int RouteCreate(const Restriction *restriction, const CeedInt *slots, CeedSize group_stride, Route *route);
// Also takes the groups that the kernel leaves out.
void RouteStore(const Worker *worker, const Route *route, CeedScalar *vector, const CeedScalar *slots);
int BandsCreate(const Program *program, const Restriction *restriction, CeedTransposeMode direction, CeedInt8 **bands);
// Orients `count` lines of one group of the batch.
void ApplyBands(const Worker *worker, const Restriction *restriction, const CeedInt8 *bands, CeedInt group,
                CeedSize step, CeedSize count, CeedSize stride, CeedScalar *values);
void GatherPort(const Worker *worker, const Port *port);
void ScatterPort(const Worker *worker, const Port *port);
// The vectors that a port's slots take for this batch.
CeedSize PortSize(const Port *port, const Batch *batch);
// Lists where each scalar in those slots goes, padding aside, and returns their number.
CeedSize ListDeliveries(const Program *program, const Port *port, const Batch *batch, Delivery *deliveries);

// transform.c
int TransformCreate(Program *program, const Channel *channel, CeedTransposeMode direction, Transform *transform);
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

// schedule.c
int ScheduleCreate(Program *program, int operand, CeedSize length);
void ScheduleClear(Program *program, int operand);
void ZeroChunks(const Schedule *schedule, CeedSize batch);
void DeliverHeld(void *opaque, int part);

// run.c
void SelectBatch(const Program *program, CeedSize index, Batch *batch);
// Returns whether the batch has such a slab.
bool SelectSlab(Worker *worker, CeedInt slab);
int CpuRun(Engine *engine, void *opaque, const Arguments *arguments);
