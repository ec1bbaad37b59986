// Compiles the kernels of random operators. Under a null driver, a call succeeds if they compile and fit the target.
#include <stdlib.h>

#include "random/problem.h"

static void CompileFamily(Ceed ceed, Family family) {
  const char *seed_text = getenv("SHEAF_TEST_SEED"), *count_text = getenv("SHEAF_TEST_COUNT");
  const long first = seed_text ? strtol(seed_text, NULL, 10) : 1, count = count_text ? strtol(count_text, NULL, 10) : 2;
  for (long seed = first; seed < first + count; seed++) {
    SeedRandom((uint64_t)seed << 8 | family);
    const Problem *problem = RandomProblem(family, IsGpu(ceed));
    NoteOnFailure("SHEAF_TEST_SEED=%ld\n%s", seed, DescribeProblem(problem));
    Instance instance = CreateInstance(TestResource(), problem);
    InstanceAnswer(&instance, APPLY);
    InstanceAnswer(&instance, problem->assembly);
    DestroyInstance(&instance);
  }
}

TEST(Usual) { CompileFamily(ceed, FAMILY_USUAL); }
TEST(Tensor) { CompileFamily(ceed, FAMILY_TENSOR); }
TEST(Dense) { CompileFamily(ceed, FAMILY_DENSE); }
TEST(AtPoints) { CompileFamily(ceed, FAMILY_POINTS); }
TEST(NoBasis) { CompileFamily(ceed, FAMILY_NO_BASIS); }
TEST(Mixed) { CompileFamily(ceed, FAMILY_MIXED); }
TEST(ManyFields) { CompileFamily(ceed, FAMILY_MANY_FIELDS); }
TEST(Composite) { CompileFamily(ceed, FAMILY_COMPOSITE); }
