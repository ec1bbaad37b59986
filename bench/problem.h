// What yardstick.c and clients.c describe their problems with.
#pragma once

#include "elements.h"

typedef struct {
  CeedQFunctionUser f;
  const char *source;
} Physics;
#define PHYSICS(name) \
  { name, name##_loc }

typedef struct {
  const char *resource, *action;
  double dofs, seconds;
  int shuffle;
} Options;
