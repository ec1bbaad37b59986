// The matrices that take an element's nodes to its points, with the structure found in them.
#pragma once

#include <ceed/types.h>
#include <stdbool.h>

// How entry (rows - 1 - i, columns - 1 - j) relates to entry (i, j), to rounding.
typedef enum { SYMMETRY_ODD = -1, SYMMETRY_NONE = 0, SYMMETRY_EVEN = 1 } Symmetry;

typedef struct {
  CeedInt rows, columns;
  CeedScalar *entries;  // row-major; NULL if the basis has no such matrix
  Symmetry symmetry;
  bool is_identity;
} Matrix;

typedef struct {
  bool is_tensor;  // then dim is at most 3, and the matrices and weights are one-dimensional
  CeedInt dim, num_nodes, num_points;
  CeedInt num_values, num_derivatives;  // for each component at a point
  Matrix interp, derivative;            // dense: row k * num_points + q gives value k at point q
  CeedScalar *weights;
  // Tensor only. `collocated` differentiates at the points: collocated * interp = derivative, where that can be had
  // accurately. `chebyshev` takes nodes to coefficients of T_0, T_1, ..., less trailing rows that vanish; it is
  // absent if points coincide.
  Matrix collocated, chebyshev;
} Basis;

// These copy their arrays, any of which may be NULL for zeros.
int BasisCreateTensor(CeedInt dim, CeedInt nodes_1d, CeedInt points_1d, const CeedScalar *interp,
                      const CeedScalar *derivative, const CeedScalar *places, const CeedScalar *weights, Basis *basis);
int BasisCreateDense(CeedInt dim, CeedInt num_nodes, CeedInt num_points, CeedInt num_values, CeedInt num_derivatives,
                     const CeedScalar *interp, const CeedScalar *derivative, const CeedScalar *weights, Basis *basis);
void BasisClear(Basis *basis);

// Whether two bases take nodes to points alike.
bool BasisEquals(const Basis *a, const Basis *b);
// The full weight of a point, for either kind of basis.
CeedScalar BasisWeight(const Basis *basis, CeedInt point);
// One entry of the full matrix of value or derivative `direction`, for either kind of basis.
CeedScalar BasisEntry(const Basis *basis, bool is_derivative, CeedInt direction, CeedInt point, CeedInt node);
// The same at any place, for a basis that has `chebyshev`. The place's coordinates lie `axis_stride` apart.
CeedScalar BasisEntryAt(const Basis *basis, bool is_derivative, CeedInt direction, const CeedScalar *place,
                        CeedSize axis_stride, CeedInt node);
