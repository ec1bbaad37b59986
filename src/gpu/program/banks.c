// Tries paddings and counts the bank conflicts that each would cause.
#include "gpu/program/banks.h"

#include <string.h>

// A cycle serves 128 bytes, to that many adjacent threads at most. The first jobs of a walk stand for the rest.
enum { BANKS = 128 / sizeof(CeedScalar), SAMPLED_JOBS = 128, MAX_WALKS = 4 };

const Order x_first = {{AXIS_X, AXIS_Y, AXIS_Z, AXIS_SLOT, AXIS_COMP}, "XFirst"};
const Order z_first = {{AXIS_Z, AXIS_Y, AXIS_X, AXIS_SLOT, AXIS_COMP}, "Order<Z, Y, X, SLOT, COMP>"};
const Order components_first = {{AXIS_COMP, AXIS_X, AXIS_Y, AXIS_Z, AXIS_SLOT}, "Order<COMP, X, Y, Z, SLOT>"};

typedef struct {
  int count;
  unsigned char places[NUM_AXES][SAMPLED_JOBS];  // only their remainders by BANKS matter
  double weight;
} SampledWalk;

static void SampleWalk(const Walk *walk, SampledWalk *sample) {
  CeedSize jobs = 1;
  for (int axis = 0; axis < NUM_AXES; axis++) jobs *= walk->extents[axis];
  memset(sample, 0, sizeof *sample);
  sample->count = jobs < SAMPLED_JOBS ? (int)jobs : SAMPLED_JOBS;
  sample->weight = (double)walk->accesses * (double)jobs / sample->count;
  for (int job = 0; job < sample->count; job++)
    for (int i = 0, rest = job; i < NUM_AXES; i++) {
      const Axis axis = walk->order->axes[i];
      sample->places[axis][job] = rest % walk->extents[axis];
      rest /= walk->extents[axis];
    }
}

static int CountCycles(const SampledWalk *sample, const CeedSize *pitches) {
  unsigned char at[SAMPLED_JOBS] = {0};
  for (int axis = 0; axis < NUM_AXES; axis++) {
    const unsigned char pitch = pitches[axis] % BANKS;
    for (int job = 0; job < SAMPLED_JOBS; job++) at[job] += sample->places[axis][job] * pitch;
  }
  int cycles = 0;
  for (int first = 0; first < sample->count; first += BANKS) {
    unsigned char uses[BANKS] = {0}, most = 0;
    for (int job = first; job < sample->count && job < first + (int)BANKS; job++) {
      const unsigned char count = ++uses[at[job] % BANKS];
      most = count > most ? count : most;
    }
    cycles += most;
  }
  return cycles;
}

static TileLayout Evaluate(const Axis *nesting, const int *extents, const int *pads, int num_samples,
                           const SampledWalk *samples) {
  TileLayout layout = {.size = 1};
  for (int i = 0; i < NUM_AXES; i++) {
    const Axis axis = nesting[i];
    layout.pitches[axis] = layout.size + (extents[axis] > 1 ? pads[axis] : 0);
    layout.size = layout.pitches[axis] * extents[axis];
  }
  for (int s = 0; s < num_samples; s++) layout.cost += samples[s].weight * CountCycles(&samples[s], layout.pitches);
  layout.cost += (double)layout.size / BANKS;  // padding takes the room of other blocks
  return layout;
}

static TileLayout FindPads(const Axis *nesting, const int *extents, int num_walks, const SampledWalk *samples) {
  TileLayout best = Evaluate(nesting, extents, (int[NUM_AXES]){0}, num_walks, samples);
  for (int inner = 0; inner < 8; inner++) {
    int pads[NUM_AXES] = {[AXIS_Y] = inner % 2, [AXIS_SLOT] = inner / 2};
    if ((pads[AXIS_Y] && extents[AXIS_Y] == 1) || (pads[AXIS_SLOT] && extents[AXIS_SLOT] == 1)) continue;
    TileLayout local = Evaluate(nesting, extents, pads, num_walks, samples);
    for (int round = 0; round < (extents[AXIS_COMP] > 1 ? 3 : 1); round++) {
      const Axis axis = round == 1 ? AXIS_COMP : AXIS_Z;
      int trial[NUM_AXES];
      memcpy(trial, pads, sizeof trial);
      for (trial[axis] = 0; trial[axis] < (int)BANKS; trial[axis]++) {
        const TileLayout layout = Evaluate(nesting, extents, trial, num_walks, samples);
        if (layout.cost < local.cost) local = layout, pads[axis] = trial[axis];
      }
    }
    if (local.cost < best.cost) best = local;
  }
  return best;
}

// With Z outermost the largest padding is paid the fewest times. With it next to Y, points lie in their own order.
TileLayout LayOutTile(const int extents[NUM_AXES], bool is_walked_by_points, int num_walks, const Walk *walks) {
  static const Axis nestings[][NUM_AXES] = {{AXIS_X, AXIS_Y, AXIS_SLOT, AXIS_COMP, AXIS_Z},
                                            {AXIS_X, AXIS_Y, AXIS_Z, AXIS_SLOT, AXIS_COMP}};
  SampledWalk samples[MAX_WALKS];
  for (int w = 0; w < num_walks; w++) SampleWalk(&walks[w], &samples[w]);
  const TileLayout first = FindPads(nestings[0], extents, num_walks, samples);
  if (extents[AXIS_SLOT] * extents[AXIS_COMP] == 1 || !is_walked_by_points) return first;
  const TileLayout second = FindPads(nestings[1], extents, num_walks, samples);
  return second.cost < first.cost ? second : first;
}
