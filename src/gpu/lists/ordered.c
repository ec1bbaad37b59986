// Inverts a restriction, once, and runs the sum that follows from it.
#include "gpu/lists/ordered.h"

#include <stdio.h>

#include "base/integers.h"
#include "base/status.h"
#include "plan/analysis.h"

enum { THREADS = 128, JOBS = 2, WIDEST = 64, KEYED_BYTES = 8 };

static const KernelSource tools = {.text = "#include <sheaf/list_rows.h>", .entry = "SheafKeyItems"};

// Components are summed together, which divides the size of the lists, unless one may fall where another does.
static int FindWidth(const Restriction *restriction, int *width) {
  const CeedSize comps = restriction->num_comp, gap = restriction->comp_stride;
  Analysis analysis;
  TRY(RestrictionAnalyse(restriction, &analysis));
  const bool is_strided = restriction->kind == RESTRICTION_STRIDED;
  const bool is_interleaved = gap == 1 && restriction->node_stride * (is_strided ? 1 : analysis.divisor) % comps == 0 &&
                              (!is_strided || restriction->elem_stride % comps == 0);
  const bool is_apart = gap * comps > analysis.last - analysis.first;
  *width = comps <= WIDEST && (is_interleaved || is_apart) ? (int)comps : 1;
  return 0;
}

// With no `kernel`, this only starts the compilation.
static int CompileSum(Device *device, int width, Kernel *kernel) {
  char text[160];
  snprintf(text, sizeof text,
           "#define SHEAF_WIDTH %d\n#define SHEAF_THREADS %d\n#define SHEAF_JOBS %d\n#define SHEAF_BLOCKS %d\n#include "
           "<sheaf/ordered_sum.h>",
           width, THREADS, JOBS, width == 1 ? 16 : 12);
  const KernelSource source = {.text = text, .entry = "SheafOrderedSum"};
  if (!kernel) DeviceCompileAhead(device, &source);
  return kernel ? DeviceCompile(device, &source, kernel) : 0;
}

void OrderedSumForesee(Device *device, const Restriction *restriction) {
  int width;
  DeviceCompileAhead(device, &tools);
  if (!FindWidth(restriction, &width)) CompileSum(device, width, NULL);
}

typedef struct {
  Workshop shop;
  SheafItems items;
  unsigned none;  // a row beyond the last
  void *sorted;
  bool *flags;  // three for each item
  SheafMarks *listed, *firsts;
} Inversion;

static void Sort(Inversion *v) {
  Workshop *shop = &v->shop;
  CeedSize count = v->items.count;
  void *spare = WorkshopTemporary(shop, count, KEYED_BYTES);
  v->sorted = WorkshopTemporary(shop, count, KEYED_BYTES);
  v->flags = WorkshopTemporary(shop, 3 * count, sizeof *v->flags);
  v->listed = WorkshopTemporary(shop, RoomForMarks(count), sizeof *v->listed);
  v->firsts = WorkshopTemporary(shop, RoomForMarks(count), sizeof *v->firsts);
  WorkshopRun(shop, "SheafKeyItems", count, (void *[]){&v->items, &v->none, &v->sorted, &v->flags});
  for (int bit = 0; (CeedSize)v->none >> bit; bit++) {
    WorkshopMark(shop, count, v->flags, v->listed);
    WorkshopRun(shop, "SheafSplitItems", count, (void *[]){&count, &v->listed, &bit, &v->sorted, &spare, &v->flags});
    void *filled = spare;
    spare = v->sorted, v->sorted = filled;
  }
  WorkshopDiscard(shop, spare);
}

// Lists all but the first `direct` items of each row, and returns their number.
static CeedSize ListRows(Inversion *v, int direct, int width, SumLists *lists) {
  Workshop *shop = &v->shop;
  CeedSize count = v->items.count;
  if (direct) lists->staged = WorkshopAllocate(shop, RoomForMarks(count), sizeof *lists->staged);
  if (shop->status) return 0;
  WorkshopRun(shop, "SheafFlagStaged", count, (void *[]){&count, &v->sorted, &v->none, &direct, &v->flags});
  WorkshopMark(shop, count, v->flags, v->listed);
  if (direct) WorkshopMark(shop, count, v->flags + count, lists->staged);
  WorkshopMark(shop, count, v->flags + 2 * count, v->firsts);
  const CeedSize num_sources = WorkshopCountMarks(shop, count, v->listed);
  lists->num_rows = WorkshopCountMarks(shop, count, v->firsts);
  lists->rows = WorkshopAllocate(shop, lists->num_rows, sizeof *lists->rows);
  lists->starts = WorkshopAllocate(shop, (CeedSize)lists->num_rows + 1, sizeof *lists->starts);
  lists->sources = WorkshopAllocate(shop, num_sources, sizeof *lists->sources);
  WorkshopRun(shop, "SheafFillRows", count + 1,
              (void *[]){&count, &v->sorted, &v->listed, &lists->staged, &v->firsts, &lists->rows, &lists->starts,
                         &lists->sources});
  // Long rows are few to a block, so that it seldom needs more than one round of loads.
  const CeedSize most_rows = JOBS * THREADS / width;
  lists->block_rows = Max(Min(most_rows, 15 * most_rows * lists->num_rows / (8 * num_sources + 1)), most_rows / 8);
  return direct ? num_sources : count;
}

