// Puts each problem through a series of actions and compares the answers.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "problem.h"

static const char *const REFERENCE = "/cpu/self/ref";
static const double MAX_MODEL_COST = 1e8;

typedef struct {
  Problem *problem;
  Instance subject, reference;  // the reference has no Ceed when the model is used instead
  const char *description;
  int seed, step;
} Trial;

// Agreement is relative to the largest entry. A tolerance of 0 asks for the same bits.
static void CompareValues(const char *what, const CeedScalar *actual, const CeedScalar *expected, CeedSize length,
                          double tolerance) {
  double scale = 1;
  for (CeedSize i = 0; i < length; i++) scale = fabs(expected[i]) > scale ? fabs(expected[i]) : scale;
  CeedSize first = 0, wrong = 0;
  for (CeedSize i = 0; i < length; i++)
    if (!(fabs(actual[i] - expected[i]) <= tolerance * scale) && !wrong++) first = i;
  if (wrong || !isfinite(scale))
    FailTest(__FILE__, __LINE__, "%s%s: %td of %td entries differ; entry %td is %.17g, not %.17g (largest %g)", what,
             tolerance ? "" : ", when repeated", wrong, length, first, actual[first], expected[first], scale);
  CHECK(tolerance || !length || !memcmp((const char *)actual, (const char *)expected, length * sizeof *actual));
}

static void CompareAnswers(const Problem *problem, const Answer *actual, const Answer *expected, double tolerance) {
  for (int v = 0; v < problem->num_vectors; v++) {
    char what[32];
    snprintf(what, sizeof what, "vector %d", v);
    if (problem->vectors[v].is_output)
      CompareValues(what, actual->vectors[v], expected->vectors[v], problem->vectors[v].length, tolerance);
  }
  CHECK_EQUAL(actual->num_assembled, expected->num_assembled);
  for (CeedSize i = 0; expected->rows && i < expected->num_assembled; i++)
    CHECK(actual->rows[i] == expected->rows[i] && actual->columns[i] == expected->columns[i]);
  CompareValues("assembled values", actual->assembled, expected->assembled, expected->num_assembled, tolerance);
}

static void CheckAction(Trial *trial, Action action, bool is_repeated) {
  static const char *const names[] = {"Apply",
                                      "ApplyAdd",
                                      "ApplyAddActive",
                                      "Apply then ApplyAdd",
                                      "the assembled QFunction",
                                      "the diagonal",
                                      "the point-block diagonal",
                                      "the full matrix"};
  const size_t mark = MarkScratch();
  const double tolerance = ROUNDING(10000);
  const char *const note = "SHEAF_TEST_SEED=%d, step %d: %s on %s\n%s";
  NoteOnFailure(note, trial->seed, ++trial->step, names[action], "the reference", trial->description);
  const Answer expected =
      trial->reference.ceed ? InstanceAnswer(&trial->reference, action) : ModelAnswer(trial->problem, action);
  NoteOnFailure(note, trial->seed, trial->step, names[action], TestResource(), trial->description);
  const Answer actual = InstanceAnswer(&trial->subject, action);
  CompareAnswers(trial->problem, &actual, &expected, tolerance);
  if (is_repeated) {
    bool is_deterministic;
    OK(CeedIsDeterministic(trial->subject.ceed, &is_deterministic));
    const Answer again = InstanceAnswer(&trial->subject, action);
    CompareAnswers(trial->problem, &again, is_deterministic ? &actual : &expected, is_deterministic ? 0 : tolerance);
  }
  ReleaseScratch(mark);
}

// Checks that about half of the inputs have kept their values, and gives those new ones.
static void ChangeInputs(const Trial *trial) {
  for (int v = 0; v < trial->problem->num_vectors; v++) {
    VectorSpec *vector = &trial->problem->vectors[v];
    if (vector->is_output || OneIn(2)) continue;
    if (OneIn(2)) CHECK_VECTOR(trial->subject.vectors[v], vector->values, 0);
    vector->values = RandomArray(vector->length);
    ReloadInput(&trial->subject, v);
    if (trial->reference.ceed) ReloadInput(&trial->reference, v);
  }
}

static void RunTrial(Trial *trial) {
  const Action assembly = trial->problem->assembly;
  if (assembly != APPLY && OneIn(2)) CheckAction(trial, assembly, false);
  if (OneIn(3)) CheckAction(trial, APPLY_THEN_ADD, false);
  CheckAction(trial, APPLY, true);
  if (assembly != APPLY && OneIn(2)) CheckAction(trial, assembly, false);
  ChangeInputs(trial);
  CheckAction(trial, OneIn(2) ? APPLY_ADD : APPLY_ADD_ACTIVE, false);
  CheckAction(trial, assembly, assembly != APPLY);
}

static int FromEnvironment(const char *name, int otherwise) {
  const char *text = getenv(name);
  return text ? (int)strtol(text, NULL, 10) : otherwise;
}

void CheckRandomOperators(Ceed ceed, Family family, int count_on_cpu, int count_on_gpu) {
  const bool uses_model = !strncmp(TestResource(), REFERENCE, strlen(REFERENCE));
  const int first = FromEnvironment("SHEAF_TEST_SEED", 1);
  const int count = FromEnvironment("SHEAF_TEST_COUNT", IsGpu(ceed) ? count_on_gpu : count_on_cpu);
  int num_checked = 0;
  for (int seed = first; seed < first + count; seed++) {
    const size_t mark = MarkScratch();
    SeedRandom((uint64_t)seed << 8 | family);
    Trial trial = {.problem = RandomProblem(family, IsGpu(ceed)), .seed = seed};
    if (!uses_model || trial.problem->model_cost <= MAX_MODEL_COST || count == 1) {
      trial.description = DescribeProblem(trial.problem);
      if (getenv("SHEAF_TEST_SEED")) fprintf(stderr, "\nseed %d\n%s\n", seed, trial.description);
      NoteOnFailure("SHEAF_TEST_SEED=%d, building\n%s", seed, trial.description);
      if (!uses_model) trial.reference = CreateInstance(REFERENCE, trial.problem);
      trial.subject = CreateInstance(TestResource(), trial.problem);
      RunTrial(&trial);
      DestroyInstance(&trial.subject);
      if (!uses_model) DestroyInstance(&trial.reference);
      num_checked++;
    }
    ReleaseScratch(mark);
  }
  if (!num_checked) SkipTest("no problem was small enough for the model");
}
