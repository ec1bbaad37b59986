// Groups each node with its neighbours, cuts the modes into a piece for each group, and smooths those by Jacobi.
#include "solver/aggregation.h"

#include <math.h>

// Weaker ties, relative to the diagonal and to the strongest of a row, keep nodes apart, as across a jump in the
// material.
static const double least_strength = 0.01, least_share = 0.3;
// A mode of which less is left on a group, once the earlier ones are taken out, depends on them.
static const double least_remainder = 1e-8;
static const double least_entry = 0.1;  // of a prolongation, relative to the largest of its row

// The norm of each block of the matrix scaled to a unit diagonal, or 0 if it is weak or on the diagonal.
static float *FindStrengths(const Sparse *matrix, const double *inverse_diagonal) {
  const int n = matrix->height;
  float *strengths = Allocate(matrix->starts[matrix->num_rows], sizeof *strengths);
  for (CeedInt r = 0; r < matrix->num_rows; r++) {
    float strongest = 0;
    for (int64_t k = matrix->starts[r]; k < matrix->starts[r + 1]; k++) {
      const double *block = SparseBlock(matrix, k), *across = &inverse_diagonal[matrix->columns[k] * n];
      double sum = 0;
      for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
          sum += block[i * n + j] * inverse_diagonal[r * n + i] * block[i * n + j] * across[j];
      if (matrix->columns[k] != r && sum > n * least_strength * least_strength) strengths[k] = sum;
      strongest = fmaxf(strongest, strengths[k]);
    }
    for (int64_t k = matrix->starts[r]; k < matrix->starts[r + 1]; k++)
      if (strengths[k] < least_share * least_share * strongest) strengths[k] = 0;
  }
  return strengths;
}

// Groups count from 1; 0 is none. Returns how many there are.
static CeedInt SeedGroups(const Sparse *matrix, const float *strengths, CeedInt *groups) {
  CeedInt count = 0;
  for (CeedInt r = 0; r < matrix->num_rows; r++) {
    const int64_t start = matrix->starts[r], stop = matrix->starts[r + 1];
    bool is_tied = false, is_free = !groups[r];
    for (int64_t k = start; k < stop && is_free; k++)
      if (strengths[k]) is_tied = true, is_free = !groups[matrix->columns[k]];
    if (!is_tied || !is_free) continue;
    groups[r] = ++count;
    for (int64_t k = start; k < stop; k++)
      if (strengths[k]) groups[matrix->columns[k]] = count;
  }
  return count;
}

// A node's own group, or else that of the neighbour to which it is most strongly tied.
static CeedInt NearestGroup(const Sparse *matrix, const float *strengths, const CeedInt *groups, CeedInt r) {
  CeedInt group = groups[r];
  float strongest = 0;
  for (int64_t k = matrix->starts[r]; k < matrix->starts[r + 1] && !groups[r]; k++)
    if (groups[matrix->columns[k]] && strengths[k] > strongest)
      group = groups[matrix->columns[k]], strongest = strengths[k];
  return group;
}

// The modes of each node, in the column of its group.
static Sparse CutModes(const Sparse *matrix, const double *inverse_diagonal, Modes modes) {
  const int n = matrix->height, m = modes.count;
  float *strengths = FindStrengths(matrix, inverse_diagonal);
  CeedInt *groups = Allocate(matrix->num_rows, sizeof *groups);
  Sparse pieces = SparseCreate(matrix->num_rows, SeedGroups(matrix, strengths, groups), n, m, matrix->num_rows);
  int64_t count = 0;
  for (CeedSize r = 0; r < matrix->num_rows; r++) {
    pieces.columns[count] = NearestGroup(matrix, strengths, groups, r) - 1;
    for (int i = 0; i < n * m; i++)
      SparseBlock(&pieces, count)[i] = inverse_diagonal[r * n + i / m] ? modes.values[r * n * m + i] : 0;
    count += pieces.columns[count] >= 0;
    pieces.starts[r + 1] = count;
  }
  Release(groups);
  Release(strengths);
  return pieces;
}

