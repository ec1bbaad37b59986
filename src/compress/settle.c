// Chooses the forms that are worth having by a model of their cost, proves the function linear, grades every element,
// and makes each portion's data. All the work on elements is done by plans, on the engine's side.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/memory.h"
#include "compress/study.h"

#define MULTIPLICATIONS_A_BYTE 3.5  // that a core, or a device, can do in the time that it takes to read one
#define LISTED_PENALTY 1.25         // for picking elements out of their arrays
#define WORTHWHILE 0.85             // of the cost as it is
#define MEMORY_SHARE 0.6            // of the point data
enum { MOST_STACKED = 32 };         // values of an element whose matrix is stored

typedef struct {
  Study *study;
  Storage *inputs[MAX_TERMS];
  Storage context, grades;  // a copy, in case the function writes it; and one number for each element
  double costs[NUM_GRADES];
  Grade forms[NUM_GRADES];  // that the elements of each grade take
} Settling;

// Of one element. A gathered or scattered value is taken to move as much as two scalars.
static double PlanCost(const Plan *plan) {
  double bytes = 0, multiplications = 0, point_values = 0;
  for (int c = 0; c < PlanNumChannels(plan); c++) {
    const Channel *channel = PlanChannel(plan, c);
    const Restriction *view = &channel->restriction;
    const double values = (double)view->num_comp * (view->node_stride ? view->elem_size : 1);
    bytes += values * sizeof(CeedScalar) * (view->kind == RESTRICTION_OFFSETS ? 2 : 1);
    multiplications += (double)view->num_comp * (double)CountMultiplications(channel);
    const int num_bands = view->orientation >= ORIENTATION_BANDS ? 3 : view->orientation == ORIENTATION_SIGNS;
    bytes += num_bands * view->elem_size, multiplications += 3 * num_bands * values;  // each is converted first
  }
  for (int f = 0; f < PlanNumFields(plan); f++) point_values += PlanField(plan, f)->size;
  const LinearMap *map = plan->function.linear;
  return MULTIPLICATIONS_A_BYTE * bytes + multiplications +
         plan->num_points * (map ? map->starts[map->num_out] : 2 * point_values);
}

static int FindCost(Settling *s, Grade grade) {
  Portion *portion = &s->study->portions[grade];
  Job *job = &portion->jobs[GOAL_APPLY];
  portion->num_elem = s->study->problem.num_elem;
  TRY(LowerPortion(s->study, grade, GOAL_APPLY));
  TRY(PlanStages(&job->plan, s->study->engine->repertoire));
  s->costs[grade] = PlanCost(&job->plan);
  JobClear(job);
  portion->num_elem = 0;
  return 0;
}

// Each side must have one restriction and one basis, with few values. Sets whether half of the matrix will do.
static bool CanStoreMatrices(Study *study) {
  const Term *sides[2] = {FirstActiveInput(study), study->problem.outputs};
  bool can_store = true;
  for (int t = 0; t < NumTerms(study); t++) {
    const Term *term = &study->terms[t], *first = sides[t >= study->problem.num_inputs];
    can_store &=
        !term->is_active || (term->basis == first->basis && term->restriction_id == first->restriction_id &&
                             term->restriction.kind == RESTRICTION_OFFSETS &&
                             (CeedSize)term->restriction.elem_size * term->restriction.num_comp <= MOST_STACKED);
  }
  study->probe.asks_symmetry &= can_store && sides[0]->basis == sides[1]->basis &&
                                sides[0]->restriction.num_comp == 1 &&
                                RestrictionEquals(&sides[0]->restriction, &sides[1]->restriction);
  return can_store;
}

// Whether elements can keep so many scalars each, on average, beside their number and grade.
static bool Fits(const Study *study, double num_scalars) {
  return (num_scalars + 1) * sizeof(CeedScalar) + sizeof(CeedInt) <= MEMORY_SHARE * PointDataBytes(&study->problem);
}

// Gives each grade the cheapest form that it is fit for and that there is room for, and fails if that gains too little.
static int ChooseForms(Settling *s, const double shares[NUM_GRADES]) {
  const Study *study = s->study;
  double scalars = 0, cost = 0, plain_share = 0;
  for (Grade grade = GRADE_ZERO; grade <= GRADE_OTHER; grade++) {
    Grade *form = &s->forms[grade];
    *form = GRADE_OTHER;
    for (Grade other = grade; other < GRADE_OTHER; other++)
      if (s->costs[other] < WORTHWHILE * s->costs[*form] &&
          Fits(study, scalars + shares[grade] * study->portions[other].num_constants))
        *form = other;
    scalars += shares[grade] * study->portions[*form].num_constants;
    cost += shares[grade] * s->costs[*form] * (*form == GRADE_OTHER ? LISTED_PENALTY : 1);
    plain_share += *form == GRADE_OTHER ? shares[grade] : 0;
  }
  if (cost < WORTHWHILE * s->costs[GRADE_OTHER]) return 0;
  return FAIL(CEED_ERROR_UNSUPPORTED, "%.0f%% of the elements have no cheaper form", 100 * plain_share);
}

