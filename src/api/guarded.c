// The lock rules of vectors and contexts.
#include "api/guarded.h"

#include <string.h>

#include "base/status.h"
#include "plan/engine.h"

static void StorePointer(void *address, const void *pointer) { memcpy(address, &pointer, sizeof pointer); }

static int CheckUnlocked(const Guarded *guarded, Access access) {
  const GuardedKind *kind = guarded->kind;
  if (GuardedIsWriteLocked(guarded))
    return FAIL(kind->lock_error, "Cannot grant %s %s%s access, the access lock is already in use", kind->type,
                access == ACCESS_READ ? "read-only " : "", kind->contents);
  if (access != ACCESS_READ && guarded->num_readers)
    return FAIL(kind->lock_error, "Cannot grant %s %s access, a process has read access", kind->type, kind->contents);
  return 0;
}

int GuardedCheck(const Guarded *guarded, Access access) {
  TRY(CheckUnlocked(guarded, access));
  if (access == ACCESS_OVERWRITE || StorageHasData(&guarded->storage)) return 0;
  return FAIL(CEED_ERROR_BACKEND, "%s has no valid data: set or write its %s first", guarded->kind->type,
              guarded->kind->contents);
}

int GuardedCheckSide(const Guarded *guarded, CeedMemType side, const char *verb) {
  if (side == CEED_MEM_HOST || side == guarded->storage.engine->side || !guarded->storage.bytes) return 0;
  if (side == CEED_MEM_DEVICE) return FAIL(CEED_ERROR_BACKEND, "Can only %s HOST memory for this backend", verb);
  return FAIL(CEED_ERROR_MINOR, "%d is not a CeedMemType", (int)side);
}

int GuardedCheckSource(const Guarded *guarded, CeedMemType side, CeedCopyMode mode) {
  if ((unsigned)mode > CEED_OWN_POINTER) return FAIL(CEED_ERROR_MINOR, "%d is not a CeedCopyMode", (int)mode);
  return GuardedCheckSide(guarded, side, "set");
}

// FNV-1a of the host side, which changes whenever any one byte does.
static uint64_t Fingerprint(const Storage *storage) {
  const Side *host = &storage->sides[CEED_MEM_HOST];
  const unsigned char *bytes = host->data;
  uint64_t hash = 0xcbf29ce484222325U;
  for (size_t i = 0; bytes && host->is_current && i < storage->bytes; i++) hash = (hash ^ bytes[i]) * 0x100000001b3U;
  return hash;
}

void GuardedMarkReplaced(Guarded *guarded) {
  GuardedMarkChanged(guarded);
  if (guarded->checks_readers && guarded->num_readers) guarded->fingerprint = Fingerprint(&guarded->storage);
}

int GuardedLend(Guarded *guarded, CeedMemType side, Access access, void *data) {
  TRY(GuardedCheck(guarded, access));
  TRY(GuardedCheckSide(guarded, side, "provide"));
  void *pointer = NULL;
  if (guarded->storage.bytes) TRY(StorageAccess(&guarded->storage, side, access, &pointer));
  StorePointer(data, pointer);
  if (pointer) guarded->storage.sides[side].is_exposed = true;
  if (pointer && access != ACCESS_READ) guarded->storage.sides[side].is_exposed_to_writes = true;
  if (access != ACCESS_READ)
    guarded->state++;
  else if (!guarded->num_readers++ && guarded->checks_readers)
    guarded->fingerprint = Fingerprint(&guarded->storage);
  return 0;
}

int GuardedReturn(Guarded *guarded, Access access, void *data) {
  const GuardedKind *kind = guarded->kind;
  const bool is_read = access == ACCESS_READ;
  if (is_read ? !guarded->num_readers : !GuardedIsWriteLocked(guarded))
    return FAIL(kind->lock_error, "Cannot restore %s %s %saccess, access was not granted", kind->type, kind->contents,
                is_read ? "read " : "");
  if (data) StorePointer(data, NULL);
  if (!is_read)
    guarded->state++;
  else if (!--guarded->num_readers && guarded->checks_readers && guarded->fingerprint != Fingerprint(&guarded->storage))
    return FAIL(CEED_ERROR_BACKEND, "%s data changed while accessed in read-only mode", kind->short_name);
  return 0;
}

int GuardedTake(Guarded *guarded, CeedMemType side, void *data) {
  void *pointer = NULL;
  if (guarded->storage.bytes) {
    TRY(GuardedCheckSide(guarded, side, "provide"));
    if (!StorageIsBorrowed(&guarded->storage, side))
      return FAIL(CEED_ERROR_BACKEND, "%s has no borrowed %s %s to take: only memory set with CEED_USE_POINTER can be",
                  guarded->kind->type, side == CEED_MEM_HOST ? "host" : "device", guarded->kind->contents);
    TRY(GuardedCheck(guarded, ACCESS_READ));
    TRY(StorageTake(&guarded->storage, side, &pointer));
    GuardedMarkReplaced(guarded);
  }
  if (data) StorePointer(data, pointer);
  return 0;
}