// For each group, the product of columns a and b.
static void MultiplyColumns(const Sparse *pieces, int a, int b, double *products) {
  const int m = pieces->width;
  for (CeedInt g = 0; g < pieces->num_columns; g++) products[g] = 0;
  for (int64_t k = 0; k < pieces->starts[pieces->num_rows]; k++)
    for (int i = 0; i < pieces->height; i++)
      products[pieces->columns[k]] += SparseBlock(pieces, k)[i * m + a] * SparseBlock(pieces, k)[i * m + b];
}

// Gram and Schmidt's method on all groups at once. Returns the triangular factors, which are the coarse modes.
static double *Orthonormalize(Sparse *pieces) {
  const int m = pieces->width;
  const CeedSize count = pieces->num_columns;
  double *factors = Allocate(count * m * m, sizeof *factors);
  double *products = Allocate(2 * count, sizeof *products), *wholes = products + count;
  for (int b = 0; b < m; b++) {
    MultiplyColumns(pieces, b, b, wholes);
    for (int a = 0; a <= b; a++) {
      MultiplyColumns(pieces, a, b, products);
      for (CeedSize g = 0; g < count; g++) {
        if (a == b) products[g] = products[g] > least_remainder * least_remainder * wholes[g] ? sqrt(products[g]) : 0;
        factors[(g * m + a) * m + b] = products[g];
      }
      for (int64_t k = 0; k < pieces->starts[pieces->num_rows]; k++) {
        const double factor = products[pieces->columns[k]];
        for (double *row = SparseBlock(pieces, k); row < SparseBlock(pieces, k + 1); row += m)
          row[b] = a < b ? row[b] - factor * row[a] : factor ? row[b] / factor : 0;
      }
    }
  }
  Release(products);
  return factors;
}

// Drops the small entries of a scalar prolongation, which would make the coarse matrix several times as costly to
// find, and scales the rest of each row so that it takes the coarse mode to the same value.
static void Truncate(Sparse *matrix, const double *mode) {
  int64_t count = 0;
  for (int64_t r = 0, start = 0; r < matrix->num_rows; r++) {
    const int64_t stop = matrix->starts[r + 1];
    double largest = 0, whole = 0, kept = 0;
    for (int64_t k = start; k < stop; k++) {
      const double part = matrix->values[k] * mode[matrix->columns[k]];
      whole += part;
      if (fabs(part) > largest) largest = fabs(part);
    }
    for (int64_t k = start; k < stop; k++) {
      const double part = matrix->values[k] * mode[matrix->columns[k]];
      if (fabs(part) <= least_entry * largest) continue;
      kept += part;
      matrix->columns[count] = matrix->columns[k];
      matrix->values[count++] = matrix->values[k];
    }
    for (int64_t k = matrix->starts[r]; k < count && kept > largest / 2; k++) matrix->values[k] *= whole / kept;
    matrix->starts[r + 1] = count;
    start = stop;
  }
}

Sparse SmoothedAggregation(const Sparse *matrix, double largest_eigenvalue, Modes *modes) {
  const int n = matrix->height, m = modes->count;
  double *inverse_diagonal = SparseDiagonal(matrix);
  for (CeedInt i = 0; i < matrix->num_rows * n; i++)
    inverse_diagonal[i] = inverse_diagonal[i] > 0 ? 1 / inverse_diagonal[i] : 0;
  Sparse pieces = CutModes(matrix, inverse_diagonal, *modes);
  Release(modes->values);
  modes->values = Orthonormalize(&pieces);
  Sparse smoothed = SparseMultiply(matrix, &pieces);
  const double step = 4 / (3 * largest_eigenvalue);
  for (CeedInt r = 0; r < matrix->num_rows; r++) {
    const int64_t own = pieces.starts[r];
    for (int64_t k = smoothed.starts[r]; k < smoothed.starts[r + 1]; k++) {
      const bool is_own = own < pieces.starts[r + 1] && smoothed.columns[k] == pieces.columns[own];
      double *block = SparseBlock(&smoothed, k);
      for (int i = 0; i < n; i++)
        for (int j = i * m; j < (i + 1) * m; j++)
          block[j] = (is_own ? SparseBlock(&pieces, own)[j] : 0) - step * inverse_diagonal[r * n + i] * block[j];
    }
  }
  if (m == 1) Truncate(&smoothed, modes->values);
  SparseClear(&pieces);
  Release(inverse_diagonal);
  return smoothed;
}
