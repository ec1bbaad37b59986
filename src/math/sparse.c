// Visiting the entries column by column meets each row's columns in ascending order, so nothing is compared or
// searched.
#include "math/sparse.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"

// Lists the entries by column. `ends` starts as zeros, and is left with the position after each column's last entry.
static void SortByColumn(const EntryList *list, CeedSize *ends, CeedSize *order) {
  for (CeedSize k = 0; k < list->count; k++) ends[list->columns[k] + (CeedSize)1]++;
  for (CeedSize column = 0; column < list->num_columns; column++) ends[column + 1] += ends[column];
  for (CeedSize k = 0; k < list->count; k++) order[ends[list->columns[k]]++] = k;
}

// Counts the distinct columns of each row, and gives each entry the rank of its column among them.
static int RankColumns(const EntryList *list, int64_t *counts, CeedInt *ranks) {
  CeedSize *ends = NULL, *order = NULL;
  CeedInt *last_columns = NULL;
  int status = NEW(list->num_columns + 1, &ends);
  if (!status) status = NEW(list->count, &order);
  if (!status) status = NEW(list->num_rows, &last_columns);
  if (!status) SortByColumn(list, ends, order);
  for (CeedSize column = 0, next = 0; !status && column < list->num_columns; column++)
    for (; next < ends[column]; next++) {
      const CeedInt row = list->rows[order[next]];
      counts[row] += !counts[row] || last_columns[row] != column;
      last_columns[row] = (CeedInt)column;
      ranks[order[next]] = (CeedInt)(counts[row] - 1);
    }
  free(ends);
  free(order);
  free(last_columns);
  return status;
}

int CompressRows(const EntryList *list, int64_t *row_offsets, CeedInt **columns, CeedInt *slots) {
  for (CeedSize row = 0; row <= list->num_rows; row++) row_offsets[row] = 0;
  TRY(RankColumns(list, row_offsets + 1, slots));
  for (CeedSize row = 0; row < list->num_rows; row++) row_offsets[row + 1] += row_offsets[row];
  const int64_t num_nonzeros = row_offsets[list->num_rows];
  if (num_nonzeros > INT32_MAX)
    return FAIL(CEED_ERROR_DIMENSION, "The matrix has %" PRId64 " nonzeros, and the limit is %d", num_nonzeros,
                INT32_MAX);
  TRY(NEW(num_nonzeros, columns));
  for (CeedSize k = 0; k < list->count; k++) {
    slots[k] += (CeedInt)row_offsets[list->rows[k]];
    (*columns)[slots[k]] = list->columns[k];
  }
  return 0;
}
