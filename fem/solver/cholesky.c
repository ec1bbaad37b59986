// Cholesky's method by supernodes: each run of a dissection is a dense panel, which updates the later ones.
#include "solver/cholesky.h"

#include <math.h>
#include <stdlib.h>

#include "solver/dissection.h"
#include "solver/vectorized.h"

enum { TILE_ROWS = 12, TILE_COLUMNS = 4 };
// A pivot below this share of its diagonal entry is rounding.
static const double least_pivot = 30 * CEED_EPSILON;

// Unknowns are counted in the order of elimination.
typedef struct {
  CeedInt width, height;
  CeedInt *rows;           // ascending, and first those of its own columns
  double *values;          // column-major; the diagonal holds its own inverse
  CeedInt child, sibling;  // in the tree of elimination, counted from 1
} Panel;

struct Cholesky {
  CeedInt size, num_panels;
  Panel *panels;
  CeedInt *unknowns, *owners;  // for each place in the order, the matrix's unknown and its panel
  double *solution, *gathered;
};

static int CompareIndices(const void *a, const void *b) { return *(const CeedInt *)a - *(const CeedInt *)b; }

// Finds the rows of panel p: its own nodes, their later neighbours, and the later rows of its children. `places` is
// the inverse of the order, `marks` has the last panel to list each place, and `list` is scratch.
static void ListRows(Pool *pool, Cholesky *factor, const Sparse *matrix, const Dissection *dissection, CeedInt p,
                     const CeedInt *places, CeedInt *marks, CeedInt *list) {
  const int n = matrix->height;
  const CeedInt start = dissection->starts[p], stop = dissection->starts[p + 1];
  Panel *panel = &factor->panels[p];
  CeedInt count = 0;
  for (CeedInt place = start; place < stop; place++) list[count++] = place;
  for (CeedInt i = start; i < stop; i++) {
    for (int64_t k = matrix->starts[dissection->order[i]]; k < matrix->starts[dissection->order[i] + 1]; k++) {
      const CeedInt place = places[matrix->columns[k]];
      if (place >= stop && marks[place] <= p) marks[place] = p + 1, list[count++] = place;
    }
  }
  for (CeedInt link = panel->child; link; link = factor->panels[link - 1].sibling) {
    const Panel *child = &factor->panels[link - 1];
    for (CeedInt i = child->width; i < child->height; i += n) {
      const CeedInt place = child->rows[i] / n;
      if (place >= stop && marks[place] <= p) marks[place] = p + 1, list[count++] = place;
    }
  }
  qsort(list + (stop - start), count - (stop - start), sizeof *list, CompareIndices);
  panel->width = (stop - start) * n;
  panel->height = count * n;
  panel->rows = Keep(pool, Allocate(panel->height, sizeof *panel->rows));
  for (CeedInt i = 0; i < panel->height; i++) panel->rows[i] = list[i / n] * n + i % n;
  if (panel->height == panel->width) return;
  Panel *parent = &factor->panels[factor->owners[panel->rows[panel->width]]];
  panel->sibling = parent->child;
  parent->child = p + 1;
}

// Sets, for each row of the panel, where it comes there.
static void IndexRows(const Panel *panel, CeedInt *indices) {
  for (CeedInt i = 0; i < panel->height; i++) indices[panel->rows[i]] = i;
}

static void CopyColumns(const Cholesky *factor, const Panel *panel, const Sparse *matrix, const CeedInt *places,
                        CeedInt *indices) {
  const int n = matrix->height;
  IndexRows(panel, indices);
  for (CeedSize j = 0; j < panel->width; j++) {
    const CeedInt unknown = factor->unknowns[panel->rows[j]];
    for (int64_t k = matrix->starts[unknown / n]; k < matrix->starts[unknown / n + 1]; k++) {
      const CeedInt row = places[matrix->columns[k]] * n;
      for (int i = 0; i < n && row >= panel->rows[0]; i++)
        panel->values[j * panel->height + indices[row + i]] = SparseBlock(matrix, k)[unknown % n * n + i];
    }
  }
}

