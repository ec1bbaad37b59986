#include "plan/grid.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

// Far above rounding, and far below the differences between the functions of any useful basis.
#define LIKENESS (sizeof(CeedScalar) == sizeof(float) ? 1e-3 : 1e-8)

enum { MAX_PARTITIONS = 24 };

static double EntryAt(Vectors vectors, CeedInt vector, const Grid *grid, CeedInt position) {
  return vectors.entries[vector * vectors.vector_stride + grid->members[position] * vectors.entry_stride] /
         grid->scales[position];
}

// Gives the number of a letter, which is added if it is new, and the sign that it has in `line`. -1 if there is no
// room.
static int Spell(const double *line, CeedInt length, double letters[][MAX_GRID_LINE], CeedInt *count, double *sign) {
  for (int letter = 0; letter < *count; letter++)
    for (int is_negated = 0; is_negated < 2; is_negated++) {
      *sign = is_negated ? -1 : 1;
      CeedInt i = 0;
      while (i < length && fabs(line[i] - *sign * letters[letter][i]) <= LIKENESS) i++;
      if (i == length) return letter;
    }
  if (*count == MAX_GRID_LINE) return -1;
  memcpy(letters[*count], line, length * sizeof *line);
  *sign = 1;
  return (*count)++;
}

// Reads a vector's letters off the lines through its largest entry.
static bool SpellVector(Vectors vectors, const Grid *known, CeedInt index, CeedInt label[3], Alphabet letters,
                        Grid *found) {
  const CeedInt vector = found->members[index];
  CeedInt peak = 0;
  double largest = 0;
  for (CeedInt position = 0; position < known->count; position++) {
    const double entry = EntryAt(vectors, vector, known, position);
    if (fabs(entry) > fabs(largest)) peak = position, largest = entry;
  }
  if (largest == 0) return false;
  found->scales[index] = largest;
  for (CeedInt axis = 0, stride = 1; axis < 3; stride *= known->sizes[axis++]) {
    const CeedInt length = known->sizes[axis], start = peak - peak / stride % length * stride;
    double line[MAX_GRID_LINE], sign;
    for (CeedInt i = 0; i < length; i++) line[i] = EntryAt(vectors, vector, known, start + i * stride) / largest;
    label[axis] = Spell(line, length, letters[axis], &found->sizes[axis], &sign);
    if (label[axis] < 0) return false;
    found->scales[index] *= sign;
  }
  return true;
}

static void SortLetters(double letters[][MAX_GRID_LINE], CeedInt count, CeedInt length, CeedInt *ranks) {
  double centres[MAX_GRID_LINE], unsorted[MAX_GRID_LINE][MAX_GRID_LINE];
  memcpy(unsorted, letters, sizeof unsorted);
  for (CeedInt letter = 0; letter < count; letter++) {
    double moment = 0, mass = 0;
    for (CeedInt i = 0; i < length; i++) mass += fabs(letters[letter][i]), moment += i * fabs(letters[letter][i]);
    centres[letter] = moment / mass;
  }
  for (CeedInt letter = 0; letter < count; letter++) {
    ranks[letter] = 0;
    for (CeedInt other = 0; other < count; other++)
      ranks[letter] += centres[other] < centres[letter] || (centres[other] == centres[letter] && other < letter);
    memcpy(letters[ranks[letter]], unsorted[letter], sizeof unsorted[letter]);
  }
}

// Makes the axis along which the vectors first change the fastest, and so on.
static void SortAxes(CeedInt (*labels)[4], Grid *found) {
  int num_sorted = 0;
  for (CeedInt index = 0; index < found->count; index++)
    for (int axis = num_sorted; axis < found->dim; axis++) {
      if (!labels[index][axis]) continue;
      for (CeedInt i = 0; i <= found->count; i++) {
        CeedInt *triple = i < found->count ? labels[i] : found->sizes, moved = triple[axis];
        triple[axis] = triple[num_sorted], triple[num_sorted] = moved;
      }
      num_sorted++;
    }
}

