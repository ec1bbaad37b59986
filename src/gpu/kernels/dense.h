// A channel with a dense basis of any size, on any device: a matrix product between two tiles.
#pragma once

#include <sheaf/direct.h>

namespace sheaf {

// `Nodes` stages the vector. A row of the Points tile holds NumValues values at every point, then NumSlopes
// derivatives. The port's table is the product's matrix, with its rows fastest.
template <class Batch, class Nodes, class Points, int NumValues, int NumSlopes>
struct Dense : Steps {
  using Vector = decltype(Nodes::vector);
  static constexpr int P = Vector::size, Q = Batch::points, K = NumValues + NumSlopes, C = Vector::comps;
  static constexpr int items = Batch::slots * C;
  static constexpr int width = Min(items, 8);  // items that share each load of the matrix
  Nodes nodes;

  SHEAF_INLINE Dense(const Batch &owner, const Port &port) : nodes(owner, port) {}

  SHEAF_INLINE auto Entries() const {
    return [tile = Points{nodes.batch.scratch}](int slot, int comp, int row) SHEAF_LAMBDA -> Scalar & {
      return tile[Place{{row, 0, 0, slot, comp}}];
    };
  }

  template <int Rows, int Columns, class From, class To>
  SHEAF_INLINE void Multiply(From from, To to) const {
    Batch::template ForJobs<Rows * DivideUp(items, width), 1>([&](unsigned job) SHEAF_LAMBDA {
      const int row = job % Rows, first = job / Rows * width;
      const Scalar *lines[width];
      Scalar sums[width] = {};
      SHEAF_UNROLL
      for (int i = 0; i < width; i++) {
        const unsigned item = Min(first + i, items - 1);
        lines[i] = &from(item / C, item % C, 0);
      }
      SHEAF_PRAGMA(unroll 4)
      for (int column = 0; column < Columns; column++) {
        const Scalar entry = __ldg(nodes.vector.port.table + Index(column) * Rows + row);
        SHEAF_UNROLL
        for (int i = 0; i < width; i++) sums[i] += entry * lines[i][column];
      }
      SHEAF_UNROLL
      for (unsigned i = 0; i < width; i++)
        if (first + i < items) to((first + i) / C, (first + i) % C, row) = sums[i];
    });
  }

  SHEAF_INLINE void Load() {
    nodes.Load();
    Multiply<K * Q, P>(nodes.Entries(), Entries());
    __syncthreads();
  }

  SHEAF_INLINE void Get(const Point &point, Scalar *values, Scalar *slopes) const {
    SHEAF_UNROLL
    for (int i = 0; i < K * C; i++)
      (i < NumValues * C ? values[i] : slopes[i - NumValues * C]) =
          Entries()(point.slot, i % C, i / C * Q + point.index);
  }

  SHEAF_INLINE void Put(const Point &point, const Scalar *values, const Scalar *slopes) const {
    SHEAF_UNROLL
    for (int i = 0; i < K * C; i++)
      Entries()(point.slot, i % C, i / C * Q + point.index) = i < NumValues * C ? values[i] : slopes[i - NumValues * C];
  }

  SHEAF_INLINE void Store() {
    __syncthreads();
    Multiply<P, K * Q>(Entries(), nodes.Entries());
    nodes.Store();
  }
};

}  // namespace sheaf