// products[c][i] = the sum over the first `depth` columns of row i times row j + c, for rows i from j on. It runs past
// the ends of the columns, into the next or into padding.
VECTORIZED static void MultiplyRows(const Panel *panel, CeedInt depth, CeedInt j, double *restrict products,
                                    CeedSize stride) {
  typedef double Four __attribute__((vector_size(32), aligned(8), may_alias));
  for (CeedInt i = j; i < panel->height; i += TILE_ROWS) {
    Four tile[TILE_COLUMNS][TILE_ROWS / 4] = {0};
    const double *column = panel->values;
    for (CeedInt k = 0; k < depth; k++, column += panel->height)
      for (int c = 0; c < TILE_COLUMNS; c++)
        for (int r = 0; r < TILE_ROWS / 4; r++) tile[c][r] += *(const Four *)&column[i + 4 * r] * column[j + c];
    for (int c = 0; c < TILE_COLUMNS; c++)
      for (int r = 0; r < TILE_ROWS / 4; r++) *(Four *)&products[c * stride + i + 4 * r] = tile[c][r];
  }
}

VECTORIZED static void FactorPanel(const Cholesky *factor, const Panel *panel, const double *diagonal, double *products,
                                   CeedSize stride) {
  const CeedSize height = panel->height;
  for (CeedInt j = 0; j < panel->width; j++) {
    const int c = j % TILE_COLUMNS;
    if (!c) MultiplyRows(panel, j, j, products, stride);
    double *restrict column = &panel->values[j * height];
    for (CeedInt i = j; i < height; i++) column[i] -= products[c * stride + i];
    for (const double *earlier = column - c * height; earlier < column; earlier += height)
      for (CeedInt i = j; i < height; i++) column[i] -= earlier[j] * earlier[i];
    const double whole = fabs(diagonal[factor->unknowns[panel->rows[j]]]);
    const double scale = column[j] > least_pivot * whole ? 1 / sqrt(column[j]) : 0;
    for (CeedInt i = j; i < height; i++) column[i] *= scale;
    column[j] = scale || !whole ? scale : 1 / sqrt(whole);
  }
}

static void UpdateLaterPanels(const Cholesky *factor, const Panel *panel, CeedInt *indices, double *products,
                              CeedSize stride) {
  const Panel *target = panel;
  for (CeedInt j = panel->width; j < panel->height; j++) {
    const int c = (j - panel->width) % TILE_COLUMNS;
    if (!c) MultiplyRows(panel, panel->width, j, products, stride);
    if (target != &factor->panels[factor->owners[panel->rows[j]]]) {
      target = &factor->panels[factor->owners[panel->rows[j]]];
      for (CeedInt i = j, place = 0; i < panel->height; indices[i++] = place)
        while (target->rows[place] != panel->rows[i]) place++;
    }
    double *column = &target->values[(CeedSize)indices[j] * target->height];
    for (CeedInt i = j; i < panel->height; i++) column[indices[i]] -= products[c * stride + i];
  }
}

static void FindValues(Pool *pool, const Cholesky *factor, const Sparse *matrix, const CeedInt *places,
                       size_t num_entries) {
  const CeedSize stride = factor->size + TILE_ROWS;
  double *values = Keep(pool, Allocate(num_entries + TILE_ROWS, sizeof *values)), *diagonal = SparseDiagonal(matrix);
  double *products = Allocate(TILE_COLUMNS * stride, sizeof *products);
  CeedInt *indices = Allocate(factor->size, sizeof *indices);
  for (Panel *panel = factor->panels; panel < factor->panels + factor->num_panels; panel++) {
    panel->values = values;
    values += (size_t)panel->width * panel->height;
    CopyColumns(factor, panel, matrix, places, indices);
  }
  for (const Panel *panel = factor->panels; panel < factor->panels + factor->num_panels; panel++) {
    FactorPanel(factor, panel, diagonal, products, stride);
    UpdateLaterPanels(factor, panel, indices, products, stride);
  }
  Release(diagonal);
  Release(products);
  Release(indices);
}

