// A channel with a dense basis of any size, on any device: a matrix product between two tiles.
#pragma once

#include <sheaf/direct.h>

namespace sheaf {

// Multiplies each of the batch's items, a component of an element, by a matrix that is stored with its rows fastest.
// `from` and `to` give an item's line.
template <class Batch, int Items, int Rows, int Columns>
struct ScalarProduct {
  static constexpr int width = Min(Items, 8);  // items that share each load of the matrix

  template <class From>
  static SHEAF_INLINE void Pad(From) {}

  template <class From, class To>
  static SHEAF_INLINE void Multiply(const Scalar *table, From from, To to) {
    Batch::template ForJobs<Rows * DivideUp(Items, width), 1>([&](unsigned job) SHEAF_LAMBDA {
      const int row = job % Rows, first = job / Rows * width;
      const Scalar *lines[width];
      Scalar sums[width] = {};
      SHEAF_UNROLL
      for (int i = 0; i < width; i++) lines[i] = from(Min(first + i, Items - 1));
      SHEAF_PRAGMA(unroll 4)
      for (int column = 0; column < Columns; column++) {
        const Scalar entry = __ldg(table + Index(column) * Rows + row);
        SHEAF_UNROLL
        for (int i = 0; i < width; i++) sums[i] += entry * lines[i][column];
      }
      SHEAF_UNROLL
      for (int i = 0; i < width; i++)
        if (first + i < Items) to(first + i)[row] = sums[i];
    });
  }
};

// `Nodes` buffers the vector. A row of the Points tile holds NumValues values at every point, then NumSlopes
// derivatives. The binding's table is the Product's matrix.
template <class Batch, class Nodes, class Points, int NumValues, int NumSlopes,
          template <class, int, int, int> class Product>
struct Dense : Steps {
  using Vector = decltype(Nodes::vector);
  static constexpr int P = Vector::size, Q = Batch::points, K = NumValues + NumSlopes, C = Vector::comps;
  using Forward = Product<Batch, Batch::slots * C, K * Q, P>;
  using Back = Product<Batch, Batch::slots * C, P, K * Q>;
  Nodes nodes;

  SHEAF_INLINE Dense(const Batch &owner, const Binding &binding) : nodes(owner, binding) {}

  SHEAF_INLINE auto Entries() const {
    return [tile = Points{nodes.batch.scratch}](int slot, int comp, int row) SHEAF_LAMBDA -> Scalar & {
      return tile[Place{{row, 0, 0, slot, comp}}];
    };
  }

  // In both tiles, an element's components follow one another like the elements.
  template <class Entry>
  static SHEAF_INLINE auto Lines(Entry entry) {
    return [entry](int item) SHEAF_LAMBDA { return &entry(0, item, 0); };
  }

  SHEAF_INLINE void Load() {
    Forward::Pad(Lines(nodes.Entries()));
    nodes.Load();
    Forward::Multiply(nodes.vector.binding.table, Lines(nodes.Entries()), Lines(Entries()));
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
    Back::Pad(Lines(Entries()));
    __syncthreads();
    Back::Multiply(nodes.vector.binding.table, Lines(Entries()), Lines(nodes.Entries()));
    nodes.Store();
  }
};

}  // namespace sheaf
