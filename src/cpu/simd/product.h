// A matrix of scalars times a matrix of vectors, of any size and with any strides.
#pragma once

#include "cpu/simd/prefetch.h"

// The sums of a tile, one row of its right factor and one scalar fill 16 registers.
enum { TILE_ROWS = 4, TILE_COLUMNS = DENSE_BUNDLES, TALL_ROWS = REGISTERS / 4 };

INLINE void Tile(int rows, int columns, const Product *p, const CeedScalar *matrix, const Lanes *from, Lanes *to) {
  const int size = rows * columns;
  Lanes sums[TALL_ROWS][TILE_COLUMNS];
  UNROLL
  for (int i = 0; i < size; i++) {
    const int row = i / columns, column = i % columns;
    sums[row][column] = p->adds ? to[row * p->to_strides[0] + column * p->to_strides[1]] : (Lanes){0};
  }
  CeedSize runs_left = p->num_more;
  do {
    const Lanes *next = from;
    CeedSize left = p->depth;
    do {
      UNROLL
      for (int i = 0; i < size; i++) {
        const int row = i / columns, column = i % columns;
        sums[row][column] += matrix[row * p->matrix_strides[0]] * next[column * p->from_strides[1]];
      }
      matrix += p->matrix_strides[1], next += p->from_strides[0];
    } while (--left);
    from += p->run_stride;
  } while (runs_left--);
  UNROLL
  for (int i = 0; i < size; i++) {
    const int row = i / columns, column = i % columns;
    to[row * p->to_strides[0] + column * p->to_strides[1]] = sums[row][column];
  }
}

INLINE void RowOfTiles(int rows, const Product *p, const CeedScalar *matrix, const Lanes *from, Lanes *to,
                       Stream *stream) {
  CeedSize column = 0;
  for (; p->columns - column > 4 || p->columns - column == 3; column += 3) {
    Prefetch(stream);
    Tile(rows, 3, p, matrix, from + column * p->from_strides[1], to + column * p->to_strides[1]);
  }
  for (; p->columns - column >= 2; column += 2)
    Tile(rows, 2, p, matrix, from + column * p->from_strides[1], to + column * p->to_strides[1]);
  if (column < p->columns) Tile(rows, 1, p, matrix, from, to);
}

static void Multiply(const Product *product, CeedScalar *from, CeedScalar *to, Stream *stream) {
  const Product p = *product;
  for (CeedSize row = 0, rows; row < p.rows; row += rows) {
    // Thin tiles wait on their own sums, so the last rows are shared out evenly.
    const CeedSize left = p.rows - row;
    rows = left <= TILE_ROWS ? left : left == 5 || left == 6 || left == 9 ? 3 : TILE_ROWS;
    const CeedScalar *matrix = p.matrix + row * p.matrix_strides[0];
    Lanes *target = (Lanes *)to + row * p.to_strides[0];
    if (rows == 4) RowOfTiles(4, &p, matrix, (const Lanes *)from, target, stream);
    if (rows == 3) RowOfTiles(3, &p, matrix, (const Lanes *)from, target, stream);
    if (rows == 2) RowOfTiles(2, &p, matrix, (const Lanes *)from, target, stream);
    if (rows == 1) RowOfTiles(1, &p, matrix, (const Lanes *)from, target, stream);
  }
}

// The columns must fill whole tiles.
static void MultiplyLarge(const Product *product, CeedScalar *from, CeedScalar *to, Stream *stream) {
  Product p = *product;
  const CeedSize num_last =
      p.rows % TALL_ROWS && p.rows % TALL_ROWS < 3 ? p.rows % TALL_ROWS + TALL_ROWS : p.rows % TALL_ROWS;
  for (; p.rows > num_last;
       p.rows -= TALL_ROWS, p.matrix += TALL_ROWS * p.matrix_strides[0], to += TALL_ROWS * p.to_strides[0] * LANES)
    for (CeedSize column = 0; column < p.columns; column += TILE_COLUMNS) {
      const Lanes *source = (Lanes *)from + column * p.from_strides[1];
      Lanes *target = (Lanes *)to + column * p.to_strides[1];
      Prefetch(stream);
      Tile(TALL_ROWS, TILE_COLUMNS, &p, p.matrix, source, target);
    }
  Multiply(&p, from, to, stream);
}
