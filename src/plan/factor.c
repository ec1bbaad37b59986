// The functions are parted into families, each family's points and functions are laid out in grids, and what results
// stands only if it rebuilds every entry of the tables to rounding.
#include "plan/factor.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/integers.h"
#include "base/memory.h"
#include "plan/grid.h"

enum { LEAST_SPARSITY = 4 };  // entries for each nonzero of a table that is worth listing

// A table as [node][row], with each column divided by its largest entry.
typedef struct {
  CeedSize num_rows;
  double *entries, *column_peaks;
  double *tolerances;  // of each row, so that one of small numbers is not taken for zeros
} ScaledTable;

typedef struct {
  const Basis *basis;
  Factors *factors;
  ScaledTable tables[2];  // of values, and of derivatives
  CeedInt *family_of[2];  // each node, and each row of values
  Grid nodes, points;     // of the family at hand
  Family family;
  bool is_found;
  CeedInt *labels;
  double *column;
  Alphabet letters;
} Factoring;

static int ReadTable(const Matrix *matrix, ScaledTable *table) {
  const CeedSize rows = table->num_rows = matrix->rows, columns = matrix->columns;
  TRY(NEW(rows * columns, &table->entries));
  TRY(NEW(columns, &table->column_peaks));
  TRY(NEW(rows, &table->tolerances));
  for (CeedSize r = 0; r < rows; r++)
    for (CeedSize n = 0; n < columns; n++)
      if (fabs(matrix->entries[r * columns + n]) > table->column_peaks[n])
        table->column_peaks[n] = fabs(matrix->entries[r * columns + n]);
  for (CeedSize r = 0; r < rows; r++)
    for (CeedSize n = 0; n < columns; n++) {
      const double entry = table->column_peaks[n] ? matrix->entries[r * columns + n] / table->column_peaks[n] : 0;
      table->entries[n * rows + r] = entry;
      if (2 * ROUNDING * fabs(entry) > table->tolerances[r]) table->tolerances[r] = 2 * ROUNDING * fabs(entry);
    }
  return 0;
}

static bool IsNonzero(const ScaledTable *table, CeedSize row, CeedSize node) {
  return fabs(table->entries[node * table->num_rows + row]) > table->tolerances[row];
}

// Gives the pool's copy of a matrix that is in it to rounding, or else adds it. Takes the matrix over.
static const Matrix *Pooled(Factors *factors, Matrix *matrix) {
  if (!matrix->entries) return NULL;
  const double tolerance = ROUNDING / 4 * LargestEntry(matrix->entries, MatrixSize(matrix));
  for (const Matrix *other = factors->matrices; other < factors->matrices + factors->num_matrices; other++) {
    bool is_same = other->rows == matrix->rows && other->columns == matrix->columns;
    for (CeedSize i = 0; is_same && i < MatrixSize(matrix); i++)
      is_same = fabs(other->entries[i] - matrix->entries[i]) <= tolerance;
    if (is_same) {
      MatrixClear(matrix);
      return other;
    }
  }
  factors->matrices[factors->num_matrices] = *matrix;
  return &factors->matrices[factors->num_matrices++];
}

static int AddMatrix(Factoring *f, int axis, const CeedScalar *entries, const Matrix **pooled) {
  Matrix matrix;
  TRY(MatrixCreate(f->points.sizes[axis], f->nodes.sizes[axis], entries, &matrix));
  *pooled = Pooled(f->factors, &matrix);
  return 0;
}

static void DropMatrices(Factors *factors, int num_kept) {
  while (factors->num_matrices > num_kept) MatrixClear(&factors->matrices[--factors->num_matrices]);
}

// Whether the family's columns, in the rows of one value or derivative, are the products of `along`, or zero if that is
// NULL.
static bool Rebuilds(Factoring *f, const ScaledTable *table, CeedInt mode, const Matrix *const *along) {
  const CeedSize num_points = f->basis->num_points, first_row = mode * num_points;
  const CeedInt *P = f->nodes.sizes, *Q = f->points.sizes;
  for (CeedInt n = 0; n < f->nodes.count; n++) {
    const CeedInt node = f->nodes.members[n], at[3] = {n % P[0], n / P[0] % P[1], n / P[0] / P[1]};
    const double peak = table->column_peaks[node], scale = f->nodes.scales[n] * f->tables[0].column_peaks[node];
    memset(f->column, 0, num_points * sizeof *f->column);
    for (CeedInt z = 0, q = 0; along && z < Q[2]; z++)
      for (CeedInt y = 0; y < Q[1]; y++) {
        const double line =
            scale * along[1]->entries[y * P[1] + at[1]] * (along[2] ? along[2]->entries[z * P[2] + at[2]] : 1);
        for (CeedInt x = 0; x < Q[0]; x++, q++)
          f->column[f->points.members[q]] = f->points.scales[q] * line * along[0]->entries[x * P[0] + at[0]];
      }
    const double *given = table->entries + node * table->num_rows + first_row;
    for (CeedSize q = 0; q < num_points; q++)
      if (fabs(f->column[q] - given[q] * peak) > table->tolerances[first_row + q] * peak) return false;
  }
  return true;
}

