// Diagonals and element matrices.
//
// The entries of D that a block needs are summed into terms, one for each pair of components and each way of weighting
// a point. A term lies as [point][bundle]; one that is zero in the whole batch is never touched.
//
// Along each axis, a term's weight is one of a few tables of products of a row's function and a column's, so the sum
// over points is a sweep along each axis. At points, the terms' Chebyshev moments stand in for their values. A diagonal
// that is summed by tables is the case of one axis; a matrix is D times the columns' table, and the rows' times that.
#pragma once

#include "cpu/port.h"

enum { COLUMNS_AT_ONCE = 12 };  // of a matrix that is summed by tables

// For a block, or for one family of it.
struct Assembler {
  const Block *block;
  const Family *family;
  bool is_swept;
  CeedSize num_rows, num_columns;  // nodes; a diagonal has one column
  CeedInt num_pairs;               // of components, in the order of the result
  // A code says how a term is weighted: its digits, in base `num_kinds`, pick a table for each axis, x first.
  CeedInt dim, num_kinds;
  CeedInt *term_of_code;  // counted from the pair's first term, or -1
  CeedInt first_term, terms_per_pair;

  // Swept: [row][column][kind][point] along each axis. Otherwise [node][point][mode] of the rows, and of the columns.
  CeedScalar *tables[3];
  CeedSize rows_1d, columns_1d;         // along the last axis
  Product sweeps[3];                    // of kind 0 and piece 0
  CeedSize stages[2], moments, result;  // in scratch
  CeedScalar *squares[2];               // of the scales of a family's nodes, and of its points

  // Matrices are stored in `num_pieces` runs of rows.
  CeedSize num_pieces;
  Route route;
  Bands bands[2];
};

static inline CeedSize TermSize(const Program *program) {
  return (CeedSize)program->num_bundles * program->plan->num_points;
}

// assembler.c
int AssemblersCreate(Program *program);
void AssemblersClear(Program *program);

// terms.c
// Takes in the answers to one probed input on the current slab.
void CollectTerms(Worker *worker, CeedInt probed, const CeedScalar *answers);
void AssembleBatch(Worker *worker);
// No batch holds the elements that have no points.
void ZeroEmptyMatrices(const Program *program);
