// Gives each sweeping stage a tile, sorts the sweeps between barriers, and writes the Stages of kernels/families.h.
#include <stdlib.h>

#include "base/integers.h"
#include "base/memory.h"
#include "gpu/program/draft.h"

enum { MOST_STAGES = 16 * MAX_FAMILIES, WARP = 32 };

// A stage that has a tile: a pick, sweeps, or the nodes themselves if nothing picks from them.
typedef struct TiledStage {
  const Stage *stage;
  const struct TiledStage *source;
  int tile;
  int first_round, end_round;  // its sweeps follow barriers with these numbers
  int axes[3];                 // of those sweeps
  int shape[3];                // of what it gives
  int mode;                    // that it gives at the points, or -1
  const Sparse *points;
} TiledStage;

typedef struct {
  int num_steps, num_tiles, num_rounds;
  TiledStage steps[MOST_STAGES];
  int extents[NUM_AXES];
  TileLayout layout;
} Tiling;

static bool AreSame(Array a, Array b) { return a.kind == b.kind && a.number == b.number; }

static void FindMode(const Contraction *contraction, CeedInt num_values, TiledStage *step) {
  Array to = step->stage->to;
  for (const Stage *place = step->stage + 1; place < contraction->stages + contraction->num_stages; place++)
    if (place->kind == STAGE_PLACE && AreSame(place->from, step->stage->to))
      to = place->to, step->points = place->sparse;
  step->mode = to.kind == ARRAY_DERIVATIVES            ? num_values + to.number
               : to.kind == ARRAY_VALUES && num_values ? to.number
                                                       : -1;
}

static void ListSteps(const Contraction *contraction, CeedInt num_values, Tiling *tiling) {
  static const Stage unpicked = {STAGE_PICK, .to = {ARRAY_NODES, 0}};
  if (contraction->stages->kind != STAGE_PICK) tiling->steps[tiling->num_steps++] = (TiledStage){&unpicked, .mode = -1};
  for (const Stage *stage = contraction->stages; stage < contraction->stages + contraction->num_stages; stage++) {
    if (stage->kind == STAGE_PLACE) continue;
    TiledStage *step = &tiling->steps[tiling->num_steps++];
    *step = (TiledStage){stage, .mode = -1};
    if (stage->kind != STAGE_SWEEPS) continue;
    FindMode(contraction, num_values, step);
    TiledStage *source = step - 1;
    while (!AreSame(source->stage->to, stage->from)) source--;
    step->source = source;
    for (int axis = 0; axis < 3; axis++) {
      source->shape[axis] = stage->shape[axis], step->shape[axis] = SweptSize(stage, axis);
      tiling->extents[axis] = (int)Max(tiling->extents[axis], Max(source->shape[axis], step->shape[axis]));
    }
  }
}

// The tiles that hold what a step gives, as bits: its own, and those of the steps that start from it.
static uint64_t TilesAfter(const Tiling *tiling, const TiledStage *step) {
  uint64_t tiles = (uint64_t)1 << step->tile;
  for (const TiledStage *other = step + 1; other < tiling->steps + tiling->num_steps; other++)
    if (other->source == step) tiles |= (uint64_t)1 << other->tile;
  return tiles;
}

// The first step to start from another takes over its tile, unless the points need that. Copies to further tiles are
// made by a step's last sweep, which is by the identity if it has no other.
static void ArrangeSteps(Tiling *tiling) {
  TiledStage *const end = tiling->steps + tiling->num_steps;
  for (TiledStage *step = tiling->steps; step < end; step++) {
    const TiledStage *source = step->source, *first = tiling->steps;
    while (source && first->source != source) first++;
    step->tile = source && first == step && source->mode < 0 ? source->tile : tiling->num_tiles++;
  }
  for (TiledStage *step = tiling->steps; step < end; step++) {
    int count = 0;
    for (int axis = 0; axis < step->stage->dim; axis++)
      if (step->stage->along[axis]) step->axes[count++] = axis;
    if (!count && TilesAfter(tiling, step) != (uint64_t)1 << step->tile) step->axes[count++] = AXIS_X;
    step->first_round = step->source ? step->source->end_round : 0;
    step->end_round = step->first_round + count;
    tiling->num_rounds = (int)Max(tiling->num_rounds, step->end_round);
  }
}

static void LayOutTiles(Tiling *tiling) {
  const int *n = tiling->extents;
  Walk walks[4];
  for (int axis = 0; axis < 4; axis++) {
    walks[axis] = (Walk){&x_first, {n[0], n[1], n[2], n[AXIS_SLOT], n[AXIS_COMP]}, axis < 3 ? 2 * (n[axis] - 1) : 1};
    if (axis < 3) walks[axis].extents[axis] = 1;
  }
  tiling->layout = LayOutTile(n, true, 4, walks);
}

static void AppendTiles(uint64_t tiles, Text *text) {
  TextAppend(text, ", List<");
  for (; tiles; tiles &= tiles - 1) TextAppend(text, "%d%s", __builtin_ctzll(tiles), tiles & (tiles - 1) ? ", " : ">");
}

// Gives the number of its jobs.
static int AppendSweep(Draft *draft, const Tiling *tiling, const TiledStage *step, int round, bool is_output,
                       int start) {
  const int axis = step->axes[round - step->first_round];
  int starts[3];
  for (int a = 0; a < 3; a++)
    starts[a] = a == axis ? 1 : a < axis || !step->source ? step->shape[a] : step->stage->shape[a];
  TextAppend(&draft->types, "    tiles.template Sweep<%c, ", "XYZ"[axis]);
  DraftLine(draft, step->source ? step->stage : &(Stage){.shape = {step->shape[0]}}, axis, is_output);
  TextAppend(&draft->types, ", %d, %d, %d, %d", starts[0], starts[1], starts[2], start);
  const uint64_t own = (uint64_t)1 << step->tile, after = round + 1 < step->end_round ? own : TilesAfter(tiling, step);
  AppendTiles(is_output ? after : own, &draft->types);
  AppendTiles(is_output ? own : after, &draft->types);
  TextAppend(&draft->types, ">();\n");
  return starts[0] * starts[1] * starts[2] * tiling->extents[AXIS_SLOT] * tiling->extents[AXIS_COMP];
}

