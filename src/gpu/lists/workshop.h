// Lists that are derived from a restriction are made on the device, by the kernels of one header of kernels/.
// After a failure the calls of a workshop do nothing, and WorkshopClose gives the status.
#pragma once

#include "gpu/device.h"
#include "gpu/kernels/items.h"

typedef struct {
  Device *device;
  Kernel module;
  int status, num_temporaries;
  void *temporaries[12];
} Workshop;

// The entry of `tools` may be any of its kernels.
Workshop WorkshopOpen(Device *device, const KernelSource *tools);
int WorkshopClose(Workshop *shop);

// Device memory, or NULL. The first is the caller's to free; the second is zeroed, and goes with the workshop.
void *WorkshopAllocate(Workshop *shop, CeedSize count, size_t size);
void *WorkshopTemporary(Workshop *shop, CeedSize count, size_t size);
void WorkshopDiscard(Workshop *shop, void *temporary);  // sooner
void WorkshopDownload(Workshop *shop, void *to, const void *from, size_t bytes);

void WorkshopRunBlocks(Workshop *shop, const char *kernel, CeedSize num_blocks, void **parameters);
// For a kernel that loops over `count` items.
void WorkshopRun(Workshop *shop, const char *kernel, CeedSize count, void **parameters);

// How many SheafMarks it takes to mark `count` items: their words, and room for each block's total.
static inline CeedSize RoomForMarks(CeedSize count) { return count / 32 + count / 32 / SHEAF_LIST_THREADS + 2; }
// This needs tools that include kernels/list_marks.h.
void WorkshopMark(Workshop *shop, CeedSize count, const bool *flags, SheafMarks *marks);
CeedSize WorkshopCountMarks(Workshop *shop, CeedSize count, const SheafMarks *marks);

// The nodes of a restriction, at their entries.
SheafItems WorkshopItems(Workshop *shop, const Restriction *restriction);

// Whether so many values make for traffic to memory, which lists can cut, rather than stay in the cache.
// False too if they are too many to list.
bool OutgrowsCache(const Device *device, CeedSize count, size_t size);
