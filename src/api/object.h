// What every handle starts with, and how the interface reports errors.
#pragma once

#include "api/interface.h"
#include "base/status.h"
#include "plan/engine.h"
#ifdef SHEAF_INNER_NAMES
#include "inner_names.h"
#endif

typedef struct {
  int (*view)(CeedObject object, FILE *stream);  // NULL prints nothing
  int (*destroy)(CeedObject *object);
} ObjectClass;

struct CeedObject_private {
  const ObjectClass *object_class;
  Ceed ceed;
  int num_references;
  CeedInt num_tabs;
};

// Starts an object with one reference, and takes one on the Ceed.
void ObjectInit(CeedObject object, Ceed ceed, const ObjectClass *object_class);
// Adds a reference. Takes any live handle, and ignores NULL and sentinels, whose object header is all zeros.
void ObjectRetain(void *handle);
// Drops a reference unless it is the last; true means that the caller must now free the object.
bool ObjectIsLastReference(void *handle);
// Does the work of each type's ReferenceCopy. `copy` is the address of a handle.
int ObjectReferenceCopy(void *handle, void *copy);
// Prints one line of a view, after the object's tabs; the newline is added.
void ObjectPrintLine(const void *handle, FILE *stream, const char *format, ...) __attribute__((format(printf, 3, 4)));

Engine *EngineOf(Ceed ceed);
bool ChecksMemory(Ceed ceed);
// Stores NULL through a request that is not a sentinel.
void CompleteRequest(CeedRequest *request);

// How an entry point ends: a failure goes to the handler of the object, which may be NULL. Nothing in src/api calls
// this, so by now every lock is released, and the handler need not return.
void RunHandler(void *object, const char *function, int status);
static inline int ReportIfFailed(void *object, const char *function, int status) {
  if (status) RunHandler(object, function, status);
  return status;
}
// For a function whose first argument is no handle, such as a Destroy: sends the failure in `status`, if any, to the
// handler of this object.
int ReportTo(void *object, int status);

// Unless the condition holds, records a printf-style message and returns `code`.
#define REQUIRE(condition, code, ...)                 \
  do {                                                \
    if (!(condition)) return FAIL(code, __VA_ARGS__); \
  } while (0)
// Refuses NULL, and a sentinel where a real object is needed.
#define REQUIRE_HANDLE(handle)                                        \
  REQUIRE((handle) && ((CeedObject)(handle))->ceed, CEED_ERROR_MINOR, \
          "Argument '%s' is NULL or a sentinel, not an object", #handle)

// Records which of the pointers is NULL, if any is. `names` lists them with commas between.
int CheckPointers(const char *names, size_t count, const void *const *pointers);
// Refuses NULL for any of the further arguments.
#define REQUIRE_POINTERS(...)                                                 \
  do {                                                                        \
    const void *const listed[] = {__VA_ARGS__};                               \
    TRY(CheckPointers(#__VA_ARGS__, sizeof listed / sizeof *listed, listed)); \
  } while (0)
// The usual start of a function: its object, then the pointers that it cannot do without.
#define REQUIRE_ARGUMENTS(handle, ...) \
  do {                                 \
    REQUIRE_HANDLE(handle);            \
    REQUIRE_POINTERS(__VA_ARGS__);     \
  } while (0)
