// The product of any two bases, as a register-blocked matrix product over the points.
#pragma once

#include <sheaf/block.h>
#include <sheaf/chebyshev.h>

namespace sheaf {

// Each kind of side has Entry(mode, index of the point, spot, node).

// The binding's table is [mode][point][node].
template <class Batch, int Size>
struct TableSide {
  const Batch &batch;
  const Binding &binding;
  SHEAF_INLINE void Visit(const Point &) const {}
  SHEAF_INLINE Scalar Entry(int mode, int index, int, int node) const {
    return __ldg(binding.table + (Index(mode) * Batch::points + index) * Size + node);
  }
};

template <class Batch>
struct IdentitySide {
  const Batch &batch;
  const Binding &binding;
  SHEAF_INLINE void Visit(const Point &) const {}
  SHEAF_INLINE Scalar Entry(int, int index, int, int node) const { return index == node; }
};

// The binding's table is the [Terms][Nodes] Chebyshev matrix. Each point leaves its one-dimensional values and slopes
// in the scratch. Kinds give the coordinate that a mode differentiates by, or -1.
template <class Batch, class Kinds, int Dim, int Nodes, int Terms, int Offset>
struct SeriesSide {
  const Batch &batch;
  const Binding &binding;

  SHEAF_INLINE Scalar &Factor(int axis, bool is_slope, int node, int spot) const {
    return batch.scratch[Offset + ((2 * axis + is_slope) * Nodes + node) * (Batch::spots | 1) + spot];
  }

  SHEAF_INLINE void Visit(const Point &point) const {
    SHEAF_UNROLL
    for (int axis = 0; axis < Dim; axis++) {
      const Polynomials<Terms> polynomials(point.place[axis]);
      for (int node = 0; node < Nodes; node++) {
        Scalar series[Terms];
        SHEAF_UNROLL
        for (int k = 0; k < Terms; k++) series[k] = __ldg(binding.table + k * Nodes + node);
        Factor(axis, false, node, point.spot) = polynomials.Value(series);
        Factor(axis, true, node, point.spot) = polynomials.Slope(series);
      }
    }
  }

  SHEAF_INLINE Scalar Entry(int mode, int, int spot, unsigned node) const {
    Scalar entry = 1;
    SHEAF_UNROLL
    for (int axis = 0; axis < Dim; axis++, node /= Nodes)
      entry *= Factor(axis, Kinds::At(mode) == axis, node % Nodes, spot);
    return entry;
  }
};

// The scratch from `Offset` on holds the answers as [row mode][column mode][spot].
template <class Batch, class Rows, class Columns, int Offset, bool IsFull>
struct GeneralProduct {
  using RowVector = typename Rows::Vector;
  using ColumnVector = typename Columns::Vector;
  static constexpr int V = Rows::Firsts::count, U = Columns::Firsts::count;
  static constexpr int Pr = RowVector::size, Pc = ColumnVector::size;
  static constexpr int chunks = IsFull ? DivideUp(Pr, 12) : 1, job_rows = IsFull ? DivideUp(Pr, chunks) : 1;
  static constexpr int halo = IsFull ? RowVector::reach : 0;  // rows that the orientation mixes in
  const Batch &batch;
  typename Rows::Side rows;
  typename Columns::Side columns;

  SHEAF_INLINE GeneralProduct(const Batch &owner, const Binding &row_binding, const Binding &column_binding)
      : batch(owner), rows{owner, row_binding}, columns{owner, column_binding} {}

  SHEAF_INLINE Scalar &Answer(int v, int u, int spot) const {
    return batch.scratch[Offset + (v * U + u) * Batch::spots + spot];
  }

  SHEAF_INLINE void Visit(const Point &point) const { rows.Visit(point), columns.Visit(point); }
  SHEAF_INLINE void Put(const Point &point, int v, int u, Scalar value) const { Answer(v, u, point.spot) = value; }

  SHEAF_INLINE Scalar ColumnEntry(int elem, int u, int index, int spot, int column) const {
    const auto entry = [&](int node) SHEAF_LAMBDA { return columns.Entry(u, index, spot, node); };
    return IsFull ? ColumnVector{columns.binding}.template Oriented<true>(elem, column, entry) : entry(column);
  }

  template <class Run, class Target>
  SHEAF_INLINE void Contract(const Run &run, const Target &target, int co, int ci) const {
    Batch::template ForJobs<Batch::slots * chunks * Pc, 1>([&](unsigned job) SHEAF_LAMBDA {
      const int column = job % Pc, first = IsFull ? job / Pc % chunks * job_rows : column, slot = job / (Pc * chunks);
      if (!batch.Has(slot)) return;
      const int elem = batch.first + slot;
      Scalar sums[job_rows + 2 * halo] = {};
      for (int spot = run.Begin(slot), end = run.End(slot), index = run.IndexAt(slot, spot); spot < end;
           spot++, index++) {
        Scalar by_column[U];
        SHEAF_UNROLL
        for (int u = 0; u < U; u++) by_column[u] = ColumnEntry(elem, u, index, spot, column);
        SHEAF_UNROLL_UP_TO(V, 6)
        for (int v = 0; v < V; v++) {
          Scalar factor = 0;
          SHEAF_UNROLL
          for (int u = 0; u < U; u++) factor += Answer(v, u, spot) * by_column[u];
          SHEAF_UNROLL
          for (int r = 0; r < job_rows + 2 * halo; r++)
            sums[r] += factor * rows.Entry(v, index, spot, Min(Max(first + r - halo, 0), Pr - 1));
        }
      }
      SHEAF_UNROLL
      for (int r = 0; r < job_rows; r++) {
        const int row = first + r;
        if (row >= Pr) break;
        const auto sum_of = [&](int node) SHEAF_LAMBDA {
          return node < row ? sums[r] : node > row ? sums[r + 2 * halo] : sums[r + halo];
        };
        const Scalar sum = IsFull ? RowVector{rows.binding}.template Oriented<true>(elem, row, sum_of) : sums[0];
        auto &&entry = target.Entry(slot, co, ci, row, column);
        entry = run.is_first ? sum : entry + sum;
      }
    });
  }
};

}  // namespace sheaf
