// Sides, ownership and staleness of storage.
#include "plan/storage.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "plan/engine.h"

enum { HOST_ALIGNMENT = 64 };

static CeedMemType Other(CeedMemType side) { return side == CEED_MEM_HOST ? CEED_MEM_DEVICE : CEED_MEM_HOST; }

static int CheckSide(const Storage *storage, CeedMemType side, const char *action) {
  if (side != CEED_MEM_HOST && side != CEED_MEM_DEVICE) return FAIL(CEED_ERROR_MINOR, "Unknown memory type %d", side);
  if (side == CEED_MEM_DEVICE && storage->engine->side != CEED_MEM_DEVICE)
    return FAIL(CEED_ERROR_BACKEND, "Can only %s HOST memory for this backend", action);
  return 0;
}

static void Restore(Storage *storage, bool keeps_values) {
  if (storage->arrangement) storage->arrangement->undo(storage, keeps_values);
}

void StorageDiscard(Storage *storage) { Restore(storage, false); }

static void ReleaseSide(Storage *storage, CeedMemType side) {
  void *block = storage->sides[side].block;
  if (side == CEED_MEM_HOST) {
    StorageDiscard(storage);
    free(block);
  } else if (block) {
    storage->engine->methods->deallocate(storage->engine, block);
  }
  storage->sides[side] = (Side){0};
}

int StorageReserve(Storage *storage, CeedMemType side) {
  if (storage->sides[side].data || !storage->bytes) return 0;
  void *block, *data;
  if (side == CEED_MEM_DEVICE) {
    TRY(storage->engine->methods->allocate(storage->engine, storage->bytes, &block));
    data = block;
  } else {
    // Aligned by hand, because calloc leaves the pages untouched for whichever thread uses them first.
    block = AllocateZeroed(storage->bytes / HOST_ALIGNMENT + 2, HOST_ALIGNMENT);
    if (!block) return CEED_ERROR_MAJOR;
    data = (char *)block + -(uintptr_t)block % HOST_ALIGNMENT;
  }
  storage->sides[side] = (Side){.data = data, .block = block, .owner = OWNER_LIBRARY};
  return 0;
}

static int CopyInto(Storage *storage, CeedMemType side, CeedMemType from_side, const void *from) {
  void *to = storage->sides[side].data;
  if (to == from) return 0;
  if (side == CEED_MEM_DEVICE || from_side == CEED_MEM_DEVICE)
    return storage->engine->methods->copy(storage->engine, side, to, from_side, from, storage->bytes);
  memmove(to, from, storage->bytes);
  return 0;
}

static void MakeOnlyCurrent(Storage *storage, CeedMemType side) {
  storage->sides[side].is_current = storage->sides[side].data != NULL;
  storage->sides[Other(side)].is_current = false;
  storage->version = 0;
}

Storage StorageMake(Engine *engine, size_t bytes) { return (Storage){.engine = engine, .bytes = bytes}; }

void StorageClear(Storage *storage) {
  ReleaseSide(storage, CEED_MEM_HOST);
  ReleaseSide(storage, CEED_MEM_DEVICE);
  free(storage->arrangement);
  free(storage->facts);
  *storage = StorageMake(storage->engine, storage->bytes);
}

bool StorageHasData(const Storage *storage) {
  return !storage->bytes || storage->sides[CEED_MEM_HOST].is_current || storage->sides[CEED_MEM_DEVICE].is_current;
}

bool StorageIsBorrowed(const Storage *storage, CeedMemType side) {
  return storage->sides[side].data && storage->sides[side].owner == OWNER_CALLER;
}

int StorageSet(Storage *storage, CeedMemType side, CeedCopyMode mode, void *data) {
  if (!storage->bytes) return 0;
  TRY(CheckSide(storage, side, "set"));
  Side *target = &storage->sides[side];
  if (mode == CEED_COPY_VALUES) {
    TRY(StorageReserve(storage, side));
    Restore(storage, !data);
    if (data) TRY(CopyInto(storage, side, side, data));
  } else if (mode != CEED_USE_POINTER && mode != CEED_OWN_POINTER) {
    return FAIL(CEED_ERROR_MINOR, "Unknown copy mode %d", mode);
  } else if (data == target->data && target->block) {
    // The caller hands back our own array and now holds its address.
    target->owner = OWNER_ADOPTED;
  } else {
    ReleaseSide(storage, side);
    const bool is_owned = mode == CEED_OWN_POINTER;
    *target = (Side){.data = data, .block = is_owned ? data : NULL, .owner = is_owned ? OWNER_ADOPTED : OWNER_CALLER};
  }
  MakeOnlyCurrent(storage, side);
  return 0;
}

int StorageAccess(Storage *storage, CeedMemType side, Access access, void *data) {
  void *result = NULL;
  if (storage->bytes) {
    TRY(CheckSide(storage, side, "provide"));
    if (access != ACCESS_OVERWRITE && !StorageHasData(storage))
      return FAIL(CEED_ERROR_BACKEND, "There is no valid data to read; set some first");
    Restore(storage, true);
    TRY(StorageReserve(storage, side));
    if (access != ACCESS_OVERWRITE && !storage->sides[side].is_current) {
      TRY(CopyInto(storage, side, Other(side), storage->sides[Other(side)].data));
      storage->sides[side].is_current = true;
    }
    if (access != ACCESS_READ) MakeOnlyCurrent(storage, side);
    result = storage->sides[side].data;
  }
  memcpy(data, &result, sizeof result);
  return 0;
}

int StorageTake(Storage *storage, CeedMemType side, void *data) {
  if (storage->bytes) {
    TRY(CheckSide(storage, side, "provide"));
    if (!StorageIsBorrowed(storage, side))
      return FAIL(CEED_ERROR_BACKEND,
                  "There is no borrowed %s array to take; only one lent with CEED_USE_POINTER can be",
                  side == CEED_MEM_HOST ? "host" : "device");
  }
  TRY(StorageAccess(storage, side, ACCESS_READ, data));
  if (storage->bytes) ReleaseSide(storage, side);
  return 0;
}

bool StorageIsPrivate(const Storage *storage) {
  return storage->sides[CEED_MEM_HOST].owner == OWNER_LIBRARY && !storage->sides[CEED_MEM_HOST].is_exposed;
}

bool StorageShowsChanges(const Storage *storage, CeedMemType side) {
  return storage->sides[side].owner == OWNER_LIBRARY && !storage->sides[side].is_exposed_to_writes;
}

uint64_t StorageVersion(Storage *storage) {
  static uint64_t last;
  if (!storage->version) storage->version = __atomic_add_fetch(&last, 1, __ATOMIC_RELAXED);
  return storage->version;
}
