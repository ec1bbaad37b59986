// Random bases.
#include <math.h>

#include "problem.h"

double Lagrange(const CeedScalar *nodes, int count, int which, double x, bool is_derivative) {
  double value = 1, slope = 0;
  for (int k = 0; k < count; k++) {
    if (k == which) continue;
    const double gap = (double)nodes[which] - nodes[k];
    slope = (slope * (x - nodes[k]) + value) / gap;
    value *= (x - nodes[k]) / gap;
  }
  return is_derivative ? slope : value;
}

// Scaled so that a product is about as large as its operand.
static CeedScalar *RandomMatrix(int rows, int columns) {
  CeedScalar *matrix = RandomArray(rows * columns);
  for (int i = 0; i < rows * columns; i++) matrix[i] *= sqrt(3.0 / columns);
  return matrix;
}

static void FillLagrange(BasisSpec *basis) {
  const int P = basis->nodes_1d;
  CeedScalar *nodes = SCRATCH(CeedScalar, P);
  OK(CeedLobattoQuadrature(P, nodes, NULL));
  for (int i = 0; i < basis->points_1d * P; i++) {
    basis->interp[i] = Lagrange(nodes, P, i % P, basis->q_ref[i / P], false);
    basis->derivative[i] = Lagrange(nodes, P, i % P, basis->q_ref[i / P], true);
  }
}

// Gives random matrices part of the structure that a library looks for, but not all.
static void AddMisleadingStructure(BasisSpec *basis) {
  const int P = basis->nodes_1d, Q = basis->points_1d, last = P * Q - 1;
  switch (RandomInt(0, 7)) {
    case 0:  // deficient rank
      for (int q = 0; q < Q; q++) basis->interp[q * P] = basis->interp[q * P + P - 1];
      break;
    case 1:  // ones on the diagonal, square or not
      for (int i = 0; i <= last; i++) basis->interp[i] = i / P == i % P;
      break;
    case 2:  // the same symmetry in both, where a derivative has the opposite one
      for (int i = 0; i <= last; i++) basis->derivative[i] = basis->derivative[last - i];
      // fall through
    case 3:
      for (int i = 0; i <= last; i++) basis->interp[i] = basis->interp[last - i];
      break;
    case 4:  // Lagrange but for one entry
      if (P > 1) FillLagrange(basis);
      (OneIn(2) ? basis->interp : basis->derivative)[RandomInt(0, last)] += 10 * sqrt(CEED_EPSILON);
      break;
    default:
      break;
  }
}

BasisSpec *RandomTensorBasis(int dim, int num_comp, int nodes_1d, int points_1d, bool is_lagrange) {
  const bool is_lobatto = points_1d > 1 && OneIn(nodes_1d == points_1d ? 2 : 6);
  BasisSpec *basis = SCRATCH(BasisSpec, 1);
  *basis = (BasisSpec){.kind = TENSOR_MATRICES,
                       .dim = dim,
                       .num_comp = num_comp,
                       .num_nodes = Power(nodes_1d, dim),
                       .num_points = Power(points_1d, dim),
                       .nodes_1d = nodes_1d,
                       .points_1d = points_1d};
  basis->interp = RandomMatrix(points_1d, nodes_1d);
  basis->derivative = RandomMatrix(points_1d, nodes_1d);
  basis->q_ref = SCRATCH(CeedScalar, points_1d);
  basis->weights = SCRATCH(CeedScalar, points_1d);
  OK((is_lobatto ? CeedLobattoQuadrature : CeedGaussQuadrature)(points_1d, basis->q_ref, basis->weights));
  if (is_lagrange && nodes_1d > 1) {
    basis->kind = is_lobatto ? LAGRANGE_LOBATTO : LAGRANGE_GAUSS;
    FillLagrange(basis);
  } else {
    basis->weights = RandomArray(points_1d);
    AddMisleadingStructure(basis);
  }
  return basis;
}

// One table in three has few independent points, as a simplex's derivatives do.
static CeedScalar *RandomTable(int num_modes, int num_points, int num_nodes) {
  CeedScalar *table = RandomMatrix(num_modes * num_points, num_nodes);
  const int rank = OneIn(3) ? RandomInt(1, (num_points + 1) / 2) : num_points;
  for (int point = 0; point < num_points - rank; point++) {
    const CeedScalar *factors = RandomMatrix(1, rank);
    for (int i = 0; i < num_modes * num_nodes; i++) {
      CeedScalar *column = table + i / num_nodes * num_points * num_nodes + i % num_nodes;
      double sum = 0;
      for (int r = 0; r < rank; r++) sum += (double)factors[r] * column[(num_points - 1 - r) * num_nodes];
      column[point * num_nodes] = (CeedScalar)sum;
    }
  }
  return table;
}

BasisSpec *RandomDenseBasis(BasisKind kind, int dim, int num_comp, int num_nodes, int num_points) {
  BasisSpec *basis = SCRATCH(BasisSpec, 1);
  *basis =
      (BasisSpec){.kind = kind, .dim = dim, .num_comp = num_comp, .num_nodes = num_nodes, .num_points = num_points};
  basis->interp = RandomTable(NumDirections(basis, CEED_EVAL_INTERP), num_points, num_nodes);
  basis->derivative = RandomTable(NumDirections(basis, DerivativeMode(basis)), num_points, num_nodes);
  basis->q_ref = RandomArray(dim * num_points);
  basis->weights = RandomArray(num_points);
  return basis;
}

CeedEvalMode DerivativeMode(const BasisSpec *basis) {
  return basis->kind == DENSE_HDIV ? CEED_EVAL_DIV : basis->kind == DENSE_HCURL ? CEED_EVAL_CURL : CEED_EVAL_GRAD;
}

int NumDirections(const BasisSpec *basis, CeedEvalMode mode) {
  if (mode == CEED_EVAL_INTERP) return basis->kind >= DENSE_HDIV ? basis->dim : 1;
  if (mode == CEED_EVAL_CURL) return basis->dim == 3 ? 3 : 1;
  return mode == CEED_EVAL_GRAD ? basis->dim : 1;
}
