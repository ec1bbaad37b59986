// Turns the description of an operator into a plan. The caller has checked that sizes agree.
#pragma once

#include "plan/plan.h"

// A field as the user states it.
typedef struct {
  CeedEvalMode mode;
  CeedInt size;
  int operand;  // fields of one side that use the same vector have the same number, counted from 0; unused for weights
  bool is_active, is_stacked;
  Restriction restriction;     // unused for weights
  const Basis *basis;          // NULL for CEED_EVAL_NONE
  const void *restriction_id;  // assembly keeps equal restrictions apart unless they are one object to the user
} Term;

typedef struct {
  CeedInt num_elem, num_points;
  const Restriction *places;  // at points only, and then `num_points` is not used
  int places_operand;
  const Function *function;  // NULL copies the one input to the one output
  int num_inputs, num_outputs;
  const Term *inputs, *outputs;
} Problem;

// A failure leaves nothing to clear.
int LowerApply(const Problem *problem, Plan *plan);

// Assembly keeps the problem's numbers for input operands, and never touches those that only active terms use.
// `jacobian` is the layout of D: that of the result for GOAL_JACOBIAN. For the other goals it may be NULL, to probe the
// function; otherwise D is read from input operand 0 (and the places, if any, from operand 1).
int LowerAssembly(const Problem *problem, Goal goal, const Restriction *jacobian, Plan *plan);
