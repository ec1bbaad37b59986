// Dense bases of any size, around functions that keep to registers. Each size is a kernel of its own, so on a card this
// also tries the assembler, which has miscompiled matrix instructions more than once.
#include <stdlib.h>

#include "../../schedules/table.h"
#include "replay.h"

static Row row;
static CeedInt num_elem;

static void Apply(Ceed ceed) {
  CeedSize length;
  CeedOperator op = RowOperator(ceed, &row, num_elem, &length);
  ObserveApplies(op, NoisyVector(ceed, length), 1);
}

static void Try(Physics physics, int num_comp, int nodes, int points, int elements) {
  static char name[64];
  snprintf(name, sizeof name, "physics %d, %d x %d nodes, %d points", physics, num_comp, nodes, points);
  printf("%s; ", name);
  row =
      (Row){name, APPLY, physics, physics == MAXWELL ? EDGE_TETRAHEDRA : TETRAHEDRA, num_comp, nodes, .points = points};
  num_elem = elements;
  ReplayOn(TestResource(), Apply);
}

TEST(RandomSizesGiveRightSums) {
  const char *seed_text = getenv("SHEAF_TEST_SEED"), *count_text = getenv("SHEAF_TEST_COUNT");
  if (!seed_text) {
    Try(MAXWELL, 1, 140, 74, 3);  // in runs, of which the last is short
    Try(DIFFUSION, 3, 35, 120, 2);
    Try(DIFFUSION, 1, 10, 14, 65);
    Try(DIFFUSION, 3, 4, 1, 130);
    return;
  }
  const long first = strtol(seed_text, NULL, 10), count = count_text ? strtol(count_text, NULL, 10) : 1;
  for (long seed = first; seed < first + count; seed++) {
    SeedRandom(seed);
    const Physics physics = (Physics)RandomInt(MASS, MAXWELL);
    const int num_comp = physics == MAXWELL || RandomInt(0, 2) ? 1 : 3, most = 10 << RandomInt(1, 5);
    const int nodes = RandomInt(2, most), points = RandomInt(1, most * 2 / 3);
    Try(physics, num_comp, nodes, points, RandomInt(1, 70));
  }
}
