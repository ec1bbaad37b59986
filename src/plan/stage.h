// A contraction, the way between an element's nodes and its points, is a list of stages. Each multiplies one array by a
// matrix to give another. The list goes from nodes to points; an output runs it backwards, with every stage transposed.
#pragma once

#include "plan/basis.h"

// Work arrays belong to their contraction. Values and derivatives are numbered as at a point.
typedef enum { ARRAY_NODES, ARRAY_WORK, ARRAY_VALUES, ARRAY_DERIVATIVES } ArrayKind;

// Scalars of one component of one element.
typedef struct {
  ArrayKind kind;
  CeedInt number;
} Array;

typedef enum {
  STAGE_PICK,      // to[i] = entry i of `sparse`, times from[its column]; no two picks read the same scalar
  STAGE_PLACE,     // to[the column of entry i] = that entry, times from[i]; no two write the same scalar
  STAGE_SWEEPS,    // a matrix along each axis that has one, x being the fastest; a copy if none has
  STAGE_DENSE,     // `matrix` gives all the values, or all the derivatives
  STAGE_SPARSE,    // the same by sparse[CEED_NOTRANSPOSE], whose transpose is sparse[CEED_TRANSPOSE]
  STAGE_SKELETON,  // the same by way of the anchors of `skeleton`; going back, it spoils what it reads
  STAGE_SERIES  // sums a Chebyshev series at the element's own points, for the channel's values and derivatives alike
} StageKind;

typedef struct {
  StageKind kind;
  Array from, to;
  bool adds[2];           // indexed by CeedTransposeMode: the array that it writes already holds part of the sum
  CeedInt dim, shape[3];  // of `from`, for sweeps and series; 1 beyond `dim`
  const Matrix *along[3];
  bool is_halved[3];  // that sweep runs in its even-odd form
  const Matrix *matrix;
  CeedInt num_live_points;  // dense: the rows of later points are zeros, which an engine may skip
  const Sparse *sparse;
  const Skeleton *skeleton;
} Stage;

// Lowering takes one of these forms, so that an engine may match one kernel to the whole list.
typedef enum {
  FORM_NONE,     // no stages: the nodes are the points
  FORM_TENSOR,   // sweeps from the nodes, with the same sizes along each axis; see IsCollocated
  FORM_FACTORS,  // for each family a pick, then sweeps as for a tensor; last, places if the points are out of order
  FORM_DENSE,    // a dense stage, or a skeleton, for the values, and one for the derivatives
  FORM_SPARSE,   // a sparse stage for each
  FORM_SERIES    // sweeps from the nodes to work array 0, then its series
} Form;

typedef struct {
  Form form;
  int num_stages, num_work_arrays;
  Stage *stages;
  CeedInt work_sizes[3 * MAX_FAMILIES];
  bool writes_values;  // true even for a channel that has none, if its derivatives are taken from them
} Contraction;

// A sweep that takes a derivative from values that are at the points already. If one derivative is taken so, all are.
static inline bool IsCollocated(const Stage *stage, const Contraction *contraction) {
  for (const Stage *earlier = contraction->stages; stage->kind == STAGE_SWEEPS && earlier < stage; earlier++)
    if (earlier->kind == STAGE_SWEEPS && earlier->to.kind == stage->from.kind &&
        earlier->to.number == stage->from.number)
      return true;
  return false;
}

// The size along an axis of what a sweeping stage gives.
static inline CeedInt SweptSize(const Stage *stage, int axis) {
  return stage->along[axis] ? stage->along[axis]->rows : stage->shape[axis];
}

// What an engine has kernels for. Stages are chosen within it, so that a plan says what will run.
typedef struct {
  CeedInt shortest_halved, longest_halved;  // the sides of a matrix that has an even-odd kernel
  CeedInt longest_1d_sweep;                 // a one-dimensional basis with a longer side is dense
  CeedInt longest_summed_line;              // the same for assembly along axes
  bool sums_series;                         // assembly at points goes along axes too
  // How many times fewer multiplications than a dense basis its factors, nonzeros or skeleton must take; 0 for never.
  double factor_gain, sparse_gain, skeleton_gain;
  bool assembles_factors;
} Repertoire;
