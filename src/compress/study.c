#include "compress/study.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

// Less point data than this is not worth the compilations, nor on a device a second launch.
enum { LEAST_HOST_BYTES = 1 << 16, LEAST_DEVICE_BYTES = 1 << 18, MAX_ENTRIES = 1024 };

double PointDataBytes(const Problem *problem) {
  double bytes = 0;
  for (const Term *term = problem->inputs; term < problem->inputs + problem->num_inputs; term++)
    if (IsPointData(term)) bytes += (double)term->size * problem->num_points * sizeof(CeedScalar);
  return bytes;
}

const char *WhyNeverCompressed(const Problem *problem, CeedMemType side) {
  const double least = side == CEED_MEM_HOST ? LEAST_HOST_BYTES : LEAST_DEVICE_BYTES;
  if (problem->places || PointDataBytes(problem) * problem->num_elem < least) return "";
  if (problem->num_inputs + problem->num_outputs + 2 > MAX_TERMS) return "it has too many fields";
  CeedSize counts[2] = {0, 0};
  for (int t = 0; t < problem->num_inputs + problem->num_outputs; t++) {
    const bool is_output = t >= problem->num_inputs;
    const Term *term = is_output ? &problem->outputs[t - problem->num_inputs] : &problem->inputs[t];
    if (is_output && !term->is_active) return "it has a passive output";
    if (term->is_active && !term->basis) return "an active field has no basis";
    if (IsPointData(term) && (term->basis || term->restriction.kind != RESTRICTION_STRIDED))
      return "a passive input is not strided point data";
    counts[is_output] += term->is_active ? term->size : 0;
  }
  if (!counts[0] || !counts[1]) return "";
  return counts[0] * counts[1] > MAX_ENTRIES || problem->num_points >= GRADE_BASE ? "its elements are too large" : NULL;
}

// An input's mate is the first output, not yet taken, of the same mode and size.
static void FindMates(Study *study) {
  const Problem *problem = &study->problem;
  bool is_taken[MAX_TERMS] = {false};
  CeedInt *next = study->mates;
  for (const Term *input = problem->inputs; input < problem->inputs + problem->num_inputs; input++) {
    if (!input->is_active) continue;
    CeedInt o = 0, first = 0;
    while (o < problem->num_outputs &&
           (is_taken[o] || problem->outputs[o].mode != input->mode || problem->outputs[o].size != input->size))
      first += problem->outputs[o++].size;
    is_taken[o] = true;
    for (CeedInt value = 0; value < input->size; value++) *next++ = o < problem->num_outputs ? first + value : -1;
  }
}

static int CreateSum(Study *study) {
  const Basis *basis = study->problem.outputs->basis;
  const CeedInt num_points = study->problem.num_points;
  TRY(BasisCreateDense(1, 1, num_points, 1, 1, NULL, NULL, NULL, &study->sum));
  study->has_weights = true;
  for (CeedInt q = 0; q < num_points; q++) study->has_weights &= isnormal(BasisWeight(basis, q));
  for (CeedInt q = 0; q < num_points; q++)
    study->sum.interp.entries[q] = 1, study->sum.weights[q] = study->has_weights ? BasisWeight(basis, q) : 1;
  return 0;
}

int StudyCreate(const Problem *problem, Engine *engine, Study **created) {
  TRY(NEW(1, created));
  Study *study = *created;
  study->engine = engine, study->problem = *problem, study->function = *problem->function;
  study->problem.function = &study->function;
  study->problem.inputs = study->terms, study->problem.outputs = study->terms + problem->num_inputs;
  Probe *probe = &study->probe;
  probe->fields = (Trace){problem->num_inputs, problem->num_outputs, study->sizes, .is_active = study->is_active};
  for (int t = 0; t < NumTerms(study); t++) {
    const bool is_output = t >= problem->num_inputs;
    const Term *term = is_output ? &problem->outputs[t - problem->num_inputs] : &problem->inputs[t];
    study->terms[t] = *term, study->sizes[t] = term->size, study->is_active[t] = term->is_active;
    if (term->is_active) *(is_output ? &probe->num_out : &probe->num_in) += term->size;
    if (!is_output && term->mode != CEED_EVAL_WEIGHT && term->operand >= study->num_operands)
      study->num_operands = term->operand + 1;
  }
  TRY(NEW(probe->num_in, &study->mates));
  TRY(NEW(probe->num_in * probe->num_out, &study->constant_of));
  probe->mates = study->mates, probe->constant_of = study->constant_of;
  FindMates(study);
  return CreateSum(study);
}

void StudyDestroy(Study **doomed) {
  Study *study = *doomed;
  *doomed = NULL;
  if (!study) return;
  for (Portion *portion = study->portions; portion < study->portions + NUM_GRADES; portion++) {
    for (Goal goal = GOAL_APPLY; goal <= GOAL_POINT_BLOCKS; goal++) JobClear(&portion->jobs[goal]);
    StorageClear(&portion->elements);
    StorageClear(&portion->constants);
    FREE_ALL(portion->map.starts, portion->map.inputs, portion->map.constants);
  }
  for (int t = 0; t < MAX_TERMS; t++) BasisClear(&study->reduced[t]);
  BasisClear(&study->sum);
  FREE_ALL(study->mates, study->constant_of, study);
}
