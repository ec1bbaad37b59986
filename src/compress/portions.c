// Each portion is an ordinary plan, on some of the elements.
#include <string.h>

#include "base/memory.h"
#include "compress/study.h"

static int AllocateMap(CeedInt num_in, CeedInt num_out, LinearMap *map) {
  map->num_in = num_in, map->num_out = num_out;
  TRY(NEW(num_out + 1, &map->starts));
  TRY(NEW(num_in * num_out, &map->inputs));
  return NEW(num_in * num_out, &map->constants);
}

int MapConstants(Study *study) {
  const Probe *probe = &study->probe;
  Portion *portion = &study->portions[GRADE_CONSTANT];
  LinearMap *map = &portion->map;
  portion->num_constants = probe->num_constants;
  TRY(AllocateMap(probe->num_in, probe->num_out, map));
  for (CeedInt o = 0, next = 0; o < map->num_out; map->starts[++o] = next)
    for (CeedInt i = 0; i < map->num_in; i++)
      if (study->constant_of[i * map->num_out + o] >= 0)
        map->inputs[next] = i, map->constants[next++] = study->constant_of[i * map->num_out + o];
  return 0;
}

const Term *FirstActiveInput(const Study *study) {
  const Term *term = study->terms;
  while (!term->is_active) term++;
  return term;
}

// The constants are numbered as GOAL_MATRICES stores them.
int MapMatrix(Study *study) {
  const Restriction *in = &FirstActiveInput(study)->restriction, *out = &study->problem.outputs->restriction;
  Portion *portion = &study->portions[GRADE_SYMMETRIC];
  LinearMap *map = &portion->map;
  TRY(AllocateMap(in->elem_size * in->num_comp, out->elem_size * out->num_comp, map));
  for (CeedInt o = 0, next = 0; o < map->num_out; map->starts[++o] = next)
    for (CeedInt i = 0; i < map->num_in; i++) {
      const CeedInt pair = i / in->elem_size * out->num_comp + o / out->elem_size, row = i > o ? i : o;
      map->inputs[next] = i;
      map->constants[next++] = study->probe.asks_symmetry
                                   ? row * (row + 1) / 2 + i + o - row
                                   : (pair * out->elem_size + o % out->elem_size) * in->elem_size + i % in->elem_size;
    }
  portion->num_constants = map->constants[map->starts[map->num_out] - 1] + 1;
  return 0;
}

Restriction ConstantLayout(const Study *study, CeedInt num_elem, CeedInt num_points, CeedInt count) {
  return study->engine->side == CEED_MEM_DEVICE ? RestrictionStrided(num_elem, num_points, count, 0, num_elem, 1)
                                                : RestrictionStrided(num_elem, num_points, count, 0, 1, count);
}

Problem ListedProblem(Study *study, Portion *portion, Term terms[MAX_TERMS]) {
  Problem problem = study->problem;
  problem.num_elem = portion->num_elem, problem.inputs = terms, problem.outputs = terms + problem.num_inputs;
  for (int t = 0; t < NumTerms(study); t++) {
    terms[t] = study->terms[t];
    terms[t].restriction.num_elem = portion->num_elem;
    terms[t].restriction.elements = portion->elements.bytes ? &portion->elements : NULL;
  }
  return problem;
}

// A stored matrix has its orientation in it.
static Term Stacked(Term term) {
  term.mode = CEED_EVAL_NONE, term.basis = NULL, term.is_stacked = true;
  term.size = term.restriction.elem_size * term.restriction.num_comp;
  term.restriction.orientation = ORIENTATION_NONE;
  return term;
}

// Keeps the active terms alone, in their compressed form, and adds the constants as the last input.
static void Linearise(Study *study, Grade grade, Term terms[MAX_TERMS], Problem *problem) {
  Term listed[MAX_TERMS];
  Portion *portion = &study->portions[grade];
  *problem = ListedProblem(study, portion, listed);
  const int num_inputs = problem->num_inputs;
  int count = 0;
  for (int t = 0; t < NumTerms(study); t++) {
    if (t == num_inputs) {
      terms[count++] =
          (Term){CEED_EVAL_NONE, portion->num_constants, study->num_operands,
                 .restriction = ConstantLayout(study, portion->num_elem, problem->num_points, portion->num_constants)};
      problem->num_inputs = count;
    }
    if (!listed[t].is_active || (grade == GRADE_SYMMETRIC && count && t != num_inputs)) continue;
    listed[t].basis = &study->reduced[FirstWithBasis(study, t)];
    problem->num_points = grade == GRADE_SYMMETRIC ? 1 : listed[t].basis->num_points;
    terms[count++] = grade == GRADE_SYMMETRIC ? Stacked(listed[t]) : listed[t];
  }
  problem->inputs = terms, problem->outputs = terms + problem->num_inputs,
  problem->num_outputs = count - problem->num_inputs;
}

int LowerPortion(Study *study, Grade grade, Goal goal) {
  Portion *portion = &study->portions[grade];
  if (JobHasPlan(&portion->jobs[goal])) return 0;
  Term terms[MAX_TERMS];
  Problem problem = ListedProblem(study, portion, terms);
  const Function linear = {
      .vector_length = 1, .name = grade == GRADE_CONSTANT ? "constant D" : "element matrix", .linear = &portion->map};
  if (grade == GRADE_CONSTANT || (grade == GRADE_SYMMETRIC && goal == GOAL_APPLY)) {
    Linearise(study, grade, terms, &problem);
    problem.function = &linear;
  }
  Plan *plan = &portion->jobs[goal].plan;
  return goal == GOAL_APPLY ? LowerApply(&problem, plan) : LowerAssembly(&problem, goal, NULL, plan);
}

int PreparePortions(Study *study, Goal goal) {
  for (Grade grade = GRADE_CONSTANT; grade <= GRADE_OTHER; grade++) {
    if (!study->portions[grade].num_elem) continue;
    TRY(LowerPortion(study, grade, goal));
    TRY(JobPrepare(&study->portions[grade].jobs[goal], study->engine));
  }
  return 0;
}

int RunPortions(Study *study, Goal goal, const Arguments *given) {
  Storage *inputs[MAX_TERMS];
  memcpy(inputs, given->inputs, study->num_operands * sizeof *inputs);
  Output output = *given->outputs;
  for (Portion *portion = &study->portions[GRADE_CONSTANT]; portion < study->portions + NUM_GRADES; portion++) {
    if (!portion->num_elem) continue;
    // The function has been shown to leave its context alone.
    const Arguments arguments = {inputs, &output, given->context, given->context_bytes, false};
    inputs[study->num_operands] = &portion->constants;
    TRY(JobRun(&portion->jobs[goal], study->engine, &arguments));
    output.is_overwritten = false;
  }
  return output.is_overwritten ? EngineZero(study->engine, output.storage) : 0;
}
