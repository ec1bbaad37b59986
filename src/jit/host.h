// Makes a shared library of a unit with the system's GCC or Clang, for this processor, and loads it.
#pragma once

#include "jit/file.h"
#include "jit/unit.h"

// What has been compiled or refused so far, for one who may ask again and has no cache on disk. Starts as zeros.
typedef struct {
  int count;
  struct MemoEntry *entries;
} Memo;

void MemoClear(Memo *memo);

// Each of the strings is a list of words, which quotes and backslashes may hold together. No shell sees them.
typedef struct {
  const char *command, *variable;      // the variable through which a user names another command
  const char *language;                // as after -x
  const char *user_options, *options;  // in this order, after those for fast and safe arithmetic; either may be NULL
  bool wants_gathers;                  // it is worth a second compilation to vectorise a look-up
  Memo *memo;                          // may be NULL
} HostCompiler;

// The C++ compiler and the options that the settings name.
HostCompiler HostCxx(const JitSettings *jit, const char *options);

// Opens every unit for a host, so that loops over math functions can be vectorised.
extern const char host_math[];

// Gives the library's bytes, from the cache if it can. Fails with CEED_ERROR_BACKEND and the compiler's messages if
// that refuses the unit, and with CEED_ERROR_UNSUPPORTED if it cannot be run. `subject` names what is compiled.
int HostCompile(const HostCompiler *compiler, const Outline *outline, const JitSettings *jit, const char *subject,
                Bytes *code);

// Appends the first line of a failure's message, and the first of a compiler's complaints in it.
void AppendGist(const char *message, Text *text);

// Gives what dlopen does, and sets the pointer at `entry` to the library's `sheaf_entry`.
int HostLoad(Bytes code, const JitSettings *jit, void **library, void *entry);
