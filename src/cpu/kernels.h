// The loops that are compiled once for each instruction set, and the table through which the engine calls them.
//
// Kernels work on SIMD vectors that hold one element in each lane. Their arrays are aligned, and unless a comment says
// otherwise, their counts, slots and strides are in such vectors.
#pragma once

#include <stdint.h>

#include "plan/engine.h"

// A tile of a matrix product has DENSE_BUNDLES columns.
enum { DENSE_BUNDLES = 3, MAX_LANES = 16, MAX_LINE = 15, CACHE_LINE = 64, PAGE = 4096 };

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

// `count` values of an element, from `shift` beyond a node on. In a run they are neighbours in the vector. Otherwise
// there is one at each of some nodes that lie `step` apart, as do their slots.
typedef struct {
  CeedInt node, slot, count, step;
  CeedSize shift;
} Segment;

// A strided or offset restriction as lists of segments. Slots are those of the first bundle.
typedef struct {
  Restriction restriction;
  Segment *runs, *singles;
  CeedInt *slots;  // where each value of each run belongs
  CeedSize num_runs, num_singles, bundle_stride;
} Route;

typedef enum { MOVE_GATHER, MOVE_STORE, MOVE_ADD } Move;

// The elements being worked on: a few bundles, each as wide as a vector. Spare lanes repeat the last element.
typedef struct {
  CeedSize index;
  CeedInt num_bundles, num_elem;
  CeedInt *elements;
  bool is_consecutive;        // full, and each element follows the one before
  CeedInt num_points;         // the most in any element
  CeedInt counts[MAX_LANES];  // at points, where there is one bundle: the points of each lane
} Batch;

// to(i, k) = sum over j of matrix(i, j) from(j, k), for i < rows, j < depth and k < columns. The matrix holds scalars.
// Each kernel says in the table below what more it reads.
typedef struct {
  const CeedScalar *matrix;
  CeedSize rows, depth, columns;
  CeedSize matrix_strides[2], from_strides[4], to_strides[4];
  bool adds;
  CeedInt dim, repeats[2];
  Symmetry symmetry;
  CeedSize num_more, run_stride;
  const CeedInt *starts, *indices;
} Product;

typedef void ProductKernel(const Product *product, CeedScalar *from, CeedScalar *to, Stream *stream);

// Which factors a row of an orientation has, beside the one on the diagonal.
typedef struct {
  bool has_before, has_after;
} BandRow;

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
  CeedInt entry_copies;   // how many times over each entry is stored, for the sweeps made for one size

  void (*prefetch)(Stream *stream, int num_steps);
  void (*gather)(const Route *route, const Batch *batch, const CeedScalar *vector, CeedScalar *slots, Stream *stream);
  // Leaves out a last bundle that is not full.
  void (*scatter)(const Route *route, const Batch *batch, CeedScalar *vector, const CeedScalar *slots, Move move,
                  Stream *stream);
  // A slab of each lane's own points, as [component][point]. A lane that runs out repeats its last point.
  void (*gather_points)(const Restriction *restriction, const Batch *batch, CeedInt first_point, CeedInt num_points,
                        const CeedScalar *vector, CeedScalar *slots);
  // Multiplies `count` lines of `size` values by a tridiagonal matrix, whose rows have their factors as [factor][lane].
  void (*orient)(const BandRow *rows, const CeedInt8 *factors, CeedSize size, CeedSize step, CeedSize count,
                 CeedSize stride, CeedScalar *values);

  // Between `count` vectors and an array of scalars, in which vector i starts at starts[i] and may cover the end of the
  // one before.
  void (*compact)(const CeedInt *starts, CeedSize count, CeedScalar *vectors, CeedScalar *scalars, bool expands);

  // The sum may go on through `num_more` further runs of `depth` rows of `from`, which start `run_stride` apart.
  ProductKernel *multiply;
  ProductKernel *multiply_large;  // in the tallest tiles that the registers allow
  // Likewise, but row i of `to` lies at starts[i], and row j of `from` at indices[j]. Their strides 0 are 0.
  ProductKernel *multiply_listed;
  // For a short matrix, held by rows: `repeats` times over, by strides 2 and 3. With a symmetry it is in even-odd form.
  ProductKernel *sweep;
  // The same in even-odd form, made for one size; NULL if there is none.
  ProductKernel *(*find_sweep)(CeedInt rows, CeedInt depth, Symmetry symmetry);
  // Compressed rows, as in a Sparse; and the transpose of such a matrix with one entry in each row.
  ProductKernel *pick, *place;
  // Even-odd sweeps, made for one size, of `columns` squares or cubes, by `dim`; NULL if there is none. Stride 0 is
  // that of their planes. The first takes contiguous nodes to points, and going back destroys the values. The others
  // differentiate at the points: along z, and within contiguous planes, the y derivatives following those along x.
  ProductKernel *(*find_interp)(CeedInt nodes_1d, CeedInt points_1d, CeedTransposeMode direction);
  ProductKernel *(*find_slopes)(CeedInt points_1d, bool is_along_z, CeedTransposeMode direction);
  void (*series)(const Series *series, CeedTransposeMode direction);

  // On `num_bundles` times `num_points` vectors of each value, and `num_bundles` of each constant.
  void (*linear)(const LinearMap *map, CeedSize num_bundles, CeedSize num_points, CeedScalar *const *values,
                 const CeedScalar *constants, Stream *stream);

  bool (*is_zero)(const CeedScalar *values, CeedSize count);
  // to[point][bundle] = from[bundle][point], or +=
  void (*accumulate)(const CeedScalar *from, CeedScalar *to, CeedSize num_bundles, CeedSize num_points, bool adds);
  // Does `count` entries of a task, from `first` on. For a norm, gives their sum, sum of squares or maximum.
  double (*compute)(const VectorTask *task, CeedSize first, CeedSize count);
} Kernels;

extern const Kernels baseline_kernels, avx2_kernels, avx512_kernels;
