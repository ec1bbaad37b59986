// The source of one kernel as it is being written: constants and types for the templates of src/gpu/kernels, a short
// body of calls, and the list of arrays that the host must pass.
#pragma once

#include "gpu/program/banks.h"
#include "gpu/program/schedule.h"
#include "gpu/program/tables.h"

typedef enum {
  USE_NONE,  // no vector: only a table, or orientations
  USE_READ,
  USE_STORE,  // nothing else reaches the same entries
  USE_ATOMIC,
  USE_ORDERED,  // see lists/ordered.h
  USE_MATRICES
} Use;

// What one array of the kernel is given.
typedef struct {
  Use use;
  int operand;
  const Restriction *restriction;  // may be NULL with USE_NONE
  Table table;
  CeedSize first_entry;
  bool is_alone;  // no other part of the kernel writes its operand
  bool has_patterns;
  int num_mergers;  // that a batch should have; 0 if its values are not merged
} Binding;

static inline bool IsSummed(const Binding *binding) {
  return binding->use == USE_ATOMIC || binding->use == USE_ORDERED;
}

// Scratch of an input channel, which an output of the same shape can take over.
typedef struct {
  int shape[10];
  CeedSize offset;
} Region;

// The sections of the kernel's body, in order.
typedef enum {
  SECTION_DECLARE,
  SECTION_EARLY,
  SECTION_LOAD,
  SECTION_OPEN,
  SECTION_FETCH,
  SECTION_GET,
  SECTION_PUT,
  SECTION_CLOSE,
  SECTION_LOOK_UP,
  SECTION_STORE,
  SECTION_MERGE,
  NUM_SECTIONS
} Section;

typedef struct {
  const Plan *plan;
  Schedule schedule;
  const Device *device;
  bool has_families, has_whole_elements, has_detours, has_joint_probes;
  bool has_zeroing;  // a second kernel, which zeroes an output while this one starts
  bool is_paced;     // it can keep in step with one that does so as it goes
  int status;        // the first failure; later calls do no harm

  Text coefficients, types, sections[NUM_SECTIONS], source;
  int num_coefficients;
  CeedSize scratch_top, scratch_size;  // in scalars
  int num_bindings, num_regions;
  Binding *bindings;
  Region *regions;
} Draft;

// Writes draft->source, which defines sheaf::Parameters and sheaf::Run<Function>.
int DraftKernel(const Plan *plan, const Schedule *schedule, const Device *device, Draft *draft);
void DraftClear(Draft *draft);

// The points of an element that a block has in hand at once.
static inline int SpanOf(const Draft *draft) {
  return draft->schedule.span ? draft->schedule.span : draft->plan->num_points;
}

// Returns the binding's number, and with a restriction declares the type Vector<number>.
int DraftBind(Draft *draft, Binding binding);
// Sets the way to write an output, given how many parts of the kernel write its operand.
void DraftScatterUse(const Draft *draft, int num_writers, Binding *binding);
// The order of Jobs that moves nodes to or from the vector in the fewest transactions.
const Order *VectorOrder(const Restriction *restriction);

void DraftCoefficient(Draft *draft, double value);
// These return an offset: into `coefficients`, and into the scratch.
int DraftCoefficients(Draft *draft, const Matrix *matrix);
CeedSize DraftReserve(Draft *draft, CeedSize size);
CeedSize DraftShare(Draft *draft, bool is_output, Region region, CeedSize size);

// These append the name of a type to draft->types.
void DraftLine(Draft *draft, const Stage *stage, int axis, bool is_transposed);
void DraftTile(Draft *draft, CeedSize offset, const TileLayout *layout);
// A binding's vector, passed through the tile of rows at `offset`.
void DraftBuffered(Draft *draft, int id, CeedSize offset);
// A tile with one row of `length` for each slot and component.
TileLayout RowsLayout(const Draft *draft, CeedSize length, int num_comp);

// One pass through a tensor basis: its sweeps from the nodes, and optionally the first that differentiates at its
// points.
typedef struct {
  const Stage *sweeps, *slope;
  bool has_values, is_output;
} SweepRoute;
// Declares the type Sweeps<number>.
void DraftSweeps(Draft *draft, int id, const SweepRoute *route);

// Any list of picks, sweeps and places.
typedef struct {
  const Contraction *contraction;
  int num_comp, num_values, num_modes;
  bool is_output;
  int kin;  // an output can take over the scratch of an input with the same number, if that is not negative
} FamilyRoute;
// Declares the type Families<number>, and gives the binding its table.
void DraftFamilies(Draft *draft, int id, const FamilyRoute *route);

// Adds a channel to each section of the body. Its arguments are named in0_values, out1_slopes and so on.
void DraftChannel(Draft *draft, bool is_output, int number);
// These stand in for the channel of a linear map's constants, and for the call of a function.
void DraftConstants(Draft *draft, const Channel *channel);
void DraftLinearMap(const Plan *plan, Text *text);
// Appends the assembly of a block to SECTION_STORE.
void DraftBlock(Draft *draft, const Block *block);
