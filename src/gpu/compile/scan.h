// Finds every file that compiling a user's source could read, without running the preprocessor.
#pragma once

#include "base/text.h"
#include "gpu/compile/sha256.h"
#include "plan/engine.h"

typedef struct {
  Digest digest;     // of the files' paths and contents
  bool is_complete;  // false if something could not be followed, such as `#include MACRO`
  Text macros;       // the names that the files may define, each followed by a newline; the caller frees it
} Scan;

// `path` is absolute. The scan errs on the side of too much: it ignores conditions, and takes every file that a name
// could mean.
int ScanSource(const char *path, const JitSettings *jit, bool searches_cpath, Scan *scan);

// The length of the identifier at the start of `text`.
size_t IdentifierLength(const char *text);
