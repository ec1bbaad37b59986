/// @file
/// QFunctions that are given as text. sheaf.h includes this.
#ifndef SHEAF_SOURCE_H
#define SHEAF_SOURCE_H

#include <ceed.h>

/// Makes a QFunction of the function that `text` defines with CEED_QFUNCTION(name), on any resource. `name` may be NULL
/// if the text defines just one. The text is copied, and starts with `ceed.h` and `math.h` already included. Its own
/// includes are found in the working directory and under the JIT source roots, and the JIT defines apply.
///
/// On a CPU the text is compiled at once, as C by `$CC` or `cc`. If it is not C, or its first line has `-*- C++ -*-`,
/// it goes to the C++ compiler of `/cpu/self/gen`. On a GPU it is compiled, as C++, at its first use. Errors quote the
/// compiler, with the line in the text.
CEED_EXTERN int SheafQFunctionCreateFromText(Ceed ceed, const char *text, const char *name, CeedQFunction *qfunction);

#endif
