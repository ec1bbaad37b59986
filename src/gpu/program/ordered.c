// Inverts a restriction on the host, once, and runs the sum that follows from it.
#include "gpu/program/ordered.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "plan/analysis.h"

enum { THREADS = 128, BLOCKS = 8, LOADS = 8 * THREADS, WIDEST = 64, SPARSE_RATIO = 4 };

Restriction OrderedLayout(const Restriction *restriction) {
  Restriction layout = *restriction;
  if (layout.kind == RESTRICTION_OFFSETS) layout.kind = RESTRICTION_STRIDED;
  layout.elements = NULL;
  layout.comp_stride = 1;
  layout.node_stride = layout.num_comp;
  layout.elem_stride = (CeedSize)layout.num_comp * layout.elem_size;
  return layout;
}

static CeedSize CountNodes(const Restriction *restriction) {
  if (restriction->kind != RESTRICTION_POINTS) return (CeedSize)restriction->num_elem * restriction->elem_size;
  return RestrictionOffsets(restriction)[restriction->num_elem] - RestrictionOffsets(restriction)[0];
}

// Interleaved components are summed as one run, which divides the size of the lists.
static int FindWidth(const Restriction *restriction, int *width) {
  const CeedInt comps = restriction->num_comp;
  *width = 1;
  if (comps == 1 || comps > WIDEST || restriction->comp_stride != 1 || restriction->l_size > UINT_MAX) return 0;
  Analysis analysis;
  TRY(RestrictionAnalyse(restriction, &analysis));
  const bool is_strided = restriction->kind == RESTRICTION_STRIDED;
  const CeedSize node_step = restriction->node_stride * (is_strided ? 1 : analysis.divisor);
  if (node_step % comps == 0 && (!is_strided || restriction->elem_stride % comps == 0)) *width = comps;
  return 0;
}

// One pass of a counting sort: counts each row's sources in `next`, or with `sources` files them.
static void VisitSources(const Restriction *restriction, int width, unsigned *next, unsigned *sources) {
  const Restriction view = *restriction;
  unsigned source = 0;
  for (CeedInt elem = 0; elem < view.num_elem; elem++)
    for (CeedInt node = 0, size = RestrictionElemSize(&view, elem); node < size; node++) {
      CeedSize row = RestrictionIndex(&view, elem, node);
      if (width > 1) row = (unsigned)row / (unsigned)width;
      for (CeedInt comp = 0; comp < view.num_comp; comp += width, row += view.comp_stride, source++) {
        if (sources) sources[next[row]] = source;
        next[row]++;
      }
    }
}

// An operator on a small part of the mesh keeps only the rows that it reaches.
static int DropEmptyRows(Device *device, unsigned *starts, OrderedSum *sum) {
  CeedSize kept = 0, *rows;
  for (CeedSize row = 0; row < sum->num_rows; row++) kept += starts[row + 1] > starts[row];
  if (kept * SPARSE_RATIO > sum->num_rows) return 0;
  TRY(NEW(kept + 1, &rows));
  kept = 0;
  for (CeedSize row = 0; row < sum->num_rows; row++)
    if (starts[row + 1] > starts[kept]) {
      rows[kept++] = row;
      starts[kept] = starts[row + 1];
    }
  sum->num_rows = kept;
  const int status = DeviceUpload(device, rows, (kept + 1) * sizeof *rows, &sum->rows);
  free(rows);
  return status;
}

static int UploadLists(Device *device, const Restriction *restriction, CeedSize num_sources, OrderedSum *sum) {
  unsigned *starts = NULL, *sources = NULL;
  int status = NEW(sum->num_rows + 2, &starts);
  if (!status) status = NEW(num_sources + 1, &sources);
  if (!status) {
    VisitSources(restriction, sum->width, starts + 2, NULL);
    for (CeedSize row = 0; row < sum->num_rows; row++) starts[row + 2] += starts[row + 1];
    VisitSources(restriction, sum->width, starts + 1, sources);
    status = DropEmptyRows(device, starts, sum);
  }
  if (!status) status = DeviceUpload(device, starts, (sum->num_rows + 1) * sizeof *starts, &sum->starts);
  if (!status) status = DeviceUpload(device, sources, (num_sources + 1) * sizeof *sources, &sum->sources);
  free(starts);
  free(sources);
  return status;
}

int OrderedSumCreate(Device *device, const Restriction *restriction, OrderedSum *sum) {
  const CeedSize num_values = CountNodes(restriction) * restriction->num_comp;
  *sum = (OrderedSum){0};
  TRY(FindWidth(restriction, &sum->width));
  sum->num_rows = restriction->l_size / sum->width;
  if (num_values / sum->width > UINT_MAX - 2 * LOADS)
    return FAIL(CEED_ERROR_UNSUPPORTED, "A deterministic sum takes fewer than 2^32 contributions, not %td",
                num_values / sum->width);
  TRY(UploadLists(device, restriction, num_values / sum->width, sum));
  TRY(DeviceAllocate(device, (num_values + 1) * sizeof(CeedScalar), &sum->partial));
  // Long rows are few to a block, so that it seldom needs more than one round of loads.
  const CeedSize row_length = num_values / sum->width / (sum->num_rows + 1);
  sum->block_rows = (row_length < 2 ? LOADS / 2 : row_length < 4 ? LOADS / 4 : LOADS / 8) / sum->width;
  char text[160];
  snprintf(text, sizeof text,
           "#define SHEAF_WIDTH %d\n#define SHEAF_THREADS %d\n#define SHEAF_ROWS %d\n#define SHEAF_BLOCKS %d\n#include "
           "<sheaf/ordered_sum.h>",
           sum->width, THREADS, sum->block_rows, BLOCKS);
  return DeviceCompile(device, &(KernelSource){.text = text, .entry = "SheafOrderedSum"}, &sum->kernel);
}

CeedSize OrderedSumCovers(const OrderedSum *sum) { return sum->rows ? 0 : sum->num_rows * sum->width; }

int OrderedSumRun(Device *device, OrderedSum *sum, CeedScalar *vector, bool is_overwritten) {
  int overwrites = is_overwritten;
  void *parameters[] = {&sum->num_rows, &sum->rows, &sum->starts, &sum->sources, &sum->partial, &vector, &overwrites};
  return DeviceLaunchEarly(device, &sum->kernel, (sum->num_rows + sum->block_rows - 1) / sum->block_rows, THREADS,
                           parameters);
}

void OrderedSumClear(Device *device, OrderedSum *sum) {
  void *blocks[] = {sum->partial, sum->rows, sum->starts, sum->sources};
  for (size_t b = 0; b < sizeof blocks / sizeof *blocks; b++) DeviceFree(device, blocks[b]);
  *sum = (OrderedSum){0};
}
