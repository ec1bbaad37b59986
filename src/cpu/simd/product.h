// A matrix of scalars times a matrix of vectors, of any size and with any strides.
#pragma once

#include "cpu/simd/prefetch.h"

// The sums of a tile, one row of its right factor and one scalar fill 16 registers.
enum { TILE_ROWS = 4, TILE_COLUMNS = DENSE_BUNDLES, TALL_ROWS = REGISTERS / 4, TALL_DEPTH = 24 };

// Rows `first` onwards of the product. They are listed if `is_listed`: see `multiply_listed`.
INLINE void Tile(int rows, int columns, bool is_listed, const Product *p, CeedSize first, const Lanes *from,
                 Lanes *to) {
  const int size = rows * columns;
  const CeedScalar *matrix = p->matrix + first * p->matrix_strides[0];
  const CeedInt *indices = p->indices;
  if (!is_listed) to += first * p->to_strides[0];
#define TARGET(row, column) \
  to[(is_listed ? p->starts[first + (row)] : (row)*p->to_strides[0]) + (column)*p->to_strides[1]]
  Lanes sums[TALL_ROWS][TILE_COLUMNS];
  UNROLL
  for (int i = 0; i < size; i++) {
    const int row = i / columns, column = i % columns;
    sums[row][column] = p->adds ? TARGET(row, column) : (Lanes){0};
  }
  CeedSize runs_left = is_listed ? 0 : p->num_more;
  do {
    const Lanes *next = from;
    CeedSize left = p->depth;
    do {
      if (is_listed) next = from + *indices++;
      Lanes factors[TILE_COLUMNS];
      UNROLL
      for (int column = 0; column < columns; column++) factors[column] = InRegister(next[column * p->from_strides[1]]);
      UNROLL
      for (int i = 0; i < size; i++) {
        const int row = i / columns, column = i % columns;
        sums[row][column] += matrix[row * p->matrix_strides[0]] * factors[column];
      }
      matrix += p->matrix_strides[1], next += p->from_strides[0];
    } while (--left);
    from += p->run_stride;
  } while (runs_left--);
  UNROLL
  for (int i = 0; i < size; i++) {
    const int row = i / columns, column = i % columns;
    TARGET(row, column) = sums[row][column];
  }
#undef TARGET
}

INLINE void RowOfTiles(int rows, bool is_listed, const Product *p, CeedSize first, const Lanes *from, Lanes *to,
                       Stream *stream) {
  CeedSize column = 0;
  for (; p->columns - column > 4 || p->columns - column == 3; column += 3) {
    Prefetch(stream);
    Tile(rows, 3, is_listed, p, first, from + column * p->from_strides[1], to + column * p->to_strides[1]);
  }
  for (; p->columns - column >= 2; column += 2)
    Tile(rows, 2, is_listed, p, first, from + column * p->from_strides[1], to + column * p->to_strides[1]);
  if (column < p->columns) Tile(rows, 1, is_listed, p, first, from, to);
}

INLINE void ShortTiles(bool is_listed, const Product *p, CeedSize first, const Lanes *from, Lanes *to, Stream *stream) {
  for (CeedSize rows; first < p->rows; first += rows) {
    // Thin tiles wait on their own sums, so the last rows are shared out evenly.
    const CeedSize left = p->rows - first;
    rows = left <= TILE_ROWS ? left : left == 5 || left == 6 || left == 9 ? 3 : TILE_ROWS;
    if (rows == 4) RowOfTiles(4, is_listed, p, first, from, to, stream);
    if (rows == 3) RowOfTiles(3, is_listed, p, first, from, to, stream);
    if (rows == 2) RowOfTiles(2, is_listed, p, first, from, to, stream);
    if (rows == 1) RowOfTiles(1, is_listed, p, first, from, to, stream);
  }
}

// The columns must fill whole tiles. Gives the number of rows done.
INLINE CeedSize TallTiles(bool is_listed, const Product *p, const Lanes *from, Lanes *to, Stream *stream) {
  const CeedSize rest = p->rows % TALL_ROWS, end = p->rows - (rest && rest < 3 ? rest + TALL_ROWS : rest);
  CeedSize first = 0;
  for (; first < end; first += TALL_ROWS)
    for (CeedSize column = 0; column < p->columns; column += TILE_COLUMNS) {
      Prefetch(stream);
      Tile(TALL_ROWS, TILE_COLUMNS, is_listed, p, first, from + column * p->from_strides[1],
           to + column * p->to_strides[1]);
    }
  return first;
}

static void Multiply(const Product *product, CeedScalar *from, CeedScalar *to, Stream *stream) {
  const Product p = *product;
  ShortTiles(false, &p, 0, (const Lanes *)from, (Lanes *)to, stream);
}

static void MultiplyLarge(const Product *product, CeedScalar *from, CeedScalar *to, Stream *stream) {
  Product p = *product;
  const CeedSize done = TallTiles(false, &p, (const Lanes *)from, (Lanes *)to, stream);
  p.rows -= done, p.matrix += done * p.matrix_strides[0];
  Multiply(&p, from, to + done * p.to_strides[0] * LANES, stream);
}

static void MultiplyListed(const Product *product, CeedScalar *from, CeedScalar *to, Stream *stream) {
  const Product p = *product;
  const bool is_tall = p.depth >= TALL_DEPTH && p.columns % TILE_COLUMNS == 0;
  const CeedSize done = is_tall ? TallTiles(true, &p, (const Lanes *)from, (Lanes *)to, stream) : 0;
  ShortTiles(true, &p, done, (const Lanes *)from, (Lanes *)to, stream);
}
