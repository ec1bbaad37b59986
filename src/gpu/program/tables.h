// Bases in device memory, each arranged for the template that reads it.
#pragma once

#include "gpu/device.h"

typedef enum {
  TABLE_NONE,
  TABLE_WEIGHTS,    // of `basis`
  TABLE_DENSE,      // of `channel`, for kernels/dense.h
  TABLE_SPARSE,     // of `channel`, for kernels/sparse_product.h
  TABLE_PANELS,     // of `channel`, for kernels/panels.h
  TABLE_FRAGMENTS,  // of `channel`, for kernels/warp.h
  TABLE_LISTED,     // whatever `listed` holds
  TABLE_LINES,      // of `group`, for kernels/tensor_product.h
  TABLE_MODES,      // of `group`, for kernels/general_product.h
  TABLE_SERIES      // likewise
} TableKind;

typedef struct {
  TableKind kind;
  const Basis *basis;
  const Channel *channel;
  const Group *group;
  bool is_output;
  int span, live;      // the points in a run, and those of them that have derivatives
  CeedScalar *listed;  // the draft owns these
  size_t num_listed;
} Table;

// Modes are the channel's values, and then its derivatives.
CeedScalar ChannelEntry(const Channel *channel, int mode, int point, int node);
// Leaves *data alone for TABLE_NONE.
int TableUpload(Device *device, const Table *table, void **data);
