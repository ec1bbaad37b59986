// Runs one job of a plain operator, and measures it if SHEAF_REPORT asks for that.
#include <math.h>
#include <stdlib.h>

#include "api/library.h"
#include "api/operator/operator.h"
#include "api/tally.h"
#include "base/clock.h"

// The job is prepared, or has no elements.
static int Run(CeedOperator op, KeptJob *kept, const Output *outputs) {
  Ceed ceed = op->object.ceed;
  const bool calls_function = !kept->reads_jacobian || kept->job.plan.goal == GOAL_JACOBIAN;
  Arguments arguments = {.inputs = op->inputs, .outputs = outputs};
  if (calls_function) TRY(QFunctionAcquireContext(ceed, op->qfunction, &arguments));
  const int status = REPORT(ceed, JobRun(&kept->job, EngineOf(ceed), NULL, &arguments));
  return calls_function ? QFunctionReleaseContext(ceed, op->qfunction, &arguments, status) : status;
}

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

static const Storage *OffsetsAt(const Plan *plan, int c) {
  const int num_inputs = plan->in.num_channels;
  return (c < num_inputs ? &plan->in.channels[c] : &plan->out.channels[c - num_inputs])->restriction.offsets;
}

static double OffsetBytes(const Plan *plan) {
  double bytes = 0;
  for (int c = 0; c < plan->in.num_channels + plan->out.num_channels; c++) {
    int first = 0;
    while (OffsetsAt(plan, first) != OffsetsAt(plan, c)) first++;
    if (first == c && OffsetsAt(plan, c)) bytes += (double)OffsetsAt(plan, c)->bytes;
  }
  return bytes;
}

// The least that a run must move: its vectors and offsets once each, and twice a vector that it adds to.
static double LeastBytes(CeedOperator op, const KeptJob *kept, const Output *outputs) {
  const Plan *plan = &kept->job.plan;
  double bytes = OffsetBytes(plan);
  for (int i = 0; i < plan->in.num_operands; i++)
    bytes += plan->is_at_points && i == plan->places_operand ? (double)op->inputs[i]->bytes
                                                             : OperandBytes(&plan->in, i, op->inputs[i]);
  for (int o = 0; o < plan->out.num_operands; o++) {
    const double written =
        plan->num_blocks ? (double)kept->length * sizeof(CeedScalar) : OperandBytes(&plan->out, o, outputs[o].storage);
    bytes += outputs[o].is_overwritten || plan->goal == GOAL_MATRICES ? written : 2 * written;
  }
  return bytes;
}

static CeedInt ActiveNodes(CeedOperator op, Role role) {
  CeedOperatorField field = FirstActiveField(op, role);
  return field ? field->restriction->view.elem_size : 0;
}

// Runs with the same heading are summed, so an operator that is made anew at every time step has one entry.
static void AppendHeading(CeedOperator op, const Job *job, Text *text) {
  const Plan *plan = &job->plan;
  const char *name = OperatorName(op);
  TextAppend(text, "%.200s: %s on %s; %d elements", *name ? name : "(unnamed)", GoalName(plan->goal),
             op->object.ceed->resource->name, plan->num_elem);
  if (ActiveNodes(op, INPUT) && ActiveNodes(op, OUTPUT))
    TextAppend(text, ", %d to %d nodes", ActiveNodes(op, INPUT), ActiveNodes(op, OUTPUT));
  TextAppend(text, ", %s%d points\n  ", plan->is_at_points ? "at most " : "", plan->num_points);
  JobDescribe(job, DETAIL_SCHEDULE, text);
}

static int Wait(Ceed ceed) {
  Engine *engine = EngineOf(ceed);
  if (engine->methods->wait) CALL(ceed, engine->methods->wait(engine));
  return 0;
}

static int RunMeasured(CeedOperator op, KeptJob *kept, const Output *outputs) {
  Ceed ceed = op->object.ceed;
  Tally tally = kept->preparation;
  kept->preparation = (Tally){0};
  tally.num_calls = 1;
  tally.bytes = LeastBytes(op, kept, outputs);
  TRY(Wait(ceed));
  const double compiled_before = EngineOf(ceed)->compile_seconds, start = Seconds();
  TRY(Run(op, kept, outputs));
  TRY(Wait(ceed));
  const double compile_seconds = EngineOf(ceed)->compile_seconds - compiled_before;
  tally.compile_seconds += compile_seconds;
  tally.seconds = Seconds() - start - compile_seconds;

  Text heading = {0};
  AppendHeading(op, &kept->job, &heading);
  TallyAdd(&heading, &tally);
  free(heading.data);
  return 0;
}

int PrepareKeptJob(CeedOperator op, KeptJob *kept) {
  if (!op->num_elem || kept->job.program) return 0;
  Ceed ceed = op->object.ceed;
  const JitSettings jit = JitSettingsOf(ceed);
  const double compiled_before = EngineOf(ceed)->compile_seconds;
  CALL(ceed, JobPrepare(&kept->job, EngineOf(ceed), &jit));
  kept->preparation.num_compilations++;
  kept->preparation.compile_seconds += EngineOf(ceed)->compile_seconds - compiled_before;
  return 0;
}

int PrepareAhead(CeedOperator op, KeptJob *kept) {
  Ceed ceed = op->object.ceed;
  for (int i = 0; EngineOf(ceed)->side == CEED_MEM_DEVICE && i < kept->job.plan.in.num_operands; i++)
    if (op->inputs[i] && StorageHasData(op->inputs[i]))
      CALL(ceed, StorageAccess(op->inputs[i], CEED_MEM_DEVICE, ACCESS_READ, &(void *){NULL}));
  return PrepareKeptJob(op, kept);
}

int RunKeptJob(CeedOperator op, KeptJob *kept, const Output *outputs) {
  TRY(PrepareKeptJob(op, kept));
  return op->object.ceed->is_measured ? RunMeasured(op, kept, outputs) : Run(op, kept, outputs);
}
