// Finds which function of the interface the application called, so that an error can name it. The stack is read only
// once a call has failed, which spares every function from keeping a record.
#define _GNU_SOURCE  // dladdr
#include <dlfcn.h>
#include <string.h>
#include <unwind.h>

#include "api/library.h"

typedef struct {
  const void *library;  // where it is loaded
  const char *name;
} Search;

static bool StartsWith(const char *text, const char *prefix) { return !strncmp(text, prefix, strlen(prefix)); }

// Frames come innermost first. Only exported functions have names.
static _Unwind_Reason_Code VisitFrame(struct _Unwind_Context *frame, void *data) {
  Search *search = data;
  Dl_info place;
  const void *call = (const void *)(_Unwind_GetIP(frame) - 1);  // NOLINT(performance-no-int-to-ptr)
  if (!dladdr(call, &place) || (search->library && place.dli_fbase != search->library)) return _URC_END_OF_STACK;
  search->library = place.dli_fbase;
  if (place.dli_sname && (StartsWith(place.dli_sname, "Ceed") || StartsWith(place.dli_sname, "Sheaf")))
    search->name = place.dli_sname;
  return _URC_NO_REASON;
}

const char *EntryPointName(const char *fallback) {
  Search search = {.name = fallback};
  _Unwind_Backtrace(VisitFrame, &search);
  return search.name;
}
