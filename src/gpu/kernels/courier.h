// Takes parameters that are too large for a launch to device memory, a parcel at a time.
#pragma once

#include <sheaf/parameters.h>

extern "C" __global__ void SheafDeliver(SheafParcel *to, const SheafParcel from) {
  to->words[threadIdx.x] = from.words[threadIdx.x];
}
