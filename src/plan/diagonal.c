#include "plan/diagonal.h"

#include <stdlib.h>

#include "base/integers.h"
#include "base/memory.h"

static int ModeNumber(const Basis *basis, const Mode *mode) {
  return mode->is_derivative * basis->num_values + mode->direction;
}

static int FindPair(const Diagonal *diagonal, int a, int b) {
  for (int value = 0; value < diagonal->num_values; value++)
    if (diagonal->pairs[value][0] == Min(a, b) && diagonal->pairs[value][1] == Max(a, b)) return value;
  return -1;
}

int DiagonalValue(const Diagonal *diagonal, const Basis *basis, const Mode *row, const Mode *column) {
  return FindPair(diagonal, ModeNumber(basis, row), ModeNumber(basis, column));
}

static bool HasMode(const Group *group, int number) {
  for (int m = 0; m < group->num_modes; m++)
    if (ModeNumber(group->basis, &group->modes[m]) == number) return true;
  return false;
}

static int Multiply(const Matrix *a, const Matrix *b, Matrix *product) {
  if (product->entries) return 0;
  CeedScalar *entries;
  TRY(NEW(MatrixSize(a), &entries));
  for (CeedSize i = 0; i < MatrixSize(a); i++) entries[i] = a->entries[i] * b->entries[i];
  const int status = MatrixCreate(a->rows, a->columns, entries, product);
  free(entries);
  return status;
}

// Borrows the list's columns.
static int Square(const Sparse *list, Sparse *squares) {
  if (!list->entries) return 0;
  *squares = (Sparse){.rows = list->rows, .columns = list->columns};
  TRY(NEW(list->rows, &squares->entries));
  for (CeedInt i = 0; i < list->rows; i++) squares->entries[i] = list->entries[i] * list->entries[i];
  return 0;
}

static Stage *AddStage(Diagonal *diagonal, Stage stage) {
  diagonal->stages[diagonal->contraction.num_stages] = stage;
  return &diagonal->stages[diagonal->contraction.num_stages++];
}

// The two modes differentiate along these axes, or with -1 along none.
static int AddPair(const Basis *basis, int number, const int axes[2], const Repertoire *repertoire, Array nodes,
                   Array value, Diagonal *diagonal) {
  const Family *family = &basis->factors->families[number];
  const Sparse *points = &diagonal->squares[number][1];
  const Array swept = points->entries ? (Array){ARRAY_WORK, diagonal->contraction.num_stages} : value;
  Stage *stage = AddStage(diagonal, (Stage){STAGE_SWEEPS, nodes, swept, .dim = family->dim, .shape = {1, 1, 1}});
  for (int axis = 0; axis < family->dim; axis++) {
    const int count = (axes[0] == axis) + (axes[1] == axis);
    const Matrix *interp = family->interp[axis], *derivative = family->derivative[axis];
    Matrix *product = &diagonal->products[number][axis][count];
    TRY(Multiply(count > 0 ? derivative : interp, count > 1 ? derivative : interp, product));
    stage->shape[axis] = product->columns;
    stage->along[axis] = product->is_identity ? NULL : product;
    stage->is_halved[axis] = stage->along[axis] && product->symmetry && !basis->is_even_odd_off &&
                             Min(product->rows, product->columns) >= repertoire->shortest_halved &&
                             Max(product->rows, product->columns) <= repertoire->longest_halved;
  }
  if (points->entries) AddStage(diagonal, (Stage){STAGE_PLACE, swept, value, .sparse = points});
  return 0;
}

static int AddFamily(const Basis *basis, int number, const Block *block, const Repertoire *repertoire,
                     Diagonal *diagonal) {
  const Family *family = &basis->factors->families[number];
  TRY(Square(&family->nodes, &diagonal->squares[number][0]));
  TRY(Square(&family->points, &diagonal->squares[number][1]));
  const Array nodes = {ARRAY_WORK, diagonal->contraction.num_stages};
  AddStage(diagonal, (Stage){STAGE_PICK, {ARRAY_NODES, 0}, nodes, .sparse = &diagonal->squares[number][0]});
  int modes[4] = {family->value, -1, -1, -1};  // the value, and the derivative along each axis
  for (int axis = 0; axis < family->dim; axis++)
    if (family->derivative[axis]) modes[1 + axis] = basis->num_values + family->directions[axis];
  for (int i = 0; i < 4; i++)
    for (int j = i; j < 4; j++) {
      const int a = modes[i], b = modes[j];
      if (!(HasMode(block->rows, a) && HasMode(block->columns, b)) &&
          !(HasMode(block->rows, b) && HasMode(block->columns, a)))
        continue;
      if (FindPair(diagonal, a, b) < 0) {
        int *pair = diagonal->pairs[diagonal->num_values++];
        pair[0] = (int)Min(a, b), pair[1] = (int)Max(a, b);
      }
      TRY(AddPair(basis, number, (int[]){i - 1, j - 1}, repertoire, nodes,
                  (Array){ARRAY_VALUES, FindPair(diagonal, a, b)}, diagonal));
    }
  return 0;
}

int DiagonalCreate(const Block *block, const Repertoire *repertoire, Diagonal *diagonal) {
  const Basis *basis = block->rows->basis;
  *diagonal = (Diagonal){.contraction = {.form = FORM_FACTORS, .stages = diagonal->stages}};
  for (int f = 0; f < basis->factors->num_families; f++) TRY(AddFamily(basis, f, block, repertoire, diagonal));
  return 0;
}

void DiagonalClear(Diagonal *diagonal) {
  for (int f = 0; f < MAX_FAMILIES; f++) {
    for (int i = 0; i < 9; i++) MatrixClear(&diagonal->products[f][i / 3][i % 3]);
    for (int i = 0; i < 2; i++) free(diagonal->squares[f][i].entries);
  }
}
