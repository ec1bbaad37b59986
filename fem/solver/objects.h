// Ceed objects under this library's rules for failure and memory.
#pragma once

#include <sheaf.h>
#include <stdbool.h>

#include "base/runtime.h"

// Owns allocations and Ceed objects until it is released. Add to it only in the call that made it.
typedef struct Pool Pool;

Pool *PoolCreate(void);
// Returns the allocation.
void *Keep(Pool *pool, void *allocation);
// A place for a Ceed object, which holds NULL.
void *NewHandle(Pool *pool);

// BEGIN_CALL for a function that uses a Ceed, whose errors are then returned whatever its handler is. The pool
// `scratch` lasts until END_CEED_CALL.
#define BEGIN_CEED_CALL(ceed)                                                     \
  BEGIN_CALL();                                                                   \
  if (!(ceed)) Fail("%s: the Ceed, or the object to work on, is NULL", __func__); \
  Pool *scratch = CatchErrors(ceed)
#define END_CEED_CALL() (Release(scratch), EndCall())
Pool *CatchErrors(Ceed ceed);
// Takes the result of a Ceed function.
void Check(int status);

bool IsOnDevice(Ceed ceed);
CeedSize VectorLength(CeedVector vector);
// With no values yet.
CeedVector CreateVector(Pool *pool, Ceed ceed, CeedSize length);
CeedVector CreateConstant(Pool *pool, Ceed ceed, CeedSize length, double value);
CeedVector CreateCopy(Pool *pool, CeedVector vector);
CeedVector CreateFromDoubles(Pool *pool, Ceed ceed, CeedSize length, const double *values);
// The host's array, for as long as the pool lasts. One that is written starts with no particular values.
const CeedScalar *ReadVector(Pool *pool, CeedVector vector);
CeedScalar *WriteVector(Pool *pool, CeedVector vector);

#define FUSE(...)                                                                           \
  Check(SheafVectorFuse(sizeof((SheafVectorStep[]){__VA_ARGS__}) / sizeof(SheafVectorStep), \
                        (SheafVectorStep[]){__VA_ARGS__}))
double DotProduct(CeedVector x, CeedVector y);
double LargestMagnitude(CeedVector vector);