// Moves each member to the position that its label names. Fails unless that fills the grid.
static bool Arrange(CeedInt (*labels)[4], Grid *found) {
  if (found->sizes[0] * found->sizes[1] * found->sizes[2] != found->count) return false;
  for (CeedInt i = 0; i < found->count; i++)
    labels[i][3] = labels[i][0] + found->sizes[0] * (labels[i][1] + found->sizes[1] * labels[i][2]);
  for (CeedInt i = 0; i < found->count; i++)
    while (labels[i][3] != i) {
      const CeedInt j = labels[i][3], member = found->members[i];
      const double scale = found->scales[i];
      if (labels[j][3] == j) return false;
      labels[i][3] = labels[j][3], found->members[i] = found->members[j], found->scales[i] = found->scales[j];
      labels[j][3] = j, found->members[j] = member, found->scales[j] = scale;
    }
  return true;
}

bool GridLabel(Vectors vectors, const Grid *known, bool is_sorted, CeedInt *room, Alphabet letters, Grid *found) {
  CeedInt(*labels)[4] = (CeedInt(*)[4])room;
  found->dim = known->dim;
  memset(found->sizes, 0, sizeof found->sizes);
  for (CeedInt i = 0; i < found->count; i++)
    if (!SpellVector(vectors, known, i, labels[i], letters, found)) return false;
  if (!is_sorted) SortAxes(labels, found);
  for (int axis = 0; is_sorted && axis < found->dim; axis++) {
    CeedInt ranks[MAX_GRID_LINE];
    SortLetters(letters[axis], found->sizes[axis], known->sizes[axis], ranks);
    for (CeedInt i = 0; i < found->count; i++) labels[i][axis] = ranks[labels[i][axis]];
  }
  return Arrange(labels, found);
}

// Divided by the pivot, a row that differs from it along one axis alone is a function of the columns' place along that
// axis. So each such row parts the columns into equal classes, and two or three of those partitions lay them out.
typedef struct {
  Vectors rows;
  const Grid *columns;
  CeedInt pivot, *given_rows, *labels;
  int num_partitions;
  CeedInt num_classes[MAX_PARTITIONS + 1];
  unsigned char *classes;  // [partition][column]
  Grid trial;              // of the columns
  Alphabet letters;
} Search;

static double RowEntry(const Search *search, CeedInt row, CeedInt column) {
  return search->rows
      .entries[row * search->rows.vector_stride + search->columns->members[column] * search->rows.entry_stride];
}

// The columns' largest entries are 1, so this is the row that is furthest from having a zero.
static bool ChoosePivot(Search *search, const Grid *rows) {
  double best = 0;
  for (CeedInt r = 0; r < rows->count; r++) {
    double least = INFINITY;
    for (CeedInt c = 0; c < search->columns->count && least > best; c++)
      least = fmin(least, fabs(RowEntry(search, rows->members[r], c)));
    if (least > best) best = least, search->pivot = rows->members[r];
  }
  return best > 64 * CEED_EPSILON;
}

static void AddPartition(Search *search, CeedInt row) {
  const CeedInt count = search->columns->count;
  unsigned char *classes = search->classes + (CeedSize)search->num_partitions * count;
  double ratios[MAX_GRID_LINE];
  CeedInt sizes[MAX_GRID_LINE] = {0}, num_classes = 0;
  for (CeedInt c = 0; c < count; c++) {
    const double ratio = RowEntry(search, row, c) / RowEntry(search, search->pivot, c);
    CeedInt k = 0;
    while (k < num_classes && fabs(ratio - ratios[k]) > LIKENESS * fmax(fabs(ratio), LIKENESS)) k++;
    if (k == MAX_GRID_LINE) return;
    if (k == num_classes) ratios[num_classes++] = ratio;
    classes[c] = (unsigned char)k, sizes[k]++;
  }
  for (CeedInt k = 0; k < num_classes; k++)
    if (num_classes == 1 || sizes[k] * num_classes != count) return;
  for (const unsigned char *other = search->classes; other < classes; other += count)
    if (!memcmp(other, classes, count)) return;
  search->num_classes[search->num_partitions++] = num_classes;
}

