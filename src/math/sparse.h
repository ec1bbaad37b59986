// Compresses a list of matrix entries, some in the same place, into sparse rows.
#pragma once

#include <ceed/types.h>

typedef struct {
  CeedSize num_rows, num_columns, count;
  const CeedInt *rows, *columns;
} EntryList;

// Fills the num_rows + 1 `row_offsets`, and gives the ascending columns of each row in a new array. `slots` receives
// the position of each entry in that array. Time and memory are linear in the entries, rows and columns.
int CompressRows(const EntryList *list, int64_t *row_offsets, CeedInt **columns, CeedInt *slots);
