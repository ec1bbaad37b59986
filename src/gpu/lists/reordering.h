// Takes the elements of an apply in an order of its own where theirs is poor, so that what neighbours share is still in
// the cache when the second of them comes to it.
#pragma once

#include "gpu/device.h"

// Gives the restriction to follow, or NULL to keep the order.
int ChooseReordering(const Device *device, const Plan *plan, const Restriction **guide);
int UploadReordering(Device *device, const Restriction *guide, void **elements);
