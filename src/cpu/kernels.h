// The loops that are compiled once for each instruction set, and the table through which the engine calls them.
//
// Kernels work on SIMD vectors that hold one element in each lane. Their arrays are aligned, and unless a comment says
// otherwise, their counts, slots and strides are in such vectors.
#pragma once

#include <stdint.h>

#include "plan/engine.h"

enum { MAX_LANES = 16, CACHE_LINE = 64, PAGE = 4096 };

// Memory that will be needed soon: a stretch of addresses, and a list of cache lines in each of two arrays. Kernels
// take a step every so often: `step` more bytes of the stretch, and `num_lines` more of the list.
typedef struct {
  uintptr_t next, end, step;
  const uint32_t *line, *end_of_lines;
  const char *arrays[2];
  CeedSize num_lines;
} Stream;

// An address that may lie past its array.
static inline __attribute__((always_inline)) void PrefetchAt(uintptr_t address) {
  __builtin_prefetch((const void *)address, 0, 2);  // NOLINT(performance-no-int-to-ptr)
}

static inline __attribute__((always_inline)) void PrefetchLine(const char *const arrays[2], size_t line) {
  PrefetchAt((uintptr_t)arrays[0] + line * CACHE_LINE);
  PrefetchAt((uintptr_t)arrays[1] + line * CACHE_LINE);
}

// Values of an element that are neighbours in the vector, from `shift` beyond a node on.
typedef struct {
  CeedInt node, length;
  CeedSize shift;
} Run;

// Values that have no neighbour: `shift` beyond each of `count` nodes. The nodes, and their slots, are `step` apart.
typedef struct {
  CeedInt node, slot, count, step;
  CeedSize shift;
} Singles;

// A strided or offset restriction as lists of runs and singles. Slots are those of the first group of lanes.
typedef struct {
  Restriction restriction;
  Run *runs;
  CeedInt *slots;  // where each value of each run belongs
  Singles *singles;
  CeedSize num_runs, num_singles, group_stride;
} Route;

// The elements being worked on: a few groups, each as wide as a vector. Spare lanes repeat the last element.
typedef struct {
  CeedSize index;
  CeedInt num_groups, num_elem;
  CeedInt *elements;
  bool is_consecutive;        // full, and each element follows the one before
  CeedInt num_points;         // the most in any element
  CeedInt counts[MAX_LANES];  // at points, where there is one group: the points of each lane
} Batch;

// to(i, k) = sum over j of matrix(i, j) from(j, k), for i < rows, j < depth and k < columns. The matrix holds scalars.
typedef struct {
  const CeedScalar *matrix;
  CeedSize rows, depth, columns;
  CeedSize matrix_strides[2], from_strides[2], to_strides[2];
  bool adds;
  // The sum may go on through `num_more` further runs of `depth` rows of `from`, which start `run_stride` apart.
  CeedSize num_more, run_stride;
} Product;

// `count` squares or cubes of points, and the one-dimensional matrices that act on them, as even and odd halves.
typedef struct {
  CeedScalar *interp, *slope;
  CeedInt dim;
  CeedSize count, stride;
  CeedSize plane_stride, slope_plane_stride;  // along z, for values and for their derivative
} Sweeps;

// Between contiguous nodes and values at points. Going back destroys the values.
typedef void InterpKernel(const Sweeps *sweeps, CeedScalar *nodes, CeedScalar *values, Stream *stream);

// Differentiation at the points. Each pair is forward, then transposed; the transposes add to the values unless told
// otherwise.
typedef struct {
  void (*along_z[2])(const Sweeps *sweeps, CeedScalar *values, CeedScalar *slopes, Stream *stream);
  // On `count` contiguous planes; the y derivatives follow the x derivatives.
  void (*in_planes[2])(const Sweeps *sweeps, CeedSize count, CeedScalar *values, CeedScalar *slopes, bool adds,
                       Stream *stream);
} SlopeKernels;

// `count` Chebyshev series, with `length` terms along each axis, at a slab of each lane's own points.
typedef struct {
  CeedInt dim, length, count;
  CeedInt first_point, num_points;
  const CeedInt *counts;             // transposed: points past these, in each lane, are left out
  const CeedScalar *places;          // [axis][point]
  CeedScalar *coefficients;          // [series][term]; the transpose adds to them
  CeedScalar *values, *derivatives;  // [series][point] and [axis][series][point]; either may be NULL
  CeedScalar *work;                  // 6 * length vectors
} Series;

typedef struct {
  CeedInt lanes;
  CeedInt pages_at_once;  // that a stream works through together
  CeedInt entry_copies;   // how many times over each entry of a sweep's matrix is stored

  void (*prefetch)(Stream *stream, int num_steps);
  void (*gather)(const Route *route, const Batch *batch, const CeedScalar *vector, CeedScalar *slots, Stream *stream);
  // Leaves out a last group that is not full.
  void (*scatter)(const Route *route, const Batch *batch, CeedScalar *vector, const CeedScalar *slots, bool adds,
                  Stream *stream);
  // A slab of each lane's own points, as [component][point]. A lane that runs out repeats its last point.
  void (*gather_points)(const Restriction *restriction, const Batch *batch, CeedInt first_point, CeedInt num_points,
                        const CeedScalar *vector, CeedScalar *slots);
  // Multiplies `count` lines of `size` values by a matrix of 1 or 3 bands, given as [row][band][lane].
  void (*orient)(const CeedInt8 *bands, CeedInt num_bands, CeedSize size, CeedSize step, CeedSize count,
                 CeedSize stride, CeedScalar *values);

  // These give NULL for a size that has no kernel of its own.
  InterpKernel *(*find_interp)(CeedInt nodes_1d, CeedInt points_1d, CeedTransposeMode direction);
  const SlopeKernels *(*find_slopes)(CeedInt points_1d);
  void (*multiply)(const Product *product, const CeedScalar *from, CeedScalar *to, Stream *stream);
  void (*series)(const Series *series, CeedTransposeMode direction);

  bool (*is_zero)(const CeedScalar *values, CeedSize count);
  // to[point][group] = from[group][point], or +=
  void (*accumulate)(const CeedScalar *from, CeedScalar *to, CeedSize num_groups, CeedSize num_points, bool adds);
  // Does `count` entries of a task, from `first` on. For a norm, gives their sum, sum of squares or maximum.
  double (*compute)(const VectorTask *task, CeedSize first, CeedSize count);
} Kernels;

extern const Kernels baseline_kernels, avx2_kernels, avx512_kernels;
