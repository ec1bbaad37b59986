// The text that the compiler gets for one kernel.
#pragma once

#include "gpu/compile/scan.h"
#include "gpu/vendor/vendor.h"

// The name under which a unit includes its `defines`. In a file of their own they cannot run on into other text.
#define DEFINES_HEADER "jit-defines.h"

typedef struct {
  Text text, defines;
  JitSettings jit;  // empty unless a user's file is included
  Digest digest;    // of all the above, and of every file that may be included
  bool is_known;    // false if the digest may have missed a file
} Unit;

// Clear the unit even after a failure.
int UnitBuild(const Vendor *vendor, const KernelSource *source, Unit *unit);
void UnitClear(Unit *unit);