// Tries the points as they are laid out now.
static int AcceptPoints(void *data) {
  Factoring *f = data;
  const ScaledTable *values = &f->tables[0];
  const Vectors columns = {values->entries + (CeedSize)f->family.value * f->basis->num_points, values->num_rows, 1};
  if (!GridLabel(columns, &f->points, true, f->labels, f->letters, &f->nodes)) return 0;
  const int num_kept = f->factors->num_matrices;
  f->family = (Family){.dim = f->points.dim, .value = f->family.value};
  for (int axis = 0; axis < f->points.dim; axis++) {
    CeedScalar entries[MAX_GRID_LINE * MAX_GRID_LINE];
    for (CeedInt i = 0, P = f->nodes.sizes[axis]; i < f->points.sizes[axis] * P; i++)
      entries[i] = (CeedScalar)f->letters[axis][i % P][i / P];
    TRY(AddMatrix(f, axis, entries, &f->family.interp[axis]));
  }
  f->is_found = true;
  for (CeedInt value = 0; f->is_found && value < f->basis->num_values; value++)
    f->is_found = Rebuilds(f, values, value, value == f->family.value ? f->family.interp : NULL);
  if (!f->is_found) DropMatrices(f->factors, num_kept);
  return 0;
}

// Reads a derivative along an axis off the lines on which the first functions of the other axes are largest.
static int ReadDerivative(Factoring *f, CeedInt direction, int axis, const Matrix **matrix) {
  const ScaledTable *table = &f->tables[1];
  CeedInt first_point = 0, point_stride = 1, node_stride = 1;
  double others = 1;
  for (CeedInt a = 0, stride = 1; a < f->family.dim; stride *= f->points.sizes[a++]) {
    const Matrix *interp = f->family.interp[a];
    CeedInt peak = 0;
    for (CeedInt i = 0; i < interp->rows; i++)
      if (fabs(MatrixEntry(interp, CEED_NOTRANSPOSE, i, 0)) > fabs(MatrixEntry(interp, CEED_NOTRANSPOSE, peak, 0)))
        peak = i;
    if (a < axis) point_stride *= interp->rows, node_stride *= interp->columns;
    if (a != axis) first_point += peak * stride, others *= MatrixEntry(interp, CEED_NOTRANSPOSE, peak, 0);
  }
  CeedScalar entries[MAX_GRID_LINE * MAX_GRID_LINE];
  for (CeedInt i = 0, P = f->nodes.sizes[axis]; i < f->points.sizes[axis] * P; i++) {
    const CeedInt q = first_point + i / P * point_stride, n = i % P * node_stride, node = f->nodes.members[n];
    const CeedSize row = (CeedSize)direction * f->basis->num_points + f->points.members[q];
    entries[i] = (CeedScalar)(table->entries[node * table->num_rows + row] * table->column_peaks[node] /
                              (f->points.scales[q] * others * f->nodes.scales[n] * f->tables[0].column_peaks[node]));
  }
  return AddMatrix(f, axis, entries, matrix);
}

// Each derivative of a family must be zero, or differ from its values along one axis, which no other one does.
static int FindDerivatives(Factoring *f) {
  Family *family = &f->family;
  for (CeedInt direction = 0; f->factors->has_derivatives && direction < f->basis->num_derivatives; direction++) {
    bool is_found = Rebuilds(f, &f->tables[1], direction, NULL);
    for (int axis = 0; !is_found && axis < family->dim; axis++) {
      if (family->derivative[axis]) continue;
      const int num_kept = f->factors->num_matrices;
      const Matrix *along[3] = {family->interp[0], family->interp[1], family->interp[2]};
      TRY(ReadDerivative(f, direction, axis, &along[axis]));
      is_found = MatrixIsFinite(along[axis]) && Rebuilds(f, &f->tables[1], direction, along);
      if (!is_found) {
        DropMatrices(f->factors, num_kept);
        continue;
      }
      Matrix collocated = {0};
      const int status = MatrixCollocate(family->interp[axis], along[axis], &collocated);
      family->collocated[axis] = Pooled(f->factors, &collocated);
      TRY(status);
      family->derivative[axis] = along[axis];
      family->directions[axis] = direction;
    }
    f->factors->has_derivatives = is_found;
  }
  return 0;
}

