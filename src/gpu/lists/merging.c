#include "gpu/lists/merging.h"

#include <stdlib.h>

#include "base/integers.h"

enum { SAMPLES = 5 };

static const KernelSource tools = {.text = "#include <sheaf/list_mergers.h>", .entry = "SheafListMergers"};

static int Compare(const void *a, const void *b) {
  return (*(const CeedSize *)a > *(const CeedSize *)b) - (*(const CeedSize *)a < *(const CeedSize *)b);
}

int ExpectMergers(const Device *device, const Restriction *restriction, int slots) {
  const CeedInt size = restriction->elem_size;
  const CeedSize length = (CeedSize)slots * size, num_batches = restriction->num_elem / slots;
  if (restriction->kind != RESTRICTION_OFFSETS || length * restriction->num_comp > SHEAF_MOST_MERGED || !num_batches ||
      !OutgrowsCache(device, RestrictionNumNodes(restriction) * restriction->num_comp, sizeof(CeedScalar)))
    return 0;
  CeedSize entries[SHEAF_MOST_MERGED], distinct = 0;
  for (int sample = 0; sample < SAMPLES; sample++) {
    const CeedInt first = (CeedInt)(num_batches * (2 * sample + 1) / (2 * (CeedSize)SAMPLES)) * slots;
    for (CeedInt i = 0; i < length; i++) entries[i] = RestrictionIndex(restriction, first + i / size, i % size);
    qsort(entries, length, sizeof *entries, Compare);
    for (CeedInt i = 0; i < length; i++) distinct += !i || entries[i] != entries[i - 1];
  }
  return (int)(distinct / SAMPLES);
}

void MergingForesee(Device *device) { DeviceCompileAhead(device, &tools); }

// Every batch gets room for as many mergers as any has, so that a block need not look up where its own begin.
int MergingCreate(Device *device, const Restriction *restriction, int slots, const Patterns *patterns,
                  Merging *merging) {
  Workshop shop = WorkshopOpen(device, &tools);
  SheafItems items = WorkshopItems(&shop, restriction);
  items.node_stride = 1;
  if (patterns->table) items.offsets = patterns->table, items.count = patterns->length, items.elements = NULL;
  unsigned length = slots * restriction->elem_size, *most = WorkshopTemporary(&shop, 1, sizeof *most);
  void *parameters[] = {&items, &length, &most, &merging->places, &merging->mergers};
  *merging = (Merging){.patterns = patterns->of_batches, .num_batches = DivideUp(restriction->num_elem, slots)};
  const CeedSize num_lists = DivideUp(items.count, length);
  WorkshopRunBlocks(&shop, tools.entry, num_lists, parameters);
  WorkshopDownload(&shop, &merging->num_mergers, most, sizeof *most);
  merging->places = WorkshopAllocate(&shop, items.count, sizeof *merging->places);
  merging->mergers = WorkshopAllocate(&shop, num_lists * merging->num_mergers, sizeof(SheafMerger));
  WorkshopRunBlocks(&shop, tools.entry, num_lists, parameters);
  return WorkshopClose(&shop);
}

void MergingClear(Device *device, Merging *merging) {
  DeviceFree(device, merging->places);
  DeviceFree(device, merging->mergers);
  *merging = (Merging){0};
}
