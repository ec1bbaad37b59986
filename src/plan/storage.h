// The bytes behind a vector, a context or an index array: a host side, a device side, and which of them is current.
#pragma once

#include <ceed/types.h>
#include <stdbool.h>

typedef struct Engine Engine;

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
} Side;

// A permutation of the host side that suits SIMD lanes. The leading `num_batches` blocks of scalars, each
// [group][lane][component][point] in the plain layout, are held as [slab][component][group][point in slab][lane]; the
// last slab of a block may be short. With `num_batches` 0 the layout is plain.
typedef struct {
  CeedSize num_batches;
  CeedInt num_groups, lanes, num_comp, num_points, slab_points;
} Packing;

typedef struct {
  Engine *engine;  // provides the device side, if it has one
  size_t bytes;
  Side sides[2];  // indexed by CeedMemType
  Packing packing;
  CeedScalar *spare;  // room for one packed block, so that unpacking cannot fail
  CeedSize spare_length;
  int num_packings, num_quiet_reads;  // counted by the engine that packs; any StorageAccess clears the second
  int num_pins;                       // pointers that the application holds; pinned storage is never repacked
} Storage;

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

// Whether nobody outside the library can see the host side's layout.
bool StorageCanPack(const Storage *storage);
// Sets aside the memory that a packing needs. The host side must be plain.
int StorageAllowPacking(Storage *storage, Packing packing);
// Permutes the current host side in place, to an allowed packing or back. Any StorageAccess undoes it, so an engine
// that packs reads `sides` itself.
void StorageRepack(Storage *storage, Packing packing);
