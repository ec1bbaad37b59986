// The product of dense.h for a table that is mostly zeros.
#pragma once

#include <sheaf/dense.h>

namespace sheaf {

// The table has the length of the longest row, and then [place in the row][2][row]: a column, and its entry. A row that
// has ended has the column -1.
template <class Batch, int Items, int Rows, int Columns, bool IsKept>
struct SparseProduct : ScalarProduct<Batch, Items, Rows, Columns, IsKept> {
  using Base = ScalarProduct<Batch, Items, Rows, Columns, IsKept>;

  template <class From>
  static SHEAF_INLINE void Add(int round, const Scalar *table, From from, typename Base::Sums &sums) {
    const unsigned job = threadIdx.x + round * Batch::threads;
    if (job >= Base::jobs) return;
    const int first = job / Rows * Base::width, length = __ldg(table);
    table += 1 + job % Rows;
    for (int place = 0; place < length; place++, table += 2 * Rows) {
      const int column = __ldg(table);
      const Scalar entry = __ldg(table + Rows);
      if (column < 0) break;
      SHEAF_UNROLL
      for (int i = 0; i < Base::width; i++) sums[i] += entry * from(Min(first + i, Items - 1))[column];
    }
  }
};

}  // namespace sheaf