static int Forecast(Settling *s) {
  Study *study = s->study;
  s->costs[GRADE_CONSTANT] = s->costs[GRADE_SYMMETRIC] = INFINITY;
  TRY(FindCost(s, GRADE_OTHER));
  if (study->probe.num_constants && Fits(study, study->probe.num_constants) && !ReduceBases(study)) {
    TRY(MapConstants(study));
    TRY(FindCost(s, GRADE_CONSTANT));
  } else {
    study->probe.num_constants = 0;
    memset(study->constant_of, -1, (size_t)study->probe.num_in * study->probe.num_out * sizeof *study->constant_of);
  }
  if (CanStoreMatrices(study)) {
    TRY(MapMatrix(study));
    TRY(FindCost(s, GRADE_SYMMETRIC));
  }
  return ChooseForms(s, study->shares);
}

// Runs a plan once, into new storage.
static int RunOnce(Settling *s, Job *job, CeedSize length, Storage *result) {
  Engine *engine = s->study->engine;
  StorageClear(result);
  *result = StorageMake(engine, length * sizeof(CeedScalar));
  Arguments arguments = {s->inputs, &(Output){result, true}, .context_bytes = s->context.bytes};
  int status = StorageAccess(&s->context, engine->side, ACCESS_UPDATE, &arguments.context);
  if (!status) status = JobRun(job, engine, &arguments);
  JobClear(job);
  return status;
}

// Runs the probe on the passive inputs of a portion. Its output is summed into the grades, or is the constants, from
// the first point alone.
static int RunProbe(Settling *s, Portion *portion, bool is_summed) {
  Study *study = s->study;
  Portion *constant = &study->portions[GRADE_CONSTANT];
  Probe probe = study->probe;
  Function function = study->function;
  probe.grades = is_summed, function.probe = &probe;
  Term terms[MAX_TERMS];
  Problem problem = ListedProblem(study, portion, terms);
  int count = 0;
  if (!is_summed) problem.num_points = 1;
  for (int t = 0; t < study->problem.num_inputs; t++) {
    terms[t].restriction.elem_size = problem.num_points;
    if (!terms[t].is_active) terms[count++] = terms[t];
  }
  terms[count++] = (Term){CEED_EVAL_WEIGHT, 1, .basis = &study->sum};
  if (is_summed && study->probe.num_constants)
    terms[count++] =
        (Term){CEED_EVAL_NONE, study->probe.num_constants, study->num_operands,
               .restriction = ConstantLayout(study, problem.num_elem, problem.num_points, study->probe.num_constants)};
  s->inputs[study->num_operands] = &constant->constants;
  const Term output = is_summed
                          ? SummedOutput(study, problem.num_elem)
                          : (Term){CEED_EVAL_NONE, probe.num_constants,
                                   .restriction = ConstantLayout(study, problem.num_elem, 1, probe.num_constants)};
  problem.function = &function, problem.num_inputs = count, problem.outputs = &output, problem.num_outputs = 1;
  Job job = {0};
  TRY(LowerApply(&problem, &job.plan));
  return RunOnce(s, &job, output.restriction.l_size, is_summed ? &s->grades : &constant->constants);
}

static int NormOfGrades(Settling *s, VectorOperation operation, double *norm) {
  Engine *engine = s->study->engine;
  VectorTask task = {operation, s->study->problem.num_elem, 1, .result = norm};
  TRY(StorageAccess(&s->grades, engine->side, ACCESS_READ, &task.x));
  return engine->methods->compute(engine, &task);
}

static Grade GradeOf(double sum) {
  return !(sum < (double)GRADE_BASE * GRADE_BASE) ? GRADE_OTHER
         : sum >= GRADE_BASE                      ? GRADE_SYMMETRIC
         : sum != 0                               ? GRADE_CONSTANT
                                                  : GRADE_ZERO;
}

