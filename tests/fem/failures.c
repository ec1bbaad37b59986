// Each allocation of the library fails in turn. The call must say so and leak nothing, and then succeed when repeated.
#include <stdlib.h>

#include "boxes.h"

void *__real_calloc(size_t count, size_t size), *__real_realloc(void *old, size_t size), __real_free(void *memory);

static long countdown = -1, num_live;

static bool IsDoomed(void) { return countdown >= 0 && countdown-- == 0; }

void *__wrap_calloc(size_t count, size_t size) { return IsDoomed() ? NULL : (num_live++, __real_calloc(count, size)); }
void *__wrap_realloc(void *old, size_t size) {
  return IsDoomed() ? NULL : (num_live += !old, __real_realloc(old, size));
}

void __wrap_free(void *memory) {
  num_live -= memory != NULL;
  __real_free(memory);
}

// A long call has every allocation fail at first, and then ever fewer.
#define PERSIST(call)                                                           \
  for (long doomed = 0; countdown = doomed, (call); doomed += 1 + doomed / 200) \
    countdown = -1, FAILS(1, "out of memory");                                  \
  countdown = -1

static int Ones(void *data, CeedSize count, const double *positions, double *values) {
  (void)data, (void)positions;
  for (CeedSize i = 0; i < count; i++) values[i] = 1;
  return 0;
}

static void SolveWithFailures(Ceed ceed, SheafPhysics physics) {
  SheafMesh mesh = CreateBox((int[]){2, 1, 1}, NULL);
  const SheafValue one = {.function = Ones};
  WriteFile("u.vtu", "", 0);
  const long before = num_live;
  SheafProblem problem;
  double values[3];
  PERSIST(SheafProblemCreate(ceed, mesh, physics, 2, &problem));
  if (physics == SHEAF_NEO_HOOKEAN) {
    PERSIST(SheafProblemSetModuli(problem, NULL, one, SHEAF_CONSTANT(0)));
    PERSIST(SheafProblemSetPressure(problem, "x1", SHEAF_CONSTANT(1e-4)));
    PERSIST(SheafProblemFix(problem, "x0", SHEAF_ALL, SHEAF_CONSTANT(0)));
  } else if (physics == SHEAF_HEAT) {
    PERSIST(SheafProblemSetConductivity(problem, NULL, one));
    PERSIST(SheafProblemSetSource(problem, "first", one));
    PERSIST(SheafProblemSetConvection(problem, NULL, one, one));
  }
  PERSIST(SheafProblemSolve(problem, &(SheafSolveOptions){.preconditioner = SHEAF_MULTIGRID}, NULL));
  PERSIST(SheafProblemGetTotal(problem, physics == SHEAF_HEAT ? NULL : "x0", values));
  if (physics != SHEAF_KNOWN_POISSON) CHECK_NEAR(values[0] / (physics == SHEAF_HEAT ? -0.5 : 1e-4), 1, ACCURACY);
  PERSIST(SheafProblemGetMean(problem, "x1", values));
  PERSIST(SheafProblemEvaluate(problem, 1, (double[]){0.5, 0.5, 0.5}, values));
  PERSIST(SheafProblemMeasureError(problem, SHEAF_CONSTANT(0), values));
  PERSIST(SheafProblemWrite(problem, "u.vtu"));
  SheafProblemDestroy(&problem);
  CHECK_EQUAL(num_live, before);
  SheafMeshDestroy(&mesh);
}

TEST(InHeat) { SolveWithFailures(ceed, SHEAF_HEAT); }
TEST(InASolid) { SolveWithFailures(ceed, SHEAF_NEO_HOOKEAN); }
TEST(InTheKnownProblem) { SolveWithFailures(ceed, SHEAF_KNOWN_POISSON); }
