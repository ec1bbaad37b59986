// A plan describes work on a set of elements as data, for any engine to run:
//
//   input channels (gather, contract)  ->  pointwise step  ->  output channels (contract back, scatter)
//                                                          or  blocks of element matrices
//
// At a point, value k of component c of a field is number k * num_comp + c. A plan owns its arrays, and borrows
// bases, index storage and strings, which must outlive it.
#pragma once

#include "base/text.h"
#include "plan/restriction.h"
#include "plan/stage.h"

// One way between a vector and the points, shared by every field that goes that way.
typedef struct {
  int operand;  // index into the inputs, or the outputs, of Arguments
  Restriction restriction;
  const Basis *basis;  // NULL if the nodes are the points
  bool has_values, has_derivatives;
  bool is_stacked;  // with no basis or orientation: node n of component c is value c * elem_size + n of the one point
  Contraction contraction;  // empty until PlanStages
} Channel;

// What one component of a channel has at a point: its values, and those together with its derivatives.
static inline CeedInt ChannelNumValues(const Channel *channel) {
  return channel->basis ? channel->has_values * channel->basis->num_values : 1;
}
static inline CeedInt ChannelNumModes(const Channel *channel) {
  return ChannelNumValues(channel) + (channel->basis ? channel->has_derivatives * channel->basis->num_derivatives : 0);
}

typedef enum {
  FIELD_VALUES,       // of `channel`
  FIELD_DERIVATIVES,  // of `channel`
  FIELD_WEIGHTS,      // input: of `basis`, or 1 if that is NULL
  FIELD_PROBED,       // assembly: an input that takes unit vectors, or an output that answers them
  FIELD_DISCARDED     // assembly: an output that is computed and dropped
} FieldKind;

// An argument of the pointwise function. Inputs may share a channel's values; no two outputs do.
typedef struct {
  FieldKind kind;
  CeedInt size;
  int channel;
  const Basis *basis;
} Field;

typedef struct {
  int num_channels, num_fields, num_operands;
  Channel *channels;
  Field *fields;
} PlanSide;

typedef int (*PointFunction)(void *context, CeedInt count, const CeedScalar *const *in, CeedScalar *const *out);

// A function that multiplies by a sparse matrix, whose entries are among the values of its last input. That input has
// node_stride 0: it is the same at all points of an element. Other values are numbered across the fields of their side.
typedef struct {
  CeedInt num_in, num_out;
  CeedInt *starts;              // output value o is the sum of terms starts[o] up to starts[o + 1]
  CeedInt *inputs, *constants;  // the two factors of each term
} LinearMap;

// The user's physics. Host engines call it; the GPU engine compiles its source, or launches `cuda_kernel`.
typedef struct {
  PointFunction call;
  CeedInt vector_length;  // on the host, every call's count is a multiple of this
  const char *name;
  const char *path;  // NULL if there is no source
  bool is_embedded;  // `path` names a header inside the library
  const char *text;  // the source itself, in place of the file at `path`; else NULL
  void *cuda_kernel;
  const struct Trace *trace;  // if set, what runs is the proof that the function is linear (jit/trace.h)
  const struct Probe *probe;  // if set, what runs reads the function's matrix (jit/probe.h)
  const LinearMap *linear;    // if set, this is the function, and it has no pointer or source
} Function;

typedef enum {
  GOAL_APPLY,         // outputs += contract back (f (inputs)); with no function, f copies its one field
  GOAL_JACOBIAN,      // the one output channel, which no field uses, receives D
  GOAL_DIAGONAL,      // entries (c, n; c, n) of each block go to component c of node n of its destination
  GOAL_POINT_BLOCKS,  // entries (co, n; ci, n) go to component co * num_comp + ci
  GOAL_MATRICES       // oriented entries (co, r; ci, s) are stored from `first_entry` on, in the order e, ci, co, r, s
} Goal;

// One value or derivative of a group. Component c of it is probed value number `first` + c of its side.
typedef struct {
  bool is_derivative;
  CeedInt direction, first;
} Mode;

// The probed fields of one side that share a restriction and a basis.
typedef struct {
  Restriction restriction;
  const void *restriction_id;
  const Basis *basis;  // NULL if the nodes are the points
  int num_modes;
  Mode *modes;
} Group;

typedef enum {
  SUM_BY_ENTRIES,  // one at a time: where a side has no basis, or nothing better applies at points
  SUM_BY_TABLES,   // products with the full tables of both bases
  SUM_BY_AXES,     // a sweep along each axis, by products of the two bases' one-dimensional functions
  SUM_BY_FAMILIES  // diagonals and point blocks: the same for each family in the factors of the one basis
} Summation;

// A(co, r; ci, s) is the sum, over points q, row modes v and column modes u, of
// B_v(q, r) D(u.first + ci, v.first + co) B_u(q, s).
typedef struct {
  const Group *rows, *columns;
  Summation summation;
  bool is_folded;           // modes (v, u) have the weights of (u, v), as on the diagonal of one basis
  Restriction destination;  // GOAL_DIAGONAL and GOAL_POINT_BLOCKS: scattered through like an output channel
  CeedSize first_entry;     // GOAL_MATRICES
  // GOAL_MATRICES, unless `destination` has no components: entry k of an element is instead its component k, by
  // strides. With `is_triangle` there is one component, and entry (r, s) is number r (r + 1) / 2 + s, for s <= r alone.
  bool is_triangle;
} Block;

typedef struct {
  Goal goal;
  CeedInt num_elem;
  CeedInt num_points;  // of an element; at points, the most in any
  // At points, each element has its own, and input operand `places_operand` holds their reference coordinates.
  bool is_at_points;
  Restriction places;
  int places_operand;

  PlanSide in, out;
  bool has_function;
  Function function;

  // Assembly writes output operand 0. D(i, o), value i * num_probed_out + o at a point, is probed output o when probed
  // input i is 1 and the others are 0. With no function, the one input field is D itself.
  CeedInt num_probed_in, num_probed_out;
  int num_groups, num_blocks;
  Group *groups;
  Block *blocks;
} Plan;

// The channels of both sides as one list, inputs first.
static inline int PlanNumChannels(const Plan *plan) { return plan->in.num_channels + plan->out.num_channels; }
static inline const Channel *PlanChannel(const Plan *plan, int c) {
  return c < plan->in.num_channels ? &plan->in.channels[c] : &plan->out.channels[c - plan->in.num_channels];
}

// Likewise their fields.
static inline int PlanNumFields(const Plan *plan) { return plan->in.num_fields + plan->out.num_fields; }
static inline const Field *PlanField(const Plan *plan, int f) {
  return f < plan->in.num_fields ? &plan->in.fields[f] : &plan->out.fields[f - plan->in.num_fields];
}

// Chooses the stages of each contraction and the summation of each block, unless `repertoire` is NULL.
int PlanStages(Plan *plan, const Repertoire *repertoire);
// By those stages, for one component of one element.
CeedSize CountMultiplications(const Channel *channel);
void PlanClear(Plan *plan);
const char *GoalName(Goal goal);
const char *SummationName(Summation summation);
// Describes the steps, a line each.
void PlanPrint(const Plan *plan, Text *text);
