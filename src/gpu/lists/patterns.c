#include "gpu/lists/patterns.h"

#include "base/integers.h"

enum { SAMPLES = 32, FEWEST_NODES = 32 };

static const KernelSource tools = {.text = "#include <sheaf/list_patterns.h>", .entry = "SheafHashBatches"};

static bool AreAlike(const Restriction *restriction, int slots, CeedInt a, CeedInt b) {
  const CeedSize gap = RestrictionIndex(restriction, a, 0) - RestrictionIndex(restriction, b, 0);
  for (int slot = 0; slot < slots; slot++)
    for (CeedInt node = 0; node < restriction->elem_size; node++)
      if (RestrictionIndex(restriction, a + slot, node) - RestrictionIndex(restriction, b + slot, node) != gap)
        return false;
  return true;
}

// Samples lie irregularly, so as not to keep step with the rows of a mesh.
bool HasPatterns(const Device *device, const Restriction *restriction, int slots) {
  const CeedSize num_batches = restriction->num_elem / slots, count = Min(num_batches, SAMPLES);
  if (restriction->kind != RESTRICTION_OFFSETS || (CeedSize)slots * restriction->elem_size < FEWEST_NODES ||
      num_batches < 2 || !OutgrowsCache(device, RestrictionNumNodes(restriction), sizeof(CeedInt)))
    return false;
  CeedInt firsts[SAMPLES], repeats = 0;
  for (int s = 0; s < count; s++) {
    firsts[s] = (CeedInt)(num_batches * s / count + (s * 0x9e3779b9U >> 8) % (num_batches / count)) * slots;
    int other = 0;
    while (other < s && !AreAlike(restriction, slots, firsts[s], firsts[other])) other++;
    repeats += other < s;
  }
  return 3 * (CeedSize)repeats >= count;
}

void PatternsForesee(Device *device) { DeviceCompileAhead(device, &tools); }

int PatternsCreate(Device *device, const Restriction *restriction, int slots, Patterns *patterns) {
  Workshop shop = WorkshopOpen(device, &tools);
  SheafItems items = WorkshopItems(&shop, restriction);
  items.node_stride = 1;
  unsigned length = slots * restriction->elem_size, count = DivideUp(restriction->num_elem, slots);
  unsigned *hashes = WorkshopTemporary(&shop, count, sizeof *hashes);
  unsigned *models = WorkshopTemporary(&shop, count, sizeof *models);
  bool *has_row = WorkshopTemporary(&shop, count, sizeof *has_row);
  SheafMarks *marks = WorkshopTemporary(&shop, RoomForMarks(count), sizeof *marks);
  WorkshopRun(&shop, "SheafHashBatches", items.count, (void *[]){&items, &length, &hashes});
  WorkshopRun(&shop, "SheafChooseModels", count, (void *[]){&count, &hashes, &models});
  WorkshopRun(&shop, "SheafFlagPatterns", items.count, (void *[]){&items, &length, &count, &hashes, &models, &has_row});
  WorkshopMark(&shop, count, has_row, marks);
  patterns->length = Max(items.count - (count - WorkshopCountMarks(&shop, count, marks)) * length, 0);
  patterns->table = WorkshopAllocate(&shop, patterns->length, sizeof *patterns->table);
  patterns->of_batches = WorkshopAllocate(&shop, count, sizeof *patterns->of_batches);
  WorkshopRun(&shop, "SheafFillPatterns", items.count,
              (void *[]){&items, &length, &count, &hashes, &models, &marks, &patterns->of_batches, &patterns->table});
  return WorkshopClose(&shop);
}

void PatternsClear(Device *device, Patterns *patterns) {
  DeviceFree(device, patterns->of_batches);
  DeviceFree(device, patterns->table);
  *patterns = (Patterns){0};
}
