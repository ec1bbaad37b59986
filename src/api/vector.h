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

// Gives a vector's storage to a computation on `ceed`, or reports on `ceed` why not: it is no vector, a lock forbids
// the access, it has no data and needs some, or it lives on another device. Unless the access is ACCESS_READ, the state
// grows. No lock is taken and no data moves, so there is nothing to undo. The caller checks lengths first, and refuses
// an output that is also an input with RefuseAliasing.
int VectorUse(Ceed ceed, CeedVector vector, Access access, Storage **storage);

// Reports the access error for one vector given as both input and output, if they are the same.
int RefuseAliasing(Ceed ceed, CeedVector input, CeedVector output);

// As VectorUse, but it changes nothing and only records a failure.
int VectorCheck(Ceed ceed, CeedVector vector, Access access);
