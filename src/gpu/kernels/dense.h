// A channel with a dense basis of any size, on any device: a matrix product between two tiles.
#pragma once

#include <sheaf/direct.h>

namespace sheaf {

// Multiplies each of the batch's items, a component of an element, by a matrix that is stored with its rows fastest.
// `from` and `to` give an item's line. A product is done in jobs, and each thread has its sums of `rounds` of them.
template <class Batch, int Items, int Rows, int Columns, bool IsKept>
struct ScalarProduct {
  static constexpr int width = Min(Items, 8);  // items that share each load of the matrix
  static constexpr int jobs = Rows * DivideUp(Items, width), rounds = DivideUp(jobs, Batch::threads);
  static constexpr Index table_size = Index(Rows) * Columns;
  using Sums = Scalar[width];

  template <class From>
  static SHEAF_INLINE void Pad(From) {}

  template <class From>
  static SHEAF_INLINE void Add(int round, const Scalar *table, From from, Sums &sums) {
    const unsigned job = threadIdx.x + round * Batch::threads;
    if (job >= jobs) return;
    const int row = job % Rows, first = job / Rows * width;
    const Scalar *lines[width];
    SHEAF_UNROLL
    for (int i = 0; i < width; i++) lines[i] = from(Min(first + i, Items - 1));
    SHEAF_PRAGMA(unroll 4)
    for (int column = 0; column < Columns; column++) {
      const Scalar entry = __ldg(table + Index(column) * Rows + row);
      SHEAF_UNROLL
      for (int i = 0; i < width; i++) sums[i] += entry * lines[i][column];
    }
  }

  template <class To>
  static SHEAF_INLINE void Write(int round, const Sums &sums, To to) {
    const unsigned job = threadIdx.x + round * Batch::threads;
    const int row = job % Rows, first = job / Rows * width;
    SHEAF_UNROLL
    for (int i = 0; i < width; i++)
      if (first + i < Items) to(first + i)[row] = sums[i];
  }
};

// `Nodes` buffers the vector. A row of the Points tile holds NumValues values at each point of a run, then NumSlopes
// derivatives at the first `Live` of them; at the others they are zero. The binding's table has the Product's matrix
// for each run. With several runs, an output's sums stay in registers from one to the next, so that shared memory has
// room for more elements to share each load of the table.
template <class Batch, class Nodes, class Points, int NumValues, int NumSlopes, int Live, bool IsOutput,
          template <class, int, int, int, bool> class Products>
struct Dense : Steps {
  using Vector = decltype(Nodes::vector);
  static constexpr int P = Vector::size, Q = Batch::span, C = Vector::comps;
  static constexpr int rows = NumValues * Q + NumSlopes * Live;
  static constexpr bool is_kept = IsOutput && Batch::runs > 1;
  using Product = Products<Batch, Batch::slots * C, IsOutput ? P : rows, IsOutput ? rows : P, is_kept>;
  Nodes nodes;
  typename Product::Sums kept[is_kept ? Product::rounds : 1] = {};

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

  SHEAF_INLINE const Scalar *Table(int run) const { return nodes.vector.binding.table + run * Product::table_size; }

  template <class From, class To>
  SHEAF_INLINE void Multiply(int run, From from, To to) const {
    SHEAF_PRAGMA(unroll 1)
    for (int round = 0; round < Product::rounds; round++) {
      typename Product::Sums sums = {};
      Product::Add(round, Table(run), Lines(from), sums);
      Product::Write(round, sums, Lines(to));
    }
  }

  SHEAF_INLINE void Load() {
    Product::Pad(Lines(nodes.Entries()));
    nodes.Load();
    if constexpr (Batch::runs == 1) {
      Multiply(0, nodes.Entries(), Entries());
      __syncthreads();
    }
  }

  SHEAF_INLINE void Open(const typename Batch::Run &run) const { Multiply(run.number, nodes.Entries(), Entries()); }

  // Calls move(where the tile has a value, or else a zero, the same value in the function's arguments).
  template <class Value, class Move>
  SHEAF_INLINE void ForValues(const Point &point, Value *values, Value *slopes, Move move) const {
    const int index = point.spot - point.slot * Q;
    SHEAF_UNROLL
    for (int i = 0; i < NumValues * C; i++) move(Entries()(point.slot, i % C, i / C * Q + index), values[i]);
    SHEAF_UNROLL
    for (int i = 0; i < NumSlopes * C; i++) {
      Scalar zero = 0;
      if (Live == Q || index < Live)
        move(Entries()(point.slot, i % C, NumValues * Q + i / C * Live + index), slopes[i]);
      else
        move(zero, slopes[i]);
    }
  }

  SHEAF_INLINE void Get(const Point &point, Scalar *values, Scalar *slopes) const {
    ForValues(point, values, slopes, [](Scalar &kept, Scalar &argument) SHEAF_LAMBDA { argument = kept; });
  }
  SHEAF_INLINE void Put(const Point &point, const Scalar *values, const Scalar *slopes) const {
    ForValues(point, values, slopes, [](Scalar &kept, Scalar argument) SHEAF_LAMBDA { kept = argument; });
  }

  // Past the last point, the tile has what the run before left, and the table has zeros.
  SHEAF_INLINE void Close(const typename Batch::Run &run) {
    Product::Pad(Lines(Entries()));
    __syncthreads();
    if constexpr (!is_kept) Multiply(0, Entries(), nodes.Entries());
    SHEAF_UNROLL
    for (int round = 0; is_kept && round < Product::rounds; round++)
      Product::Add(round, Table(run.number), Lines(Entries()), kept[round]);
  }

  SHEAF_INLINE void Store() {
    SHEAF_UNROLL
    for (int round = 0; is_kept && round < Product::rounds; round++)
      Product::Write(round, kept[round], Lines(nodes.Entries()));
    nodes.Store();
  }
};

}  // namespace sheaf
