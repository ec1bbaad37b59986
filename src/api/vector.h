// Vectors as the rest of the interface layer sees them.
#pragma once

#include "api/guarded.h"
#include "api/object.h"

struct CeedVector_private {
  struct CeedObject_private object;
  CeedSize length;
  Guarded values;
};

// False for NULL, CEED_VECTOR_ACTIVE and CEED_VECTOR_NONE.
static inline bool IsVector(CeedVector vector) { return vector && vector->object.ceed; }

// Whether a computation on `ceed` may use a vector. If not, it records why: it is no vector, a lock forbids the access,
// it has no data and needs some, or it lives on another device.
int VectorCheck(Ceed ceed, CeedVector vector, Access access);

// For a vector that has passed that check. No lock is taken and no data moves, so there is nothing to undo.
static inline Storage *VectorStorage(CeedVector vector, Access access) {
  if (access != ACCESS_READ) GuardedMarkChanged(&vector->values);
  return &vector->values.storage;
}

// Does both. The caller checks lengths and aliasing first.
int VectorUse(Ceed ceed, CeedVector vector, Access access, Storage **storage);

// Refuses one vector as both input and output.
int RefuseAliasing(CeedVector input, CeedVector output);