static void AppendSweeps(Draft *draft, const Tiling *tiling, bool is_output) {
  const int threads = draft->schedule.threads;
  TextAppend(&draft->types, "  static SHEAF_INLINE void Sweep(const Tiles &tiles) {\n");
  for (int r = 0; r < tiling->num_rounds; r++) {
    const int round = is_output ? tiling->num_rounds - 1 - r : r;
    int start = 0;
    for (const TiledStage *step = tiling->steps; step < tiling->steps + tiling->num_steps; step++)
      if (step->first_round <= round && round < step->end_round)
        start = (start + DivideUp(AppendSweep(draft, tiling, step, round, is_output, start), WARP) * WARP) % threads;
    TextAppend(&draft->types, "    __syncthreads();\n");
  }
  TextAppend(&draft->types, "  }\n");
}

// `entries` has a position and a scale for each column of `list`, which may be NULL for the identity.
static void ListPositions(const Tiling *tiling, const TiledStage *step, const Sparse *list, CeedSize offset,
                          CeedScalar *entries) {
  const int *n = step->shape;
  const CeedSize *pitches = tiling->layout.pitches;
  for (int i = 0; i < n[0] * n[1] * n[2]; i++) {
    CeedScalar *entry = entries + (CeedSize)2 * (list ? list->columns[i] : i);
    const CeedSize position = offset + i % n[0] + i / n[0] % n[1] * pitches[AXIS_Y] + i / n[0] / n[1] * pitches[AXIS_Z];
    entry[0] = (CeedScalar)position;
    entry[1] = list ? list->entries[i] : 1;
  }
}

// Writes the table, and what each tile is at the points.
static int AppendPoints(Draft *draft, const Tiling *tiling, Binding *binding) {
  const CeedSize num_nodes = binding->restriction->elem_size, num_points = draft->plan->num_points;
  const Sparse *lists[MOST_STAGES];
  int modes[MOST_STAGES] = {0}, list_of[MOST_STAGES] = {0}, num_lists = 0;
  const TiledStage *boxed = tiling->steps;
  Table *table = &binding->table;
  TRY(NEW(2 * (num_nodes + MAX_FAMILIES * num_points), &table->listed));
  for (const TiledStage *step = tiling->steps; step < tiling->steps + tiling->num_steps; step++) {
    if (!step->source)
      ListPositions(tiling, step, step->stage->sparse, step->tile * tiling->layout.size, table->listed);
    int list = 0;
    while (list < num_lists && lists[list] != step->points) list++;
    if (step->points && list == num_lists) {
      CeedScalar *entries = table->listed + 2 * (num_nodes + list * num_points);
      for (CeedSize q = 0; q < num_points; q++) entries[2 * q] = -1;
      ListPositions(tiling, step, lists[num_lists++] = step->points, 0, entries);
    }
    modes[step->tile] = step->mode, list_of[step->tile] = step->points ? list : -1;
    if (step->mode >= 0) boxed = step;
  }
  table->kind = TABLE_LISTED;
  table->num_listed = 2 * (num_nodes + num_lists * num_points);
  for (int is_list = 0; is_list < 2; is_list++) {
    TextAppend(&draft->types, "  using %s = List<", is_list ? "Lists" : "Modes");
    for (int t = 0; t < tiling->num_tiles; t++)
      TextAppend(&draft->types, "%d%s", (is_list ? list_of : modes)[t], t + 1 < tiling->num_tiles ? ", " : ">;\n");
  }
  TextAppend(&draft->types, "  static constexpr int qx = %d, qy = %d;\n", boxed->shape[0], boxed->shape[1]);
  return 0;
}

void DraftFamilies(Draft *draft, int id, const FamilyRoute *route) {
  if (draft->status) return;
  Binding *binding = &draft->bindings[id];
  Tiling tiling = {.extents = {[AXIS_SLOT] = draft->schedule.slots, [AXIS_COMP] = route->num_comp}};
  ListSteps(route->contraction, route->num_values, &tiling);
  ArrangeSteps(&tiling);
  LayOutTiles(&tiling);
  const CeedSize size = tiling.num_tiles * tiling.layout.size;
  const Region region = {.shape = {FORM_FACTORS, route->kin, route->num_comp}};
  const CeedSize offset =
      route->kin < 0 ? DraftReserve(draft, size) : DraftShare(draft, route->is_output, region, size);
  TextAppend(&draft->types, "struct Stages%d {\n  using Tiles = sheaf::Tiles<Batch, ", id);
  DraftTile(draft, offset, &tiling.layout);
  TextAppend(&draft->types, ", %td, %d>;\n  static constexpr int comps = %d, num_values = %d, num_modes = %d;\n",
             tiling.layout.size, route->num_comp, route->num_comp, route->num_values, route->num_modes);
  if (!draft->status) draft->status = AppendPoints(draft, &tiling, binding);
  AppendSweeps(draft, &tiling, route->is_output);
  TextAppend(&draft->types, "};\nusing Families%d = Families<Batch, Vector%d, Stages%d, %s>;\n", id, id, id,
             VectorOrder(binding->restriction)->name);
  draft->has_families = true;
}
