// A plan describes work on a set of elements as data, for any engine to run:
//
//   input channels (gather, contract)  ->  pointwise step  ->  output channels (contract back, scatter)
//                                                          or  blocks of element matrices
//
// At a point, value k of component c of a field is number k * num_comp + c. A plan owns its arrays, and borrows
// bases, index storage and strings, which must outlive it.
#pragma once

#include "base/text.h"
#include "plan/basis.h"
#include "plan/restriction.h"

typedef enum {
  CONTRACT_NONE,      // the nodes are the points
  CONTRACT_SWEEPS,    // one-dimensional matrices along each axis
  CONTRACT_DENSE,     // one matrix for the whole element
  CONTRACT_AT_POINTS  // sweeps of `chebyshev`, then that series at the element's own points
} Contraction;

// One way between a vector and the points, shared by every field that goes that way.
typedef struct {
  int operand;  // index into the inputs, or the outputs, of Arguments
  Restriction restriction;
  Contraction contraction;
  const Basis *basis;  // NULL with CONTRACT_NONE
  bool has_values, has_derivatives;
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

// The user's physics. Host engines call it; the GPU engine compiles its source, or launches `cuda_kernel`.
typedef struct {
  PointFunction call;
  CeedInt vector_length;  // on the host, every call's count is a multiple of this
  const char *name;
  const char *path;  // NULL if there is no source
  bool is_embedded;  // `path` names a header inside the library
  void *cuda_kernel;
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
  Contraction contraction;
  const Basis *basis;  // NULL with CONTRACT_NONE
  int num_modes;
  Mode *modes;
} Group;

// A(co, r; ci, s) = sum over points q, row modes v and column modes u of B_v(q, r) D(u.first + ci, v.first + co) B_u(q,
// s)
typedef struct {
  const Group *rows, *columns;
  Restriction destination;  // GOAL_DIAGONAL and GOAL_POINT_BLOCKS: scattered through like an output channel
  CeedSize first_entry;     // GOAL_MATRICES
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

void PlanClear(Plan *plan);
const char *GoalName(Goal goal);
// Describes the steps, a line each.
void PlanPrint(const Plan *plan, Text *text);
