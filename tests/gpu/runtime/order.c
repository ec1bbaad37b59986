// Elements in a poor order are taken in a better one, and nothing shows but the speed.
#include <sheaf.h>
#include <stdlib.h>
#include <string.h>

#include "printed.h"
#include "replay.h"
#include "vendor.h"

static int across;
static bool is_shuffled, is_reordered;

static void Apply(Ceed ceed) {
  Space space = GridSpace(ceed, 3, across, 3, 3, 1);
  CeedInt *offsets = SCRATCH(CeedInt, space.num_elem * space.num_nodes);
  const size_t bytes = space.num_nodes * sizeof *offsets;
  for (CeedInt elem = 0; elem < space.num_elem; elem++) {
    const CeedInt other = is_shuffled ? RandomInt(0, elem) : elem;
    memmove(offsets + elem * space.num_nodes, offsets + other * space.num_nodes, bytes);
    memcpy(offsets + other * space.num_nodes, space.offsets + elem * space.num_nodes, bytes);
  }
  OK(CeedElemRestrictionCreate(ceed, space.num_elem, space.num_nodes, 1, 1, space.length, CEED_MEM_HOST,
                               CEED_COPY_VALUES, offsets, &space.restriction));
  HoldRestriction(space.restriction);
  CeedOperator op = ValueOperator(ceed, &space, &space);
  ObserveApplies(op, NoisyVector(ceed, space.length), 1);
  FILE *stream = OpenCapture();
  OK(SheafOperatorViewSource(op, stream));
  is_reordered = strstr(ReadCapture(stream), "elements reordered");
}

TEST(OnlyPoorOrdersAreChanged) {
  if (!IsCuda()) SkipTest("the size of the cache is known on CUDA alone");
  across = getenv("SHEAF_EMULATOR_TARGET") ? 12 : 60;
  for (int shuffles = 0; shuffles < 2; shuffles++) {
    is_shuffled = shuffles;
    setenv("SHEAF_EMULATOR_CACHE", "500000", 1);
    ReplayOn(TestResource(), Apply);
    unsetenv("SHEAF_EMULATOR_CACHE");
    CHECK(is_reordered == is_shuffled);
  }
}
