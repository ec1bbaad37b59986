// The matrices that take an element's nodes to its points, with the structure found in them.
#pragma once

#include "plan/matrix.h"

enum { MAX_FAMILIES = 3 };

// Functions that are products of one-dimensional ones, in a box with x fastest, at points in another such box. A tensor
// basis is one family; a Nedelec hexahedron is three.
typedef struct {
  CeedInt dim;
  CeedInt value;  // the one of the basis's values that these functions have
  const Matrix *interp[3];
  // With derivative[a] in place of interp[a], they give their part of the basis's derivative directions[a].
  const Matrix *derivative[3], *collocated[3];  // NULL where there is none
  CeedInt directions[3];
  // The node, or point, at each place in its box, with a scale. No entries if they are in order and unscaled.
  Sparse nodes, points;
} Family;

// A table by way of a few of its points, the anchors, which determine the others alike for every value or derivative.
typedef struct {
  bool was_sought;
  CeedInt *points;  // the anchors, then the others; NULL if there is no skeleton
  Matrix anchored;  // the table's rows at the anchors, for each value or derivative in turn
  Matrix spread;    // from the anchors to the others
} Skeleton;

// What has been found in the tables of a dense basis. Matrices that are equal are one object.
typedef struct {
  int num_families;      // 0 if the values are not products
  bool has_derivatives;  // the families give those too
  Family families[MAX_FAMILIES];
  int num_matrices;
  Matrix matrices[9 * MAX_FAMILIES];
  Sparse sparse[2][2];    // [whether of derivatives][CeedTransposeMode], if most entries are zero
  Skeleton skeletons[2];  // of values, and of derivatives
} Factors;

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
  Factors *factors;      // dense only; NULL until plan/factor.h has looked
  bool is_even_odd_off;  // at the user's wish
} Basis;

// These copy their arrays, any of which may be NULL for zeros.
int BasisCreateTensor(CeedInt dim, CeedInt nodes_1d, CeedInt points_1d, const CeedScalar *interp,
                      const CeedScalar *derivative, const CeedScalar *places, const CeedScalar *weights, Basis *basis);
int BasisCreateDense(CeedInt dim, CeedInt num_nodes, CeedInt num_points, CeedInt num_values, CeedInt num_derivatives,
                     const CeedScalar *interp, const CeedScalar *derivative, const CeedScalar *weights, Basis *basis);
void BasisClear(Basis *basis);
void SkeletonClear(Skeleton *skeleton);
void FactorsDropFamilies(Factors *factors);
void FactorsDestroy(Factors *factors);

Family TensorFamily(const Basis *basis);
// Whether two bases take nodes to points alike.
bool BasisEquals(const Basis *a, const Basis *b);
// The full weight of a point, for either kind of basis.
CeedScalar BasisWeight(const Basis *basis, CeedInt point);
// One entry of the full matrix of value or derivative `direction`, for either kind of basis.
CeedScalar BasisEntry(const Basis *basis, bool is_derivative, CeedInt direction, CeedInt point, CeedInt node);
// The same at any place, for a basis that has `chebyshev`. The place's coordinates lie `axis_stride` apart.
CeedScalar BasisEntryAt(const Basis *basis, bool is_derivative, CeedInt direction, const CeedScalar *place,
                        CeedSize axis_stride, CeedInt node);
