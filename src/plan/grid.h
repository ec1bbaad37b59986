// Recognises vectors that are products of one-dimensional ones. The answers are guesses, for the caller to verify.
#pragma once

#include <ceed/types.h>
#include <stdbool.h>

enum { MAX_GRID_LINE = 32 };

// Some rows, or some columns, of a table, laid out in a box with x fastest.
typedef struct {
  CeedInt dim, sizes[3], count;  // sizes beyond `dim` are 1
  CeedInt *members;              // the row or column at each position
  double *scales;                // what it has been multiplied by, beyond its product
} Grid;

// A table with its rows and columns in either role.
typedef struct {
  const double *entries;
  CeedSize vector_stride, entry_stride;
} Vectors;

// Along each axis, the distinct one-dimensional vectors, each with 1 as its largest entry.
typedef double Alphabet[3][MAX_GRID_LINE][MAX_GRID_LINE];

// The members of `found` are vectors whose entries lie on `known`. If they are all the products of an alphabet, once
// each, this lays them out in a grid of their own. With `is_sorted`, letters go by their centres, so that mirror images
// lie opposite one another; otherwise vectors that are in a box's order stay in it. `labels` has room for 4 * count.
bool GridLabel(Vectors vectors, const Grid *known, bool is_sorted, CeedInt *labels, Alphabet letters, Grid *found);

// Lays out `rows`, with signs for scales, from nothing but the table, in which the vectors are the `columns`. Needs a
// row with no zero. Calls `accept` for each likely layout, until that sets *is_done.
int GridSearch(Vectors table, const Grid *columns, Grid *rows, int (*accept)(void *data), void *data,
               const bool *is_done);