static int ListGrid(const Grid *grid, const double *peaks, Sparse *list) {
  list->rows = grid->count;
  TRY(NEW(grid->count, &list->columns));
  TRY(NEW(grid->count, &list->entries));
  for (CeedInt i = 0; i < grid->count; i++) {
    list->columns[i] = grid->members[i];
    list->entries[i] = (CeedScalar)(grid->scales[i] * (peaks ? peaks[grid->members[i]] : 1));
  }
  return 0;
}

static void Select(const CeedInt *family_of, CeedInt count, int family, Grid *grid) {
  grid->count = 0;
  for (CeedInt i = 0; i < count; i++)
    if (family_of[i] == family) grid->scales[grid->count] = 1, grid->members[grid->count++] = i;
}

// Most applications list their points as a cube or a square.
static int GuessPoints(Factoring *f) {
  for (int dim = 3; dim >= 2 && !f->is_found; dim--) {
    const CeedInt line = (CeedInt)lround(pow(f->points.count, 1.0 / dim));
    f->points.dim = dim;
    for (int axis = 0; axis < 3; axis++) f->points.sizes[axis] = axis < dim ? line : 1;
    if (line > 1 && line <= MAX_GRID_LINE && Power(line, dim) == f->points.count) TRY(AcceptPoints(f));
  }
  return 0;
}

// The values of a vector basis all have the same points, which its first family lays out.
static int FindFamily(Factoring *f, int number) {
  const Basis *basis = f->basis;
  const bool is_vector = basis->num_values > 1;
  f->family = (Family){.value = is_vector ? number : 0};
  f->is_found = false;
  Select(f->family_of[0], basis->num_nodes, number, &f->nodes);
  if (!f->nodes.count) return 0;
  if (is_vector && number) {
    TRY(AcceptPoints(f));
  } else {
    Select(f->family_of[1], basis->num_points, number, &f->points);
    TRY(GuessPoints(f));
    const Vectors table = {f->tables[0].entries, f->tables[0].num_rows, 1};
    if (!f->is_found) TRY(GridSearch(table, &f->nodes, &f->points, AcceptPoints, f, &f->is_found));
  }
  if (!f->is_found) return 0;
  TRY(FindDerivatives(f));
  Family *family = &f->factors->families[f->factors->num_families++];
  *family = f->family;
  bool is_in_order = f->points.count == basis->num_points;
  for (CeedInt q = 0; q < f->points.count; q++) is_in_order &= f->points.members[q] == q && f->points.scales[q] == 1;
  TRY(ListGrid(&f->nodes, f->tables[0].column_peaks, &family->nodes));
  return is_in_order ? 0 : ListGrid(&f->points, NULL, &family->points);
}

static int FindFamilies(Factoring *f, int count) {
  Factors *factors = f->factors;
  // Families with points of their own come from interpolators, whose derivatives nobody asks for.
  factors->has_derivatives = f->basis->num_derivatives <= 3 && (count == 1 || f->basis->num_values > 1);
  for (int number = 0; number < count && factors->num_families == number; number++) TRY(FindFamily(f, number));
  if (factors->num_families < count) FactorsDropFamilies(factors);
  int directions = 0;
  for (const Family *family = factors->families; family < factors->families + factors->num_families; family++)
    for (int axis = 0; axis < family->dim; axis++)
      directions |= family->derivative[axis] ? 1 << family->directions[axis] : 0;
  factors->has_derivatives = factors->has_derivatives && directions == (1 << f->basis->num_derivatives) - 1;
  return 0;
}

