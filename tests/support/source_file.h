// The QFunction of source_file.c.
#pragma once

#include <ceed.h>

// It has no fields yet, and takes one input and one output of size 1.
int CreateNegation(Ceed ceed, bool has_source, CeedQFunction *qfunction);