// Where nearly all elements have the highest grade, all are given it, and no list leaves the device.
static int SortElements(Settling *s) {
  Study *study = s->study;
  const CeedInt num_elem = study->problem.num_elem;
  double highest, total, shares[NUM_GRADES] = {0};
  TRY(NormOfGrades(s, VECTOR_NORM_MAX, &highest));
  TRY(NormOfGrades(s, VECTOR_NORM_1, &total));
  const CeedScalar *sums = NULL;
  CeedInt counts[NUM_GRADES] = {0}, *next[NUM_GRADES] = {NULL};
  if (total >= 0.98 * highest * num_elem) {
    counts[GradeOf(highest)] = num_elem;
  } else {
    TRY(StorageAccess(&s->grades, CEED_MEM_HOST, ACCESS_READ, &sums));
    for (CeedInt elem = 0; elem < num_elem; elem++) counts[GradeOf(sums[elem])]++;
  }
  for (Grade grade = GRADE_ZERO; grade <= GRADE_OTHER; grade++) shares[grade] = (double)counts[grade] / num_elem;
  TRY(ChooseForms(s, shares));
  for (Grade grade = GRADE_ZERO; grade <= GRADE_OTHER; grade++)
    study->portions[s->forms[grade]].num_elem += counts[grade];
  for (Grade form = GRADE_CONSTANT; form <= GRADE_OTHER; form++) {
    Portion *portion = &study->portions[form];
    portion->elements =
        StorageMake(study->engine, portion->num_elem < num_elem ? portion->num_elem * sizeof(CeedInt) : 0);
    TRY(StorageAccess(&portion->elements, CEED_MEM_HOST, ACCESS_OVERWRITE, &next[form]));
  }
  for (CeedInt elem = 0; sums && elem < num_elem; elem++)
    if (next[s->forms[GradeOf(sums[elem])]]) *next[s->forms[GradeOf(sums[elem])]]++ = elem;
  StorageClear(&s->grades);
  return 0;
}

static int StoreMatrices(Settling *s, Portion *portion) {
  Term terms[MAX_TERMS];
  const Problem problem = ListedProblem(s->study, portion, terms);
  Job job = {0};
  TRY(LowerAssembly(&problem, GOAL_MATRICES, NULL, &job.plan));
  Block *block = job.plan.blocks;
  block->destination = ConstantLayout(s->study, portion->num_elem, 1, portion->num_constants);
  block->is_triangle = s->study->probe.asks_symmetry;
  return RunOnce(s, &job, block->destination.l_size, &portion->constants);
}

static int CheckContext(Settling *s, const void *context) {
  const void *used;
  TRY(StorageAccess(&s->context, CEED_MEM_HOST, ACCESS_READ, &used));
  if (!s->context.bytes || !memcmp(used, context, s->context.bytes)) return 0;
  return FAIL(CEED_ERROR_UNSUPPORTED, "the QFunction writes its context");
}

static int RunSteps(Settling *s, const void *context) {
  Study *study = s->study;
  Portion whole = {.num_elem = study->problem.num_elem}, *constant = &study->portions[GRADE_CONSTANT];
  const Restriction *nodes = &FirstActiveInput(study)->restriction;
  const double size = (double)nodes->elem_size * nodes->num_comp;
  study->may_store_matrices = CanStoreMatrices(study) && Fits(study, size * (size + 1) / 2);
  TRY(SampleElements(study, s->inputs, context, s->context.bytes));
  TRY(Forecast(s));
  TRY(StorageSet(&s->context, CEED_MEM_HOST, CEED_COPY_VALUES, (void *)context));
  TRY(ProveLinear(study, &study->problem, s->inputs, &s->context));
  TRY(CheckContext(s, context));
  if (study->probe.num_constants) TRY(RunProbe(s, &whole, false));
  TRY(RunProbe(s, &whole, true));
  TRY(CheckContext(s, context));
  TRY(SortElements(s));
  if (constant->num_elem < whole.num_elem) StorageClear(&constant->constants);
  if (constant->elements.bytes) TRY(RunProbe(s, constant, false));
  if (study->portions[GRADE_SYMMETRIC].num_elem) TRY(StoreMatrices(s, &study->portions[GRADE_SYMMETRIC]));
  return 0;
}

int Settle(Study *study, Storage *const *inputs, const void *context, size_t context_bytes) {
  Settling s = {study, .context = StorageMake(study->engine, context_bytes)};
  memcpy(s.inputs, inputs, study->num_operands * sizeof *inputs);
  const int status = RunSteps(&s, context);
  StorageClear(&s.context);
  StorageClear(&s.grades);
  return status;
}
