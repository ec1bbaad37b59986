// Diagonals and element matrices.
//
// The entries of D that a block needs are summed into terms, one for each pair of components and each way of weighting
// a point. A term lies as [point][group]; one that is zero in the whole batch is never touched.
#pragma once

#include "cpu/program.h"

enum { COLUMNS_AT_ONCE = 12 };  // of WAY_TWO_PRODUCTS

typedef enum {
  // Along each axis, a term's weight is one of a few tables of products of a row's function and a column's, so the sum
  // over points is a sweep along each axis. At points, the terms' Chebyshev moments stand in for their values.
  // The diagonal of any other basis is the case of one axis.
  WAY_FACTORED,
  WAY_TWO_PRODUCTS,  // matrices: D times the columns' functions, and then the rows' functions times that
  WAY_ENTRIES        // an entry at a time: chiefly where the nodes of a side are the points
} Way;

struct Assembler {
  const Block *block;
  Way way;
  CeedSize num_rows, num_columns;  // nodes; a diagonal has one column
  CeedInt num_pairs;               // of components, in the order of the result
  // A code says how a term is weighted: its digits, in base `num_kinds`, pick a table for each axis, x first.
  CeedInt dim, num_kinds;
  CeedInt *term_of_code;  // counted from the pair's first term, or -1
  CeedInt first_term, terms_per_pair;

  // WAY_FACTORED: [row][column][kind][point] along one axis. WAY_TWO_PRODUCTS: [node][point][mode] of the rows, and
  // of the columns.
  CeedScalar *tables[2];
  CeedSize rows_1d, columns_1d, depth;
  Product sweeps[3];                    // of kind 0 and piece 0
  CeedSize stages[2], moments, result;  // in scratch

  // Matrices are stored in `num_pieces` runs of rows.
  CeedSize num_pieces;
  Route route;
  CeedInt8 *bands[2];
};

static inline CeedSize TermSize(const Program *program) {
  return (CeedSize)program->num_groups * program->plan->num_points;
}

// factors.c
int PrepareBlocks(Program *program);
void ReleaseBlocks(Program *program);

// blocks.c
// Takes in the answers to one probed input on the current slab.
void CollectTerms(Worker *worker, CeedInt probed, const CeedScalar *answers);
void AssembleBlockOfBatch(Worker *worker, int index);
// No batch holds the elements that have no points.
void ZeroEmptyMatrices(const Program *program);
