// What is found of one operator, for one state of its passive data and context. D is the matrix of its function.
#pragma once

#include "jit/probe.h"
#include "plan/job.h"
#include "plan/lower.h"

enum { NUM_GRADES = GRADE_OTHER + 1, MAX_TERMS = 32 };

// The elements of one grade: those of GRADE_CONSTANT keep one D each, and those of GRADE_SYMMETRIC their matrix.
typedef struct {
  CeedInt num_elem;
  Storage elements;  // their numbers, unless they are all the elements
  Storage constants;
  CeedInt num_constants;
  LinearMap map;
  Job jobs[GOAL_POINT_BLOCKS + 1];  // by goal
} Portion;

typedef struct {
  Engine *engine;
  Problem problem;
  Function function;
  Term terms[MAX_TERMS];  // the inputs, then the outputs
  int num_operands;
  Probe probe;
  CeedInt sizes[MAX_TERMS];
  bool is_active[MAX_TERMS];
  CeedInt *constant_of, *mates;
  Basis sum;         // one node that is 1 at every point, with the weights of the active bases
  bool has_weights;  // else some of those are zero or not finite, and `sum` has ones

  bool may_store_matrices;    // by their shape, and by their size if they are symmetric
  double shares[NUM_GRADES];  // of a sample of the elements
  Basis reduced[MAX_TERMS];   // for the first active term that has each basis
  Portion portions[NUM_GRADES];
} Study;

static inline int NumTerms(const Study *study) { return study->problem.num_inputs + study->problem.num_outputs; }
static inline bool IsPointData(const Term *term) { return !term->is_active && term->mode != CEED_EVAL_WEIGHT; }
// The first active term with the same basis.
static inline int FirstWithBasis(const Study *study, int t) {
  int first = 0;
  while (!study->terms[first].is_active || study->terms[first].basis != study->terms[t].basis) first++;
  return first;
}

// study.c. Gives why no data could make an operator worth compressing, or NULL.
const char *WhyNeverCompressed(const Problem *problem, CeedMemType side);
double PointDataBytes(const Problem *problem);  // of an element
int StudyCreate(const Problem *problem, Engine *engine, Study **study);
void StudyDestroy(Study **study);

// prove.c. Fails, with the reason, unless the function is linear at every point. It may write `context`.
int ProveLinear(const Study *study, const Problem *problem, Storage *const *inputs, Storage *context);

// sample.c. Probes a few elements, to set the shares and the pattern of D. `context` is a copy on the host.
int SampleElements(Study *study, Storage *const *inputs, const void *context, size_t context_bytes);

// reduce.c. Makes bases that give the same sums, with no weights and as few points as the ranks allow.
int ReduceBases(Study *study);

// portions.c
// Fills in the linear map of a portion.
int MapConstants(Study *study);
int MapMatrix(Study *study);
// The layout of `count` values for each of `num_elem` elements, the same at all `num_points` points.
Restriction ConstantLayout(const Study *study, CeedInt num_elem, CeedInt num_points, CeedInt count);
// An output of size 1 that is summed over each element.
static inline Term SummedOutput(const Study *study, CeedInt num_elem) {
  return (Term){CEED_EVAL_INTERP, 1, .restriction = ConstantLayout(study, num_elem, 1, 1), .basis = &study->sum};
}
// The terms of the operator itself, on the elements of a portion.
Problem ListedProblem(Study *study, Portion *portion, Term terms[MAX_TERMS]);
// Lowers the job that a portion has for a goal, unless that has been done.
int LowerPortion(Study *study, Grade grade, Goal goal);
int PreparePortions(Study *study, Goal goal);
// In place of the whole.
int RunPortions(Study *study, Goal goal, const Arguments *arguments);
const Term *FirstActiveInput(const Study *study);

// settle.c. Decides each element's form and makes its data. Fails, with the reason, if the operator is to stay as it
// is.
int Settle(Study *study, Storage *const *inputs, const void *context, size_t context_bytes);
