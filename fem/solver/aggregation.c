// Groups each unknown with its neighbours, and smooths the groups' indicator functions by a step of Jacobi.
#include "solver/aggregation.h"

#include "base/runtime.h"

// Groups count from 1; 0 is none. Returns how many there are.
static CeedInt SeedGroups(const Sparse *matrix, CeedInt *groups) {
  CeedInt count = 0;
  for (CeedInt i = 0; i < matrix->num_rows; i++) {
    const size_t start = matrix->starts[i], stop = matrix->starts[i + 1];
    bool is_free = stop - start > 1;
    for (size_t k = start; k < stop && is_free; k++) is_free = !groups[matrix->columns[k]];
    if (!is_free) continue;
    count++;
    for (size_t k = start; k < stop; k++) groups[matrix->columns[k]] = count;
  }
  return count;
}

// An unknown's own group, or else that of the neighbour to which it is most strongly tied.
static CeedInt NearestGroup(const Sparse *matrix, const CeedInt *groups, CeedInt i) {
  if (groups[i]) return groups[i];
  CeedInt group = 0;
  double strongest = 0;
  for (size_t k = matrix->starts[i]; k < matrix->starts[i + 1]; k++) {
    if (!groups[matrix->columns[k]] || (group && matrix->values[k] >= strongest)) continue;
    group = groups[matrix->columns[k]];
    strongest = matrix->values[k];
  }
  return group;
}

static Sparse Indicators(const Sparse *matrix) {
  CeedInt *groups = Allocate(matrix->num_rows, sizeof *groups);
  Sparse indicators = SparseCreate(matrix->num_rows, SeedGroups(matrix, groups), matrix->num_rows);
  size_t count = 0;
  for (CeedInt i = 0; i < matrix->num_rows; i++) {
    indicators.columns[count] = NearestGroup(matrix, groups, i) - 1;
    indicators.values[count] = 1;
    count += indicators.columns[count] >= 0;
    indicators.starts[i + 1] = count;
  }
  Release(groups);
  return indicators;
}

Sparse SmoothedAggregation(const Sparse *matrix, double largest_eigenvalue) {
  Sparse indicators = Indicators(matrix), smoothed = SparseMultiply(matrix, &indicators);
  for (CeedInt i = 0; i < matrix->num_rows; i++) {
    const double step = 4 / (3 * largest_eigenvalue * SparseDiagonal(matrix, i));
    for (size_t k = smoothed.starts[i]; k < smoothed.starts[i + 1]; k++)
      smoothed.values[k] =
          (smoothed.columns[k] == indicators.columns[indicators.starts[i]]) - step * smoothed.values[k];
  }
  SparseClear(&indicators);
  return smoothed;
}