// Parts a scalar table into blocks that share no row or column, and gives their number; 0 if a row is in none.
static int FindBlocks(Factoring *f) {
  const CeedInt num_nodes = f->basis->num_nodes, num_points = f->basis->num_points;
  CeedInt *of_node = f->family_of[0], *of_point = f->family_of[1], *queue = f->labels, count = 0;
  memset(of_node, -1, num_nodes * sizeof *of_node);
  memset(of_point, -1, num_points * sizeof *of_point);
  for (CeedInt seed = 0, end = 0; seed < num_nodes; seed++) {
    if (of_node[seed] >= 0) continue;
    of_node[seed] = count, queue[end++] = seed;
    while (end)
      for (CeedInt node = queue[--end], q = 0; q < num_points; q++) {
        if (of_point[q] >= 0 || !IsNonzero(&f->tables[0], q, node)) continue;
        of_point[q] = count;
        for (CeedInt other = 0; other < num_nodes; other++)
          if (of_node[other] < 0 && IsNonzero(&f->tables[0], q, other)) of_node[other] = count, queue[end++] = other;
      }
    count++;
  }
  for (CeedInt q = 0; q < num_points; q++)
    if (of_point[q] < 0) return 0;
  return count;
}

static int FindProducts(Factoring *f) {
  const Basis *basis = f->basis;
  const ScaledTable *values = &f->tables[0];
  for (CeedSize node = 0; node < basis->num_nodes; node++)
    for (CeedSize row = 0; row < values->num_rows; row++)
      if (fabs(values->entries[node * values->num_rows + row]) == 1) f->family_of[0][node] = row / basis->num_points;
  if (basis->num_values <= MAX_FAMILIES) TRY(FindFamilies(f, basis->num_values));
  if (f->factors->num_families || basis->num_values > 1) return 0;
  const int count = FindBlocks(f);
  return count > 1 && count <= MAX_FAMILIES ? FindFamilies(f, count) : 0;
}

static int ListNonzeros(const Matrix *matrix, const ScaledTable *table, Sparse lists[2]) {
  CeedSize count = 0;
  for (CeedSize node = 0; node < matrix->columns; node++)
    for (CeedSize row = 0; row < matrix->rows; row++) count += IsNonzero(table, row, node);
  if (count * LEAST_SPARSITY > MatrixSize(matrix) || count > INT32_MAX) return 0;
  for (CeedTransposeMode direction = CEED_NOTRANSPOSE; direction <= CEED_TRANSPOSE; direction++) {
    Sparse *list = &lists[direction];
    list->rows = direction ? matrix->columns : matrix->rows;
    TRY(NEW(list->rows + 1, &list->starts));
    TRY(NEW(count, &list->columns));
    TRY(NEW(count, &list->entries));
    for (CeedInt i = 0, next = 0; i < list->rows; list->starts[++i] = next)
      for (CeedInt j = 0; j < (direction ? matrix->rows : matrix->columns); j++)
        if (direction ? IsNonzero(table, j, i) : IsNonzero(table, i, j))
          list->columns[next] = j, list->entries[next++] = MatrixEntry(matrix, direction, i, j);
  }
  return 0;
}

static int Analyse(Factoring *f) {
  const Basis *basis = f->basis;
  const Matrix *matrices[2] = {&basis->interp, &basis->derivative};
  if (!MatrixIsFinite(matrices[0]) || !MatrixIsFinite(matrices[1])) return 0;
  const CeedInt counts[2] = {basis->num_nodes, basis->num_points};
  Grid *grids[2] = {&f->nodes, &f->points};
  for (int i = 0; i < 2; i++) {
    TRY(ReadTable(matrices[i], &f->tables[i]));
    TRY(ListNonzeros(matrices[i], &f->tables[i], f->factors->sparse[i]));
    TRY(NEW(counts[i], &f->family_of[i]));
    TRY(NEW(counts[i], &grids[i]->members));
    TRY(NEW(counts[i], &grids[i]->scales));
  }
  TRY(NEW(4 * (size_t)basis->num_nodes, &f->labels));
  TRY(NEW(basis->num_points, &f->column));
  return FindProducts(f);
}

int FactorBasis(const Basis *basis) {
  if (basis->factors) return 0;
  Factoring *f;
  TRY(NEW(1, &f));
  f->basis = basis;
  int status = NEW(1, &f->factors);
  if (!status) status = Analyse(f);
  if (status) FactorsDestroy(f->factors);
  if (!status) ((Basis *)basis)->factors = f->factors;  // what the basis means does not change
  for (const ScaledTable *table = f->tables; table < f->tables + 2; table++)
    FREE_ALL(table->entries, table->column_peaks, table->tolerances);
  FREE_ALL(f->family_of[0], f->family_of[1], f->nodes.members, f->nodes.scales, f->points.members, f->points.scales,
           f->labels, f->column, f);
  return status;
}
