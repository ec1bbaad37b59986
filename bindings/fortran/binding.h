// What the Fortran routines share. Every argument comes by reference, and a string adds its length after the last.
#pragma once

#include "api/object.h"

// Sends a failure of the binding's own to the handler of an object, which may be NULL, and evaluates to `code`.
#define RAISE(object, code, ...) ReportIfFailed((object), __func__, FAIL(code, __VA_ARGS__))

// As in ceed/fortran.h.
enum {
  FORTRAN_REQUEST_IMMEDIATE = -1,
  FORTRAN_REQUEST_ORDERED = -2,
  FORTRAN_NULL = -3,
  FORTRAN_STRIDES_BACKEND = -4,
  FORTRAN_VECTOR_ACTIVE = -5,
  FORTRAN_VECTOR_NONE = -6,
  FORTRAN_RESTRICTION_NONE = -7,
  FORTRAN_BASIS_NONE = -8,
  FORTRAN_QFUNCTION_NONE = -9
};
enum { MAX_STRING = 1023 };

typedef enum {
  KIND_FREE,
  KIND_CEED,
  KIND_VECTOR,
  KIND_RESTRICTION,
  KIND_BASIS,
  KIND_CONTEXT,
  KIND_QFUNCTION,
  KIND_OPERATOR
} Kind;

// Fortran knows an object by the position of its entry in one table, which any thread may use.
typedef struct {
  void *object;
  Kind kind;
} Entry;

// Enters new objects and stores their handles. On failure it destroys them all and stores nothing.
int PublishAll(int count, const Entry *entries, int *const *handles);
// Follows the call that creates an object, and passes its failure on. `object` is the address of the C handle.
int Publish(int status, const void *object, Kind kind, int *handle);
int Destroy(int *handle, Kind kind);

// These give NULL, which the C functions refuse, for a handle that names nothing of their type.
Ceed CeedAt(int handle);
CeedVector VectorAt(int handle);
CeedElemRestriction RestrictionAt(int handle);
CeedBasis BasisAt(int handle);
CeedQFunctionContext ContextAt(int handle);
CeedQFunction QFunctionAt(int handle);
CeedOperator OperatorAt(int handle);

// Adds the final NUL. A failure is reported on the Ceed of `owner`, which may be NULL.
int ReadString(void *owner, const char *string, size_t length, char text[MAX_STRING + 1]);
// Follows a call that takes a request, and passes its status on.
int Finish(int status, int *request);
int View(void *object);

// Fortran reaches the library's arrays by indexing far outside one of its own.
void *PointerAt(const CeedScalar *base, int64_t offset);
int64_t OffsetOf(const CeedScalar *array, const CeedScalar *base);
