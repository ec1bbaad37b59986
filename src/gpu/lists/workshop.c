#include "gpu/lists/workshop.h"

#include "base/integers.h"
#include "gpu/runtime.h"

enum { MOST_BLOCKS = 1 << 16, CACHE_PARTS = 4 };

Workshop WorkshopOpen(Device *device, const KernelSource *tools) {
  Workshop shop = {.device = device};
  shop.status = DeviceCompile(device, tools, &shop.module);
  return shop;
}

int WorkshopClose(Workshop *shop) {
  if (!shop->status) shop->status = DeviceWait(shop->device);
  while (shop->num_temporaries) DeviceFree(shop->device, shop->temporaries[--shop->num_temporaries]);
  return shop->status;
}

void *WorkshopAllocate(Workshop *shop, CeedSize count, size_t size) {
  void *data = NULL;
  if (!shop->status) shop->status = DeviceAllocate(shop->device, count * size, &data);
  return data;
}

void *WorkshopTemporary(Workshop *shop, CeedSize count, size_t size) {
  void *data = shop->temporaries[shop->num_temporaries++] = WorkshopAllocate(shop, count, size);
  if (data) shop->status = DeviceZero(shop->device, data, count * size);
  return data;
}

void WorkshopDiscard(Workshop *shop, void *temporary) {
  if (!shop->status) shop->status = DeviceWait(shop->device);
  for (int t = 0; t < shop->num_temporaries; t++)
    if (shop->temporaries[t] == temporary) shop->temporaries[t] = NULL;
  DeviceFree(shop->device, temporary);
}

void WorkshopDownload(Workshop *shop, void *to, const void *from, size_t bytes) {
  if (!shop->status) shop->status = DeviceCopy(shop->device, CEED_MEM_HOST, to, CEED_MEM_DEVICE, from, bytes);
}

void WorkshopRunBlocks(Workshop *shop, const char *name, CeedSize num_blocks, void **parameters) {
  Kernel kernel;
  if (!shop->status) shop->status = DeviceFindSibling(shop->device, &shop->module, name, &kernel);
  if (!shop->status) shop->status = DeviceLaunch(shop->device, &kernel, num_blocks, SHEAF_LIST_THREADS, parameters);
}

void WorkshopRun(Workshop *shop, const char *kernel, CeedSize count, void **parameters) {
  WorkshopRunBlocks(shop, kernel, Min(DivideUp(count, 8 * (CeedSize)SHEAF_LIST_THREADS), MOST_BLOCKS), parameters);
}

void WorkshopMark(Workshop *shop, CeedSize count, const bool *flags, SheafMarks *marks) {
  const CeedSize num_words = count / 32 + 1, num_blocks = DivideUp(num_words, SHEAF_LIST_THREADS);
  const SheafMarks *totals = marks ? marks + num_words : NULL;
  WorkshopRunBlocks(shop, "SheafPackFlags", num_blocks, (void *[]){&count, &flags, &marks, &totals});
  if (num_blocks > 1) WorkshopRunBlocks(shop, "SheafCarryMarks", num_blocks, (void *[]){&count, &marks, &totals});
}

CeedSize WorkshopCountMarks(Workshop *shop, CeedSize count, const SheafMarks *marks) {
  SheafMarks last = {0};
  if (marks) WorkshopDownload(shop, &last, marks + count / 32, sizeof last);
  return (CeedSize)last.before + __builtin_popcount(last.mask);
}

SheafItems WorkshopItems(Workshop *shop, const Restriction *restriction) {
  SheafItems items = {.count = RestrictionNumNodes(restriction),
                      .size = restriction->elem_size,
                      .comps = 1,
                      .node_stride = restriction->node_stride,
                      .elem_stride = restriction->elem_stride,
                      .comp_stride = restriction->comp_stride};
  if (!shop->status && restriction->kind != RESTRICTION_STRIDED)
    shop->status = StorageAccess(restriction->offsets, CEED_MEM_DEVICE, ACCESS_READ, &items.offsets);
  if (!shop->status && restriction->elements)
    shop->status = StorageAccess(restriction->elements, CEED_MEM_DEVICE, ACCESS_READ, &items.elements);
  if (!shop->status && restriction->kind == RESTRICTION_POINTS)
    items.offsets += RestrictionOffsets(restriction)[0], items.size = items.count;
  return items;
}

bool OutgrowsCache(const Device *device, CeedSize count, size_t size) {
  const int bytes = device->facts.shared_cache_bytes;
  return bytes && count > bytes / CACHE_PARTS / (CeedSize)size && count <= UINT32_MAX;
}