// Rows are counted in offsets where that is possible, and otherwise in entries. Gives the number of rows.
static CeedSize ChooseItems(Inversion *v, const Restriction *restriction, const Merging *merging, CeedSize last,
                            OrderedSum *sum) {
  SheafItems *items = &v->items;
  *items = WorkshopItems(&v->shop, restriction);
  if (merging->mergers) {
    items->mergers = merging->mergers, items->patterns = merging->patterns;
    items->size = merging->num_mergers, items->count = merging->num_batches * items->size;
  }
  items->comps = restriction->num_comp / sum->width;
  items->count *= items->comps;
  sum->comp_stride = restriction->comp_stride;
  sum->row_stride = items->offsets && items->comps == 1 ? Max(items->node_stride, 1) : 1;
  items->node_stride /= sum->row_stride;
  return (last - (sum->width - 1) * sum->comp_stride) / sum->row_stride + 1;
}

int OrderedSumCreate(Device *device, const Restriction *restriction, const Merging *merging, bool is_alone,
                     OrderedSum *sum) {
  Analysis analysis;
  *sum = (OrderedSum){0};
  TRY(RestrictionAnalyse(restriction, &analysis));
  TRY(FindWidth(restriction, &sum->width));
  TRY(CompileSum(device, sum->width, &sum->kernel));
  Inversion v = {.shop = WorkshopOpen(device, &tools)};
  const CeedSize num_rows = ChooseItems(&v, restriction, merging, analysis.last, sum), count = v.items.count;
  if (count > INT32_MAX || num_rows > UINT32_MAX)
    return FAIL(CEED_ERROR_UNSUPPORTED,
                "A deterministic sum takes fewer than 2^31 contributions to 2^32 nodes, not %td to %td", count,
                num_rows);
  v.none = (unsigned)Max(num_rows, 0);
  Sort(&v);
  // In the cache, staging everything costs less than a kernel to zero the output.
  const bool has_direct =
      is_alone && v.items.comps == 1 && OutgrowsCache(device, count * sum->width, sizeof(CeedScalar));
  const CeedSize num_staged = ListRows(&v, has_direct, sum->width, &sum->lists[false]);
  if (has_direct) ListRows(&v, 2, sum->width, &sum->lists[true]);
  if (!has_direct && (CeedSize)sum->lists->num_rows * sum->width == analysis.last + 1) sum->covered = analysis.last + 1;
  TRY(WorkshopClose(&v.shop));
  void *staging;
  const int status = DeviceAllocate(device, num_staged * sum->width * sizeof(CeedScalar), &staging);
  sum->staging = staging;
  return status;
}

const SumLists *OrderedSumLists(const OrderedSum *sum, bool is_fresh) {
  return &sum->lists[is_fresh && sum->lists->staged];
}

int OrderedSumRun(Device *device, OrderedSum *sum, CeedScalar *vector, bool is_fresh) {
  SumLists lists = *OrderedSumLists(sum, is_fresh);
  int overwrites = is_fresh && !lists.staged;
  void *parameters[] = {&lists.num_rows, &lists.block_rows, &lists.rows,      &lists.starts,     &lists.sources,
                        &sum->staging,   &vector,           &sum->row_stride, &sum->comp_stride, &overwrites};
  return DeviceLaunchEarly(device, &sum->kernel, DivideUp(lists.num_rows, lists.block_rows), THREADS, parameters);
}

void OrderedSumClear(Device *device, OrderedSum *sum) {
  DeviceFree(device, sum->staging);
  for (const SumLists *lists = sum->lists; lists < sum->lists + 2; lists++) {
    void *blocks[] = {lists->staged, lists->rows, lists->starts, lists->sources};
    for (size_t b = 0; b < sizeof blocks / sizeof *blocks; b++) DeviceFree(device, blocks[b]);
  }
  *sum = (OrderedSum){0};
}