// A row's scale is its sign, once the rows on the grid's three edges from position 0 count as they are.
static void KeepSigns(Grid *rows) {
  for (CeedInt position = rows->count - 1; position >= 0; position--) {
    bool is_negative = rows->scales[position] < 0;
    int num_moved = 0;
    for (CeedInt axis = 0, stride = 1; axis < 3; stride *= rows->sizes[axis++]) {
      const CeedInt edge = position / stride % rows->sizes[axis] * stride;
      is_negative ^= rows->scales[edge] < 0;
      num_moved += edge > 0;
    }
    if (num_moved > 1) rows->scales[position] = is_negative ? -1 : 1;
    if (num_moved <= 1) rows->scales[position] = copysign(2, rows->scales[position]);  // later positions still need it
  }
  for (CeedInt position = 0; position < rows->count; position++)
    if (fabs(rows->scales[position]) > 1) rows->scales[position] = 1;
}

// `chosen` numbers a partition for each axis, or is -1 for an axis that is left out.
static bool TryPartitions(Search *search, const int chosen[3], Grid *rows) {
  Grid *trial = &search->trial;
  CeedInt(*labels)[4] = (CeedInt(*)[4])search->labels;
  trial->dim = chosen[2] < 0 ? 2 : 3;
  for (int axis = 0; axis < 3; axis++) trial->sizes[axis] = chosen[axis] < 0 ? 1 : search->num_classes[chosen[axis]];
  if (trial->sizes[0] * trial->sizes[1] * trial->sizes[2] != trial->count) return false;
  for (CeedInt c = 0; c < trial->count; c++) {
    trial->members[c] = search->columns->members[c];
    trial->scales[c] = RowEntry(search, search->pivot, c);
    for (int axis = 0; axis < 3; axis++)
      labels[c][axis] = chosen[axis] < 0 ? 0 : search->classes[(CeedSize)chosen[axis] * trial->count + c];
  }
  memcpy(rows->members, search->given_rows, rows->count * sizeof *rows->members);
  if (!Arrange(labels, trial) || !GridLabel(search->rows, trial, false, search->labels, search->letters, rows))
    return false;
  KeepSigns(rows);
  return true;
}

static int RunSearch(Search *search, Grid *rows, int (*accept)(void *data), void *data, const bool *is_done) {
  const CeedInt count = search->columns->count;
  TRY(NEW((size_t)count * MAX_PARTITIONS, &search->classes));
  TRY(NEW(rows->count, &search->given_rows));
  TRY(NEW(4 * ((size_t)count + rows->count), &search->labels));
  TRY(NEW(count, &search->trial.members));
  TRY(NEW(count, &search->trial.scales));
  search->trial.count = count;
  memcpy(search->given_rows, rows->members, rows->count * sizeof *rows->members);
  if (!ChoosePivot(search, rows)) return 0;
  for (CeedInt r = 0; r < rows->count && search->num_partitions < MAX_PARTITIONS; r++)
    AddPartition(search, rows->members[r]);
  for (int z = search->num_partitions - 1; z >= -1; z--)
    for (int y = z + 1; y < search->num_partitions; y++)
      for (int x = y + 1; x < search->num_partitions && !*is_done; x++)
        if (TryPartitions(search, (int[]){x, y, z}, rows)) TRY(accept(data));
  return 0;
}

int GridSearch(Vectors table, const Grid *columns, Grid *rows, int (*accept)(void *data), void *data,
               const bool *is_done) {
  Search *search;
  TRY(NEW(1, &search));
  search->rows = (Vectors){table.entries, table.entry_stride, table.vector_stride};
  search->columns = columns;
  const int status = RunSearch(search, rows, accept, data, is_done);
  FREE_ALL(search->classes, search->given_rows, search->labels, search->trial.members, search->trial.scales, search);
  return status;
}
