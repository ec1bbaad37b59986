// What the kernels that make lists are told of a restriction. Valid C and device C++.
#pragma once

#include <ceed/types.h>

#ifdef CEED_RUNNING_JIT_PASS
#include <sheaf/parameters.h>
#else
#include "gpu/kernels/parameters.h"
#endif

enum { SHEAF_LIST_THREADS = 256, SHEAF_MOST_MERGED = 2048 };

// An item is a node of an element or, if `comps` is more than 1, one component of it. With mergers, those take the
// place of the nodes, and batches that of the elements.
typedef struct {
  CeedSize count, size, comps;  // `size` nodes to an element
  CeedSize node_stride, elem_stride, comp_stride;
  const CeedInt *offsets;   // NULL for strides
  const CeedInt *elements;  // as in a Restriction
  const SheafMerger *mergers;
  const SheafPattern *patterns;  // if the mergers are listed by those
} SheafItems;
