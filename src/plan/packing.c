// Permutes library-owned host storage to and from the layout that SIMD lanes read.
#include <string.h>

#include "base/memory.h"
#include "plan/engine.h"

static CeedSize BatchSize(const Packing *packing) {
  if (!packing->num_batches) return 0;
  return (CeedSize)packing->num_groups * packing->lanes * packing->num_comp * packing->num_points;
}

static void Permute(const Packing *packing, bool is_packing, CeedScalar *data, CeedScalar *copy) {
  const CeedSize size = BatchSize(packing), lane_stride = (CeedSize)packing->num_comp * packing->num_points;
  for (CeedSize batch = 0; batch < packing->num_batches; batch++, data += size) {
    memcpy(copy, data, size * sizeof *data);
    CeedSize packed = 0;
    for (CeedInt first = 0; first < packing->num_points; first += packing->slab_points) {
      const CeedInt left = packing->num_points - first;
      const CeedInt end = first + (left < packing->slab_points ? left : packing->slab_points);
      for (CeedSize comp = 0; comp < packing->num_comp; comp++)
        for (CeedSize group = 0; group < packing->num_groups; group++)
          for (CeedInt point = first; point < end; point++)
            for (CeedInt lane = 0; lane < packing->lanes; lane++, packed++) {
              const CeedSize plain = (group * packing->lanes + lane) * lane_stride + comp * packing->num_points + point;
              data[is_packing ? packed : plain] = copy[is_packing ? plain : packed];
            }
    }
  }
}

bool StorageCanPack(const Storage *storage) {
  const Side *host = &storage->sides[CEED_MEM_HOST];
  return host->is_current && host->owner == OWNER_LIBRARY && !storage->num_pins &&
         storage->engine->side == CEED_MEM_HOST;
}

int StorageAllowPacking(Storage *storage, Packing packing) {
  if (BatchSize(&packing) <= storage->spare_length) return 0;
  TRY(RESIZE(BatchSize(&packing), &storage->spare));
  storage->spare_length = BatchSize(&packing);
  return 0;
}

void StorageRepack(Storage *storage, Packing packing) {
  CeedScalar *data = storage->sides[CEED_MEM_HOST].data;
  Permute(&storage->packing, false, data, storage->spare);
  Permute(&packing, true, data, storage->spare);
  storage->packing = packing;
}
