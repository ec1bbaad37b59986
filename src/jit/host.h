// Makes a shared library of a unit with the system's GCC or Clang, for this processor, and loads it.
#pragma once

#include "jit/file.h"
#include "jit/unit.h"

// Each of the strings is a list of words, which quotes and backslashes may hold together. No shell sees them.
typedef struct {
  const char *command, *variable;  // the variable through which a user names another command
  const char *language;            // as after -x
  const char *options;             // these follow the ones for fast and safe arithmetic
  const char *gcc_options, *clang_options;
  const char *last_options;  // may be NULL
} HostCompiler;

// The C++ compiler and the options that the settings name.
HostCompiler HostCxx(const JitSettings *jit, const char *options);

// Opens every unit for a host, so that loops over math functions can be vectorised.
extern const char host_math[];

// Gives the library's bytes, from the cache if it can. Fails with CEED_ERROR_BACKEND and the compiler's messages if
// that refuses the unit, and with CEED_ERROR_UNSUPPORTED if it cannot be run. `subject` names what is compiled.
int HostCompile(const HostCompiler *compiler, const Outline *outline, const JitSettings *jit, const char *subject,
                Bytes *code);

// Gives what dlopen does, and the address of the library's `sheaf_entry`.
int HostLoad(Bytes code, const JitSettings *jit, void **library, PointFunction *entry);
