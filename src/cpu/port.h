// A port is one way between a vector and a batch: for a channel, the places of points, or the destination of a block.
#pragma once

#include "cpu/transform.h"
#include "plan/analysis.h"

// One value that a thread has held back, and where it is to be added.
typedef struct {
  CeedSize index, source;
} Delivery;

// A restriction's orientation; all zero if it has none.
typedef struct {
  BandRow *rows;
  CeedSize count;     // of an element's factors
  CeedInt8 *factors;  // [bundle][factor][lane]
} Bands;

struct Port {
  const Channel *channel;
  Analysis analysis;
  Port *sibling;  // outputs: the next port into the same vector
  Route route;
  Transform transform;
  bool is_ragged;  // each lane has its own number of points, so there is no route
  Bands bands;
  CeedSize slots;  // where nodes are gathered to, or scattered from
  // Each is made when it is first needed: by cache lines, of this port and its later siblings together; and for locks.
  Footprint lines, stretches;

  // What it would add to another thread's part of the vector, kept until all threads are done.
  CeedSize *held_starts;  // for each batch, the position of its slots in `held_values`, or -1 if it adds them itself
  CeedScalar *held_values;
  Delivery *deliveries;  // sorted by the thread that makes them
  CeedSize *first_deliveries;

  // Set by each run.
  CeedScalar *vector;
  CeedSize num_packed;  // batches that are used in place
  CeedSize num_zeroed;  // leading entries of the vector that are zeroed by way of `lines`
  Move move;
  bool is_locked;
};

// The first of the ports into an output operand, or NULL.
static inline Port *FirstPort(const Program *program, int operand) {
  for (Port *port = program->outputs; port < program->outputs + program->num_outputs; port++)
    if (port->channel->operand == operand) return port;
  return NULL;
}

// For the first port into a vector: no entry is reached twice.
static inline bool IsDistinct(const Program *program, const Port *first) {
  return first->analysis.is_distinct && !first->sibling && !program->plan->is_at_points;
}

static inline bool SharesLines(const Port *input, const Port *output) {
  return output->lines.pieces && !output->sibling &&
         RestrictionEquals(&output->channel->restriction, &input->channel->restriction);
}

// The channels from a port's own to the last of its side, among which its siblings' are.
static inline int NumLaterChannels(const Program *program, const Port *port) {
  return port < program->outputs ? 1 : (int)(program->outputs + program->num_outputs - port);
}

// route.c
// slots[comp * elem_size + node] says where each value of the first bundle belongs.
int RouteCreate(const Restriction *restriction, const CeedInt *slots, CeedSize bundle_stride, Route *route);
void RouteClear(Route *route);

// bands.c
int BandsCreate(const Program *program, const Restriction *restriction, CeedTransposeMode direction, Bands *bands);
void BandsClear(Bands *bands);
// Orients `count` lines of one bundle of the batch.
void ApplyBands(const Worker *worker, const Restriction *restriction, const Bands *bands, CeedInt bundle, CeedSize step,
                CeedSize count, CeedSize stride, CeedScalar *values);

// port.c
// The vectors that a port's slots take for this batch.
CeedSize PortSize(const Port *port, const Batch *batch);
void GatherPort(Worker *worker, const Port *port);
void ScatterPort(Worker *worker, const Port *port);
// Takes the locks under which the batch may add to the port's vector.
void LockBatch(Worker *worker, const Port *port);
// Also takes the bundles that the kernel leaves out.
void ScatterRoute(Worker *worker, const Route *route, Move move, CeedScalar *vector, const CeedScalar *slots);
// Lists where each scalar in a port's slots goes, padding aside, and returns their number.
CeedSize ListDeliveries(const Program *program, const Port *port, const Batch *batch, Delivery *deliveries);

// held.c
int HeldCreate(const Program *program, Port *first);
// Once all the batches of a threaded run are done.
void DeliverHeld(Program *program);

// lines.c
// Lists a port's cache lines, if that pays and there is memory for it.
void ProvideLines(const Program *program, Port *first, const Storage *storage);
void ZeroNewLines(const Port *port, CeedSize batch);
void ZeroUnreachedLines(const Program *program, const Port *port, int part);

// packing.c. These count the batches of a port's vector that are packed for it.
// Notes a read, and packs the vector if that is likely to pay.
void ConsiderPacking(const Program *program, const Port *port, Storage *storage);
// Whether the port can read the host side as it lies.
bool SuitsPort(const Program *program, const Port *port, const Storage *storage);
CeedSize CountPacked(const Program *program, const Port *port, const Storage *storage);
// For a vector that the port is about to overwrite. `was_packed` says that it was so for this port until now.
void PackAsWritten(const Program *program, const Port *port, Storage *storage, bool was_packed);

// alone.c
// Whether a restriction on its own goes faster without lanes, as this run's vectors lie.
bool GoesAlone(const Program *program);
void RunAlone(Worker *worker);

// across.c
// Decides, once the ports are laid out, whether a basis on its own has its lanes along x.
void ChooseAcross(Program *program);
int AcrossStepsCreate(const Program *program, Transform *transform);
bool GoesAcross(const Program *program);
void RunAcross(Worker *worker);
