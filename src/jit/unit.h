// The texts that the compiler gets for one kernel.
#pragma once

#include "gpu/device.h"
#include "gpu/vendor/vendor.h"
#include "jit/sha256.h"
#include "jit/sources.h"

// The name under which a unit includes its `defines`. In a file of their own they cannot run on into other text.
#define DEFINES_HEADER "sheaf-defines.h"

typedef struct {
  Text text, defines;
  Sources sources;
  Digest digest;  // of those and the embedded headers
  // If not, the compiler may read files that the digest misses, from these folders. Each is followed by a terminator.
  bool is_self_contained;
  Text folders;
} Unit;

// Clear the unit even after a failure.
int UnitBuild(const Vendor *vendor, const KernelSource *source, Unit *unit);
void UnitClear(Unit *unit);
