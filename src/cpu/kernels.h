// The loops that are compiled once for each instruction set, and the table through which the engine calls them.
//
// Kernels work on SIMD vectors that hold one element in each lane. Their arrays are aligned, and unless a comment says
// otherwise, their counts, slots and strides are in such vectors.
#pragma once

#include <stdint.h>

#include "plan/engine.h"

enum { MAX_LANES = 16, CACHE_LINE = 64 };

// Memory that will be needed soon: a stretch of addresses, and a list of cache lines in each of two arrays.
typedef struct {
  uintptr_t next, end, step;
  const uint32_t *line, *end_of_lines;
  const char *arrays[2];
  CeedSize num_lines;
} Stream;

// One step, which kernels take every so often: `step` more bytes of the stretch, and `num_lines` more of the list.
static inline __attribute__((always_inline)) void Prefetch(Stream *stream) {
  for (stream->end += stream->step; stream->next < stream->end; stream->next += CACHE_LINE)
    __builtin_prefetch((const void *)stream->next, 0, 2);  // NOLINT(performance-no-int-to-ptr): it may pass its array
  for (CeedSize i = 0; i < stream->num_lines && stream->line < stream->end_of_lines; i++, stream->line++) {
    __builtin_prefetch(stream->arrays[0] + (size_t)*stream->line * CACHE_LINE, 0, 2);
    __builtin_prefetch(stream->arrays[1] + (size_t)*stream->line * CACHE_LINE, 0, 2);
  }
}

// Values of an element that are neighbours in the vector, from one component of one node on.
typedef struct {
  CeedInt node, comp, length;
} Run;

// A strided or offset restriction as a list of runs, of which those of one value come last.
typedef struct {
  Restriction restriction;
  Run *runs;
  CeedInt *slots;  // where each value of each run belongs, for the first group of lanes
  CeedSize num_long_runs, num_runs, group_stride;
} Route;

// The elements being worked on: a few groups, each as wide as a vector. Spare lanes repeat the last element.
typedef struct {
  CeedSize index;
  CeedInt num_groups, num_elem;
  CeedInt *elements;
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
  CeedInt entry_copies;  // how many times over each entry of a sweep's matrix is stored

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
