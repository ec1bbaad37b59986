// Reads a user's file and all that it may include, without running the preprocessor. The compiler then works from these
// copies, so the cache's key covers exactly what was compiled, and every compiler finds the same files.
#pragma once

#include "base/text.h"
#include "plan/engine.h"

typedef struct {
  char *path;     // absolute
  char name[32];  // under which the compiler gets the copy
  Text copy;      // its includes name other copies, and its messages name `path`
  // It has a directive that could not be followed, such as `#include MACRO`, and the compiler may have to read the
  // disk.
  bool is_open_ended;
} SourceFile;

typedef struct {
  int num_files;
  SourceFile *files;  // the user's own comes first
  Text macros;        // the names that the files may define, each followed by a newline
} Sources;

// Conditions are ignored, so an include that is not found is an error only if the compiler reaches it, and only if that
// has no system headers to look among. Clear the sources even after a failure.
int SourcesRead(const Function *function, const JitSettings *jit, bool has_system_headers, Sources *sources);
void SourcesClear(Sources *sources);

// The length of the identifier at the start of `text`.
size_t IdentifierLength(const char *text);
