// What SHEAF_REPORT records of one run: its heading, and the bytes that it had to move.
#include <math.h>
#include <stdlib.h>

#include "api/library.h"
#include "api/operator/operator.h"

static double ReachedBytes(const Restriction *view) {
  return (double)view->num_elem * view->elem_size * view->num_comp * sizeof(CeedScalar);
}

// An operator on a boundary reaches only a part of its vectors.
static double OperandBytes(const PlanSide *side, int operand, const Storage *storage) {
  double reached = 0;
  for (int c = 0; c < side->num_channels; c++)
    if (side->channels[c].operand == operand) reached += ReachedBytes(&side->channels[c].restriction);
  return storage ? fmin(reached, (double)storage->bytes) : 0;
}

static const Storage *OffsetsAt(const Plan *plan, int c) { return PlanChannel(plan, c)->restriction.offsets; }

static double OffsetBytes(const Plan *plan) {
  double bytes = 0;
  for (int c = 0; c < PlanNumChannels(plan); c++) {
    int first = 0;
    while (OffsetsAt(plan, first) != OffsetsAt(plan, c)) first++;
    if (first == c && OffsetsAt(plan, c)) bytes += (double)OffsetsAt(plan, c)->bytes;
  }
  return bytes;
}

// The least that a run must move: its vectors and offsets once each, and twice a vector that it adds to.
static double LeastBytes(CeedOperator op, const Output *outputs) {
  const Plan *plan = &op->job->plan;
  double bytes = OffsetBytes(plan);
  for (int i = 0; i < plan->in.num_operands; i++)
    bytes += plan->is_at_points && i == plan->places_operand ? (double)op->inputs[i]->bytes
                                                             : OperandBytes(&plan->in, i, op->inputs[i]);
  for (int o = 0; o < plan->out.num_operands; o++) {
    const double written = plan->num_blocks ? (double)op->job->length * sizeof(CeedScalar)
                                            : OperandBytes(&plan->out, o, outputs[o].storage);
    bytes += outputs[o].is_overwritten || plan->goal == GOAL_MATRICES ? written : 2 * written;
  }
  return bytes;
}

static CeedInt ActiveNodes(CeedOperator op, Role role) {
  CeedOperatorField field = FirstActiveField(op, role);
  return field ? field->restriction->view.elem_size : 0;
}

// Runs with the same heading are summed, so an operator that is made anew at every time step has one entry.
static void AppendHeading(CeedOperator op, Text *text) {
  const Plan *plan = &op->job->plan;
  const char *name = OperatorName(op);
  TextAppend(text, "%.200s: %s on %s; %d elements", *name ? name : "(unnamed)", GoalName(plan->goal),
             op->object.ceed->resource->name, plan->num_elem);
  if (ActiveNodes(op, INPUT) && ActiveNodes(op, OUTPUT))
    TextAppend(text, ", %d to %d nodes", ActiveNodes(op, INPUT), ActiveNodes(op, OUTPUT));
  TextAppend(text, ", %s%d points\n  ", plan->is_at_points ? "at most " : "", plan->num_points);
  JobDescribe(op->job, DETAIL_SCHEDULE, text);
  if (plan->has_function && plan->goal != GOAL_JACOBIAN && plan->goal != GOAL_MATRICES)
    CompressionDescribe(op->compression, plan->goal, text);
}

void TallyRun(CeedOperator op, const Output *outputs, Tally tally) {
  tally.num_calls = 1;
  tally.bytes = LeastBytes(op, outputs);
  Text heading = {0};
  AppendHeading(op, &heading);
  TallyAdd(&heading, &tally);
  free(heading.data);
}
