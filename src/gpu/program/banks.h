// Lays out tiles in shared memory so that the threads of a warp use different banks.
#pragma once

#include <ceed/types.h>
#include <stdbool.h>

// As in kernels/tile.h.
typedef enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_SLOT, AXIS_COMP, NUM_AXES } Axis;

// The axes as adjacent threads take them, fastest first.
typedef struct {
  Axis axes[NUM_AXES];
  const char *name;  // in device code
} Order;
extern const Order x_first, z_first, components_first;

// A way that threads walk a tile, as for Jobs in kernels/tile.h, and how many accesses each job makes.
typedef struct {
  const Order *order;
  int extents[NUM_AXES], accesses;
} Walk;

typedef struct {
  CeedSize pitches[NUM_AXES], size;
  double cost;  // shared-memory cycles of the walks, for comparing their orders
} TileLayout;

// `is_walked_by_points` if the pointwise step takes one point after another, rather than a column each.
TileLayout LayOutTile(const int extents[NUM_AXES], bool is_walked_by_points, int num_walks, const Walk *walks);
