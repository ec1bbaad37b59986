// Lays out tiles in shared memory so that the threads of a warp use different banks.
#pragma once

#include <ceed/types.h>

// As in kernels/tile.h.
typedef enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_SLOT, AXIS_COMP, NUM_AXES } Axis;

// A way that threads walk a tile, as for Jobs in kernels/tile.h, and how many accesses each job makes.
typedef struct {
  int order, extents[NUM_AXES], accesses;
} Walk;

typedef struct {
  CeedSize pitches[NUM_AXES], size;
  double cost;  // shared-memory cycles of the walks, for comparing their orders
} TileLayout;

TileLayout LayOutTile(const int extents[NUM_AXES], int num_walks, const Walk *walks);