Cholesky *CholeskyCreate(Pool *pool, const Sparse *matrix, double most_multiplications, double most_entries) {
  const int n = matrix->height;
  const CeedInt num_nodes = matrix->num_rows, size = num_nodes * n;
  if ((double)matrix->starts[num_nodes] * n * n > most_entries) return NULL;  // fill more than doubles half of it
  Pool *own = PoolCreate(), *scratch = PoolCreate();
  const Dissection dissection = Dissect(scratch, matrix);
  Cholesky *factor = Keep(own, Allocate(1, sizeof *factor));
  *factor = (Cholesky){size,
                       dissection.num_runs,
                       Keep(own, Allocate(dissection.num_runs, sizeof(Panel))),
                       Keep(own, Allocate(size, sizeof(CeedInt))),
                       Keep(own, Allocate(size, sizeof(CeedInt))),
                       Keep(own, Allocate(size, sizeof(double))),
                       Keep(own, Allocate(size, sizeof(double)))};
  CeedInt *places = Keep(scratch, Allocate(num_nodes, 3 * sizeof *places)), *marks = places + num_nodes;
  for (CeedInt i = 0, p = 0; i < size; i++) {
    p += i == dissection.starts[p + 1] * n;
    places[dissection.order[i / n]] = i / n;
    factor->unknowns[i] = dissection.order[i / n] * n + i % n;
    factor->owners[i] = p;
  }
  double multiplications = 0, entries = 0;
  for (CeedInt p = 0; factor && p < dissection.num_runs; p++) {
    ListRows(own, factor, matrix, &dissection, p, places, marks, marks + num_nodes);
    const double w = factor->panels[p].width, h = factor->panels[p].height;
    multiplications += (pow(h, 3) - pow(h - w, 3)) / 6;
    entries += w * h;
    if (multiplications > most_multiplications || entries > most_entries) factor = NULL;
  }
  if (factor) {
    FindValues(own, factor, matrix, places, entries);
    Keep(pool, own);
  } else {
    Release(own);
  }
  Release(scratch);
  return factor;
}

VECTORIZED static void SubstituteForward(const Panel *panel, double *restrict solution, double *restrict gathered) {
  for (CeedInt i = 0; i < panel->height; i++) gathered[i] = solution[panel->rows[i]];
  for (CeedSize j = 0; j < panel->width; j++) {
    const double *column = &panel->values[j * panel->height], x = gathered[j] *= column[j];
    for (CeedInt i = j + 1; i < panel->height; i++) gathered[i] -= column[i] * x;
  }
  for (CeedInt i = 0; i < panel->height; i++) solution[panel->rows[i]] = gathered[i];
}

VECTORIZED static void SubstituteBack(const Panel *panel, double *restrict solution, double *restrict gathered) {
  for (CeedInt i = 0; i < panel->height; i++) gathered[i] = solution[panel->rows[i]];
  for (CeedSize j = panel->width - 1; j >= 0; j--) {
    const double *column = &panel->values[j * panel->height];
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (CeedInt i = j + 1; i < panel->height; i++) sum += column[i] * gathered[i];
    solution[panel->rows[j]] = gathered[j] = (gathered[j] - sum) * column[j];
  }
}

void CholeskySolve(void *data, CeedVector right, CeedVector solution) {
  const Cholesky *factor = data;
  Pool *locks = PoolCreate();
  const CeedScalar *b = ReadVector(locks, right);
  CeedScalar *x = WriteVector(locks, solution);
  for (CeedInt i = 0; i < factor->size; i++) factor->solution[i] = b[factor->unknowns[i]];
  for (CeedInt p = 0; p < factor->num_panels; p++)
    SubstituteForward(&factor->panels[p], factor->solution, factor->gathered);
  for (CeedInt p = factor->num_panels - 1; p >= 0; p--)
    SubstituteBack(&factor->panels[p], factor->solution, factor->gathered);
  for (CeedInt i = 0; i < factor->size; i++) x[factor->unknowns[i]] = factor->solution[i];
  Release(locks);
}
