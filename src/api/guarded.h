// Storage under the locks and the state counter that vectors and contexts share.
#pragma once

#include <stdint.h>

#include "plan/storage.h"

// How one type of object words its refusals.
typedef struct {
  const char *type, *contents, *short_name;
  int lock_error;
} GuardedKind;

typedef struct {
  Storage storage;
  const GuardedKind *kind;
  uint64_t state;  // odd while the write lock is held
  int num_readers;
  bool checks_readers;  // notice data that changes under read locks
  uint64_t fingerprint;
} Guarded;

static inline bool GuardedIsWriteLocked(const Guarded *guarded) { return guarded->state % 2; }
static inline void GuardedMarkChanged(Guarded *guarded) { guarded->state += 2; }

// Succeeds if no lock forbids the access, and there is data unless the access needs none.
int GuardedCheck(const Guarded *guarded, Access access);
// Succeeds if the storage has this side. `verb` is "set" or "provide".
int GuardedCheckSide(const Guarded *guarded, CeedMemType side, const char *verb);
// The checks on the arguments of SetArray and SetData.
int GuardedCheckSource(const Guarded *guarded, CeedMemType side, CeedCopyMode mode);
// Call after the data has been replaced by legitimate means.
void GuardedMarkReplaced(Guarded *guarded);

// Lends one side: under a read lock for ACCESS_READ, else under the write lock. `data` is the address of a pointer.
int GuardedLend(Guarded *guarded, CeedMemType side, Access access, void *data);
// Releases a lock. `data` is the address of a pointer, which becomes NULL.
int GuardedReturn(Guarded *guarded, Access access, void *data);
// Ends the borrowing of one side, which read locks do not prevent. `data` is the address of a pointer, or NULL.
int GuardedTake(Guarded *guarded, CeedMemType side, void *data);
