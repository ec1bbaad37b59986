// The texts that a compiler gets: a translation unit around a QFunction's source, and every header that it may include.
#pragma once

#include "jit/sha256.h"
#include "jit/sources.h"

// What a compiler's user puts around the function's source, in this order. Any of the pointers may be NULL.
typedef struct {
  const char *opening;
  const char *before_source;
  const Function *function;
  const char *after_source;  // like `before_source`, left out if there is no function
  const char *closing;       // the source's own macros do not reach this
  bool has_system_headers;
} Outline;

typedef struct {
  Text text, defines;
  Sources sources;
  Digest digest;  // of those and the embedded headers
  // If not, the compiler may read files that the digest misses, from these folders. Each is followed by a terminator.
  bool is_self_contained;
  Text folders;
} Unit;

// Clear the unit even after a failure.
int UnitBuild(const Outline *outline, const JitSettings *jit, Unit *unit);
void UnitClear(Unit *unit);

// Only an identifier may go into generated source.
int CheckFunctionName(const char *name);

// An empty one is a standard header, for compilers that lack it.
typedef struct {
  const char *name, *text;
} Header;

int UnitNumHeaders(const Unit *unit);
Header UnitHeader(const Unit *unit, int number);
