// The bytes behind a vector, a context or an index array: a host side, a device side, and which of them is current.
#pragma once

#include <ceed/types.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Engine Engine;
typedef struct Storage Storage;

typedef enum {
  ACCESS_READ,      // brings the side up to date
  ACCESS_UPDATE,    // the same, and the other side goes stale
  ACCESS_OVERWRITE  // needs no data and copies none; the other side goes stale
} Access;

typedef enum { OWNER_LIBRARY, OWNER_ADOPTED, OWNER_CALLER } Owner;

typedef struct {
  void *data;
  void *block;  // what to free, or NULL
  Owner owner;
  bool is_current;
  // The application has been given its address, and may keep it for good: to read, or also to write.
  bool is_exposed, is_exposed_to_writes;
} Side;

// An engine's own order of the host side, as the first member of a block that the storage frees. Whatever else wants
// the data undoes it first.
typedef struct {
  void (*undo)(Storage *storage, bool keeps_values);
  CeedSize (*locate)(const Storage *storage, CeedSize index);  // where a scalar lies meanwhile
} Arrangement;

struct Storage {
  Engine *engine;  // provides the device side, if it has one
  size_t bytes;
  Side sides[2];     // indexed by CeedMemType
  uint64_t version;  // 0 after each change, until StorageVersion is asked
  Arrangement *arrangement;
  struct OffsetFacts *facts;  // of an array of offsets: see plan/analysis.h
};

// Empty storage, with no data unless `bytes` is 0. Allocates nothing.
Storage StorageMake(Engine *engine, size_t bytes);
// Frees what the storage owns and leaves it empty.
void StorageClear(Storage *storage);

bool StorageHasData(const Storage *storage);
bool StorageIsBorrowed(const Storage *storage, CeedMemType side);

// As CeedVectorSetArray. A failure changes nothing.
int StorageSet(Storage *storage, CeedMemType side, CeedCopyMode mode, void *data);
// Allocates one side, if it is missing, so that access to it cannot fail for want of memory.
int StorageReserve(Storage *storage, CeedMemType side);
// Gives one side, in the plain layout. `data` is the address of a pointer, which is NULL for 0 bytes.
int StorageAccess(Storage *storage, CeedMemType side, Access access, void *data);
// As CeedVectorTakeArray. `data` is the address of a pointer.
int StorageTake(Storage *storage, CeedMemType side, void *data);

// For a caller that is about to replace every value, so that an arrangement need not be undone.
void StorageDiscard(Storage *storage);

// Whether the library alone has ever had the address of the host side, which may then be rearranged.
bool StorageIsPrivate(const Storage *storage);
// Whether a side can change only by way of the library, and so with a new version.
bool StorageShowsChanges(const Storage *storage, CeedMemType side);
// A number that no other contents, of any storage, have had. Whatever is derived from the contents names it.
uint64_t StorageVersion(Storage *storage);
