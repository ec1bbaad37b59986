// Finds which function of the interface the application called, so that an error can name it. The stack is read only
// once a call has failed, which spares every function from keeping a record.
#define _GNU_SOURCE  // dladdr
#include <ceed/jit-tools.h>
#include <dlfcn.h>
#include <sheaf.h>
#include <string.h>
#include <unwind.h>

#include "api/library.h"

typedef struct {
  void (*function)(void);
  const char *name;
} EntryPoint;

// The build lists these from the headers, since a statically linked program keeps no names.
static const EntryPoint entry_points[] = {
#include "entry_points.inc"
    {NULL, NULL}};

typedef struct {
  const void *module;  // the shared library or the program that holds this code
  const char *name;
} Search;

// Frames come innermost first.
static _Unwind_Reason_Code VisitFrame(struct _Unwind_Context *frame, void *data) {
  Search *search = data;
  const uintptr_t start = _Unwind_GetRegionStart(frame);
  Dl_info place = {0};
  dladdr((const void *)start, &place);  // NOLINT(performance-no-int-to-ptr)
  if (search->module && place.dli_fbase != search->module) return _URC_END_OF_STACK;
  search->module = place.dli_fbase;
  // A program that is not position-independent may give a shared function another address, so its name is tried too.
  for (const EntryPoint *entry = entry_points; entry->name; entry++)
    if ((uintptr_t)entry->function == start || (place.dli_sname && !strcmp(place.dli_sname, entry->name)))
      search->name = entry->name;
  return _URC_NO_REASON;
}

const char *EntryPointName(const char *fallback) {
  Search search = {.name = fallback};
  _Unwind_Backtrace(VisitFrame, &search);
  return search.name;
}
